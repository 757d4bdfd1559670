package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"github.com/briskjson/briskjson/internal/tool/migrate"
	"github.com/briskjson/briskjson/internal/tool/rewrite"
)

const migrateUsage = `briskjson migrate moves a project from other JSON libraries.

Usage:
  briskjson migrate ./...      prints what would change
  briskjson migrate -w ./...   changes it: all files, or none

  -from LIBRARIES   those to leave, with commas: encoding/json, encoding/json/v2, goccy,
                    jsoniter, sonic, easyjson, ffjson or segmentio; without it, the
                    last three. encoding/json/v2 needs Go 1.27 or later

It rewrites imports, calls, go:generate lines and go.mod, and replaces generated files.
It lists the calls and fields whose JSON changes, for the version of each library that
the module uses, and the uses that it cannot convert. It writes nothing if the result
would not compile. Run go mod tidy afterwards.
`

func runMigrate(args []string, stdout, stderr io.Writer) int {
	fs := flag.NewFlagSet("briskjson migrate", flag.ContinueOnError)
	fs.SetOutput(io.Discard)
	write := fs.Bool("w", false, "")
	request := migrate.Request{Origin: origin()}
	fs.Func("from", "", func(list string) error {
		names, err := migrate.ParseLibraries(list)
		request.From = append(request.From, names...)
		return err
	})
	// Flags may also follow a pattern, so parsing starts again after each.
	err := fs.Parse(args)
	for ; err == nil && fs.NArg() > 0; err = fs.Parse(fs.Args()[1:]) {
		request.Patterns = append(request.Patterns, fs.Arg(0))
	}
	if err == nil && len(request.Patterns) == 0 {
		err = errors.New("name the packages to migrate, such as ./... for all")
	}
	if errors.Is(err, flag.ErrHelp) {
		fmt.Fprint(stdout, migrateUsage)
		return exitOK
	} else if err != nil {
		complain(stderr, err.Error()+"; see briskjson migrate -h")
		return exitUsage
	}

	result, err := migrate.Plan(request)
	if err == nil && *write {
		err = rewrite.Apply(result.Changes)
	}
	if err == nil {
		printSection(stdout, "Changes", result.Steps)
		printSection(stdout, "JSON that changes", result.Differences)
	}
	printSection(stdout, "Not converted", result.Unconverted)
	if err != nil {
		complain(stderr, err.Error()+"\nno file was changed")
		return exitFailed
	}
	printSection(stdout, "Notes", result.Notes)
	switch n := len(result.Changes); {
	case n == 0 && result.SawOthers:
		fmt.Fprintln(stdout, "Nothing to change, but see the notes for the libraries that -from can convert.")
	case n == 0:
		fmt.Fprintln(stdout, "Nothing to change.")
	case *write:
		fmt.Fprintf(stdout, "Files changed: %d.\n", n)
	default:
		fmt.Fprintf(stdout, "Files to change: %d. Nothing was written; pass -w to do it.\n", n)
	}
	return exitOK
}

// printSection prints one part of the report, unless it is empty.
func printSection(w io.Writer, title string, lines []string) {
	if len(lines) == 0 {
		return
	}
	fmt.Fprintf(w, "%s:\n", title)
	for _, line := range lines {
		fmt.Fprintf(w, "  %s\n", line)
	}
	fmt.Fprintln(w)
}

// origin tells where this command came from, so that a project gets the packages that go with it.
func origin() migrate.Origin {
	// Only a module that the go command downloaded has a checksum. Otherwise the path of this file leads to the checkout.
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Sum != "" {
		return migrate.Origin{Version: info.Main.Version}
	}
	_, file, _, _ := runtime.Caller(0)
	checkout := filepath.Join(file, "..", "..", "..")
	if _, err := os.Stat(filepath.Join(checkout, "go.mod")); err != nil || !filepath.IsAbs(checkout) {
		return migrate.Origin{}
	}
	return migrate.Origin{Dir: checkout}
}
