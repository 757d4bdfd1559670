// Package random makes types, values and JSON documents from a seed. It favours
// what is easy to get wrong: boundaries, collisions and near misses.
package random

import "math/rand/v2"

// A Source makes the same things, in the same order, from the same seed.
type Source struct {
	*rand.Rand
	// Orderly limits a map with unusual keys to one entry. Its order of iteration could otherwise
	// decide which bad key an error names, or how keys with the same text are sorted.
	Orderly bool
}

// New returns the Source for a seed.
func New(seed uint64) Source { return Source{Rand: rand.New(rand.NewPCG(seed, 0))} }

// OneIn reports true about once in n calls.
func (s Source) OneIn(n int) bool { return s.IntN(n) == 0 }

// Pick returns one of the choices.
func Pick[T any](s Source, choices ...T) T { return choices[s.IntN(len(choices))] }

// length returns a length that is usually tiny, and now and then up to most.
func (s Source) length(most int) int {
	if s.OneIn(10) {
		return s.IntN(most + 1)
	}
	return s.IntN(4)
}
