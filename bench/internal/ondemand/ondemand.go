// Package ondemand writes this module's generated code, which is not kept in git, and
// runs the programs that import it. Neither it nor its callers may import that code.
//
// To add generated code, give a package under internal/types a file of go:generate
// lines with the build tag ondemand. The tag leaves them to this package, which first
// removes all old output, since the generators compile or load what they find.
// Output is known by its name, so no hand-written file there may match outputName.
//
// To add a program, put it under internal/programs, with a command that calls [Run].
package ondemand

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
)

// Generate brings the generated code up to date, and exits.
func Generate() {
	ctx := interruptible()
	exit(ctx, withGenerated(ctx, func(module) error { return nil }))
}

// Run brings the generated code up to date, and runs the main package pkg, which is
// relative to the module's root, in place of this program: with its build flags,
// arguments, working directory and standard files. It exits as pkg does.
// A package may be in a module of its own, nested in this one.
func Run(pkg string) {
	ctx := interruptible()
	exit(ctx, run(ctx, pkg))
}

func run(ctx context.Context, pkg string) (err error) {
	// The programs start themselves again for each row, so no other run may replace the binary.
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	binary := filepath.Join(dir, filepath.Base(pkg)+".exe")
	err = withGenerated(ctx, func(m module) error {
		_, err := goCommand(ctx, m.path(pkg), append(buildCommand(), "-o", binary, ".")...)
		return err
	})
	if err != nil {
		return err
	}
	return runInPlace(ctx, binary, os.Args[1:])
}

// runInPlace runs a binary under this program's name, with its standard files.
func runInPlace(ctx context.Context, binary string, args []string) error {
	program := command(ctx, binary, args...)
	program.Args[0] = os.Args[0]
	program.Stdin, program.Stdout = os.Stdin, os.Stdout
	return program.Run()
}

// buildCommand repeats this program's build flags, so that "go run -tags purego" measures what it says.
func buildCommand() []string {
	// Like go run, it saves the time of linking debug information.
	args := []string{"build", "-ldflags=-s -w"}
	info, _ := debug.ReadBuildInfo() // always there, in a module
	for _, setting := range info.Settings {
		if strings.HasPrefix(setting.Key, "-") {
			args = append(args, fmt.Sprintf("%s=%s", setting.Key, setting.Value))
		}
	}
	return args
}
