//go:build !(nounsafe || easyjson_nounsafe || appengine)

package mem

import (
	"reflect"
	"unsafe"
)

// Go passes every pointer in the same way, and every slice. So an instance of Refill or MapOps can be called through
// one of these types, provided that the arguments have the layout of the instance's types.
type (
	typedRefill func(to unsafe.Pointer, from []struct{}, capacity int, clears bool)
	// MapFunc does [MapOps] for one type of map.
	MapFunc func(operation MapOperation, m unsafe.Pointer, keys, values []struct{}) int
)

// recast returns the function in f as an F. An interface holds a function as one pointer, so this only changes its
// type. Both types must pass their arguments and results in the same way.
func recast[F any](f any) F {
	code := Target(f).p
	return *(*F)(unsafe.Pointer(&code))
}

// list returns a slice header for the n elements at r. It is only passed on, to a function that knows their type.
func (r Ref) list(n int) []struct{} { return unsafe.Slice((*struct{})(r.p), n) }

func refillFor(elem reflect.Type, typed any) typedRefill {
	// All pointers have one layout for the collector, as do all strings and all interfaces, so one instance serves
	// each.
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

// Refill does [Refill] on the slice at to, with the first n of the [Ref.Elements] at from.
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

// CommonMapOps returns an instance of [MapOps] that serves t, if t is a map from plain strings to values with a common
// layout. Otherwise it returns nil. A map's memory depends only on how its keys are hashed, and on the sizes and the pointers
// of its keys and values, so one instance serves each layout. Each adds to the size of every program.
func CommonMapOps(t reflect.Type) any {
	if t.Kind() != reflect.Map || t.Key().Kind() != reflect.String || reflect.PointerTo(t.Key()).NumMethod() > 0 {
		return nil
	}
	switch kind, size := t.Elem().Kind(), t.Elem().Size(); {
	case kind == reflect.String:
		return MapOps[string, string]
	case kind == reflect.Interface:
		return MapOps[string, any]
	case kind == reflect.Pointer, kind == reflect.Map:
		return MapOps[string, unsafe.Pointer]
	case kind == reflect.Slice:
		return MapOps[string, []byte]
	case kind > reflect.Float64: // The kinds up to here are booleans and numbers.
	case size == 1:
		return MapOps[string, uint8]
	case size == 4:
		return MapOps[string, uint32]
	case size == 8:
		return MapOps[string, uint64]
	}
	return nil
}

// MapFuncOf returns the MapFunc for an instance of [MapOps], or nil for nil.
func MapFuncOf(typed any) MapFunc { return recast[MapFunc](typed) }

// Do does an operation on the map at m. Keys and values are [Ref.Elements] of the map's types, with at least n each.
// Keys may be nil for [Clear].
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
