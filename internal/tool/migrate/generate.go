package migrate

import (
	"cmp"
	"errors"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// target is a file to generate.
type target struct {
	gen.Target
	// old is the file that it replaces, or nil.
	old *oldFile
	// inferred says that no go:generate line describes it.
	inferred bool
}

// addTarget adds t. Of two lines for one output, such as one for stubs and one for code, the last counts.
func (mod *module) addTarget(t *target) {
	mod.targets = append(slices.DeleteFunc(mod.targets, func(other *target) bool {
		return other.Dir == t.Dir && other.Output == t.Output && (other.File == t.File || t.Output != "")
	}), t)
}

// makes reports whether the old generator would have written old for this target.
func (t *target) makes(old *oldFile) bool {
	stem := cmp.Or(strings.TrimSuffix(t.File, ".go"), old.syntax.Name.Name)
	return t.Options.Compat == old.tool && old.path == cmp.Or(t.Output, filepath.Join(t.Dir, stem+"_"+old.tool+".go"))
}

// matchTargets finds the target of each old file, or makes one up.
func (m *migration) matchTargets(mod *module) {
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
		return t.Dir == filepath.Dir(old.path) && slices.ContainsFunc(mod.declarations(t.Dir, t.File, old.syntax.Name.Name), old.covers)
	}
	for _, old := range claim(renamed, claim((*target).makes, slices.Clone(mod.old))) {
		targets := mod.inferTargets(old)
		if mod.targets = append(mod.targets, targets...); len(targets) == 0 {
			m.steps.add(inFile(old.path), "remove; it has code for no type of the package")
		}
	}
}

// tagSets returns the distinct build tags of the targets, after the empty set.
func (mod *module) tagSets() []string {
	sets := []string{""}
	for _, t := range mod.targets {
		sets = append(sets, strings.Join(t.Options.Tags(), ","))
	}
	slices.Sort(sets)
	return slices.Compact(sets)
}

// generate puts the new generated files in the overlay.
func (m *migration) generate(mod *module) error {
	for _, tags := range mod.tagSets() {
		targets := slices.DeleteFunc(slices.Clone(mod.targets), func(t *target) bool { return strings.Join(t.Options.Tags(), ",") != tags })
		if len(targets) == 0 {
			continue
		}
		if err := m.generateTogether(mod, targets, m.config(tags)); err != nil {
			return err
		}
	}
	return nil
}

func (m *migration) generateTogether(mod *module, targets []*target, config load.Config) error {
	var dirs []string
	for _, t := range targets {
		dirs = append(dirs, t.Dir)
	}
	program, err := load.Load(config, mod.dir, dirs...)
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
	if len(m.steps) > steps {
		for _, s := range mod.sources {
			m.store(s)
		}
		if program, err = load.Load(config, mod.dir, dirs...); err != nil {
			return err
		}
	}
	outcomes, err := gen.Generate(program, wanted)
	if err != nil {
		return errors.New(m.originalText(err.Error()))
	}
	for i, t := range targets {
		m.record(t, outcomes[i])
		m.compare(mod, t, outcomes[i], program)
	}
	return nil
}

// check tells what "briskjson -check ./..." will object to, such as an embedder in a package with no generated code.
func (m *migration) check(mod *module) error {
	if len(mod.targets) == 0 {
		return nil
	}
	if _, err := gen.Plan(gen.Request{Inputs: []string{mod.file("...")}, Check: true, OwnOptions: true, Load: m.config("")}); err != nil {
		for line := range strings.SplitSeq(m.originalText(err.Error()), "\n") {
			m.notes.add(token.Position{}, "%s (go generate and briskjson -check fail on this)", line)
		}
	}
	return nil
}

func packageIn(program *load.Program, dir string) *load.Package {
	if at := slices.IndexFunc(program.Roots, func(pkg *load.Package) bool { return pkg.Dir == dir }); at >= 0 {
		return program.Roots[at]
	}
	return nil
}

func (m *migration) record(t *target, outcome gen.Outcome) {
	for _, note := range outcome.Notes {
		if !strings.HasSuffix(note, "run go mod vendor") { // which is said once for all
			m.notes.add(token.Position{}, "%s", m.originalText(note))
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
