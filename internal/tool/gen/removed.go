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

// removedPackages are those that the first format of generated code called. For a missing package the go command only
// advises fetching it, and only in the builds that need it, so this command finds such imports and explains them.
var removedPackages = []string{schema.Module + "/briskimpl", schema.Module + "/compat/compatimpl"}

// removedImport returns the first of some import paths that this module does not have any more, or "".
func removedImport(imports []string) string {
	if at := slices.IndexFunc(imports, func(path string) bool { return slices.Contains(removedPackages, path) }); at >= 0 {
		return imports[at]
	}
	return ""
}

// replaceRemovedImports generates again the files of the batch that import a removed package and that the run has not
// reached, such as those of other builds. It reports as outdated those that it cannot replace, and such packages of other modules.
func (p *planner) replaceRemovedImports() (err error) {
	say := func(subject string, imports []string, outcome string) string {
		return fmt.Sprintf("%s imports %s, which was removed; %s", subject, removedImport(imports), outcome)
	}
	left := filter(p.moduleFiles(), func(f *load.ModuleFile) bool {
		return removedImport(f.Imports) != "" && p.covers(f) && !p.changes(f.Path)
	})
	p.program.Inspect(left, nil, func(f *load.ModuleFile, file *load.File) {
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
	for _, pkg := range p.program.Dependencies() {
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

// replace generates a file again in a build that includes it, or else returns what the user must do. Users cannot
// easily choose that build themselves: under another GOOS, go tool builds this command for that system too.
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
	if j.Input == "" {
		outputs = append(outputs, j.packageOutput(cgoSuffix))
	} else if input, err := load.Parse(p.Load, p.program.Fset, j.path(j.Input)); err == nil {
		needs = load.And(needs, input.Needs())
	}
	config := p.Load
	variables, tags := load.BuildFor(needs)
	if j.Input == "" && !slices.Contains(variables, "CGO_ENABLED=0") {
		variables = append(variables, "CGO_ENABLED=1")
	}
	config.Env, config.Tags = slices.Concat(config.Env, variables), tags
	if err := p.planOnly(outputs, j.Options.BuildTags, config); err != nil || p.changes(file.Path) {
		return "", err
	}
	return "its input has no types left to generate for, so delete it", nil
}

// covers reports whether the batch asks for the whole package of a file. It matches the patterns itself, because
// the go command leaves out the packages that have no file in the current build.
func (b *batch) covers(f *load.ModuleFile) bool {
	dir := filepath.Dir(f.Path)
	if slices.Contains(b.namedIn(dir), "") {
		return true
	}
	return slices.ContainsFunc(b.patterns, func(pattern string) bool {
		if slices.ContainsFunc(b.paths, func(in input) bool { return in.dir == pattern }) {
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
