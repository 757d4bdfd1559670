package pool

import (
	"sync/atomic"
	"weak"
)

// Oversized holds one value that is too large to keep, until the next garbage collection.
// A run of large calls can then reuse it, and it costs nothing once they stop.
type Oversized[T any] struct {
	last atomic.Pointer[weak.Pointer[T]]
}

// Put offers value for reuse, if its last user needed at least half of its size. Each use
// carries it through a collection, so smaller calls could otherwise keep it for ever.
func (s *Oversized[T]) Put(value *T, size, needed int) {
	if needed >= size/2 {
		s.last.Store(new(weak.Make(value)))
	}
}

// Take returns the value, if it is still there, or nil.
func (s *Oversized[T]) Take() *T {
	if p := s.last.Swap(nil); p != nil {
		return p.Value()
	}
	return nil
}
