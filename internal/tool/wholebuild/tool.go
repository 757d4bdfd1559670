package wholebuild

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// toolArgument is the first argument of this program when the go command runs a tool through it.
const toolArgument = "go-toolexec"

// IsToolCall reports whether the go command has started this program, with this command line, to run a tool.
func IsToolCall(commandLine []string) bool {
	return len(commandLine) > 1 && (commandLine[1] == toolArgument || toolName(commandLine[0]) == "compile")
}

func toolName(path string) string { return strings.TrimSuffix(filepath.Base(path), ".exe") }

// tool is one run of the compiler, the linker or another tool of the go command.
type tool struct {
	toolConfig
	goVersion
	path    string
	args    []string
	streams Streams
	// isLong says that the arguments came in a response file.
	isLong bool
}

// RunTool runs a tool of the go command, and returns its exit code.
func RunTool(args []string, streams Streams) (code int, err error) {
	// The go command gives its tools all that "go env" prints.
	t := &tool{streams: streams, goVersion: goVersion(os.Getenv("GOVERSION"))}
	if t.isLong = len(args) == 1 && strings.HasPrefix(args[0], "@"); t.isLong {
		if args, err = readResponseFile(args[0][1:], t.release()); err != nil {
			return 0, err
		}
	}
	if len(args) < 3 {
		return 0, errors.New(toolArgument + " is only for the go command to run")
	}
	if t.toolConfig, err = loadToolConfig(args[1]); err != nil {
		return 0, err
	}
	t.path, t.args = args[2], args[3:]
	switch name, asksVersion := toolName(t.path), slices.Equal(t.args, []string{"-V=full"}); {
	case asksVersion && name == "compile":
		return t.printVersion(t.PatchHash, t.Engine != nil)
	case asksVersion && name == "link":
		return t.printVersion(t.SourceHash, ownModuleLines(), isRequired(), t.Trial)
	case asksVersion:
	case t.Engine != nil:
		return t.runForEngine()
	case name == "compile":
		return t.compile()
	case name == "link":
		return t.link()
	}
	return t.run()
}

// goroot returns the root of the toolchain, which has its tools in pkg/tool/GOOS_GOARCH.
func (t *tool) goroot() string { return filepath.Join(t.path, "..", "..", "..", "..") }

func (t *tool) run() (int, error) {
	args := t.args
	// The go command gives no response file to a -toolexec of the user's, which might not understand it.
	if t.isLong && len(t.Toolexec) == 0 {
		path, err := writeTemp(t.Dir, "arguments", responseFile(args, t.release()))
		if err != nil {
			return 0, err
		}
		args = []string{"@" + path}
	}
	var noSignals signalRelay // a tool ends with the go command, so none needs passing on
	return noSignals.run(slices.Concat(t.Toolexec, []string{t.path}, args), t.streams)
}

// output runs the tool, and returns what it has printed.
func (t tool) output() (printed []byte, code int, err error) {
	var buf bytes.Buffer
	t.streams.Out, t.streams.Err = &buf, &buf
	code, err = t.run()
	return buf.Bytes(), code, err
}

// printVersion answers -V=full with a hash of the inputs added, so that the go command takes this for another tool. It
// puts the whole line into its cache keys, but wants that of a development toolchain to end as it does.
func (t *tool) printVersion(inputs ...any) (int, error) {
	if t.isDevelopment() {
		return t.run()
	}
	var line bytes.Buffer
	out := t.streams.Out
	t.streams.Out = &line
	code, err := t.run()
	fmt.Fprintf(out, "%s briskjson=%s\n", bytes.TrimSpace(line.Bytes()), hashOf(inputs...))
	return code, err
}

// flagIndex returns the index in args of the value that the go command has given a flag, or 0.
func (t *tool) flagIndex(name string) int {
	if at := slices.Index(t.args, name) + 1; at < len(t.args) {
		return at
	}
	return 0
}

// flag returns the argument that follows a flag, or "".
func (t *tool) flag(name string) string {
	if at := t.flagIndex(name); at > 0 {
		return t.args[at]
	}
	return ""
}

// workDir returns the work directory of this step, whose path the go command keeps out of all results.
func (t *tool) workDir() string { return filepath.Dir(t.flag("-importcfg")) }

// write adds a file to the work directory.
func (t *tool) write(name string, content []byte) (path string, err error) {
	path = filepath.Join(t.workDir(), "briskjson_"+name)
	return path, os.WriteFile(path, content, 0o600)
}

// readImports returns the tool's import configuration.
func (t *tool) readImports() (importConfig, error) {
	text, err := os.ReadFile(t.flag("-importcfg"))
	return importConfig(text), err
}

// setImports gives the tool another import configuration.
func (t *tool) setImports(config importConfig) (err error) {
	t.args[t.flagIndex("-importcfg")], err = t.write("importcfg", []byte(config))
	return err
}
