//go:build !(nounsafe || easyjson_nounsafe || appengine)

package mem

import (
	"reflect"
	"runtime"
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

// Reserve makes the slice at to a new and empty one, with at least the given capacity.
func (s *SliceOps) Reserve(to Ref, capacity int) {
	switch {
	case s.typed != nil:
		s.typed(to.p, nil, capacity, false)
	case capacity == 1: // Reflection makes one value in half the time that it takes to grow a slice.
		to.SetList(s.elem.New(), 0, 1)
	default:
		// Unlike MakeSlice, this allocates no header. It may round the capacity up.
		to.SetList(Ref{}, 0, 0)
		to.Value(s.typ).Grow(capacity)
	}
}

// Refill does [Refill] on the slice at to, with the first n of the [Ref.Elements] at from.
func (s *SliceOps) Refill(to, from Ref, n, capacity int, clears bool) {
	if s.typed != nil {
		s.typed(to.p, from.list(n), capacity, clears)
		return
	}
	if capacity > 0 {
		s.Reserve(to, capacity)
	}
	if n == 0 {
		return
	}
	elements, length := to.Elements()
	to.Value(s.typ).SetLen(length + n) // this checks the capacity
	source, target := sliceHeader{from.p, n, n}, sliceHeader{elements.Index(length, s.elem.Size).p, n, n}
	reflect.Copy(target.borrow(s.typ), source.borrow(s.typ))
	runtime.KeepAlive(&source)
	runtime.KeepAlive(&target)
	if clears {
		from.ClearList(s.typ, n)
	}
}

// borrow returns the slice of type list that h describes, for a call that does not keep it. The compiler cannot tell that, and
// would move h to the heap. Passing the address through an integer hides it, and with no call in between the stack cannot move.
func (h *sliceHeader) borrow(list *Type) reflect.Value {
	address := uintptr(unsafe.Pointer(h))
	return Ref{*(*unsafe.Pointer)(unsafe.Pointer(&address))}.Value(list)
}

// CommonMapOps returns an instance of [MapOps] that serves t, if t is a map from plain strings or 64-bit integers to values
// with a common layout. Otherwise it returns nil. A map's memory depends only on how its keys are hashed, and on the sizes and the pointers
// of its keys and values, so one instance serves each layout. Each adds to the size of every program.
func CommonMapOps(t reflect.Type) any {
	if t.Kind() != reflect.Map {
		return nil
	}
	switch key := t.Key(); {
	case key.Kind() == reflect.String && reflect.PointerTo(key).NumMethod() == 0:
		return mapOpsFor[string](t.Elem())
	case key.Kind() <= reflect.Uintptr && key.Size() == 8:
		return mapOpsFor[uint64](t.Elem())
	}
	return nil
}

func mapOpsFor[K string | uint64](value reflect.Type) any {
	switch kind, size := value.Kind(), value.Size(); {
	case kind == reflect.String:
		return MapOps[K, string]
	case kind == reflect.Interface:
		return MapOps[K, any]
	case kind == reflect.Pointer, kind == reflect.Map:
		return MapOps[K, unsafe.Pointer]
	case kind == reflect.Slice:
		return MapOps[K, []byte]
	case size == 0 && value.Align() == 1:
		return MapOps[K, struct{}]
	case kind > reflect.Float64: // The kinds up to here are booleans and numbers.
	case size == 1:
		return MapOps[K, uint8]
	case size == 4:
		return MapOps[K, uint32]
	case size == 8:
		return MapOps[K, uint64]
	}
	return nil
}

// MapFuncOf returns the MapFunc for an instance of [MapOps], or nil for nil.
func MapFuncOf(typed any) MapFunc { return recast[MapFunc](typed) }

// MapFuncByReflection returns a MapFunc for any map type, which can do only [Count], [Store] and [Clear].
func MapFuncByReflection(t *Type) MapFunc {
	key, value := TypeOf(t.Type.Key()), TypeOf(t.Elem())
	keyList, valueList := key.ListType(), value.ListType()
	return func(operation MapOperation, p unsafe.Pointer, keys, values []struct{}) int {
		switch m := (Ref{p}).Value(t); operation {
		case Count:
			return m.Len()
		case Store:
			if m.IsNil() {
				m.Set(reflect.MakeMapWithSize(t.Type, len(keys)))
			}
			for n := range keys {
				m.SetMapIndex(List(keys).Index(n, key.Size).Value(key), List(values).Index(n, value.Size).Value(value))
			}
		}
		List(keys).ClearList(keyList, len(keys))
		List(values).ClearList(valueList, len(values))
		return 0
	}
}

// ClearList makes zero the first n of the [Ref.Elements] at r. List is the [Type.ListType] of those.
func (r Ref) ClearList(list *Type, n int) {
	header := sliceHeader{r.p, n, n}
	header.borrow(list).Clear()
	runtime.KeepAlive(&header)
}

// SetList makes the slice at r use the given [Ref.Elements], of which there must be as many as its capacity.
func (r Ref) SetList(elements Ref, length, capacity int) {
	*(*sliceHeader)(r.p) = sliceHeader{elements.p, length, capacity}
}

// AsList returns the first n of the [Ref.Elements] at r, which must be of type E.
func AsList[E any](r Ref, n int) []E { return unsafe.Slice((*E)(r.p), n) }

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
