package gen

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/rewrite"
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

// replaceRemovedImports covers the files of a batch that import a removed package and that the run has not come
// to, as those of other builds. It records as outdated those that stay, and such packages of other modules.
func (p *planner) replaceRemovedImports(b *batch, program *load.Program, files []*load.ModuleFile) (err error) {
	say := func(subject string, imports []string, outcome string) string {
		return fmt.Sprintf("%s imports %s, which was removed; %s", subject, removedImport(imports), outcome)
	}
	left := slices.DeleteFunc(slices.Clone(files), func(f *load.ModuleFile) bool {
		return removedImport(f.Imports) == "" || !b.covers(f) || p.changes(f.Path)
	})
	program.Inspect(left, nil, func(f *load.ModuleFile, file *load.File) {
		remedy, failure := p.replace(file)
		switch name := load.Relative(f.Path); {
		case failure != nil:
			err = errors.Join(err, fmt.Errorf("%s: %w", name, failure))
		case remedy == "":
			p.result.Notes = append(p.result.Notes, say(name, f.Imports, "it is generated again, although it is of another build"))
		default:
			p.result.Outdated = append(p.result.Outdated, say(name, f.Imports, remedy))
		}
	})
	for _, pkg := range program.Dependencies() {
		if removedImport(pkg.Imports) != "" && pkg.Module != nil && !pkg.Module.Main {
			remedy := "upgrade " + pkg.Module.Path + " to a version whose code has been generated again"
			p.result.Outdated = append(p.result.Outdated, say("package "+pkg.ImportPath, pkg.Imports, remedy))
		}
	}
	return err
}

func (p *planner) changes(path string) bool {
	return slices.ContainsFunc(p.result.Changes, func(c rewrite.Change) bool { return c.Path == path })
}

// replace generates a file again in a build that has it, or else says what the user must do. Users could
// not well do that themselves: under another GOOS, go tool builds this command for that system.
func (p *planner) replace(file *load.File) (remedy string, err error) {
	if !file.Generated {
		return "briskjson did not write this file, so take the import out by hand", nil
	}
	dir := filepath.Dir(file.Path)
	j, err := recordedJob(&load.Package{Dir: dir, Name: file.Syntax.Name.Name}, file)
	switch {
	case err != nil:
		return err.Error(), nil //nolint:nilerr // Its text is the remedy.
	case p.Check:
		return "run: " + shellLine([]string{"briskjson", asInput(dir)}), nil
	}
	// The first format did not give the output all the constraints of its input.
	needs, outputs := file.Needs(), []string{file.Path}
	if j.File != "" {
		needs = load.And(needs, load.Needs(p.Load, filepath.Join(dir, j.File)))
	} else {
		outputs = append(outputs, j.cgoOutput(file.Syntax.Name.Name))
	}
	config := p.Load
	variables, tags := load.BuildFor(needs)
	if j.File == "" && !slices.Contains(variables, "CGO_ENABLED=0") {
		variables = append(variables, "CGO_ENABLED=1")
	}
	config.Env, config.Tags = slices.Concat(config.Env, variables), tags
	if err := p.planOnly(outputs, j.Options.BuildTags, config); err != nil || p.changes(file.Path) {
		return "", err
	}
	return "its input has no types left to generate for, so delete it", nil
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
