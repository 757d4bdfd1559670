package gen

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
)

// This file turns the inputs on the command line into jobs.

// batch is the inputs that lie in one module, which one "go list" can load together.
type batch struct {
	root string
	// patterns has an argument of "go list" for each input.
	patterns []string
	// paths are those inputs that are files or directories.
	paths []input
}

// input is a Go file, or with an empty file a directory.
type input struct{ dir, file string }

// batches sorts the inputs by their modules.
func (r Request) batches() (batches []*batch, err error) {
	for _, arg := range r.Inputs {
		in, pattern, err := resolve(arg)
		if err != nil {
			return nil, err
		}
		root := moduleRoot(in.dir)
		at := slices.IndexFunc(batches, func(b *batch) bool { return b.root == root })
		if at < 0 {
			at, batches = len(batches), append(batches, &batch{root: root})
		}
		b := batches[at]
		b.patterns = append(b.patterns, cmp.Or(pattern, in.dir))
		if pattern == "" {
			b.paths = append(b.paths, in)
		}
	}
	if r.Output != "" && (len(r.Inputs) != 1 || strings.Contains(r.Inputs[0], "...")) {
		return nil, errors.New("an output file can be named only for a single file or package")
	}
	return batches, nil
}

// resolve returns the file or the directory that an argument names. If the argument is a pattern or an import path,
// resolve returns that in a form that does not depend on the working directory, with a directory in its module.
func resolve(arg string) (in input, pattern string, err error) {
	path, err := filepath.Abs(arg)
	if err != nil {
		return in, "", err
	}
	isLocal := strings.HasPrefix(arg, ".") || filepath.IsAbs(arg)
	if before, _, isPattern := strings.Cut(path, "..."); isPattern && isLocal {
		return input{dir: filepath.Dir(before + "x")}, path, nil
	}
	switch info, err := os.Stat(path); {
	case err == nil && info.IsDir():
		return input{dir: path}, "", nil
	case err == nil && !strings.HasSuffix(path, ".go"):
		return in, "", fmt.Errorf("%s is not a Go file", arg)
	case err == nil:
		return input{filepath.Dir(path), filepath.Base(path)}, "", nil
	case isLocal || strings.HasSuffix(arg, ".go"):
		return in, "", fmt.Errorf("%s: no such file or directory", arg)
	}
	in.dir, err = os.Getwd()
	return in, arg, err
}

// moduleRoot returns the nearest directory from dir upwards that has a go.mod, or dir.
func moduleRoot(dir string) string {
	for at := dir; ; at = filepath.Dir(at) {
		if _, err := os.Stat(filepath.Join(at, "go.mod")); err == nil {
			return at
		}
		if at == filepath.Dir(at) {
			return dir
		}
	}
}

func sameDir(a, b string) bool {
	x, errX := os.Stat(a)
	y, errY := os.Stat(b)
	return errX == nil && errY == nil && os.SameFile(x, y)
}

// hasPackage reports whether any input is more than a single file.
func (b *batch) hasPackage() bool {
	return len(b.patterns) > len(b.paths) || slices.ContainsFunc(b.paths, func(in input) bool { return in.file == "" })
}

// namedIn returns the files that the batch names in a directory, with "" for the directory itself.
func (b *batch) namedIn(dir string) (files []string) {
	for _, in := range b.paths {
		if sameDir(in.dir, dir) {
			files = append(files, in.file)
		}
	}
	return files
}

// requestedJobs returns the jobs that the request asks for in one package.
func (p *planner) requestedJobs(pkg *load.Package) (jobs []*job, err error) {
	named := p.namedIn(pkg.Dir)
	files := named
	if named == nil {
		if pkg.Module == nil || !pkg.Module.Main {
			return nil, fmt.Errorf("package %s is not in the main module, so its files cannot be written", pkg.ImportPath)
		}
		files = []string{""}
	}
	for _, file := range files {
		j, err := p.newJob(pkg, file, named)
		if err != nil {
			return nil, err
		}
		jobs = addJobs(jobs, j.parts()...)
	}
	return p.addRecorded(jobs, pkg)
}

// newJob returns the job for one file of a package, or with "" for the package. named has all that the request names there.
func (p *planner) newJob(pkg *load.Package, file string, named []string) (*job, error) {
	j := &job{Job: plan.Job{Package: pkg, Input: file, Options: p.Options}, named: named != nil && p.only == nil}
	j.Options.Header = rebased(p.Options.Header, ".", pkg.Dir)
	switch {
	case p.Output == "" && file == "" && slices.Contains(named, pkg.Name+".go"):
		j.Output = j.packageOutput(secondSuffix)
	case p.Output == "":
		j.Output = p.defaultOutput(j, p.byGoGenerate)
	case !sameDir(filepath.Dir(p.Output), pkg.Dir) || !strings.HasSuffix(p.Output, ".go"):
		return nil, fmt.Errorf("%s: the output declares methods, so it must be a .go file in %s", p.Output, load.Relative(pkg.Dir))
	case strings.HasSuffix(file, "_test.go") && !strings.HasSuffix(p.Output, "_test.go"):
		return nil, fmt.Errorf("%s: only tests have the types of %s, so the output's name must end in _test.go", p.Output, file)
	default:
		j.Output = j.path(filepath.Base(p.Output))
	}
	at := slices.IndexFunc(pkg.Files, func(f *load.File) bool { return filepath.Base(f.Path) == file })
	switch path := load.Relative(j.path(file)); {
	case file == "":
	case at >= 0 && pkg.Files[at].Generated:
		return nil, fmt.Errorf("%s was written by briskjson; name the file that declares the types", path)
	case slices.Contains(pkg.IgnoredGoFiles, file):
		return nil, fmt.Errorf("%s is left out of this build by its constraints; pass -build_tags, or set GOOS and GOARCH", path)
	case at < 0:
		return nil, fmt.Errorf("%s is not a file of package %s", path, pkg.Name)
	}
	return j, nil
}

// defaultOutput returns where a job writes without the -w flag. Package p and its file p.go have the same usual output.
// The package leaves that to the file, whose flags would otherwise be lost, unless the file's go:generate line
// has become that of the package.
func (p *planner) defaultOutput(j *job, byGoGenerate bool) string {
	usual, second, namesake := j.usualOutput(), j.packageOutput(secondSuffix), j.Package.Name+".go"
	if j.Input != "" {
		return usual
	}
	_, owner := recordOf(p.Load, usual)
	_, secondOwner := recordOf(p.Load, second)
	_, missing := os.Stat(j.path(namesake))
	hasLine := slices.ContainsFunc(p.lines, func(line *job) bool { return line.Input == namesake && line.Output == usual })
	if secondOwner == "." || hasLine && owner != "." || owner == namesake && missing == nil && !byGoGenerate {
		return second
	}
	return usual
}
