//go:build nounsafe || easyjson_nounsafe || appengine

package mem

import (
	"reflect"
	"slices"
)

// Unsafe reports whether this build uses package unsafe.
const Unsafe = false

// String returns b as a string.
func String(b []byte) string { return string(b) }

// ReadOnly returns the bytes of s.
func ReadOnly(s string) []byte { return []byte(s) }

// SizeOf returns the size of an E.
func SizeOf[E any]() int { return int(reflect.TypeFor[E]().Size()) }

// TypeID identifies the dynamic type of v. It is zero for nil.
func TypeID(v any) uintptr {
	if v == nil {
		return 0
	}
	return reflect.ValueOf(reflect.TypeOf(v)).Pointer()
}

// Ref is an addressable value whose type the holder knows.
type Ref struct{ v reflect.Value }

// RefOf returns the address of an addressable value.
func RefOf(v reflect.Value) Ref { return Ref{v} }

// Target returns what the pointer in v points to.
func Target(v any) Ref { return Ref{reflect.ValueOf(v).Elem()} }

// Boxed returns a copy of the value in v.
func Boxed(v any) Ref {
	r := Ref{reflect.New(reflect.TypeOf(v)).Elem()}
	r.v.Set(reflect.ValueOf(v))
	return r
}

// IsBoxed reports whether [Boxed] can return a t.
func IsBoxed(reflect.Type) bool { return true }

// InterfaceSetter returns a function that makes the interface at v hold the value at content, or a pointer to it if
// that is what sample holds.
func InterfaceSetter(sample reflect.Value) func(v, content Ref) {
	return func(v, content Ref) {
		if sample.Elem().Type() != content.v.Type() {
			content.v = content.v.Addr()
		}
		v.v.Set(content.v)
	}
}

// New returns a new zero value of the type.
func (t *Type) New() Ref { return Ref{reflect.New(t.Type).Elem()} }

// As returns r as a *T. The value's underlying type must be that of T.
func As[T any](r Ref) *T { return r.v.Addr().Convert(reflect.TypeFor[*T]()).Interface().(*T) }

// IsNil reports whether r came from a nil pointer.
func (r Ref) IsNil() bool { return !r.v.IsValid() }

// Value returns the value at r, addressable.
func (r Ref) Value(*Type) reflect.Value { return r.v }

// Addr returns r as an interface that holds a pointer.
func (r Ref) Addr(*Type) any { return r.v.Addr().Interface() }

// Deref follows the pointer at r.
func (r Ref) Deref() Ref { return Ref{r.v.Elem()} }

// SetPointer makes the pointer at r point to target.
func (r Ref) SetPointer(target Ref) {
	if target.IsNil() {
		r.v.SetZero()
		return
	}
	r.v.Set(target.v.Addr())
}

// IsAllZero reports false, which is always safe: reflection cannot tell -0 from 0.
func (Ref) IsAllZero(*Type) bool { return false }

// FieldOffset locates a field, perhaps of a nested struct, within a struct.
type FieldOffset struct{ index []int }

// Field returns the offset of field f of the struct at p.
func (p FieldOffset) Field(f reflect.StructField) FieldOffset {
	return FieldOffset{slices.Concat(p.index, f.Index)}
}

// Field returns the field at p of the struct at r. The zero offset is the value itself, which need not be a struct.
func (r Ref) Field(p FieldOffset) Ref {
	if len(p.index) == 0 {
		return r
	}
	return Ref{r.v.FieldByIndex(p.index)}
}

// Follow is Field and then Deref.
func (r Ref) Follow(p FieldOffset) Ref { return r.Field(p).Deref() }

// Index returns element i of the array, or of the [Ref.Elements], at r.
func (r Ref) Index(i, _ int) Ref { return Ref{r.v.Index(i)} }

// Elements returns the elements of the slice at r, nil for a nil slice, and their count.
func (r Ref) Elements() (Ref, int) {
	if r.v.IsNil() {
		return Ref{}, 0
	}
	return Ref{r.v.Slice(0, r.v.Len())}, r.v.Len()
}

// Cap returns the capacity of the slice at r.
func (r Ref) Cap() int { return r.v.Cap() }

// SetLen sets the length of the slice at r, within its capacity.
func (r Ref) SetLen(n int) { r.v.SetLen(n) }

// SetNil makes the slice at r nil.
func (r Ref) SetNil() { r.v.SetZero() }

// SetEmpty makes the slice at r empty but not nil.
func (r Ref) SetEmpty() { r.v.Set(reflect.MakeSlice(r.v.Type(), 0, 0)) }

// Func converts f, a func(A, int, *T) int for some T, to take a Ref for the pointer.
func Func[A any](f any) func(A, int, Ref) int {
	fn := reflect.ValueOf(f)
	return func(a A, i int, r Ref) int {
		return int(fn.Call([]reflect.Value{reflect.ValueOf(a).Convert(fn.Type().In(0)), reflect.ValueOf(i), r.v.Addr().Convert(fn.Type().In(2))})[0].Int())
	}
}

// Method converts f, a func(*T, *B) in which B has the underlying type of A.
func Method[A any](f any) func(Ref, *A) {
	fn := reflect.ValueOf(f)
	return func(r Ref, a *A) {
		fn.Call([]reflect.Value{r.v.Addr(), reflect.ValueOf(a).Convert(fn.Type().In(1))})
	}
}

// FirstByte returns nil, since a pointer cannot change its type.
func FirstByte(reflect.Value) *byte { return nil }
