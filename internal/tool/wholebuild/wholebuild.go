// Package wholebuild runs the go command so that encoding/json, and the other packages in [forwardedPackages], use
// this module's engine.
//
// [Run] only sets -toolexec to this same program, so that [RunTool] sees each run of the compiler and the linker. All
// else is decided there, from what the go command really compiles, and so holds whatever its flags are:
//
//   - The compiler gets a patched copy of each forwarded package, which runs its original code until it is given an engine.
//     Each main package gets an import of a package that is empty for now (compile.go).
//   - Before linking, we decide which forwarded packages can be trusted with the engine (trust.go), compile the engine
//     against the program's own packages (engine.go), and fill the empty package with the calls that connect them (link.go).
//
// Both tools report a changed version, so that the build cache keeps their results apart from those of a plain build.
package wholebuild

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
)

// requireVariable names the environment variable which, if it is 1, makes it an error to leave a package as it is.
const requireVariable = "BRISKJSON_REQUIRE"

// Streams are the standard input, output and error of a command.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Run runs the go command with args, and returns its exit code. An error means that the go command has not been run.
func Run(args []string, streams Streams) (int, error) {
	if os.Getenv(searchVariable) != "" {
		return 0, errCalledBack
	}
	goCommand, err := findGo()
	if err != nil {
		return 0, err
	}
	plain := slices.Concat([]string{goCommand.path}, args)
	call := parse(args)
	// A script may have handed us back the command line that we gave it.
	if !slices.Contains(buildVerbs, call.verb) || strings.Contains(call.value("toolexec"), "'"+toolArgument+"'") {
		return catchSignals().run(plain, streams)
	}
	if err := call.addDefaults(goCommand.GOFLAGS); err != nil {
		return 0, fmt.Errorf("GOFLAGS: %w", err)
	}
	if reason := call.obstacle(); reason != "" {
		if err := leaveAsItIs(streams.Err, jsonPath, reason); err != nil {
			return 0, err
		}
		return catchSignals().run(plain, streams)
	}

	// If a signal ended this process, nothing would remove the temporary directory.
	relay := catchSignals()
	dir, err := os.MkdirTemp(goCommand.tempDir(), "briskjson")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	config, err := newToolConfig(dir)
	if err != nil {
		return 0, err
	}
	if config.Toolexec, err = splitQuoted(call.value("toolexec")); err != nil {
		return 0, fmt.Errorf("-toolexec: %w", err)
	}
	toolexec, err := config.flag()
	if err != nil {
		return 0, err
	}
	return relay.run(slices.Concat([]string{goCommand.path}, call.head, []string{toolexec}, call.rest), streams)
}

// obstacle returns why the engine cannot be added to what the command builds, or "" if it can.
func (c invocation) obstacle() string {
	switch {
	case c.value("buildmode") == "shared", c.isSet("linkshared"):
		return "the standard library is in a shared library"
	case cmp.Or(c.value("compiler"), "gc") != "gc":
		return "only the gc compiler is supported"
	}
	return ""
}

// leaveAsItIs tells the user that a package is not sped up. It returns that as an error if the user has asked for one.
func leaveAsItIs(stderr io.Writer, name, reason string) error {
	if isRequired() {
		return fmt.Errorf("%s cannot be sped up, and %s=1: %s", name, requireVariable, reason)
	}
	fmt.Fprintf(stderr, "briskjson: %s is left as a plain go command builds it: %s\n", name, reason)
	return nil
}

func isRequired() bool { return os.Getenv(requireVariable) == "1" }
