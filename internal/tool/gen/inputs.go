package gen

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
)

// This file turns the inputs of a request into jobs.

// batch is the inputs that one "go list" can load together.
type batch struct {
	dir      string
	patterns []string
	// named are the files and directories among them.
	named []job
}

// batches sorts the inputs by the module that they lie in.
func (r Request) batches() ([]*batch, error) {
	var batches []*batch
	for _, input := range r.Inputs {
		j, isPath, err := resolve(input)
		if err != nil {
			return nil, err
		}
		dir := moduleRoot(j.dir)
		at := slices.IndexFunc(batches, func(b *batch) bool { return b.dir == dir })
		if at < 0 {
			at, batches = len(batches), append(batches, &batch{dir: dir})
		}
		b := batches[at]
		switch {
		case isPath:
			b.patterns, b.named = append(b.patterns, j.dir), append(b.named, j)
		case strings.HasPrefix(input, "."):
			b.patterns = append(b.patterns, filepath.Join(j.dir, j.File))
		default:
			b.patterns = append(b.patterns, input)
		}
	}
	if r.Output != "" && (len(r.Inputs) != 1 || strings.Contains(r.Inputs[0], "...")) {
		return nil, errors.New("an output file can be named only for a single file or package")
	}
	return batches, nil
}

// resolve returns the directory and file of an input. For a pattern they are the
// directory in which it starts and the rest of it.
func resolve(input string) (j job, isPath bool, err error) {
	path, err := filepath.Abs(input)
	if err != nil {
		return j, false, err
	}
	if before, _, wild := strings.Cut(path, "..."); wild && (strings.HasPrefix(input, ".") || filepath.IsAbs(input)) {
		j.dir = filepath.Dir(before + "x")
		j.File, err = filepath.Rel(j.dir, path)
		return j, false, err
	}
	switch info, err := os.Stat(path); {
	case err == nil && info.IsDir():
		return job{dir: path, named: true}, true, nil
	case err == nil && !strings.HasSuffix(path, ".go"):
		return j, false, fmt.Errorf("%s is not a Go file", input)
	case err == nil:
		return job{Job: plan.Job{File: filepath.Base(path)}, dir: filepath.Dir(path), named: true}, true, nil
	case strings.HasSuffix(input, ".go") || strings.HasPrefix(input, ".") || filepath.IsAbs(input):
		return j, false, fmt.Errorf("%s: no such file or directory", input)
	}
	j.dir, err = os.Getwd()
	return j, false, err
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

// hasPackage reports whether any input is more than a file.
func (b *batch) hasPackage() bool {
	return len(b.patterns) > len(b.named) || slices.ContainsFunc(b.named, func(j job) bool { return j.File == "" })
}

// jobsFor returns the jobs that the request asks for in one package, and notes on those that it cannot do.
func (b *batch) jobsFor(r Request, pkg *load.Package) (jobs []*job, notes []string, err error) {
	wanted := slices.DeleteFunc(slices.Clone(b.named), func(j job) bool { return !sameDir(j.dir, pkg.Dir) })
	if len(wanted) == 0 {
		if pkg.Module == nil || !pkg.Module.Main {
			return nil, nil, fmt.Errorf("package %s is not in the main module, so its files cannot be written", pkg.ImportPath)
		}
		wanted = []job{{}}
	}
	for _, j := range wanted {
		j.dir, j.Options = pkg.Dir, r.Options
		j.Options.Header = rebased(r.Options.Header, ".", pkg.Dir)
		if j.Output, err = r.outputFor(j, pkg, wanted); err != nil {
			return nil, nil, err
		}
		if err := checkInput(j, pkg); err != nil {
			return nil, nil, err
		}
		for _, part := range j.parts(pkg) {
			if !slices.ContainsFunc(jobs, func(other *job) bool { return other.Output == part.Output }) {
				jobs = append(jobs, &part)
			}
		}
	}
	return r.withRecorded(jobs, pkg)
}

func checkInput(j job, pkg *load.Package) error {
	at := slices.IndexFunc(pkg.Files, func(f *load.File) bool { return filepath.Base(f.Path) == j.File })
	switch path := load.Relative(filepath.Join(j.dir, j.File)); {
	case j.File == "":
	case at >= 0 && pkg.Files[at].Generated:
		return fmt.Errorf("%s was written by briskjson; name the file that declares the types", path)
	case slices.Contains(pkg.IgnoredGoFiles, j.File):
		return fmt.Errorf("%s is left out of this build by its constraints; pass -build_tags, or set GOOS and GOARCH", path)
	case at < 0:
		return fmt.Errorf("%s is not a file of package %s", path, pkg.Name)
	}
	return nil
}

// parts returns the job, and for a package with cgo another for the files that need that.
func (j job) parts(pkg *load.Package) []job {
	if j.File != "" {
		return []job{j}
	}
	if j.Part = plan.WithoutCgo; len(pkg.CgoFiles) == 0 {
		return []job{j}
	}
	withCgo := j
	withCgo.Part, withCgo.Output, withCgo.named = plan.WithCgo, j.cgoOutput(pkg.Name), false
	j.named = j.named && len(pkg.GoFiles) > 0
	return []job{j, withCgo}
}
