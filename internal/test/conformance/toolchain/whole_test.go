package toolchain

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// useWholeBuild makes briskjson run all later go commands.
func (m *module) useWholeBuild() {
	m.t.Helper()
	if buildSetting("GOEXPERIMENT") == "jsonv2" {
		m.t.Skip("the draft is left as it is")
	}
	m.whole = m.briskjson()
	precompileWhole.Do(func() { m.output(m.goCommand("build", "testing", "testing/internal/testdeps")) })
}

// precompileWhole fills the build cache with the standard library as a whole build compiles
// it. Go commands that run at the same time would otherwise each do that work.
var precompileWhole sync.Once

// newWholeProgram returns a module with a program that prints which engine it has. The module does not require ours. It
// is not cached, so that the compiler and the linker really run.
func newWholeProgram(t *testing.T) *module {
	t.Helper()
	m := newUncachedModule(t)
	if runtime.GOARCH != m.goEnv("GOHOSTARCH") {
		t.Skip("runs what it builds")
	}
	m.write("go.mod", "module example.test/scratch\n\ngo 1.26.0\n")
	m.copy("testdata/whole/program.go")
	m.write("program_test.go", "package main\nimport \"testing\"\nfunc Test(t *testing.T) { t.Log(engine(), \"build\") }")
	m.useWholeBuild()
	return m
}

// expect runs a command, which must end with the given code and print each wanted text.
func (m *module) expect(cmd *exec.Cmd, code int, wanted ...string) {
	m.t.Helper()
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		m.t.Fatalf("%s: %v, want exit status %d\n%s", cmd, cmd.ProcessState, code, abridged(string(out)))
	}
	for _, want := range wanted {
		if !strings.Contains(string(out), want) {
			m.t.Errorf("%s: no %q in:\n%s", cmd, want, abridged(string(out)))
		}
	}
}

func TestWholeBuildVerbs(t *testing.T) {
	t.Parallel()
	m := newWholeProgram(t)
	plain := *m
	plain.whole = ""
	binary := filepath.Join(m.dir, "scratch"+m.goEnv("GOEXE"))
	// Each kind of build follows the other into the same file, through the same cache.
	for _, builder := range []*module{&plain, m, &plain} {
		m.expect(builder.goCommand("build", "-ldflags", "-w", "."), 0)
		isMarked := strings.Contains(m.output(m.command("go", "version", "-m", binary)), "\tbuild\tbriskjson=")
		if output := m.output(m.command(binary)); isMarked != (builder == m) || isMarked != strings.HasPrefix(output, "whole") {
			t.Errorf("built by %q, the program is marked: %t, and says %s", builder.whole, isMarked, output)
		}
	}
	m.expect(m.goCommand("run", "program.go", "-toolexec", "a b"), 1, "whole [-toolexec a b]", "exit status 3")
	m.expect(m.goCommand("test", ".", "-cover", "-vet=off", "-v", "-run", "Test"), 0, "whole build", "coverage:")
	m.expect(m.goCommand("build", "-nonsense"), 2, "-nonsense")

	m.expect(with(m.goCommand("install", "-ldflags=-w"), "GOBIN="+filepath.Join(m.dir, "bin")), 0)
	installed := filepath.Join(m.dir, "bin", filepath.Base(binary))
	m.expect(m.command("go", "version", "-m", installed), 0, "\tdep\t"+project, "briskjson=", "briskjson.forwards=encoding/json")
	m.expect(m.command(installed), 0, "whole")

	elsewhere := m.command(m.whole, "go", "-C="+m.dir, "run", ".")
	elsewhere.Dir = t.TempDir()
	m.expect(elsewhere, 0, "whole")

	m.expect(m.command(m.whole, "go", "list", "-m"), 0, "example.test/scratch")
	m.expect(m.command(m.whole, "go", "nonsense"), 2, "unknown command")
	if got := read(t, m.dir, "go.mod"); strings.Contains(got, "briskjson") {
		t.Errorf("go.mod has become:\n%s", got)
	}
}

