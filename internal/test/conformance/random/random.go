// Package random makes types, values and JSON documents from a seed. It favours
// what is easy to get wrong: boundaries, collisions and near misses.
package random

import "math/rand/v2"

// A Source makes the same things, in the same order, from the same seed.
type Source struct {
	*rand.Rand
	// Orderly gives a map with unusual keys only one, so that the order of the map never shows: in the
	// choice of a bad key to blame, or between keys with the same text.
	Orderly bool
}

// New returns the Source for a seed.
func New(seed uint64) Source { return Source{Rand: rand.New(rand.NewPCG(seed, 0))} }

// OneIn reports true about once in n calls.
func (s Source) OneIn(n int) bool { return s.IntN(n) == 0 }

// Pick returns one of the choices.
func Pick[T any](s Source, choices ...T) T { return choices[s.IntN(len(choices))] }

// length is usually tiny, and now and then up to most.
func (s Source) length(most int) int {
	if s.OneIn(10) {
		return s.IntN(most + 1)
	}
	return s.IntN(4)
}
