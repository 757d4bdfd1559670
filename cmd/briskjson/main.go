// Command briskjson generates JSON code for Go types. This module's json package finds
// that code by itself, and gives the results of encoding/json, faster.
//
// Usage:
//
//	briskjson [flags] [file.go | directory | pattern]...
//	briskjson migrate [-w] pattern...
//
// Run it with -h for the flags, and see docs/generator.md and docs/migrating.md for the rest.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/briskjson/briskjson/internal/gen"
	"github.com/briskjson/briskjson/internal/rewrite"
)

// Exit codes.
const (
	exitOK = iota
	exitFailed
	exitUsage
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

// command is the parsed command line.
type command struct {
	gen.Request
	buildFlags   string
	pkg, version bool
}

func (c *command) flags() *flag.FlagSet {
	fs := flag.NewFlagSet("briskjson", flag.ContinueOnError)
	fs.SetOutput(io.Discard)
	c.Options.Register(fs)
	fs.StringVar(&c.Output, "output_filename", "", "")
	fs.StringVar(&c.Output, "w", "", "")
	fs.StringVar(&c.Load.Go, "go-cmd", "", "")
	fs.StringVar(&c.buildFlags, "gen_build_flags", "", "")
	fs.BoolVar(&c.Check, "check", false, "")
	fs.BoolVar(&c.pkg, "pkg", false, "")
	fs.BoolVar(&c.version, "version", false, "")
	for _, obsolete := range []string{"leave_temps", "noformat", "force-regenerate"} {
		fs.Bool(obsolete, false, "")
	}
	fs.String("import-name", "", "")
	return fs
}

// parse reads flags, which may also follow the inputs.
func (c *command) parse(args []string) error {
	for fs := c.flags(); len(args) > 0; args = fs.Args()[1:] {
		if err := fs.Parse(args); err != nil {
			return err
		}
		if fs.NArg() == 0 {
			break
		}
		c.Inputs = append(c.Inputs, fs.Arg(0))
	}
	c.Load.Flags = strings.Fields(c.buildFlags)
	switch file := os.Getenv("GOFILE"); {
	case len(c.Inputs) > 0 || c.version:
	case c.pkg:
		c.Inputs = []string{filepath.Dir(file)}
	case file != "":
		c.Inputs = []string{file}
	default:
		return errors.New("name a file, a directory or a pattern")
	}
	return nil
}

func run(args []string, stdout, stderr io.Writer) int {
	if len(args) > 0 && args[0] == "migrate" {
		return runMigrate(args[1:], stdout, stderr)
	}
	say := func(text string) { complain(stderr, text) }
	var c command
	switch err := c.parse(args); {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(stdout, usage)
		return exitOK
	case err != nil:
		say(err.Error() + "; see briskjson -h")
		return exitUsage
	case c.version:
		fmt.Fprintln(stdout, "briskjson", version())
		return exitOK
	}

	result, err := gen.Plan(c.Request)
	for _, note := range result.Notes {
		say(note)
	}
	if err == nil && !c.Check {
		err = rewrite.Apply(result.Changes)
	}
	if err != nil {
		say(err.Error())
		return exitFailed
	}
	if !c.Check || len(result.Changes) == 0 {
		return exitOK
	}
	for _, change := range result.Changes {
		say(gen.Relative(change.Path) + " is out of date; run briskjson again")
	}
	return exitFailed
}

func complain(stderr io.Writer, text string) {
	for line := range strings.Lines(text) {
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
