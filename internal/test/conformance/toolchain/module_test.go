package toolchain

import (
	"bytes"
	"cmp"
	"fmt"
	"go/build"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

const (
	project     = "github.com/briskjson/briskjson"
	jsonPackage = project + "/json"
	v2Package   = project + "/json/v2"
	// scratchPath lies under the project, so that the module may import its internal packages.
	scratchPath = project + "/scratch"
)

// hasV2 says that package json/v2 works with this toolchain.
var hasV2 = slices.Contains(build.Default.ReleaseTags, "go1.28") ||
	slices.Contains(build.Default.ReleaseTags, "go1.27") && slices.Contains(build.Default.ToolTags, "goexperiment.jsonv2")

// A module is a temporary module that uses this checkout.
type module struct {
	t    *testing.T
	dir  string
	tags string
	race bool
	// whole, if set, is the briskjson command that runs the go command.
	whole string
}

func newModule(t *testing.T) *module {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the go command")
	}
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("needs the go command")
	}
	m := &module{t: t, dir: t.TempDir(), tags: buildSetting("-tags"), race: buildSetting("-race") == "true"}
	if os.Getenv("BRISKJSON_KEEP") != "" {
		var err error
		m.dir, err = os.MkdirTemp("", "briskjson")
		check(t, err)
		t.Log("keeping", m.dir)
	}
	version := strings.TrimPrefix(m.goEnv("GOVERSION"), "go")
	if end := strings.IndexAny(version, " -"); end >= 0 {
		version = version[:end]
	}
	m.write("go.mod", fmt.Sprintf("module %s\n\ngo %s\n\nrequire %s v0.0.0\n\nreplace %[3]s => %q\n", scratchPath, version, project, checkout(t)))
	return m
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func buildSetting(key string) string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == key {
				return setting.Value
			}
		}
	}
	return ""
}

// checkout returns the root of the project. It also lists every folder, which
// tells the test cache that the result depends on code that the test does not import.
func checkout(t *testing.T) string {
	t.Helper()
	root, err := filepath.Abs("../../../..")
	check(t, err)
	check(t, filepath.WalkDir(root, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" && entry.IsDir() {
			return filepath.SkipDir
		}
		return nil
	}))
	return root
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

func (m *module) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(m.t.Context(), name, args...)
	cmd.Dir = m.dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "GOARCH="+runtime.GOARCH, "GOEXPERIMENT="+buildSetting("GOEXPERIMENT"))
	return cmd
}

// goCommand prepares a go command that takes build flags.
func (m *module) goCommand(verb string, args ...string) *exec.Cmd {
	args = slices.Concat([]string{verb, "-tags=" + m.tags, fmt.Sprint("-race=", m.race)}, args)
	if m.whole != "" {
		return m.command(m.whole, append([]string{"go"}, args...)...)
	}
	return m.command("go", args...)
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

func abridged(output string) string {
	const most = 24 << 10
	if len(output) <= most {
		return output
	}
	return output[:most] + "\n...\n"
}

func (m *module) goEnv(name string) string {
	m.t.Helper()
	return strings.TrimSpace(m.output(m.command("go", "env", name)))
}

// buildTests compiles the tests in the root of the module.
func (m *module) buildTests(flags ...string) {
	m.t.Helper()
	m.output(m.goCommand("test", append([]string{"-c", "-vet=off", "-ldflags=-w", "-o", "tests.exe"}, flags...)...))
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

// buildGenerator returns the path of this checkout's briskjson command.
func (m *module) buildGenerator() string {
	m.t.Helper()
	binary := filepath.Join(m.dir, "briskjson.exe")
	if _, err := os.Stat(binary); err == nil {
		return binary
	}
	build := m.command("go", "build", "-ldflags=-w", "-o", binary, project+"/cmd/briskjson")
	build.Env = append(build.Env, "GOARCH="+m.goEnv("GOHOSTARCH"))
	m.output(build)
	return binary
}

// generate runs briskjson -all on a file in the root of the module.
func (m *module) generate(file string) {
	m.t.Helper()
	m.output(m.command(m.buildGenerator(), "-all", file))
	if generated := read(m.t, m.dir, strings.TrimSuffix(file, ".go")+"_briskjson.go"); !strings.Contains(generated, "BriskJSON") {
		m.t.Fatalf("the output for %s has no BriskJSON method:\n%s", file, abridged(generated))
	}
}
