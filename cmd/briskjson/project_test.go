package main

import (
	"fmt"
	"go/format"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/schema"
)

// checkout is the root of this module.
var checkout, _ = filepath.Abs("../..")

// A project is a temporary module, named example.com/p, that is the working directory.
type project struct {
	t   *testing.T
	dir string
}

type files = map[string]string

func newProject(t *testing.T, sources files) *project {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the go command")
	}
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("needs the go command")
	}
	p := &project{t, t.TempDir()}
	t.Chdir(p.dir)
	for _, name := range []string{"GOWORK", "GOFILE", "GOARCH", "GOFLAGS"} {
		t.Setenv(name, "")
	}
	p.write(files{"go.mod": goMod()})
	p.write(sources)
	return p
}

func goMod() string {
	return fmt.Sprintf("module example.com/p\n\ngo 1.26.0\n\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", schema.Module, checkout)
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
		path := filepath.Join(p.dir, name)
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

func (p *project) run(want int, args string) string {
	p.t.Helper()
	var out strings.Builder
	if code := run(strings.Fields(args), &out, &out); code != want {
		p.t.Fatalf("briskjson %s: exit code %d, want %d\n%s", args, code, want, &out)
	}
	return filepath.ToSlash(out.String())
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

// goGenerate obeys the go:generate lines of the named files, in process.
func (p *project) goGenerate(names []string) {
	p.t.Helper()
	sources := p.files()
	for _, name := range names {
		for line := range strings.Lines(sources[name]) {
			if args, ok := strings.CutPrefix(line, "//go:generate briskjson"); ok {
				p.t.Chdir(filepath.Join(p.dir, filepath.Dir(name)))
				p.t.Setenv("GOFILE", filepath.Base(name))
				p.generate(args)
			}
		}
	}
	p.t.Chdir(p.dir)
}

func (p *project) names() []string { return slices.Sorted(maps.Keys(p.files())) }

func (p *project) tryGo(args string) (string, error) {
	out, err := exec.CommandContext(p.t.Context(), "go", strings.Fields(args)...).CombinedOutput()
	return string(out), err
}

func (p *project) goCommand(args string) string {
	p.t.Helper()
	out, err := p.tryGo(args)
	if err != nil {
		p.t.Errorf("go %s: %v\n%s", args, err, out)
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
