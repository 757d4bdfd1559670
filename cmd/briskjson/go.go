package main

import (
	"io"
	"os"

	"github.com/briskjson/briskjson/internal/tool/wholebuild"
)

// asksForGo reports whether args are for the go command. Without one of its verbs, "go" may name a directory.
func asksForGo(args []string) bool {
	if len(args) == 0 || args[0] != "go" {
		return false
	}
	info, missing := os.Stat("go")
	return missing != nil || !info.IsDir() || wholebuild.HasVerb(args[1:])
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
