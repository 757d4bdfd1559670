// Package wholebuild builds programs with briskjson go, and compares those of bench/programs with their plain builds.
// The working directory must be within bench.
package wholebuild

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const root = "github.com/briskjson/briskjson"

// Build makes a whole build of some packages of a module, which is named by its folder in bench.
// It fails if a package that should forward to the engine does not.
func Build(module, output string, packages ...string) error {
	return build([]string{"run", root + "/cmd/briskjson", "go"}, module, output, packages)
}

// build runs "go build", with the words of launcher between those two.
func build(launcher []string, module, output string, packages []string) error {
	bench, err := BenchDir()
	if err != nil {
		return err
	}
	args := []string{"build", "-C", filepath.Join(bench, module), "-ldflags=-s -w", "-o", output}
	command := exec.Command("go", slices.Concat(launcher, args, packages)...)
	command.Dir, command.Stderr = bench, os.Stderr
	command.Env = append(command.Environ(), "BRISKJSON_REQUIRE=1")
	if err := command.Run(); err != nil {
		return fmt.Errorf("%v: %w", command, err)
	}
	return nil
}

// BenchDir returns the directory of the module bench.
func BenchDir() (string, error) { return ModuleDir("", root+"/bench") }

// ModuleDir returns the directory of a module, as the go command sees it from another.
func ModuleDir(from, module string) (string, error) {
	list := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", module)
	list.Dir, list.Stderr = from, os.Stderr
	dir, err := list.Output()
	if err != nil {
		return "", fmt.Errorf("finding %s: %w", module, err)
	}
	return strings.TrimSpace(string(dir)), nil
}
