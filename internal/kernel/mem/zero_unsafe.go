//go:build !(nounsafe || easyjson_nounsafe || appengine)

package mem

import (
	"math"
	"reflect"
	"unsafe"
)

// ZeroTest tells from one load that a field of a struct is zero, for the decoder. Unlike an [OmitTest], it touches no
// byte of another field. Its zero value finds nothing zero.
type ZeroTest struct{ offset, size uint32 }

// ZeroTestFor returns the test for a field of type t. It loads all of a number or a boolean, the length of a string,
// or the first word of a pointer, map, slice or interface. For other types it returns the zero value.
func ZeroTestFor(field FieldOffset, t reflect.Type) ZeroTest {
	switch kind := t.Kind(); {
	case field.offset > math.MaxInt32:
	case kind == reflect.String:
		return ZeroTest{uint32(field.offset + wordSize), uint32(wordSize)}
	case kind == reflect.Pointer, kind == reflect.Map, kind == reflect.Slice, kind == reflect.Interface:
		return ZeroTest{uint32(field.offset), uint32(wordSize)}
	case kind <= reflect.Float64:
		return ZeroTest{uint32(field.offset), uint32(t.Size())}
	}
	return ZeroTest{}
}

// Load returns 0 only if the field is zero in the struct at r, which must be of the type that z was made for. It
// returns 1 for the rare size of two bytes. A boolean result would take more instructions.
func (z ZeroTest) Load(r Ref) uint64 {
	// The commonest size comes first, which a switch would not keep.
	p := unsafe.Add(r.p, z.offset)
	if z.size == 8 {
		return *(*uint64)(p)
	}
	if z.size == 1 {
		return uint64(*(*uint8)(p))
	}
	if z.size == 4 {
		return uint64(*(*uint32)(p))
	}
	return 1
}

// OmitTest tells whether a field of a struct is empty, for the encoder. It masks one word of the struct, whatever the
// field's type, and so needs no branch on that. Its zero value finds nothing empty.
type OmitTest struct{ offset, mask uintptr }

// IsZero reports whether the field is zero in the struct at r.
func (p *OmitTest) IsZero(r Ref) bool { return p.mask != 0 && wordAt(r, p.offset)&p.mask == 0 }

// wordAt loads an aligned word within the struct at r. It may read neighbouring fields that other goroutines are
// writing, but the caller masks their bits off.
//
//go:norace
func wordAt(r Ref, offset uintptr) uintptr { return *(*uintptr)(unsafe.Add(r.p, offset)) }

// LengthOmitTest returns the test for the length of a string or slice, which is its second word.
func LengthOmitTest(field FieldOffset) (OmitTest, bool) {
	return OmitTest{field.offset + wordSize, ^uintptr(0)}, true
}

// ZeroOmitTest returns the test for a field of type t in the struct outer, or false if no single word shows that it is
// zero.
func ZeroOmitTest(outer reflect.Type, field FieldOffset, t reflect.Type) (OmitTest, bool) {
	switch kind := t.Kind(); {
	case kind == reflect.String:
		return LengthOmitTest(field)
	case kind == reflect.Pointer, kind == reflect.Map, kind == reflect.Interface, kind == reflect.Slice:
		return OmitTest{field.offset, ^uintptr(0)}, true
	case kind > reflect.Float64, t.Size() > wordSize, uintptr(outer.Align()) < wordSize:
		return OmitTest{}, false
	}
	// The struct is aligned to words, so the word around a small field lies within it. The mask is filled through
	// memory, which makes it right for either byte order.
	p := OmitTest{offset: field.offset &^ (wordSize - 1)}
	switch bits := unsafe.Add(unsafe.Pointer(&p.mask), field.offset%wordSize); t.Kind() {
	case reflect.Float32:
		*(*uint32)(bits) = 1<<31 - 1 // without the sign, so that -0 counts as zero
	case reflect.Float64:
		p.mask = ^uintptr(0) >> 1
	default:
		copy(unsafe.Slice((*byte)(bits), t.Size()), "\xff\xff\xff\xff\xff\xff\xff\xff")
	}
	return p, true
}
