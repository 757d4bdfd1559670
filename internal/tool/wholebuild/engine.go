package wholebuild

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

// The linker accepts a package only with the very archives that it was compiled against. Those of a program depend on
// many things: -gcflags, coverage, profiles, overlays and the files of a test. So we do not try to compile them again
// in the same way. A second go command compiles the engine, and wherever it would compile a package that the program
// has, we give it the program's. That command still knows the flags for each system, and has the build cache.

const (
	// PrivateModule is the path of the engine in a program that has another version of this module's packages.
	PrivateModule = schema.Module + "/private"
	// keyFlag is a compiler flag that only changes the go command's cache key. It never reaches the compiler.
	keyFlag = "-briskjson="
)

// engineInput is what [tool.runForEngine] needs to know about the program.
type engineInput struct {
	// Archives are those of the program's packages that the engine needs.
	Archives archives
	// Profile is the path of the profile for profile-guided optimisation, or "".
	Profile string
}

// compiledEngine has the packages that a program lacks for the engine.
type compiledEngine struct {
	// Module is the path of the module that the shims are in.
	Module   string
	Archives archives
}

// engineModule is a copy of the embedded source on disk.
type engineModule struct {
	Path, Dir string
	// Packages are the shims that are wanted, and all that they import.
	Packages []listedPackage
}

// listedPackage is what "go list" says of a package.
type listedPackage struct {
	ImportPath, Dir, Export string
	GoFiles                 []string
	Error                   *struct{ Err string }
}

// compileEngine compiles the shims of some forwarded packages for a program.
func (t *tool) compileEngine(packages []forwardedPackage, program archives, main *mainRecord, tags string) (compiledEngine, error) {
	flags := slices.Concat([]string{"-deps", "-tags=" + tags}, main.Instrumentation)
	module, err := t.listEngine(schema.Module, packages, flags)
	if err == nil && !module.canShareWith(program) {
		module, err = t.listEngine(PrivateModule, packages, flags)
	}
	if err != nil {
		return compiledEngine{}, err
	}

	// With -trimpath the cache keys do not depend on the temporary directory.
	codegen := strings.Join(main.Codegen, " ")
	flags = append(flags, "-trimpath", "-export", "-asmflags=all="+codegen, "-gcflags=all="+codegen+" "+keyFlag+hashOf(string(main.Profile)))
	input := &engineInput{Archives: archives{}}
	for _, p := range module.Packages {
		if file := program[p.ImportPath]; file != "" {
			export, err := readMember(file, exportMember)
			if err != nil {
				return compiledEngine{}, err
			}
			input.Archives[p.ImportPath] = file
			flags = append(flags, "-gcflags="+p.ImportPath+"="+keyFlag+hashOf(string(export)))
		}
	}
	shims := shimPaths(module.Path, packages)
	return remember(filepath.Join(t.Dir, "engine-"+hashOf(flags, shims)), func() (engine compiledEngine, err error) {
		if main.Profile != nil {
			if input.Profile, err = writeTemp(t.Dir, "profile", main.Profile); err != nil {
				return engine, err
			}
		}
		toolexec, err := toolConfig{Dir: t.Dir, PatchHash: t.PatchHash, Engine: input}.flag()
		if err != nil {
			return engine, err
		}
		compiled, err := t.list(module.Dir, slices.Concat(flags, []string{toolexec, "-json=ImportPath,Export,Error"}, shims))
		engine = compiledEngine{module.Path, archives{}}
		for _, p := range compiled {
			if p.Export != "" && program[p.ImportPath] == "" { // package unsafe has no archive
				engine.Archives[p.ImportPath] = p.Export
			}
		}
		return engine, err
	})
}

func shimPaths(module string, packages []forwardedPackage) (paths []string) {
	for _, p := range packages {
		paths = append(paths, shimPath(module, p.shim))
	}
	return paths
}