func TestWholeBuildStandsInForGo(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell")
	}
	m := newWholeProgram(t)
	// A shell writes the scripts, because a file that this process has had open may still be busy in a child that it is starting.
	script := func(dir, text string) string {
		m.output(m.command("sh", "-c", `mkdir "$0" && printf '#!/bin/sh\n%s\n' "$1" >"$0/go" && chmod +x "$0/go"`, dir, text))
		return filepath.Join(m.dir, dir)
	}
	realGo := filepath.Join(m.goEnv("GOROOT"), "bin", "go")
	always := script("always", `exec '`+m.whole+`' go "$@"`)
	// This one sets a variable as a version manager does, and runs briskjson for all verbs but one.
	mostly := script("mostly", `export GOBIN=/managed; [ "$1" = env ] && exec '`+realGo+`' "$@"; exec '`+m.whole+`' go "$@"`)
	for _, dir := range []string{always, mostly} {
		path := "PATH=" + dir + ":" + os.Getenv("PATH")
		m.expect(with(m.command(filepath.Join(dir, "go"), "run", "."), path), 0, "whole")
		m.expect(with(m.command(filepath.Join(dir, "go"), "version"), path), 0, "go version go1.")
	}
	m.expect(with(m.command(m.whole, "go", "env", "GOBIN"), "PATH="+mostly), 0, "/managed")
	m.expect(with(m.command(m.whole, "go", "version"), "PATH="+always), 1, "put the real one on the PATH")
}

func TestWholeBuildOfAPackageAtAVersion(t *testing.T) {
	t.Parallel()
	m := newWholeProgram(t)
	var archive bytes.Buffer
	zipped := zip.NewWriter(&archive)
	for _, name := range []string{"go.mod", "program.go"} {
		file, err := zipped.Create("example.test/scratch@v1.0.0/" + name)
		check(t, err)
		_, err = io.WriteString(file, read(t, m.dir, name))
		check(t, err)
	}
	check(t, zipped.Close())
	for name, text := range map[string]string{
		"list": "v1.0.0", "v1.0.0.info": `{"Version":"v1.0.0"}`, "v1.0.0.mod": read(t, m.dir, "go.mod"), "v1.0.0.zip": archive.String(),
	} {
		m.write("proxy/example.test/scratch/@v/"+name, text)
	}
	proxy := "file:///" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(m.dir, "proxy")), "/")
	// The toolchain that runs this test may be in the usual module cache.
	m.expect(with(m.goCommand("run", "-modcacherw", "example.test/scratch@v1.0.0"), "GOPROXY="+proxy, "GOSUMDB=off", "GOMODCACHE="+t.TempDir(),
		"GOTOOLCHAIN=local", "PATH="+filepath.Join(m.goEnv("GOROOT"), "bin")), 0, "whole")
}

// TestWholeBuildPassesOwnTests runs the tests of the forwarded standard packages as they are, internals and all.
func TestWholeBuildPassesOwnTests(t *testing.T) {
	t.Parallel()
	m := newWholeProgram(t)
	m.copy("testdata/whole/engine_test.go")
	packages := []string{".", "encoding/json"}
	if hasV2 {
		packages = append(packages, "encoding/json/v2")
	}
	m.expect(with(m.goCommand("test", append([]string{"-short", "-vet=off", stripped}, packages...)...), "BRISKJSON_REQUIRE=1"), 0)
}

func TestWholeBuildKeepsTheUsersOverlayAndToolexec(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell")
	}
	m := newWholeProgram(t)
	m.write("other.txt", strings.Replace(read(t, m.dir, "program.go"), "Println(", `Println("overlaid", `, 1))
	m.write("overlay.json", `{"Replace": {"program.go": "other.txt"}}`)
	m.write("my tool", `echo "$1" >>`+filepath.Join(m.dir, "tools")+`; exec "$@"`)
	goflags := fmt.Sprintf(`GOFLAGS="-toolexec=sh '%s'"`, filepath.Join(m.dir, "my tool"))
	m.expect(with(m.goCommand("run", "-overlay=overlay.json", "."), goflags), 0, "overlaid whole")
	if tools := read(t, m.dir, "tools"); !strings.Contains(tools, "compile") || !strings.Contains(tools, "link") {
		t.Errorf("the user's wrapper has run only:\n%s", tools)
	}
}

// The go command puts arguments into a response file once they take 30 KB.
func TestWholeBuildWithALongCommandLine(t *testing.T) {
	t.Parallel()
	m := newWholeProgram(t)
	for n := range 200 {
		m.write(fmt.Sprintf("a $file %0160d.go", n), "package main")
	}
	// The go command that compiles the engine runs elsewhere, where this relative path leads nowhere.
	m.write("temporary/file", "")
	m.expect(with(m.goCommand("run", "."), "GOTMPDIR=temporary"), 0, "whole")
}
