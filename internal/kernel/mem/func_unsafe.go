//go:build !(nounsafe || easyjson_nounsafe || appengine)

package mem

import (
	"sync/atomic"
	"unsafe"
)

// AtomicFunc holds a function that may be replaced while other goroutines call it. F must be a function type.
// A function value is one pointer, so this takes one load fewer than an atomic.Pointer[F].
type AtomicFunc[F any] struct{ f unsafe.Pointer }

// Load returns the function, which must have been stored.
func (a *AtomicFunc[F]) Load() F {
	f := atomic.LoadPointer(&a.f)
	return *(*F)(unsafe.Pointer(&f))
}

// Store replaces the function.
func (a *AtomicFunc[F]) Store(f F) { atomic.StorePointer(&a.f, *(*unsafe.Pointer)(unsafe.Pointer(&f))) }
