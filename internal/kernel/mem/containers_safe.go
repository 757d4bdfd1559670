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

// Refill does [Refill] on the slice at to, with the first n of the [Ref.Elements] at from.
func (s *SliceOps) Refill(to, from Ref, n, capacity int, clears bool) {
	var elements reflect.Value
	if n > 0 {
		elements = from.v.Slice(0, n)
	}
	s.refillByReflection(to, elements, capacity, clears)
}

// CommonMapOps returns nil.
func CommonMapOps(reflect.Type) any { return nil }

// MapFuncOf returns nil.
func MapFuncOf(any) MapFunc { return nil }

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
