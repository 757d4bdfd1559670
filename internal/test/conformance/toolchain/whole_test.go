package toolchain

import (
	"encoding/json"
	"fmt"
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
		m.t.Skip("the draft is refused")
	}
	m.whole = m.briskjson()
	precompileWhole.Do(func() { m.output(m.goCommand("build", "testing", "testing/internal/testdeps")) })
}

// precompileWhole fills the build cache with the engine and the standard library as a whole build compiles
// them. Go commands that run at the same time would otherwise each do that work.
var precompileWhole sync.Once

// newWholeProgram returns a module with a program that prints which engine it has. The module is not
// cached, because the key of a whole build's result does not cover the code of the briskjson command.
func newWholeProgram(t *testing.T) *module {
	t.Helper()
	m := newUncachedModule(t)
	if runtime.GOARCH != m.goEnv("GOHOSTARCH") {
		t.Skip("runs what it builds")
	}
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
	m.expect(m.command("go", "version", "-m", installed), 0, "\tdep\t"+project, "briskjson=v0.0.0")
	m.expect(m.command(installed), 0, "whole")

	elsewhere := m.command(m.whole, "go", "run", "-C", m.dir, ".")
	elsewhere.Dir = t.TempDir()
	m.expect(elsewhere, 0, "whole")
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

func TestWholeBuildRefusals(t *testing.T) {
	t.Parallel()
	m := newWholeProgram(t)
	const stillWorks = "a plain go"
	m.expect(m.goCommand("run", "example.com/tool@latest"), 1, "without your go.mod", stillWorks)
	m.expect(m.goCommand("build", "-buildmode=plugin"), 1, "no whole program", stillWorks)
	m.expect(m.goCommand("test", "strconv", "encoding/json"), 1, "the engine itself is built from it", stillWorks)
	m.expect(m.command(m.whole, "go", "vet"), 2, "build, install, run, test")

	// The go command itself refuses to change a toolchain that it has downloaded.
	if source := filepath.Join(m.goEnv("GOROOT"), "src/encoding/json/more.go"); !strings.HasPrefix(source, m.goEnv("GOMODCACHE")) {
		m.write("more.txt", "package json")
		overlay, err := json.Marshal(map[string]map[string]string{"Replace": {source: "more.txt"}})
		check(t, err)
		m.write("overlay.json", string(overlay))
		m.expect(m.goCommand("build", "-overlay", "overlay.json"), 1, "part of encoding/json", stillWorks)
	}
	m.write("go.mod", "module other\n\ngo 1.26.0\n")
	m.expect(m.goCommand("build"), 1, "go get -tool")
}

// TestWholeBuildInEveryConfiguration compiles the standard library several times, and so must be asked for.
func TestWholeBuildInEveryConfiguration(t *testing.T) {
	t.Parallel()
	if os.Getenv("BRISKJSON_ALL_BUILDS") == "" {
		t.Skip("needs BRISKJSON_ALL_BUILDS")
	}
	m := newWholeProgram(t)
	// An early package uses encoding/json from a goroutine, before the engine is ready and after.
	m.write("a/go.mod", "module a.example/early\n\ngo 1.26.0\n")
	m.write("a/a.go", "package early\nimport \"encoding/json\"\nfunc init() { go func() { for { json.Marshal(1) } }() }")
	m.write("early.go", "package main\nimport _ \"a.example/early\"")
	m.write("go.work", strings.Split(read(t, m.dir, "go.mod"), "\n")[2]+"\nuse (\n.\n./a\n)\n")
	work := "GOWORK=" + filepath.Join(m.dir, "go.work")
	m.expect(with(m.goCommand("test", "-race", "-vet=off", "-v"), work), 0, "whole build")

	var binaries []string
	for range 2 {
		m := newWholeProgram(t)
		m.expect(with(m.goCommand("build", "-trimpath", "-o", "out"), "GOOS=windows", "GOARCH=arm64"), 0)
		binaries = append(binaries, read(t, m.dir, "out"))
	}
	if binaries[0] != binaries[1] || !strings.Contains(binaries[0], "briskjson=") {
		t.Error("two builds in different directories differ, or are not marked")
	}

	m = newWholeProgram(t)
	m.write("busy_test.go", "package main\nimport \"testing\"\nfunc Benchmark(b *testing.B) { for b.Loop() { engine() } }")
	m.expect(m.goCommand("test", "-vet=off", "-bench=.", "-benchtime=200ms", "-cpuprofile=default.pgo"), 0)
	m.expect(m.goCommand("run", "."), 0, "whole")

	m = newWholeProgram(t)
	m.output(m.command("go", "mod", "edit", "-tool", project+"/cmd/briskjson"))
	m.output(m.command("go", "mod", "vendor"))
	m.expect(m.tool("go", "tool", "briskjson", "go", "run", "."), 0, "whole")
}
