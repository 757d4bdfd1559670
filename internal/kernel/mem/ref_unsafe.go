//go:build !(nounsafe || easyjson_nounsafe || appengine)

package mem

import (
	"reflect"
	"unsafe"
)

// Unsafe reports whether this build uses package unsafe.
const Unsafe = true

const wordSize = unsafe.Sizeof(uintptr(0))

// String returns b as a string without copying. The bytes must not change while
// the string is in use.
func String(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// ReadOnly returns the bytes of s without copying. They must not be written to.
func ReadOnly(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// SizeOf returns the size of an E.
func SizeOf[E any]() int { return int(unsafe.Sizeof(*(*E)(nil))) }

// TypeID identifies the dynamic type of v by the first word of the interface, which is the address of that type. It is
// zero for nil.
func TypeID(v any) uintptr { return uintptr((*[2]unsafe.Pointer)(unsafe.Pointer(&v))[0]) }

// Ref is a pointer whose type only the holder knows. Its methods are safe if it points to what they say: a struct, a
// pointer, a slice or a t. The engines ensure that by building each function for one reflect.Type, and giving it only
// values of that type.
type Ref struct{ p unsafe.Pointer }

// RefOf returns the address of an addressable value.
func RefOf(v reflect.Value) Ref { return Ref{v.Addr().UnsafePointer()} }

// Target returns what the pointer in v points to. An interface holds a pointer as its second word.
func Target(v any) Ref { return Ref{(*[2]unsafe.Pointer)(unsafe.Pointer(&v))[1]} }

// Boxed returns the value in v, for reading only. Its type must satisfy [IsBoxed].
func Boxed(v any) Ref { return Target(v) }

// IsBoxed reports whether an interface holds a t behind a pointer, as it does all
// but pointer-shaped types. For those the zero value leaves the data word nil.
func IsBoxed(t reflect.Type) bool {
	return t.Size() != unsafe.Sizeof(uintptr(0)) || !Target(reflect.Zero(t).Interface()).IsNil()
}

// InterfaceSetter returns a function that stores the value at content in the interface at v, without copying it.
// Sample is an addressable interface of the same type, and gives the dynamic type: that of the value, or a pointer to
// it. In the first case the value must not change afterwards, since interfaces are immutable.
func InterfaceSetter(sample reflect.Value) func(v, content Ref) {
	table, t := *(*unsafe.Pointer)(sample.Addr().UnsafePointer()), sample.Elem().Type()
	isInline := !IsBoxed(t) && (t.Kind() != reflect.Pointer || t.Name() != "")
	return func(v, content Ref) {
		if isInline {
			content = content.Deref()
		}
		*(*[2]unsafe.Pointer)(v.p) = [2]unsafe.Pointer{table, content.p}
	}
}

// New returns a new zero value of the type.
func (t *Type) New() Ref { return Ref{reflect.New(t.Type).UnsafePointer()} }

// As returns r as a *T. The value's underlying type must be that of T.
func As[T any](r Ref) *T { return (*T)(r.p) }

// IsNil reports whether r came from a nil pointer.
func (r Ref) IsNil() bool { return r.p == nil }

// Value returns the t at r, addressable.
func (r Ref) Value(t *Type) reflect.Value { return reflect.ValueOf(r.Addr(t)).Elem() }

// Addr returns r as an interface that holds a pointer to t. It replaces the pointer in a nil one of that type.
func (r Ref) Addr(t *Type) any {
	v := t.nilPointer
	(*[2]unsafe.Pointer)(unsafe.Pointer(&v))[1] = r.p
	return v
}

// Deref follows the pointer at r.
func (r Ref) Deref() Ref { return Ref{*(*unsafe.Pointer)(r.p)} }

// SetPointer makes the pointer at r point to target.
func (r Ref) SetPointer(target Ref) { *(*unsafe.Pointer)(r.p) = target.p }

// IsAllZero reports whether every byte of the t at r is zero. If so the value is zero. The reverse can fail, since
// padding counts.
func (r Ref) IsAllZero(t *Type) bool {
	// Both ways read exactly the t.Size bytes of the value: a few aligned words, or else a comparison of bytes.
	const word = int(wordSize)
	if t.Size <= 8*word && (uintptr(t.Size)|uintptr(r.p))%uintptr(word) == 0 {
		var seen uintptr
		for i := 0; i < t.Size; i += word {
			seen |= *(*uintptr)(unsafe.Add(r.p, i))
		}
		return seen == 0
	}
	b := unsafe.Slice((*byte)(r.p), t.Size)
	for len(b) > len(zeros) {
		if string(b[:len(zeros)]) != string(zeros[:]) {
			return false
		}
		b = b[len(zeros):]
	}
	return string(b) == string(zeros[:len(b)])
}

var zeros [1024]byte

// FieldOffset locates a field, perhaps of a nested struct, within a struct.
type FieldOffset struct{ offset uintptr }

// Field returns the offset of field f of the struct at p.
func (p FieldOffset) Field(f reflect.StructField) FieldOffset {
	return FieldOffset{p.offset + f.Offset}
}

// Field returns the field at p of the struct at r.
func (r Ref) Field(p FieldOffset) Ref { return Ref{unsafe.Add(r.p, p.offset)} }

// Follow is Field and then Deref.
func (r Ref) Follow(p FieldOffset) Ref { return Ref{*(*unsafe.Pointer)(unsafe.Add(r.p, p.offset))} }

// Index returns element i of the array, or of the [Ref.Elements], at r. The element must exist: a pointer past the end
// could keep other memory alive, or crash the collector.
func (r Ref) Index(i, size int) Ref { return Ref{unsafe.Add(r.p, i*size)} }

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// Elements returns the elements of the slice at r, nil for a nil slice, and their count.
func (r Ref) Elements() (Ref, int) {
	h := (*sliceHeader)(r.p)
	return Ref{h.data}, h.len
}

// Cap returns the capacity of the slice at r.
func (r Ref) Cap() int { return (*sliceHeader)(r.p).cap }

// SetLen sets the length of the slice at r, within its capacity.
func (r Ref) SetLen(n int) { (*sliceHeader)(r.p).len = n }

// SetNil makes the slice at r nil.
func (r Ref) SetNil() { *(*sliceHeader)(r.p) = sliceHeader{} }

// SetEmpty makes the slice at r empty but not nil. With a capacity of 0, nothing is ever read or written through its
// pointer.
func (r Ref) SetEmpty() { *(*sliceHeader)(r.p) = sliceHeader{data: unsafe.Pointer(&zeros)} }

// Func converts f, a func(A, int, *T) int for some T, to take a Ref for the pointer.
// The two are passed alike, so no wrapper is needed.
func Func[A any](f any) func(A, int, Ref) int { return recast[func(A, int, Ref) int](f) }

// Method converts f, a func(*T, *B) in which B has the underlying type of A.
func Method[A any](f any) func(Ref, *A) { return recast[func(Ref, *A)](f) }

// FirstByte returns the address in a pointer of any type, to serve as the identity of its target.
func FirstByte(pointer reflect.Value) *byte { return (*byte)(pointer.UnsafePointer()) }
