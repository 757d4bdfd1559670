// Command briskjson generates JSON code for Go types. This module's json package finds
// that code by itself, and gives the results of encoding/json, faster.
//
// Usage:
//
//	briskjson [flags] [file.go | directory | pattern]...
//	briskjson go [arguments of the go command]
//	briskjson reach [-profile cpu.pprof] [build flags] packages
//	briskjson migrate [-w] [-from libraries] pattern...
//
// Run it with -h for the flags, and see docs/generator.md, docs/whole-build.md and docs/migrating.md for the rest.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen"
	"github.com/briskjson/briskjson/internal/tool/rewrite"
	"github.com/briskjson/briskjson/internal/tool/wholebuild"
)

// Exit codes.
const (
	exitOK = iota
	exitFailed
	exitUsage
)

func main() {
	if wholebuild.IsToolCall(os.Args) {
		os.Exit(runChild(wholebuild.RunTool, os.Args[1:], os.Stdout, os.Stderr))
	}
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

func run(args []string, stdout, stderr io.Writer) int {
	switch {
	case len(args) > 0 && args[0] == "migrate":
		return runMigrate(args[1:], stdout, stderr)
	case len(args) > 0 && args[0] == "reach":
		return runReach(args[1:], stdout, stderr)
	case len(args) > 0 && args[0] == "go":
		return runChild(wholebuild.Run, args[1:], stdout, stderr)
	}
	c, err := gen.ParseCommandLine(args, os.Getenv("GOFILE"))
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(stdout, usage)
		return exitOK
	case err != nil:
		complain(stderr, err.Error()+"; see briskjson -h")
		return exitUsage
	case c.Version:
		fmt.Fprintln(stdout, "briskjson", version())
		return exitOK
	}

	var endProgress func()
	c.Load.Progress, endProgress = showProgress(stderr)
	result, err := gen.Plan(c.Request)
	endProgress()
	complain(stderr, result.Notes...)
	if err == nil && !c.Check {
		err = rewrite.Apply(result.Changes)
	}
	if err != nil {
		complain(stderr, err.Error())
		return exitFailed
	}
	complain(stderr, result.Outdated...)
	if len(result.Outdated) > 0 {
		return exitFailed
	}
	return exitOK
}

// complain prints each line of some messages after the name of the command.
func complain(stderr io.Writer, messages ...string) {
	for line := range strings.Lines(strings.Join(messages, "\n")) {
		fmt.Fprintln(stderr, "briskjson:", strings.TrimSuffix(line, "\n"))
	}
}

func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "(unknown)"
	}
	return cmp.Or(info.Main.Version, "(devel)") + " " + info.GoVersion
}
