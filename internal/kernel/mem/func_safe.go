//go:build nounsafe || easyjson_nounsafe || appengine

package mem

import "sync/atomic"

// AtomicFunc holds a function that may be replaced while other goroutines call it.
type AtomicFunc[F any] struct{ f atomic.Pointer[F] }

// Load returns the function, which must have been stored.
func (a *AtomicFunc[F]) Load() F { return *a.f.Load() }

// Store replaces the function.
func (a *AtomicFunc[F]) Store(f F) { a.f.Store(&f) }
