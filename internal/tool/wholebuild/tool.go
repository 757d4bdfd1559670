package wholebuild

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// ToolArgument is the first argument of this program when the go command runs a tool through it.
const ToolArgument = "go-toolexec"

// toolRevision is part of the cache keys. Raise it whenever this package gives the compiler or the linker other input.
const toolRevision = 1

// RunTool runs a tool of the go command, and returns its exit code. The arguments are those after [ToolArgument].
func RunTool(args []string, streams Streams) (int, error) {
	if len(args) < 2 {
		return 0, errors.New(ToolArgument + " is only for the go command to run")
	}
	config, err := loadToolConfig(args[0])
	if err != nil {
		return 0, err
	}
	// For a package that is compiled for a test, this has the form "p [p.test]".
	importPath := os.Getenv("TOOLEXEC_IMPORTPATH")
	t := &tool{toolConfig: config, path: args[1], args: args[2:], streams: streams, engine: config.engineFor(importPath)}
	switch name := strings.TrimSuffix(filepath.Base(t.path), ".exe"); {
	case name != "compile" && name != "link":
	case slices.Equal(t.args, []string{"-V=full"}):
		return t.printVersion(map[string]string{"compile": t.CompileID, "link": t.LinkID}[name])
	case name == "link":
		return t.link()
	case t.flag("-p") == jsonPath:
		err = t.patchJSON()
	case t.flag("-p") == "main":
		err = t.importEngine()
	}
	if err != nil {
		return 0, err
	}
	return t.run()
}

// tool is one run of the compiler, the linker or another tool of the go command.
type tool struct {
	*toolConfig
	path    string
	args    []string
	streams Streams
	engine  archives
}

func (t *tool) run() (int, error) {
	var noSignals signalRelay // a tool ends with the go command, so none needs passing on
	return noSignals.run(slices.Concat(t.Toolexec, []string{t.path}, t.args), t.streams)
}

// flag returns the argument that follows a flag, or "".
func (t *tool) flag(name string) string {
	if at := slices.Index(t.args, name); at >= 0 && at+1 < len(t.args) {
		return t.args[at+1]
	}
	return ""
}

// write adds a file to the work directory of this step, whose path the go command keeps out of all results.
func (t *tool) write(name string, content []byte) (path string, err error) {
	path = filepath.Join(filepath.Dir(t.flag("-importcfg")), "briskjson_"+name)
	return path, os.WriteFile(path, content, 0o600)
}

// editImports gives the tool a changed copy of its import configuration.
func (t *tool) editImports(edit func(config string) string) error {
	config, err := os.ReadFile(t.flag("-importcfg"))
	if err != nil {
		return err
	}
	t.args[slices.Index(t.args, "-importcfg")+1], err = t.write("importcfg", []byte(edit(string(config))))
	return err
}

// printVersion answers -V=full with an id added, so that the go command takes this for another tool.
// For a released toolchain, the whole line goes into the cache key.
func (t *tool) printVersion(id string) (int, error) {
	var line bytes.Buffer
	out := t.streams.Out
	t.streams.Out = &line
	code, err := t.run()
	fmt.Fprintf(out, "%s briskjson=%s\n", bytes.TrimSpace(line.Bytes()), id)
	return code, err
}

// patchJSON replaces the sources of encoding/json by patched copies, and adds the forwarder.
func (t *tool) patchJSON() error {
	patch, err := newPatch(t.Forwarder)
	if err != nil {
		return err
	}
	for n, arg := range t.args {
		if !strings.HasSuffix(arg, ".go") {
			continue
		}
		patched, err := patch.apply(arg)
		if err != nil {
			return err
		}
		if t.args[n], err = t.write(filepath.Base(arg), patched); err != nil {
			return err
		}
	}
	forwarder, err := t.write("forward.go", []byte(t.Forwarder))
	t.args = append(t.args, forwarder)
	return err
}

// importEngine adds to a main package a file that imports package shim.
func (t *tool) importEngine() error {
	file, err := t.write("import.go", fmt.Appendf(nil, "package main\n\nimport _ %q\n", shimPath))
	t.args = append(t.args, file)
	return errors.Join(err, t.editImports(archives{shimPath: t.engine[shimPath]}.addTo))
}

// link runs the linker with the packages of the engine added.
func (t *tool) link() (int, error) {
	if err := t.editImports(func(config string) string { return t.addBuildInfo(t.engine.addTo(config)) }); err != nil {
		return 0, err
	}
	var messages bytes.Buffer
	stderr := t.streams.Err
	t.streams.Err = &messages
	code, err := t.run()
	fmt.Fprint(stderr, messages.String())
	if code != 0 && strings.Contains(messages.String(), "fingerprint mismatch") {
		return 0, errors.New("the flags compile that package in another way for this program than for the engine; a plain go command still works")
	}
	return code, err
}

// addBuildInfo adds the engine to the build information in the linker's importcfg, which "go version -m" shows.
func (t *tool) addBuildInfo(config string) string {
	// The text lies between two markers of this length.
	const prefix, marker = "modinfo ", 16
	for line := range strings.Lines(config) {
		info, err := strconv.Unquote(strings.TrimSpace(strings.TrimPrefix(line, prefix)))
		if !strings.HasPrefix(line, prefix) || err != nil || len(info) < 2*marker {
			continue
		}
		text, end := info[:len(info)-marker], info[len(info)-marker:]
		if !strings.Contains(text, "\t"+t.Module.Path+"\t") {
			text = strings.Replace(text, "\nbuild\t", "\n"+t.Module.lines()+"build\t", 1)
		}
		text += "build\tbriskjson=" + t.Module.version() + "\n"
		return strings.Replace(config, line, prefix+strconv.Quote(text+end)+"\n", 1)
	}
	return config
}
