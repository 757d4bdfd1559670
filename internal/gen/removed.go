package gen

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/gen/load"
	"github.com/briskjson/briskjson/internal/rewrite"
	"github.com/briskjson/briskjson/internal/schema"
)

// removedPackages are those that the first format of generated code called. The go command advises fetching
// a package that it cannot find, and only in the builds that need it, so this command has to find and explain them.
var removedPackages = []string{schema.Module + "/briskimpl", schema.Module + "/compat/compatimpl"}

// removedImport returns the first of some import paths that this module does not have any more, or "".
func removedImport(imports []string) string {
	if at := slices.IndexFunc(imports, func(path string) bool { return slices.Contains(removedPackages, path) }); at >= 0 {
		return imports[at]
	}
	return ""
}

// noteRemovedImports records each file of a batch that imports a removed package and that the run does not
// replace, and each package of another module that does.
func (p *planner) noteRemovedImports(b *batch, program *load.Program, files []*load.ModuleFile) {
	add := func(subject string, imports []string, remedy string) {
		p.result.Outdated = append(p.result.Outdated, fmt.Sprintf("%s imports %s, which was removed; %s", subject, removedImport(imports), remedy))
	}
	left := slices.DeleteFunc(slices.Clone(files), func(f *load.ModuleFile) bool {
		return removedImport(f.Imports) == "" || !b.covers(f) ||
			slices.ContainsFunc(p.result.Changes, func(c rewrite.Change) bool { return c.Path == f.Path })
	})
	program.Inspect(left, func(f *load.ModuleFile, file *load.File) {
		add(load.Relative(f.Path), f.Imports, p.remedyFor(file))
	})
	for _, pkg := range program.Dependencies() {
		if removedImport(pkg.Imports) != "" && pkg.Module != nil && !pkg.Module.Main {
			add("package "+pkg.ImportPath, pkg.Imports, "upgrade "+pkg.Module.Path+" to a version whose code has been generated again")
		}
	}
}

func (p *planner) remedyFor(file *load.File) string {
	if !file.Generated {
		return "briskjson did not write this file, so take the import out by hand"
	}
	pkg := &load.Package{Dir: filepath.Dir(file.Path), Name: file.Syntax.Name.Name}
	j, err := recordedJob(pkg, file)
	if err != nil {
		return err.Error()
	}
	needs := file.Needs()
	// The first format did not give the output all the constraints of its input.
	if j.File != "" {
		needs = load.And(needs, p.Load.Needs(filepath.Join(pkg.Dir, j.File)))
	}
	variables := load.Environment(needs, j.Options.Tags())
	if variables == nil {
		return "delete it if its input has no types left to generate for, or else run: " + j.command(pkg.Name, p.Load)
	}
	return "run: " + shellLine(variables) + " " + j.command(pkg.Name, p.Load)
}

// covers reports whether the batch asks for all of a file's package. The go command leaves out of a
// pattern the packages that have no file in the present build.
func (b *batch) covers(f *load.ModuleFile) bool {
	dir := filepath.Dir(f.Path)
	if slices.ContainsFunc(b.named, func(j job) bool { return j.File == "" && sameDir(j.dir, dir) }) {
		return true
	}
	return slices.ContainsFunc(b.patterns, func(pattern string) bool {
		if slices.ContainsFunc(b.named, func(j job) bool { return j.dir == pattern }) {
			return false
		}
		expr := strings.ReplaceAll(regexp.QuoteMeta(filepath.ToSlash(pattern)), `\.\.\.`, ".*")
		if stem, ok := strings.CutSuffix(expr, "/.*"); ok {
			expr = stem + "(/.*)?"
		}
		matches := regexp.MustCompile("^" + expr + "$").MatchString
		return pattern == "work" || matches(f.Package) || matches(filepath.ToSlash(dir))
	})
}
