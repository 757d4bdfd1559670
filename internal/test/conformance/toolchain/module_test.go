package toolchain

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// scratchPath is the path of each temporary module. It lies under the project's, so that the module may import internal packages.
const scratchPath = project + "/scratch"

// A module is a temporary module that uses this checkout.
type module struct {
	t    *testing.T
	dir  string
	tags string
	race bool
	// whole, if set, is the briskjson command that runs the go command.
	whole string
}

// newModule returns an empty module, whose packages the build cache may have from an earlier run.
func newModule(t *testing.T) *module {
	t.Helper()
	return newModuleIn(t, stableDir)
}

// newUncachedModule returns an empty module whose packages the go command has to compile.
func newUncachedModule(t *testing.T) *module {
	t.Helper()
	return newModuleIn(t, func(*testing.T) (string, error) { return os.MkdirTemp("", "briskjson") })
}

func newModuleIn(t *testing.T, makeDir func(*testing.T) (string, error)) *module {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the go command")
	}
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("needs the go command")
	}
	dir, err := makeDir(t)
	check(t, err)
	if os.Getenv("BRISKJSON_KEEP") != "" {
		t.Log("keeping", dir)
	} else {
		t.Cleanup(func() {
			if err := os.RemoveAll(dir); err != nil {
				t.Log(err) // Windows may still hold a program that has just ended.
			}
		})
	}

	m := &module{t: t, dir: dir, tags: buildSetting("-tags"), race: buildSetting("-race") == "true"}
	version := strings.TrimPrefix(m.goEnv("GOVERSION"), "go")
	if end := strings.IndexAny(version, " -"); end >= 0 {
		version = version[:end]
	}
	root, err := projectRoot()
	check(t, err)
	m.write("go.mod", fmt.Sprintf("module %s\n\ngo %s\n\nrequire %s v0.0.0\n\nreplace %[3]s => %q\n", scratchPath, version, project, root))
	return m
}

// stableDir creates an empty directory whose name is the same on every run of the test, because the
// build cache files a package under its directory. If another run has that name, it takes the next one.
func stableDir(t *testing.T) (string, error) {
	root, err := projectRoot()
	if err != nil {
		return "", err
	}
	id := sha256.Sum256([]byte(root + runtime.Version() + t.Name()))
	for n := 0; ; n++ {
		dir := filepath.Join(os.TempDir(), fmt.Sprintf("briskjson-%.6x-%d", id[:], n))
		if err := os.Mkdir(dir, 0o700); !errors.Is(err, fs.ErrExist) {
			return dir, err
		}
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func (m *module) write(name, text string) {
	m.t.Helper()
	path := filepath.Join(m.dir, name)
	check(m.t, os.MkdirAll(filepath.Dir(path), 0o700))
	check(m.t, os.WriteFile(path, []byte(text), 0o600))
}

// copy brings files into the root of the module.
func (m *module) copy(paths ...string) {
	m.t.Helper()
	for _, path := range paths {
		m.write(filepath.Base(path), read(m.t, path))
	}
}

// command prepares a run of a program in the root of the module.
func (m *module) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(m.t.Context(), name, args...)
	cmd.Dir = m.dir
	return with(cmd, targetEnv...)
}

// tool prepares a run of the go command or of briskjson.
func (m *module) tool(name string, args ...string) *exec.Cmd {
	return with(m.command(name, args...), lazyGC)
}

// goCommand prepares a go command that takes build flags.
func (m *module) goCommand(verb string, args ...string) *exec.Cmd {
	args = slices.Concat([]string{verb, "-tags=" + m.tags, fmt.Sprint("-race=", m.race)}, args)
	if m.whole != "" {
		return m.tool(m.whole, append([]string{"go"}, args...)...)
	}
	return m.tool("go", args...)
}

// output runs a command that has to succeed.
func (m *module) output(cmd *exec.Cmd) string {
	m.t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		m.t.Fatalf("%s: %v\n%s%s", cmd, err, abridged(string(stdout)), abridged(stderr.String()))
	}
	return string(stdout)
}

// abridged cuts the output of a command to a length that suits a report.
func abridged(output string) string {
	const limit = 24 << 10
	if len(output) <= limit {
		return output
	}
	return output[:limit] + "\n...\n"
}

func (m *module) goEnv(name string) string {
	m.t.Helper()
	env, err := goEnv()
	check(m.t, err)
	return env[name]
}

// buildTests compiles the tests in the root of the module.
func (m *module) buildTests(flags ...string) {
	m.t.Helper()
	m.output(m.goCommand("test", append([]string{"-c", "-vet=off", stripped, noDWARF, "-o", "tests.exe"}, flags...)...))
}

// tests prepares a run of what buildTests made.
func (m *module) tests(args ...string) *exec.Cmd {
	m.t.Helper()
	binary := filepath.Join(m.dir, "tests.exe")
	if host := m.goEnv("GOHOSTARCH"); host == runtime.GOARCH || host == "amd64" && runtime.GOARCH == "386" {
		return m.command(binary, args...)
	}
	emulator := "qemu-" + cmp.Or(map[string]string{"arm64": "aarch64", "amd64": "x86_64"}[runtime.GOARCH], runtime.GOARCH)
	if _, err := exec.LookPath(emulator); err != nil {
		m.t.Skip("needs", emulator)
	}
	return m.command(emulator, append([]string{binary}, args...)...)
}

// briskjson returns the path of this checkout's briskjson command.
func (m *module) briskjson() string {
	m.t.Helper()
	binary, err := buildBriskjson()
	check(m.t, err)
	return binary
}

// generate runs briskjson -all on a file in the root of the module.
func (m *module) generate(file string) {
	m.t.Helper()
	m.output(m.tool(m.briskjson(), "-all", file))
	if generated := read(m.t, m.dir, strings.TrimSuffix(file, ".go")+"_briskjson.go"); !strings.Contains(generated, "BriskJSON") {
		m.t.Fatalf("the output for %s has no BriskJSON method:\n%s", file, abridged(generated))
	}
}
