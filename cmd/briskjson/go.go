package main

import (
	"io"
	"os"

	"github.com/briskjson/briskjson/internal/tool/wholebuild"
)

// runChild runs the go command or one of its tools, and returns its exit code.
func runChild(start func([]string, wholebuild.Streams) (int, error), args []string, stdout, stderr io.Writer) int {
	code, err := start(args, wholebuild.Streams{In: os.Stdin, Out: stdout, Err: stderr})
	if err != nil {
		complain(stderr, err.Error())
		return exitFailed
	}
	return code
}
