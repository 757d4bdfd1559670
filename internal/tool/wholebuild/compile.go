package wholebuild

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// compile runs the compiler for a package of the user's program.
func (t *tool) compile() (code int, err error) {
	importPath := t.flag("-p")
	var r record
	switch {
	// The go command also compiles files that are no part of the program, to learn the size of int for SWIG.
	case !t.isSupported(), t.flag("-importcfg") == "":
		return t.run()
	case importPath == "main":
		if r.Main, err = t.describeMain(); err == nil {
			err = t.importConnect()
		}
	case needsDigest(importPath):
		r.Digest, err = digestOf(importPath, t.sourceFiles())
	default:
		return t.run()
	}
	if err != nil {
		return 0, err
	}
	forwarder, err := forwarderFor(importPath)
	if err != nil {
		return 0, err
	}
	if len(forwarder) > 0 {
		if r.PatchFailure, err = t.compilePatched(forwarder); err != nil {
			return 0, err
		}
	}
	if len(forwarder) == 0 || r.PatchFailure != "" {
		if code, err = t.run(); code != 0 || err != nil {
			return code, err
		}
	}
	return 0, appendRecord(t.flag("-o"), r)
}

// sourceFiles returns the compiler's last arguments, which name the files. Under an overlay they need not end in ".go".
func (t *tool) sourceFiles() []string {
	return t.args[max(slices.Index(t.args, "-pack"), t.flagIndex("-asmhdr"))+1:]
}

// compilePatched compiles a package with its forwarder. A source that has changed too much for that is a failure, not an error.
func (t tool) compilePatched(f forwarder) (failure string, err error) {
	patch, err := newPatch(f)
	if err != nil {
		return "", err
	}
	t.args = slices.Clone(t.args)
	files := t.sourceFiles()
	for n, file := range files {
		patched, err := patch.apply(file)
		if err != nil {
			return err.Error(), nil // the compiler will report the bad syntax
		}
		if files[n], err = t.write(strconv.Itoa(n)+".go", patched); err != nil {
			return "", err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f)) {
		file, err := t.write(name, f[name])
		if err != nil {
			return "", err
		}
		t.args = append(t.args, file)
	}
	printed, code, err := t.output()
	switch {
	case err != nil:
		return "", err
	case code == 0:
		_, err = t.streams.Out.Write(printed)
		return "", err
	case code != 1 && code != 2:
		// A compiler that was killed says nothing about the source, so this must not get into the cache.
		return "", fmt.Errorf("the compiler ended with code %d\n%s", code, printed)
	}
	return "\n" + strings.ReplaceAll(strings.TrimSpace(string(printed)), t.workDir()+string(filepath.Separator), ""), nil
}

func (t *tool) describeMain() (r *mainRecord, err error) {
	r = new(mainRecord)
	for n := range t.args {
		name, value, hasValue := strings.Cut(strings.TrimLeft(t.args[n], "-"), "=")
		if !hasValue && n+1 < len(t.args) {
			value = t.args[n+1]
		}
		switch {
		case !strings.HasPrefix(t.args[n], "-"):
		case name == "race", name == "msan", name == "asan":
			r.Instrumentation = append(r.Instrumentation, t.args[n])
		case name == "shared", name == "dynlink":
			r.Codegen = append(r.Codegen, t.args[n])
		case name == "spectre":
			r.Codegen = append(r.Codegen, "-spectre="+value)
		case name == "pgoprofile":
			r.Profile, err = os.ReadFile(value)
		}
	}
	return r, err
}

// importConnect adds to a main package a file that imports the package at [connectPath]. For now that connects nothing.
func (t *tool) importConnect() error {
	imports, err := t.readImports()
	if err != nil {
		return err
	}
	connect, err := t.compileConnect(nil, "", nil, nil)
	if err != nil {
		return err
	}
	file, err := t.write("import.go", fmt.Appendf(nil, "package main\n\nimport _ %q\n", connectPath))
	t.args = append(t.args, file)
	return errors.Join(err, clearFingerprint(connect), t.setImports(imports.with(archives{connectPath: connect})))
}
