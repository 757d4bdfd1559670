//go:build !(nounsafe || easyjson_nounsafe || appengine)

package mem

import (
	"reflect"
	"unsafe"
)

const wordSize = unsafe.Sizeof(uintptr(0))

// OmitTest tells whether a field of a struct is zero from the bits of one word, whatever its type.
// The zero Probe finds nothing zero.
type OmitTest struct{ offset, mask uintptr }

// IsZero reports whether the field is zero in the struct at r.
func (p *OmitTest) IsZero(r Ref) bool { return p.mask != 0 && wordAt(r, p.offset)&p.mask == 0 }

// wordAt may read neighbouring fields that other goroutines are using. Their bits are masked off.
//
//go:norace
func wordAt(r Ref, offset uintptr) uintptr { return *(*uintptr)(unsafe.Add(r.p, offset)) }

// LengthOmitTest returns the Probe for the length of the string or slice at place.
func LengthOmitTest(place FieldOffset) (OmitTest, bool) {
	return OmitTest{place.offset + wordSize, ^uintptr(0)}, true
}

// ZeroOmitTest returns the Probe for the t at place in the struct outer, or false if no word shows that.
func ZeroOmitTest(outer reflect.Type, place FieldOffset, t reflect.Type) (OmitTest, bool) {
	switch kind := t.Kind(); {
	case kind == reflect.String:
		return LengthOmitTest(place)
	case kind == reflect.Pointer, kind == reflect.Map, kind == reflect.Interface, kind == reflect.Slice:
		return OmitTest{place.offset, ^uintptr(0)}, true
	case kind > reflect.Float64, t.Size() > wordSize, uintptr(outer.Align()) < wordSize:
		return OmitTest{}, false
	}
	// The struct is made of whole words, so the one around a small field lies within it.
	p := OmitTest{offset: place.offset &^ (wordSize - 1)}
	switch bits := unsafe.Add(unsafe.Pointer(&p.mask), place.offset%wordSize); t.Kind() {
	case reflect.Float32:
		*(*uint32)(bits) = 1<<31 - 1 // the sign aside
	case reflect.Float64:
		p.mask = ^uintptr(0) >> 1
	default:
		copy(unsafe.Slice((*byte)(bits), t.Size()), "\xff\xff\xff\xff\xff\xff\xff\xff")
	}
	return p, true
}
