// Package migrate moves a project from other JSON libraries to
// this one. Every change is made to an overlay, from which code is generated and compiled,
// so nothing need be written until the whole result is known to build.
package migrate

import (
	"bytes"
	"errors"
	"go/token"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/rewrite"
)

// Request is one migration.
type Request struct {
	// Patterns are directories, import paths and their /... forms.
	Patterns []string
	// From are the libraries to leave, as [ParseLibraries] gives them. Without any, they are easyjson, ffjson and segmentio.
	From []string
	// Origin says how to require this module in a project that does not have it yet.
	Origin Origin
}

// Origin is a released version of this module, or a checkout of it. With neither, the latest release is used.
type Origin struct{ Version, Dir string }

// Result is what a migration would do. Each line of text starts with its place, if
// it has one, in the files as they are before the changes.
type Result struct {
	// Changes are empty if there is nothing to migrate, or an error.
	Changes []rewrite.Change
	// Steps describe the changes.
	Steps []string
	// Differences are the places whose JSON changes.
	Differences []string
	// Leftovers are the uses that were not converted.
	Leftovers []string
	// Notes tell what else to know or do.
	Notes []string
	// SawOthers says that the project imports libraries that it was not asked to leave.
	SawOthers bool
}

// migration is the state of one request.
type migration struct {
	origin Origin
	from   []string
	// retreats are by path. They last from one attempt to the next.
	retreats map[string]*retreat
	others   bool
	fset     *token.FileSet
	overlay  map[string][]byte
	// edited are the hand-written files in the overlay.
	edited map[string]*source

	steps, differences, leftovers, notes remarks
	// obstacles forbid writing.
	obstacles remarks
}

// errRetreat ends an attempt, after which some files keep more of their libraries.
var errRetreat = errors.New("the result would not compile")

// Plan works out a migration, and writes nothing. With an error, the result has the report so far.
func Plan(r Request) (Result, error) {
	if r.From == nil {
		r.From = usual
	}
	var m *migration
	err := errRetreat
	for retreats := map[string]*retreat{}; errors.Is(err, errRetreat); {
		m = &migration{
			origin: r.Origin, from: r.From, retreats: retreats,
			fset: token.NewFileSet(), overlay: map[string][]byte{}, edited: map[string]*source{},
		}
		err = m.run(r.Patterns)
	}
	result := Result{
		Steps: m.steps.lines(), Differences: m.differences.lines(), Leftovers: m.leftovers.lines(), Notes: m.notes.lines(), SawOthers: m.others,
	}
	if err != nil {
		return result, err
	}
	for _, path := range slices.Sorted(maps.Keys(m.overlay)) {
		if old, _ := os.ReadFile(path); !bytes.Equal(old, m.overlay[path]) { // a missing file reads as a removed one
			result.Changes = append(result.Changes, rewrite.Change{Path: path, Content: m.overlay[path]})
		}
	}
	return result, nil
}

func (m *migration) run(patterns []string) error {
	modules, err := m.find(patterns)
	if err != nil {
		return err
	}
	// A stage ends in all modules before the next begins: those of a workspace import each other.
	for _, stage := range []func(*module) error{m.convertSources, m.require, m.checkV2, m.checkNames, m.generate, m.compareBehaviour, m.compile, m.check} {
		for _, mod := range modules {
			if err := stage(mod); err != nil {
				return err
			}
		}
		if len(m.obstacles) > 0 {
			return errors.New(strings.Join(m.obstacles.lines(), "\n"))
		}
		modules = slices.DeleteFunc(modules, func(mod *module) bool { return !mod.affected })
	}
	return nil
}

// config returns how the go command sees the migrated module.
func (m *migration) config(tags string) load.Config {
	// The vendor directory is passed over, since it lacks this module as yet.
	return load.Config{
		Overlay: m.overlay, Tests: true, Flags: []string{"-mod=readonly"},
		Tags: strings.FieldsFunc(tags, func(r rune) bool { return r == ',' }),
	}
}

// convertSources rewrites what the text of the files alone decides.
func (m *migration) convertSources(mod *module) error {
	m.noteOthers(mod)
	m.convertPeers(mod)
	for _, s := range mod.sources {
		if s.tool != "" {
			mod.old, m.overlay[s.path] = append(mod.old, readOld(s)), nil
			mod.left[s.tool] = true
			continue
		}
		m.convertImports(mod, s)
		m.convertCommands(mod, s)
		m.store(s)
	}
	m.matchTargets(mod)
	for _, script := range mod.scripts {
		if err := m.reportScript(script); err != nil {
			return err
		}
	}
	text, err := os.ReadFile(mod.file("go.mod"))
	if err != nil {
		return err
	}
	mod.affected = len(mod.old) > 0 || m.hasOldTool(text) || slices.ContainsFunc(mod.sources, func(s *source) bool { return len(s.edits) > 0 })
	return nil
}
