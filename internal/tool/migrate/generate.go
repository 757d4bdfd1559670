package migrate

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// A target is a file to generate.
type target struct {
	gen.Target
	// old is the file that it replaces, or nil.
	old *oldFile
	// inferred says that no go:generate line describes it.
	inferred bool
}

// makes reports whether the old generator would have written old for this target.
func (t *target) makes(old *oldFile) bool {
	stem := cmp.Or(strings.TrimSuffix(t.File, ".go"), old.syntax.Name.Name)
	return t.Options.Compat == old.tool && old.path == cmp.Or(t.Output, filepath.Join(t.Dir, stem+"_"+old.tool+".go"))
}

// matchTargets finds the target that replaces each old file: first by the file's name, and then by the types in it.
// For the old files that are left, it infers targets.
func (m *migration) matchTargets(mod *module) {
	// claim gives each file to the first free target that fits it, and returns the other files.
	claim := func(fits func(*target, *oldFile) bool, files []*oldFile) []*oldFile {
		return slices.DeleteFunc(files, func(old *oldFile) bool {
			at := slices.IndexFunc(mod.targets, func(t *target) bool { return t.old == nil && fits(t, old) })
			if at >= 0 {
				mod.targets[at].old = old
			}
			return at >= 0
		})
	}
	renamed := func(t *target, old *oldFile) bool {
		return t.Dir == old.dir() && slices.ContainsFunc(mod.declarations(t.Dir, t.File, old.syntax.Name.Name), old.covers)
	}
	for _, old := range claim(renamed, claim((*target).makes, slices.Clone(mod.old))) {
		targets := mod.inferTargets(old)
		mod.targets = append(mod.targets, targets...)
		if len(targets) == 0 {
			m.steps.add(inFile(old.path), "remove; it has code for no type of the package")
		}
	}
}

// tagSets returns the distinct sets of build tags that the targets need. The first is the empty set.
func (mod *module) tagSets() [][]string {
	sets := [][]string{nil}
	for _, t := range mod.targets {
		sets = append(sets, t.Options.Tags())
	}
	slices.SortFunc(sets, slices.Compare)
	return slices.CompactFunc(sets, slices.Equal)
}

// generate puts the new generated files in the overlay.
func (m *migration) generate(mod *module) error {
	for _, tags := range mod.tagSets() {
		if err := m.generateWithTags(mod, tags); err != nil {
			return err
		}
	}
	return nil
}

// generateWithTags generates the targets that need just these build tags. They share one loaded program.
func (m *migration) generateWithTags(mod *module, tags []string) error {
	var targets []*target
	var dirs []string
	for _, t := range mod.targets {
		if slices.Equal(t.Options.Tags(), tags) {
			targets, dirs = append(targets, t), append(dirs, t.Dir)
		}
	}
	if targets == nil {
		return nil
	}
	program, err := load.Load(m.config(tags...), mod.dir, dirs...)
	if err != nil {
		return err
	}
	wanted, steps := make([]gen.Target, len(targets)), len(m.steps)
	for i, t := range targets {
		if pkg := packageIn(program, t.Dir); pkg != nil {
			if declared := mod.declarations(t.Dir, t.File, pkg.Name); t.inferred {
				m.completeTarget(t, declared, pkg)
			} else {
				m.skipDerived(t, declared, pkg)
			}
		}
		wanted[i] = t.Target
	}
	// A new step means a new directive or go:generate line, which the generator must see.
	if len(m.steps) > steps {
		m.applyEdits(mod)
		if program, err = load.Load(m.config(tags...), mod.dir, dirs...); err != nil {
			return err
		}
	}
	outcomes, err := gen.Generate(program, wanted)
	if err != nil {
		return errors.New(m.originalText(err.Error()))
	}
	for i, t := range targets {
		m.record(t, outcomes[i])
		m.reportGenerated(mod, t, outcomes[i], program)
	}
	return nil
}

func packageIn(program *load.Program, dir string) *load.Package {
	if at := slices.IndexFunc(program.Roots, func(pkg *load.Package) bool { return pkg.Dir == dir }); at >= 0 {
		return program.Roots[at]
	}
	return nil
}

// record puts a target's new file in the overlay, and describes that step.
func (m *migration) record(t *target, outcome gen.Outcome) {
	for _, note := range outcome.Notes {
		if !strings.HasSuffix(note, "run go mod vendor") { // updateGoMod has said that
			m.notes.add(nowhere, "%s", m.originalText(note))
		}
	}
	switch {
	case outcome.Content == nil && t.old != nil:
		m.steps.add(inFile(t.old.path), "remove")
	case outcome.Content == nil:
	case t.old == nil:
		m.steps.add(inFile(outcome.Path), "generate")
	case t.old.path == outcome.Path:
		m.steps.add(inFile(outcome.Path), "generate anew")
	default:
		m.steps.add(inFile(t.old.path), "replace with %s", filepath.Base(outcome.Path))
	}
	if outcome.Content != nil {
		m.overlay[outcome.Path] = outcome.Content
	}
}

// runGeneratorCheck reports what "briskjson -check ./..." will object to, such as a struct
// that embeds a generated type, in a package that has no generated code.
func (m *migration) runGeneratorCheck(mod *module) error {
	if len(mod.targets) == 0 {
		return nil
	}
	if _, err := gen.Plan(gen.Request{Inputs: []string{mod.file("...")}, Check: true, OwnOptions: true, Load: m.config()}); err != nil {
		for line := range strings.SplitSeq(m.originalText(err.Error()), "\n") {
			m.notes.add(nowhere, "%s (go generate and briskjson -check fail on this)", line)
		}
	}
	return nil
}
