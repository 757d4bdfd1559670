//go:build nounsafe || easyjson_nounsafe || appengine

package mem

import "reflect"

// Calling a typed function would take reflection anyway, so this build has none.
type (
	typedRefill struct{}
	// MapFunc is always nil.
	MapFunc func()
)

func refillFor(reflect.Type, any) typedRefill { return typedRefill{} }

// Reserve makes the slice at to a new and empty one, with at least the given capacity.
func (s *SliceOps) Reserve(to Ref, capacity int) {
	to.v.Set(reflect.MakeSlice(to.v.Type(), 0, capacity))
}

// Refill does [Refill] on the slice at to, with the first n of the [Ref.Elements] at from.
func (s *SliceOps) Refill(to, from Ref, n, capacity int, clears bool) {
	if capacity > 0 {
		s.Reserve(to, capacity)
	}
	if n == 0 {
		return
	}
	elements, length := from.v.Slice(0, n), to.v.Len()
	to.v.SetLen(length + n)
	reflect.Copy(to.v.Slice(length, length+n), elements)
	if clears {
		elements.Clear()
	}
}

// CommonMapOps returns nil.
func CommonMapOps(reflect.Type) any { return nil }

// MapFuncOf returns nil.
func MapFuncOf(any) MapFunc { return nil }

// MapFuncByReflection returns nil.
func MapFuncByReflection(*Type) MapFunc { return nil }

// ClearList makes zero the first n of the [Ref.Elements] at r.
func (r Ref) ClearList(_ *Type, n int) { r.v.Slice(0, n).Clear() }

// Do is never called.
func (MapFunc) Do(_ MapOperation, _, _, _ Ref, _ int) int { return 0 }

// List returns list as [Ref.Elements].
func List[E any](list []E) Ref { return Ref{reflect.ValueOf(list)} }

// Typed is [Func] for a function whose type is known.
func Typed[A, T any](f func(A, int, *T) int) func(A, int, Ref) int {
	return func(a A, i int, r Ref) int { return f(a, i, As[T](r)) }
}

// From returns the [Ref.Elements] at r without their first i.
func (r Ref) From(i, _ int) Ref { return Ref{r.v.Slice(i, r.v.Len())} }

// SetList makes the slice at r use the given [Ref.Elements].
func (r Ref) SetList(elements Ref, length, capacity int) {
	r.v.Set(elements.v.Slice3(0, length, capacity))
}

// AsList returns the first n of the [Ref.Elements] at r.
func AsList[E any](r Ref, n int) []E { return r.v.Interface().([]E)[:n:n] }