// extractEngine writes the embedded source as a module with the given path, and returns its directory.
func (t *tool) extractEngine(modulePath string) (string, error) {
	return remember(filepath.Join(t.Dir, "source-"+hashOf(modulePath)), func() (string, error) {
		dir, err := os.MkdirTemp(t.Dir, "module")
		if err != nil {
			return "", err
		}
		return dir, extractSource(dir, modulePath)
	})
}

func (t *tool) listEngine(modulePath string, packages []forwardedPackage, flags []string) (engineModule, error) {
	args := slices.Concat(flags, []string{"-json=ImportPath,Dir,GoFiles,Error"}, shimPaths(modulePath, packages))
	return remember(filepath.Join(t.Dir, "list-"+hashOf(args)), func() (m engineModule, err error) {
		m.Path = modulePath
		if m.Dir, err = t.extractEngine(modulePath); err == nil {
			m.Packages, err = t.list(m.Dir, args)
		}
		return m, err
	})
}

// canShareWith reports whether those of the engine's own packages that a program has too have the same source there.
// The program then has one engine, which also finds its generated code.
func (m engineModule) canShareWith(program archives) bool {
	for _, p := range m.Packages {
		if !strings.HasPrefix(p.ImportPath, ownPrefix) || program[p.ImportPath] == "" {
			continue
		}
		var files []string
		for _, name := range p.GoFiles {
			files = append(files, filepath.Join(p.Dir, name))
		}
		ours, err := digestOf(p.ImportPath, files)
		theirs, unread := readRecord(program[p.ImportPath])
		if err != nil || unread != nil || ours != theirs.Digest {
			return false
		}
	}
	return true
}

// ownGo returns how to run this tool's go command on our own module, free of the user's flags and workspace.
func (t *tool) ownGo() gocmd.Config {
	return gocmd.Config{
		Go: goCommandOf(t.goroot()),
		// The environment already has the settings of the file that GOENV names. The files of a GOCACHEPROG would not
		// outlast the command, and a relative temporary directory would not be found from ours.
		Env: []string{
			"GOENV=off", "GOFLAGS=", "GOWORK=off", "GO111MODULE=on", "GOTOOLCHAIN=local", "GOCACHEPROG=",
			"GOTMPDIR=" + t.Dir, "TMPDIR=" + t.Dir,
		},
	}
}

func (t *tool) list(dir string, args []string) ([]listedPackage, error) {
	packages, err := gocmd.List[listedPackage](t.ownGo(), dir, args...)
	for _, p := range packages {
		if p.Error != nil {
			return nil, errors.New("compiling the engine: " + p.Error.Err)
		}
	}
	return packages, err
}

var buildIDLine = regexp.MustCompile(`(?m)^build id ".*"$`)

// runForEngine runs the compiler or the assembler for the go command that compiles the engine.
func (t *tool) runForEngine() (int, error) {
	isCompiler := toolName(t.path) == "compile"
	archive := t.Engine.Archives[t.flag("-p")]
	switch {
	case archive == "":
		t.args = slices.DeleteFunc(t.args, func(arg string) bool { return strings.HasPrefix(arg, keyFlag) })
		if isCompiler && t.Engine.Profile != "" {
			t.args = slices.Insert(t.args, 0, "-pgoprofile="+t.Engine.Profile)
		}
		return t.run()
	case !isCompiler:
		// Only the export data of this result is read, as the linker gets the program's archive.
		return 0, os.WriteFile(t.flag("-o"), nil, 0o600)
	}
	export, err := readMember(archive, exportMember)
	if err != nil {
		return 0, err
	}
	// The go command caches only a result that has the build ID that it has asked for.
	if at := buildIDLine.FindIndex(export); at != nil {
		export = slices.Replace(export, at[0], at[1], fmt.Appendf(nil, "build id %q", t.flag("-buildid"))...)
	}
	return 0, os.WriteFile(t.flag("-o"), append([]byte(archiveMagic), member(exportMember, export)...), 0o600)
}
