// Package differences lists where other JSON libraries behave differently from this one, by version and
// configuration, and finds the parts of a type to which each difference applies.
//
// To add a difference, add an entry to encoding.go or decoding.go, and a probe of the same name to
// bench/internal/peers. The tests there run the real libraries to check every entry.
package differences

import (
	"slices"

	"github.com/briskjson/briskjson/internal/schema"
)

// A Difference is one way in which some libraries behave differently from this one.
type Difference struct {
	// Name identifies it to the tests.
	Name string
	// Text tells a user what changes.
	Text string
	// Direction says whether it shows in encoding or in decoding.
	Direction schema.Direction
	// Function is the only function that shows it. If it is "", all functions of that Direction do.
	Function string
	// Common says that most types are affected, so that a report should not list them all.
	Common bool
	// NeedsOldValue says that it shows only when the destination already holds something.
	NeedsOldValue bool

	// appliesTo tests one part of a type. appliesToPair tests two members of a struct, of
	// which the first is embedded no deeper. Both are nil if types do not matter.
	appliesTo     func(part) bool
	appliesToPair func(a, b member) bool
	// in lists the libraries that have the difference.
	in []versions
}

// DependsOnType reports whether [Contents.Find] can tell where d applies.
func (d *Difference) DependsOnType() bool { return d.appliesTo != nil || d.appliesToPair != nil }

// All returns every difference.
func All() []*Difference { return slices.Concat(encoding, decoding) }

// inDirection sets the Direction of each entry of a table.
func inDirection(dir schema.Direction, all []*Difference) []*Difference {
	for _, d := range all {
		d.Direction = dir
	}
	return all
}

// Of returns the differences of a library. For a version that was not compared, they are those of [Library.Nearest].
func Of(l Library) []*Difference {
	nearest := l.Nearest()
	includes := func(v versions) bool {
		return slices.ContainsFunc(nearest, func(version string) bool { return v.include(Library{l.Name, version, l.Config}) })
	}
	return slices.DeleteFunc(All(), func(d *Difference) bool { return !slices.ContainsFunc(d.in, includes) })
}
