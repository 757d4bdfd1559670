//go:build !(nounsafe || easyjson_nounsafe || appengine)

package mem

import (
	"reflect"
	"unsafe"
)

// All pointers are passed alike, and so are all slices. So a typed function can be called as one of these.
type (
	typedRefill func(to unsafe.Pointer, from []struct{}, capacity int, clears bool)
	// MapFunc does [MapOps] for one type of map.
	MapFunc func(operation MapOperation, m unsafe.Pointer, keys, values []struct{}) int
)

func recast[F any](f any) F {
	code := Target(f).p
	return *(*F)(unsafe.Pointer(&code))
}

func (r Ref) list(n int) []struct{} { return unsafe.Slice((*struct{})(r.p), n) }

func refillFor(elem reflect.Type, typed any) typedRefill {
	// The collector cannot tell one pointer, string or interface from another.
	switch {
	case elem.Kind() == reflect.Pointer:
		typed = Refill[unsafe.Pointer]
	case elem.Kind() == reflect.String:
		typed = Refill[string]
	case elem.Kind() == reflect.Interface:
		typed = Refill[any]
	}
	return recast[typedRefill](typed)
}

// Refill is the function of that name for the slice at to, and for the first n of some [Ref.Elements].
func (s *SliceOps) Refill(to, from Ref, n, capacity int, clears bool) {
	if s.typed != nil {
		s.typed(to.p, from.list(n), capacity, clears)
		return
	}
	var elements reflect.Value
	if n > 0 {
		header := sliceHeader{from.p, n, n}
		elements = Ref{unsafe.Pointer(&header)}.Value(s.typ)
	}
	s.refillByReflection(to, elements, capacity, clears)
}

// MapFuncOf returns the Maps for an instance of [MapOps]. It is nil if that is, or if this build cannot call it.
func MapFuncOf(typed any) MapFunc { return recast[MapFunc](typed) }

// Do does an operation on the map at m, with the first n of two [Ref.Elements]. Keys may be nil for Wipe.
func (f MapFunc) Do(operation MapOperation, m, keys, values Ref, n int) int {
	if keys.p == nil {
		return f(operation, m.p, nil, values.list(n))
	}
	return f(operation, m.p, keys.list(n), values.list(n))
}

// List returns list as [Ref.Elements].
func List[E any](list []E) Ref { return Ref{unsafe.Pointer(unsafe.SliceData(list))} }

// Typed is [Func] for a function whose type is known.
func Typed[A, T any](f func(A, int, *T) int) func(A, int, Ref) int {
	return *(*func(A, int, Ref) int)(unsafe.Pointer(&f))
}

// From returns the [Ref.Elements] at r without their first i.
func (r Ref) From(i, size int) Ref { return r.Index(i, size) }
