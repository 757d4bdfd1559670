package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/reach"
)

const reachUsage = `briskjson reach lists the JSON libraries of a program, who imports each, and whether
a whole build (briskjson go build) speeds it up. For the others it says what would help.

Usage:
  briskjson reach [-profile cpu.pprof] [build flags] packages

  -profile FILE   a CPU profile of the program or of its tests; the command then shows
                  each library's share of the time, and the most that a whole build can gain

These build flags mean what they do to go build:
  -C -tags -mod -modfile -race -msan -asan -trimpath -gcflags -ldflags
`

func runReach(args []string, stdout, stderr io.Writer) int {
	request, err := parseReach(args)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Fprint(stdout, reachUsage)
		return exitOK
	} else if err != nil {
		complain(stderr, err.Error()+"; see briskjson reach -h")
		return exitUsage
	}
	report, err := reach.Analyze(request)
	if err != nil {
		complain(stderr, err.Error())
		return exitFailed
	}
	fmt.Fprint(stdout, report)
	return exitOK
}

func parseReach(args []string) (request reach.Request, err error) {
	fs := flag.NewFlagSet("briskjson reach", flag.ContinueOnError)
	fs.SetOutput(io.Discard)
	fs.StringVar(&request.Dir, "C", "", "")
	fs.Func("profile", "", func(file string) error {
		if request.Profile = file; file == "" {
			return errors.New("it must name a file")
		}
		return nil
	})
	passOn := func(name string) func(string) error {
		return func(value string) error {
			request.Flags = append(request.Flags, "-"+name+"="+value)
			return nil
		}
	}
	for name := range strings.FieldsSeq("tags mod modfile gcflags ldflags") {
		fs.Func(name, "", passOn(name))
	}
	for name := range strings.FieldsSeq("race msan asan trimpath") {
		fs.BoolFunc(name, "", passOn(name))
	}
	// Flags may also follow a package, so parsing starts again after each.
	for err = fs.Parse(args); err == nil && fs.NArg() > 0; err = fs.Parse(fs.Args()[1:]) {
		request.Patterns = append(request.Patterns, fs.Arg(0))
	}
	if err == nil && len(request.Patterns) == 0 {
		err = errors.New("name the program's package, such as ./cmd/server")
	}
	return request, err
}
