package main

import (
	"io"
	"os"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/wholebuild"
)

// asksForGo reports whether args are for the go command. Without one of its verbs, "go" may name a directory.
func asksForGo(args []string) bool {
	if len(args) == 0 || args[0] != "go" {
		return false
	}
	_, missing := os.Stat("go")
	return missing != nil || hasVerb(args[1:])
}

func hasVerb(args []string) bool { return len(args) > 0 && slices.Contains(wholebuild.Verbs, args[0]) }

func runGo(args []string, stdout, stderr io.Writer) int {
	if len(args) > 2 && args[0] == "-C" { // the go command takes this flag on either side of the verb
		args = slices.Concat(args[2:3], args[:2], args[3:])
	}
	if !hasVerb(args) {
		complain(stderr, "briskjson go needs one of "+strings.Join(wholebuild.Verbs, ", ")+"; see briskjson -h")
		return exitUsage
	}
	return runChild(wholebuild.Run, args, stdout, stderr)
}

// runChild runs the go command or one of its tools, and returns its exit code.
func runChild(start func([]string, wholebuild.Streams) (int, error), args []string, stdout, stderr io.Writer) int {
	code, err := start(args, wholebuild.Streams{In: os.Stdin, Out: stdout, Err: stderr})
	if err != nil {
		complain(stderr, err.Error())
		return exitFailed
	}
	return code
}
