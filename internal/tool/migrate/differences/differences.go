// Package differences knows where other JSON libraries behave otherwise than this one, by version and
// configuration, and finds the parts of a type that each difference concerns. The tests in
// bench/internal/peers run the real libraries to check every entry.
package differences

import (
	"slices"

	"github.com/briskjson/briskjson/internal/schema"
)

// A Difference is one way in which some libraries behave otherwise.
type Difference struct {
	// Name identifies it to the tests.
	Name string
	// Text tells a user what changes.
	Text string
	// Functions, if any, are the only ones that it concerns. Otherwise it concerns all of its Direction.
	Functions []string
	Direction schema.Direction
	// Common says that most types have a part that it concerns.
	Common bool
	// Filled says that it shows only in a destination that is not zero.
	Filled bool

	// concerns tests a part of a type, and concernsPair two members of a struct, of which the first is
	// no deeper. Both are nil if the types do not matter.
	concerns     func(part) bool
	concernsPair func(a, b member) bool
	in           []scope
}

// DependsOnType reports whether [Contents.Find] can tell where d applies.
func (d *Difference) DependsOnType() bool { return d.concerns != nil || d.concernsPair != nil }

// All returns every difference.
func All() []*Difference { return slices.Concat(encoding, decoding) }

func inDirection(dir schema.Direction, all []*Difference) []*Difference {
	for _, d := range all {
		d.Direction = dir
	}
	return all
}

// Of returns the differences of a library. For a version that was not compared, they are those of [Library.Nearest].
func Of(l Library) []*Difference {
	versions := l.Nearest()
	return slices.DeleteFunc(All(), func(d *Difference) bool {
		return !slices.ContainsFunc(d.in, func(s scope) bool {
			return slices.ContainsFunc(versions, func(version string) bool { return s.has(Library{l.Name, version, l.Config}) })
		})
	})
}
