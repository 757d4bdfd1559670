// Package migrate moves a project from other JSON libraries to this one.
//
// Every change is made to an overlay, a set of files in memory that the go command reads in place of
// those on disk. Code is generated and compiled from the overlay, so nothing need be written until
// the whole result is known to build. [migration.run] lists the stages.
package migrate

import (
	"bytes"
	"errors"
	"go/token"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gocmd"
	"github.com/briskjson/briskjson/internal/tool/rewrite"
)

// Request describes one migration.
type Request struct {
	// Patterns are directories, import paths and their /... forms.
	Patterns []string
	// From are the libraries to leave, as [ParseLibraries] gives them. If nil, they are easyjson, ffjson and segmentio.
	From []string
	// Origin says how to require this module in a project that does not have it yet.
	Origin Origin
}

// Origin is a released version of this module, or a checkout of it. With neither, the latest release is used.
type Origin struct{ Version, Dir string }

// Result is what a migration would do. A line of the report that is about a place starts
// with its file and line, as they are before the changes.
type Result struct {
	// Changes are the files to write or remove. There are none after an error.
	Changes []rewrite.Change
	// Steps describe the changes.
	Steps []string
	// Differences are the places whose JSON changes.
	Differences []string
	// Unconverted are the uses of the old libraries that stay.
	Unconverted []string
	// Notes tell what else to know or do.
	Notes []string
	// SawOthers says that the project imports libraries that it was not asked to leave.
	SawOthers bool
}

// A migration is the state of one attempt at a request.
type migration struct {
	Request
	// restrictions are what earlier attempts have learnt, by the path of a file.
	restrictions map[string]*restriction
	fset         *token.FileSet
	// sources are the Go files that the patterns match, by path, apart from the old generators' output.
	sources map[string]*source
	// overlay has the new content of files by path. Nil content removes the file.
	overlay   map[string][]byte
	sawOthers bool

	steps, differences, unconverted, notes messages
	// errors end the migration once the current stage is over.
	errors messages
}

// errRetry ends an attempt that has added restrictions. The next attempt converts less.
var errRetry = errors.New("the result would not compile")

// Plan works out a migration, and writes nothing. With an error, the result has the report so far.
func Plan(r Request) (Result, error) {
	if r.From == nil {
		r.From = defaultLibraries
	}
	var m *migration
	err := errRetry
	for restrictions := map[string]*restriction{}; errors.Is(err, errRetry); {
		m = &migration{Request: r, restrictions: restrictions, fset: token.NewFileSet(), sources: map[string]*source{}, overlay: map[string][]byte{}}
		err = m.run()
	}
	result := Result{
		Steps: m.steps.lines(), Differences: m.differences.lines(), Unconverted: m.unconverted.lines(), Notes: m.notes.lines(), SawOthers: m.sawOthers,
	}
	if err != nil {
		return result, err
	}
	for _, path := range slices.Sorted(maps.Keys(m.overlay)) {
		old, _ := os.ReadFile(path) // a missing file reads as a removed one
		content := m.overlay[path]
		// Formatting comes last, so that until now only the edits have moved lines. See [migration.original].
		if m.sources[path].isEdited() && bytes.Equal(reformat(old), old) {
			content = reformat(content)
		}
		if !bytes.Equal(old, content) {
			result.Changes = append(result.Changes, rewrite.Change{Path: path, Content: content})
		}
	}
	return result, nil
}

// run makes one attempt. Each stage ends in all modules before the next begins, because the modules of a workspace import each other.
func (m *migration) run() error {
	modules, err := m.find()
	if err != nil {
		return err
	}
	for _, stage := range []func(*module) error{
		m.convertSources, m.updateGoMod, m.checkV2, m.checkNames, m.generate, m.reportCalls, m.compile, m.runGeneratorCheck,
	} {
		for _, mod := range modules {
			if err := stage(mod); err != nil {
				return err
			}
		}
		if len(m.errors) > 0 {
			return errors.New(strings.Join(m.errors.lines(), "\n"))
		}
		modules = slices.DeleteFunc(modules, func(mod *module) bool { return !mod.affected })
	}
	return nil
}

// config makes the go command see the migrated module, with some more build tags.
func (m *migration) config(tags ...string) gocmd.Config {
	// With -mod=readonly it ignores the vendor directory, which lacks this module as yet.
	return gocmd.Config{Overlay: m.overlay, Tests: true, Flags: []string{"-mod=readonly"}, Tags: tags}
}

// convertSources makes the edits that syntax alone decides. It needs no types, so it covers the files of every build.
func (m *migration) convertSources(mod *module) error {
	for _, s := range mod.sources {
		m.convertImports(mod, s)
		m.convertCommands(mod, s)
	}
	for library, count := range mod.otherImports {
		m.sawOthers = true
		m.notes.add(nowhere, "imports of %s, left alone: %d; -from %[1]s converts them", library, count)
	}
	m.convertCalls(mod)
	m.applyEdits(mod)
	m.matchTargets(mod)
	goMod, err := os.ReadFile(mod.file("go.mod"))
	mod.affected = len(mod.old) > 0 || m.hasOldTool(goMod) || slices.ContainsFunc(mod.sources, (*source).isEdited)
	return err
}
