package reach

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/briskjson/briskjson/internal/tool/migrate"
	"github.com/briskjson/briskjson/internal/tool/wholebuild"
)

// An effect is what a whole build does to a library.
type effect uint8

const (
	faster effect = iota
	fasterIfTestsPass
	throughStandard
	untested
	unchanged
	alreadyFast
)

// A library is the packages of one JSON library in a program.
type library struct {
	path   string
	kind   *kind
	effect effect
	// note is a sentence that explains an unusual effect.
	note string
	// importers are the packages outside the library that import a part of it, in the order of their paths.
	importers []*pkg
	// helpers has the paths of the packages that the library imports, apart from standard ones.
	helpers map[string]bool
	// named is set if a part of the library is on the command line.
	named bool
	// time is the library's part of the profile.
	time time.Duration
}

func (l *library) isForwarded() bool { return l.effect == faster || l.effect == fasterIfTestsPass }

// isBuiltOn reports whether l uses the standard JSON package at a path as a part of itself.
// On Go 1.27 encoding/json runs on its v2 and on jsontext, and briskjson has all three create its errors.
func (l *library) isBuiltOn(path string) bool {
	return l != nil && isWithin(path, standardJSON) && (l.kind == ours || isWithin(l.path, standardJSON))
}

// findLibraries sorts the packages into libraries, and finds the importers of each.
func (p *program) findLibraries() error {
	p.libraries = map[string]*library{}
	// In this order a package comes before those below it.
	sorted := slices.SortedFunc(maps.Values(p.packages), func(a, b *pkg) int { return cmp.Compare(a.ImportPath, b.ImportPath) })
	for _, each := range sorted {
		if err := p.classify(each); err != nil {
			return err
		}
	}
	for _, each := range sorted {
		if each.Standard && isWithin(each.ImportPath, standardJSON) {
			continue
		}
		for _, path := range each.Imports {
			if imported := p.packages[path]; each.library != nil && imported != nil && !imported.Standard {
				each.library.helpers[path] = true
			}
			l := p.libraryAt(path)
			if l == nil || l == each.library || each.library.isBuiltOn(path) {
				continue
			}
			if n := len(l.importers); n == 0 || l.importers[n-1] != each {
				l.importers = append(l.importers, each)
			}
		}
	}
	return nil
}

// libraryAt returns the library of which a package is a part, or nil.
func (p *program) libraryAt(importPath string) *library {
	if each := p.packages[importPath]; each != nil {
		return each.library
	}
	return nil
}

func (p *program) classify(each *pkg) (err error) {
	k, root := knownKind(each)
	if k == nil && !each.Standard {
		if k, err = declaredKind(each); err != nil {
			return err
		}
		root = p.outermostCopy(each.ImportPath)
	}
	if k == nil {
		return nil
	}
	l := p.libraries[root]
	if l == nil {
		l = &library{path: root, kind: k, helpers: map[string]bool{}}
		p.libraries[root] = l
		err = p.decideEffect(l)
	}
	each.library = l
	l.named = l.named || !each.DepOnly
	return err
}

// outermostCopy returns the path of the library that a copy belongs to. A copy of v2 has its jsontext below it.
func (p *program) outermostCopy(importPath string) string {
	if parent := p.libraryAt(path.Dir(importPath)); parent != nil && parent.kind.signatures != nil {
		return parent.path
	}
	return importPath
}

func (p *program) decideEffect(l *library) error {
	l.effect = unchanged
	switch root := p.packages[l.path]; {
	case l.kind == ours:
		l.effect = alreadyFast
	case l.kind == sonic && root != nil && !slices.Contains(root.Imports, l.path+"/decoder"):
		l.effect = throughStandard
		l.note = "With this release of Go or this processor, its Marshal and Unmarshal only call encoding/json."
	case wholebuild.Forwards(l.path):
		return p.decideForwarding(l)
	}
	return nil
}

func (p *program) decideForwarding(l *library) error {
	tested, err := wholebuild.IsTested(l.path, func(importPath string) []string {
		if each := p.packages[importPath]; each != nil {
			return each.files()
		}
		return nil
	})
	switch {
	case err != nil:
		return err
	case tested:
		l.effect = faster
		// A fork is forwarded only together with encoding/json, whose path sorts before its own.
		if base := p.libraries[standardJSON]; base != nil && l.kind != standard {
			l.effect, l.note = base.effect, base.note
		}
	case wholebuild.HasTrial(l.path, p.goVersion, p.packages[standardV2] != nil):
		l.effect = fasterIfTestsPass
		l.note = "This briskjson has not been tested with your Go, so a whole build first runs the standard package's own tests."
	case l.kind == standard:
		l.effect, l.note = untested, "This briskjson does not support the package of "+p.goVersion+". A newer briskjson may."
	default:
		l.effect, l.note = untested, "This briskjson has not been tested with this version of it. A newer briskjson may have been."
	}
	return nil
}

// advice returns sentences that say what the library is, and what would make its work faster.
func (l *library) advice() []string {
	sentences := []string{l.kind.about, l.note}
	if l.effect == unchanged {
		for _, importer := range l.importers {
			sentences = append(sentences, l.remedyFor(importer))
		}
		if !slices.ContainsFunc(sentences[2:], func(s string) bool { return s != "" }) {
			sentences = append(sentences, l.noRemedy())
		}
	}
	var distinct []string
	for _, s := range sentences {
		if s != "" && !slices.Contains(distinct, s) {
			distinct = append(distinct, s)
		}
	}
	return distinct
}

// remedyFor returns what the user can do about one package's use of the library, or "".
func (l *library) remedyFor(importer *pkg) string {
	for _, tag := range buildTags {
		if isWithin(importer.ImportPath, tag.framework) && l.path == tag.library {
			return tag.advice
		}
	}
	if !importer.isOwn() {
		return ""
	}
	for _, imported := range importer.Imports {
		if name := migrate.LibraryOf(imported); name != "" && isWithin(imported, l.path) {
			return fmt.Sprintf("To move your own code to briskjson, run: briskjson migrate -from %s ./...", name)
		}
	}
	return l.kind.remedy
}

func (l *library) noRemedy() string {
	switch {
	case l.kind == jsontext:
		return ""
	case l.kind.remedy == "" || len(l.importers) == 0:
		return "Nothing in briskjson takes its place."
	}
	return "Only dependencies import it, so nothing helps until they change."
}
