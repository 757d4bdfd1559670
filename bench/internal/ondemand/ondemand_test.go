//go:build unix

package ondemand

import (
	"bufio"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
)

const launcherVariable = "BRISKJSON_BENCH_TEST_LAUNCHER"

func TestMain(m *testing.M) {
	switch os.Getenv(launcherVariable) {
	case "run":
		Run("./program")
	case "compare":
		Compare("./program", os.Args[1], os.Args[2], os.Args[3:])
	}
	m.Run()
}

// A checkout is a copy of fixture, whose files are named from its bench module.
type checkout struct {
	*testing.T
	module
	temp string
}

func newCheckout(t *testing.T) checkout {
	c := checkout{t, module(filepath.Join(t.TempDir(), "bench")), t.TempDir()}
	for name, text := range fixture {
		if err := os.MkdirAll(filepath.Dir(c.path(name)), 0o755); err != nil {
			t.Fatal(err)
		}
		c.write(name, text)
	}
	return c
}

func (c checkout) write(name, text string) {
	if err := os.WriteFile(c.path(name), []byte(text), 0o644); err != nil {
		c.Fatal(err)
	}
}

func (c checkout) replace(name, old, with string) {
	text, err := os.ReadFile(c.path(name))
	if err != nil {
		c.Fatal(err)
	}
	c.write(name, strings.Replace(string(text), old, with, 1))
}

func (c checkout) launcher(args ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		c.Fatal(err)
	}
	cmd := exec.Command(self, args...)
	cmd.Dir = string(c.module)
	cmd.Env = append(os.Environ(), launcherVariable+"=run", "GOWORK=off", "TMPDIR="+c.temp)
	return cmd
}

// print checks what the program prints, and returns what went to standard error.
func (c checkout) print(want string) string {
	c.Helper()
	var stderr strings.Builder
	cmd := c.launcher("print")
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil || string(out) != want {
		c.Errorf("printed %q, want %q: %v\n%s", out, want, err, &stderr)
	}
	return stderr.String()
}

const notice = "bench: generating code\n"

func TestGeneratesOnlyAfterAChange(t *testing.T) {
	const output, leftover = "internal/types/copied.go", "internal/types/old_easyjson.go"
	c := newCheckout(t)
	for _, step := range []struct {
		name, file, old, with string // an empty old replaces the file
		want, stderr          string
	}{
		{"fresh", "notes.txt", "", "", "v1 a", notice},
		{"unrelated file", "notes.txt", "", "x", "v1 a", ""},
		{"test file", "internal/types/a_test.go", "", "package types", "v1 a", ""},
		{"program", "program/main.go", "package main", "package main // edited", "v1 a", ""},
		{"input", "internal/types/input.go", "// a", "// b", "v1 b", notice},
		{"generator", "../cmd/briskjson/main.go", `" "`, `"-"`, "v1-b", notice},
		{"generator's import", "../version/version.go", "v1", "v2", "v2-b", notice},
		{"imported type", "../compat/compat.go", "", "package compat // edited", "v2-b", notice},
		{"go.mod", "go.mod", "require", "// edited\nrequire", "v2-b", notice},
		{"edited output", output, "v2", "v3", "v2-b", notice},
		{"truncated output", output, "", "", "v2-b", notice},
		{"leftover output", leftover, "", "pack", "v2-b", notice},
		{"truncated stamp", stampFile, "", "go1", "v2-b", notice},
		{"other toolchain", stampFile, "go1", "go0", "v2-b", notice},
		{"nothing", "notes.txt", "", "x", "v2-b", ""},
	} {
		if step.old == "" {
			c.write(step.file, step.with)
		} else {
			c.replace(step.file, step.old, step.with)
		}
		stderr := c.print(step.want)
		if stderr != step.stderr {
			t.Fatalf("%s: standard error has %q, want %q", step.name, stderr, step.stderr)
		}
	}
}

func TestFailedGenerationRunsNothing(t *testing.T) {
	c := newCheckout(t)
	c.print("v1 a")
	c.replace("internal/types/input.go", "// a", "// fail")
	for range 2 {
		cmd := c.launcher("print")
		out, err := cmd.Output()
		if cmd.ProcessState.ExitCode() != 1 || len(out) > 0 {
			t.Errorf("printed %q and ended with %v, want nothing and status 1", out, err)
		}
	}
	c.replace("internal/types/input.go", "// fail", "// a")
	c.print("v1 a")
}

func TestSimultaneousRunsGenerateOnce(t *testing.T) {
	c := newCheckout(t)
	var group sync.WaitGroup
	var stderr [3]string
	for i := range stderr {
		group.Go(func() { stderr[i] = c.print("v1 a") })
	}
	group.Wait()
	if strings.Join(stderr[:], "") != notice {
		t.Errorf("standard error has %q, want one notice", stderr)
	}
}

func TestProgramTakesTheLaunchersPlace(t *testing.T) {
	c := newCheckout(t)
	cmd := c.launcher("create", "a b.txt")
	cmd.Dir = c.path("program")
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != 3 || string(out) != notice {
		t.Errorf("printed %q and ended with %v, want the notice and status 3", out, err)
	}
	if _, err := os.Stat(c.path("program/a b.txt")); err != nil {
		t.Error(err)
	}
	c.wantNoBinary()
}

func TestSignalEndsBothProcesses(t *testing.T) {
	c := newCheckout(t)
	cmd := c.launcher("wait")
	pipe, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	stdout := bufio.NewReader(pipe)
	if _, err := stdout.ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	// The pipe stays open for as long as either lives.
	rest, _ := io.ReadAll(stdout)
	err = cmd.Wait()
	if cmd.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGTERM || len(rest) > 0 {
		t.Errorf("printed %q and ended with %v, want nothing and SIGTERM", rest, err)
	}
	c.wantNoBinary()
}

func (c checkout) wantNoBinary() {
	c.Helper()
	left, err := fs.Glob(os.DirFS(c.temp), "*")
	if err != nil || len(left) > 0 {
		c.Errorf("left behind: %q, %v", left, err)
	}
}
