package gen

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/gen/load"
	"github.com/briskjson/briskjson/internal/rewrite"
	"github.com/briskjson/briskjson/internal/schema"
)

// Request is one run of the command.
type Request struct {
	Options Options
	// Inputs are Go files, directories and package patterns.
	Inputs []string
	// Output replaces the usual name of the one file to write.
	Output string
	// Check also covers the other generated files of the packages named, each with the
	// options that it records. With no Options, so does it the inputs' own files.
	Check bool
	Load  load.Config
}

// Result is what a request would do.
type Result struct {
	// Changes are the files whose content would change.
	Changes []rewrite.Change
	// Notes tell of what was skipped or left out.
	Notes []string
}

// job is one file to generate.
type job struct {
	options Options
	dir     string
	// file is the input's name within dir, or "" for the whole package.
	file   string
	output string
	// named says that the user named this input, and did not merely match it by a pattern.
	named bool
	role  role
}

func (j *job) recordedInput() string {
	if j.file == "" {
		return "."
	}
	return j.file
}

// Plan works out a request, and writes nothing.
func Plan(r Request) (Result, error) {
	batches, err := r.batches()
	if err != nil {
		return Result{}, err
	}
	var result Result
	var failures []string
	for _, b := range batches {
		generators, err := b.generators(r)
		if err != nil {
			return result, err
		}
		if r.Check && r.Options.BuildTags == "" {
			changes, err := r.checkTagged(generators)
			if err != nil {
				return result, err
			}
			result.Changes = append(result.Changes, changes...)
		}
		for _, g := range generators {
			if !g.isDue() {
				continue
			}
			if change, ok := g.change(); ok {
				result.Changes = append(result.Changes, change)
			}
			result.Notes, failures = append(result.Notes, g.notes...), append(failures, g.errors...)
		}
	}
	if len(failures) > 0 {
		return Result{Notes: result.Notes}, errors.New(strings.Join(failures, "\n"))
	}
	return result, nil
}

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
			b.patterns = append(b.patterns, filepath.Join(j.dir, j.file))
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
		j.file, err = filepath.Rel(j.dir, path)
		return j, false, err
	}
	switch info, err := os.Stat(path); {
	case err == nil && info.IsDir():
		return job{dir: path, named: true}, true, nil
	case err == nil && !strings.HasSuffix(path, ".go"):
		return j, false, fmt.Errorf("%s is not a Go file", input)
	case err == nil:
		return job{dir: filepath.Dir(path), file: filepath.Base(path), named: true}, true, nil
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

// generators loads a batch and chooses the types and methods of each of its files.
func (b *batch) generators(r Request) ([]*generator, error) {
	config := r.Load
	if tags := r.tags(b); tags != "" {
		config.Flags = append(slices.Clip(config.Flags), "-tags="+tags)
	}
	config.Tests = r.Check || slices.ContainsFunc(b.named, func(j job) bool { return strings.HasSuffix(j.file, "_test.go") })
	program, err := load.Load(config, b.dir, b.patterns...)
	if err != nil {
		return nil, err
	}
	if len(program.Roots) == 0 {
		return nil, fmt.Errorf("no packages match %s", strings.Join(r.Inputs, " "))
	}
	in := newInspector(program)
	var generators []*generator
	for _, pkg := range program.Roots {
		jobs, err := b.jobsFor(r, pkg)
		if err != nil {
			return nil, err
		}
		for _, j := range append(jobs, neighbours(pkg, jobs, config.Tests, r.Check)...) {
			g := newGenerator(in, pkg, j)
			if g.choose(); j.role != requested {
				if g.notes = nil; len(g.errors) > 0 {
					continue // its own run will say what is wrong
				}
			}
			generators = append(generators, g)
		}
	}
	dropOverlaps(generators)
	protectEmbedders(in, generators, r.Check)
	return generators, nil
}

// tags returns the build tags to load with: those given, or else for a check those recorded.
func (r Request) tags(b *batch) string {
	given := r.Options.BuildTags
	if given == "" && r.Check && len(b.named) == 1 && b.named[0].file != "" {
		given = recordedTags(r.outputFor(b.named[0], ""))
	}
	// The go command takes only the names that are set, and not an expression.
	names := strings.FieldsFunc(given, func(r rune) bool { return strings.ContainsRune(", &|()", r) })
	return strings.Join(slices.DeleteFunc(names, func(name string) bool { return name[0] == '!' }), ",")
}

// dropOverlaps lets a file named in this run keep its types from a package named too.
func dropOverlaps(generators []*generator) {
	for _, whole := range generators {
		for _, part := range generators {
			if whole.job.file == "" && part.job.file != "" && whole.pkg == part.pkg {
				whole.chosen = slices.DeleteFunc(whole.chosen, func(c *choice) bool {
					taken := part.byName[c.name] != nil
					if taken {
						delete(whole.byName, c.name)
					}
					return taken
				})
			}
		}
	}
}

func (r Request) outputFor(j job, pkgName string) string {
	if r.Output != "" {
		path, _ := filepath.Abs(r.Output) // the working directory was found already
		return path
	}
	if stem, ok := strings.CutSuffix(j.file, "_test.go"); ok {
		return filepath.Join(j.dir, stem+"_briskjson_test.go")
	}
	if j.file != "" {
		pkgName = strings.TrimSuffix(j.file, ".go")
	}
	return filepath.Join(j.dir, pkgName+"_briskjson.go")
}

func sameDir(a, b string) bool {
	x, errX := os.Stat(a)
	y, errY := os.Stat(b)
	return errX == nil && errY == nil && os.SameFile(x, y)
}

func (b *batch) jobsFor(r Request, pkg *load.Package) (jobs []*job, err error) {
	wanted := slices.DeleteFunc(slices.Clone(b.named), func(j job) bool { return !sameDir(j.dir, pkg.Dir) })
	if len(wanted) == 0 {
		if pkg.Module == nil || !pkg.Module.Main {
			return nil, fmt.Errorf("package %s is not in the main module, so its files cannot be written", pkg.ImportPath)
		}
		wanted = []job{{}}
	}
	whole := false
	for _, j := range wanted {
		j.dir, j.options, whole = pkg.Dir, r.Options, whole || j.file == ""
		if j.output = r.outputFor(j, pkg.Name); !sameDir(filepath.Dir(j.output), pkg.Dir) || !strings.HasSuffix(j.output, ".go") {
			return nil, fmt.Errorf("%s: the output declares methods, so it must be a .go file in %s", r.Output, Relative(pkg.Dir))
		}
		j.output = filepath.Join(pkg.Dir, filepath.Base(j.output))
		if err := checkInput(j, pkg); err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(jobs, func(other *job) bool { return other.output == j.output }) {
			jobs = append(jobs, &j)
		}
	}
	if r.Check {
		return recordedJobs(jobs, pkg, whole, r.Options == Options{BuildTags: r.Options.BuildTags})
	}
	return jobs, nil
}

func checkInput(j job, pkg *load.Package) error {
	at := slices.IndexFunc(pkg.Files, func(f *load.File) bool { return filepath.Base(f.Path) == j.file })
	switch path := Relative(filepath.Join(j.dir, j.file)); {
	case j.file == "":
	case at >= 0 && pkg.Files[at].Generated:
		return fmt.Errorf("%s was written by briskjson; name the file that declares the types", path)
	case slices.Contains(pkg.IgnoredGoFiles, j.file):
		return fmt.Errorf("%s is left out of this build by its constraints; pass -build_tags, or set GOOS and GOARCH", path)
	case at < 0:
		return fmt.Errorf("%s is not a file of package %s", path, pkg.Name)
	}
	return nil
}

// change returns the job's file if its content must change.
func (g *generator) change() (rewrite.Change, bool) {
	path := g.job.output
	old, err := g.Config.ReadFile(path)
	exists := !errors.Is(err, fs.ErrNotExist)
	if len(g.chosen) == 0 && len(g.errors) == 0 {
		if g.job.named && len(g.notes) == 0 && (g.job.file != "" || !slices.ContainsFunc(g.pkg.Files, func(f *load.File) bool { return f.Generated })) {
			g.notes = append(g.notes, Relative(filepath.Join(g.job.dir, g.job.file))+": no types to generate for; pass -all, or mark types with //briskjson:json")
		}
		// An old file is emptied only by a run with the options that made it.
		if record, _ := load.ReadHeader(old); record != g.options.record(g.job.recordedInput()) {
			return rewrite.Change{}, false
		}
	}
	if _, ours := load.ReadHeader(old); exists && !ours {
		if err == nil {
			err = errors.New("briskjson did not write this file, and will not overwrite it; rename it, or choose another with -output_filename")
		}
		g.errors = append(g.errors, fmt.Sprintf("%s: %v", Relative(path), err))
		return rewrite.Change{}, false
	}
	source := g.emit()
	g.noteVendoring()
	return rewrite.Change{Path: path, Content: source}, !bytes.HasSuffix(load.Normalise(old), source)
}

// noteVendoring tells of a vendor directory that lacks what the output imports.
func (g *generator) noteVendoring() {
	list, err := os.ReadFile(filepath.Join(moduleRoot(g.job.dir), "vendor", "modules.txt"))
	if err != nil {
		return
	}
	vendored := strings.Fields(string(list))
	for _, path := range slices.Sorted(maps.Keys(g.imports)) {
		if strings.HasPrefix(path, schema.Module+"/") && !slices.Contains(vendored, path) {
			g.notes = append(g.notes, Relative(g.job.output)+" imports "+path+", which is not vendored yet; run go mod vendor")
		}
	}
}

// Relative shortens text that starts with a path below the working directory.
func Relative(text string) string {
	if dir, err := os.Getwd(); err == nil {
		if rest, ok := strings.CutPrefix(text, dir+string(filepath.Separator)); ok {
			return rest
		} else if text == dir {
			return "."
		}
	}
	return text
}
