package toolchain

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// overlay writes an overlay that replaces one file by a text, and returns the flag for it.
func (m *module) overlay(path, text string) string {
	m.write("replacement.txt", text)
	index, err := json.Marshal(map[string]map[string]string{"Replace": {path: filepath.Join(m.dir, "replacement.txt")}})
	check(m.t, err)
	m.write("overlay.json", string(index))
	return "-overlay=" + filepath.Join(m.dir, "overlay.json")
}

// requireProject makes the module require this checkout, and returns the checkout's root.
func (m *module) requireProject() string {
	root, err := projectRoot()
	check(m.t, err)
	m.output(m.command("go", "mod", "edit", "-require="+project+"@v0.0.0", "-replace="+project+"="+root))
	return root
}

// TestWholeBuildInEveryConfiguration compiles the standard library several times, and so must be asked for.
func TestWholeBuildInEveryConfiguration(t *testing.T) {
	t.Parallel()
	if os.Getenv("BRISKJSON_ALL_BUILDS") == "" {
		t.Skip("needs BRISKJSON_ALL_BUILDS")
	}
	for name, test := range map[string]func(*module){
		"RaceInWorkspace": raceInWorkspace, "ReproducibleCrossBuild": reproducibleCrossBuild, "Profile": withProfile,
		"Vendor": withVendor, "Coverage": withCoverage, "OwnPackages": withOwnPackages, "UntestedRelease": onUntestedRelease,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(newWholeProgram(t))
		})
	}
}

func raceInWorkspace(m *module) {
	// An early package uses encoding/json from a goroutine, before the engine is ready and after.
	m.write("a/go.mod", "module a.example/early\n\ngo 1.26.0\n")
	m.write("a/a.go", "package early\nimport \"encoding/json\"\nfunc init() { go func() { for { json.Marshal(1) } }() }")
	m.write("early.go", "package main\nimport _ \"a.example/early\"")
	m.write("go.work", "go 1.26.0\nuse (\n.\n./a\n)\n")
	m.expect(with(m.goCommand("test", "-race", "-vet=off", "-v"), "GOWORK="+filepath.Join(m.dir, "go.work")), 0, "whole build")
}

func reproducibleCrossBuild(m *module) {
	var binaries []string
	for _, m := range []*module{m, newWholeProgram(m.t)} {
		m.expect(with(m.goCommand("build", "-trimpath", "-o", "out"), "GOOS=windows", "GOARCH=arm64"), 0)
		binaries = append(binaries, read(m.t, m.dir, "out"))
	}
	if binaries[0] != binaries[1] || !strings.Contains(binaries[0], "briskjson.forwards=") {
		m.t.Error("two builds in different directories differ, or are not marked")
	}
}

func withProfile(m *module) {
	m.write("busy_test.go", "package main\nimport \"testing\"\nfunc Benchmark(b *testing.B) { for b.Loop() { engine() } }")
	m.expect(m.goCommand("test", "-vet=off", "-bench=.", "-benchtime=200ms", "-cpuprofile=default.pgo"), 0)
	m.expect(m.goCommand("run", "."), 0, "whole")
}

func withVendor(m *module) {
	m.requireProject()
	m.output(m.command("go", "mod", "edit", "-tool", project+"/cmd/briskjson"))
	m.output(m.command("go", "mod", "vendor"))
	m.expect(m.tool("go", "tool", "briskjson", "go", "run", "."), 0, "whole")
	// A trial needs this file.
	read(m.t, m.dir, "vendor", project, "internal/tool/wholebuild/shim/selfcheck/selfcheck_test.go")
}

// The program has a covered encoding/base64 and a plain encoding/binary, which it does not import itself.
func withCoverage(m *module) {
	m.expect(with(m.goCommand("test", "-vet=off", "-v", "-coverpkg=.,encoding/..."), "BRISKJSON_REQUIRE=1"), 0, "whole build", "coverage:")
}

// A program that imports this module has one engine if that is the command's version, and otherwise two.
func withOwnPackages(m *module) {
	root := m.requireProject()
	m.write("own.go", "package main\nimport \""+jsonPackage+"\"\nfunc init() { json.Unmarshal([]byte(`1`), new(int)) }")
	source := filepath.Join(root, "internal/kernel/pointer/pointer.go")
	otherVersion := m.overlay(source, read(m.t, source)+"\nconst other = 1\n")
	for flag, wantsTwo := range map[string]bool{"-overlay=": false, otherVersion: true} {
		m.expect(m.goCommand("build", flag, "-o", "out.exe"), 0)
		m.expect(m.command(filepath.Join(m.dir, "out.exe")), 0, "whole")
		if hasTwo := strings.Contains(read(m.t, m.dir, "out.exe"), project+"/private/"); hasTwo != wantsTwo {
			m.t.Errorf("with %s, the program has a private engine: %t", flag, hasTwo)
		}
	}
}

// To a command whose tested.txt is empty, every release is new.
func onUntestedRelease(m *module) {
	root, err := projectRoot()
	check(m.t, err)
	m.whole = filepath.Join(m.dir, "untested"+m.goEnv("GOEXE"))
	m.output(m.tool("go", "build", "-C", root, m.overlay(filepath.Join(root, "internal/tool/wholebuild/tested.txt"), ""),
		"-buildvcs=false", "-o", m.whole, "./cmd/briskjson"))
	m.expect(with(m.goCommand("run", "."), "BRISKJSON_REQUIRE=1"), 0, "whole")

	// The go command refuses an overlay for a toolchain that it has downloaded.
	if source := filepath.Join(m.goEnv("GOROOT"), "src/encoding/json/more.go"); !strings.HasPrefix(source, m.goEnv("GOMODCACHE")) {
		changed := m.overlay(source, "package json")
		m.expect(m.goCommand("run", changed, "."), 0, "encoding/json is left as a plain go command builds it", "plain []")
		m.expect(with(m.goCommand("run", changed, "."), "BRISKJSON_REQUIRE=1"), 1, "encoding/json cannot be sped up")
	}
}
