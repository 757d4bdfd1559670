package main

import (
	"errors"
	"fmt"
	"go/format"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/schema"
)

// checkout is the root of this module.
var checkout, _ = filepath.Abs("../..")

// TestMain lets this binary serve as the command too, under the name briskjson. Each run of the command is then a
// process with its own directory and environment, so the tests can run in parallel, and nothing has to be built.
func TestMain(m *testing.M) {
	if strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") == "briskjson" {
		main()
	}
	bin, err := os.MkdirTemp("", "briskjson")
	if err == nil {
		defer func() { _ = os.RemoveAll(bin) }()
		err = install(bin)
	}
	if err != nil {
		panic(err)
	}
	m.Run()
}

// install puts a copy of this binary on the PATH, and sets the environment that all tests start from.
func install(bin string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	binary, err := os.ReadFile(self)
	for name, value := range map[string]string{
		"PATH":   bin + string(os.PathListSeparator) + os.Getenv("PATH"),
		"GOWORK": "", "GOFILE": "", "GOARCH": "",
		// Nobody debugs the programs of these tests, and each process is too short to need a garbage collection.
		"GOFLAGS": "-gcflags=example.com/...=-dwarf=false -ldflags=-s", "GOGC": "off", "GOMEMLIMIT": "512MiB",
		"GORACE": "atexit_sleep_ms=0", // or else each run under -race sleeps for a second
	} {
		err = errors.Join(err, os.Setenv(name, value))
	}
	name := "briskjson"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return errors.Join(err, os.WriteFile(filepath.Join(bin, name), binary, 0o700))
}

// A project is a temporary module named example.com/p.
type project struct {
	t   *testing.T
	dir string
	// workDir is where commands run, and env is added to their environment.
	workDir string
	env     []string
}

type files = map[string]string

// bareGoMod does not require this module. That makes "go list" several times faster once generated
// code exists, and the generator never loads what that code imports. [project.tryGo] adds the requirement while it runs.
const bareGoMod = "module example.com/p\n\ngo 1.26.0\n"

// goMod returns a go.mod that requires this module.
func goMod() string {
	return fmt.Sprintf("%s\nrequire %s v0.0.0\n\nreplace %[2]s => %q\n", bareGoMod, schema.Module, checkout)
}

// newProject returns a project with the given files. It changes nothing in the process, so the test may be parallel.
func newProject(t *testing.T, sources files) *project {
	t.Helper()
	needGo(t)
	dir := t.TempDir()
	p := &project{t: t, dir: dir, workDir: dir}
	p.write(files{"go.mod": bareGoMod})
	p.write(sources)
	return p
}

func needGo(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the go command")
	}
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("needs the go command")
	}
}

// with returns the project with one more environment variable, given as NAME=value.
func (p project) with(variable string) *project {
	p.env = append(slices.Clone(p.env), variable)
	return &p
}

// in returns the project with commands that run in one of its directories.
func (p project) in(dir string) *project {
	p.workDir = p.path(dir)
	return &p
}

func (p *project) path(name string) string { return filepath.Join(p.dir, name) }

// remove deletes files or directories, which must exist.
func (p *project) remove(names ...string) {
	p.t.Helper()
	for _, name := range names {
		_, err := os.Stat(p.path(name))
		p.must(errors.Join(err, os.RemoveAll(p.path(name))))
	}
}

// exec runs a program, and returns all that it prints and its exit code.
func (p *project) exec(program, args string) (string, int) {
	p.t.Helper()
	cmd := exec.CommandContext(p.t.Context(), program, strings.Fields(args)...)
	cmd.Dir = p.workDir
	cmd.Env = append(cmd.Environ(), p.env...)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		p.t.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

func (p *project) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// write adds files, in whose text ~ stands for a backquote.
func (p *project) write(sources files) {
	p.t.Helper()
	for name, text := range sources {
		path := p.path(name)
		p.must(os.MkdirAll(filepath.Dir(path), 0o700))
		p.must(os.WriteFile(path, []byte(strings.ReplaceAll(text, "~", "`")), 0o600))
	}
}

func (p *project) edit(name, old, with string) {
	p.t.Helper()
	p.contains(p.files()[name], old)
	p.write(files{name: strings.Replace(p.files()[name], old, with, 1)})
}

func (p *project) files() files {
	all, tree := files{}, os.DirFS(p.dir)
	p.must(fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var text []byte
			text, err = fs.ReadFile(tree, name)
			all[name] = string(text)
		}
		return err
	}))
	return all
}

func (p *project) contains(text string, wanted ...string) {
	p.t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			p.t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

// run runs the command, which must exit with the wanted code, and returns what it prints.
func (p *project) run(want int, args string) string {
	p.t.Helper()
	out, code := p.exec("briskjson", args)
	// A panic exits with the code of a bad command line.
	if code != want || strings.Contains(out, "\ngoroutine ") {
		p.t.Fatalf("briskjson %s: exit code %d, want %d\n%s", args, code, want, out)
	}
	return filepath.ToSlash(out)
}

// generate runs the command, which must succeed and say what is wanted.
func (p *project) generate(args string, wanted ...string) {
	p.t.Helper()
	p.contains(p.run(exitOK, args), wanted...)
}

// refuse runs the command, which must fail, say what is wanted and change no file.
func (p *project) refuse(args string, wanted ...string) {
	p.t.Helper()
	before := p.files()
	p.contains(p.run(exitFailed, args), wanted...)
	if !maps.Equal(before, p.files()) {
		p.t.Errorf("briskjson %s failed, and changed files", args)
	}
}

// goGenerate obeys the go:generate lines of the named files, in that order.
func (p *project) goGenerate(names []string) {
	p.t.Helper()
	sources := p.files()
	for _, name := range names {
		for line := range strings.Lines(sources[name]) {
			if args, ok := strings.CutPrefix(line, "//go:generate briskjson"); ok {
				p.in(filepath.Dir(name)).with("GOFILE=" + filepath.Base(name)).generate(args)
			}
		}
	}
}

func (p *project) names() []string { return slices.Sorted(maps.Keys(p.files())) }

// tryGo runs the go command, and returns what it prints and its exit code.
func (p *project) tryGo(args string) (string, int) {
	p.t.Helper()
	if text, _ := os.ReadFile(p.path("go.mod")); string(text) == bareGoMod {
		p.write(files{"go.mod": goMod()})
		defer p.write(files{"go.mod": bareGoMod})
	}
	return p.exec("go", args)
}

func (p *project) goCommand(args string) string {
	p.t.Helper()
	out, code := p.tryGo(args)
	if code != 0 {
		p.t.Errorf("go %s: exit code %d\n%s", args, code, out)
	}
	return out
}

func (p *project) checkFormat() {
	p.t.Helper()
	for name, text := range p.files() {
		if !strings.Contains(name, "_briskjson") {
			continue
		}
		if formatted, err := format.Source([]byte(text)); err != nil || string(formatted) != text {
			p.t.Errorf("%s is not formatted (%v):\n%s", name, err, text)
		}
	}
}
