//go:build !(nounsafe || easyjson_nounsafe || appengine)

package mem

import (
	"reflect"
	"unsafe"
)

const wordSize = unsafe.Sizeof(uintptr(0))

// Probe tells whether a field of a struct is zero from the bits of one word, whatever its type.
// The zero Probe finds nothing zero.
type Probe struct{ offset, mask uintptr }

// IsZero reports whether the field is zero in the struct at r.
func (p *Probe) IsZero(r Ref) bool { return p.mask != 0 && wordAt(r, p.offset)&p.mask == 0 }

// wordAt may read neighbouring fields that other goroutines are using. Their bits are masked off.
//
//go:norace
func wordAt(r Ref, offset uintptr) uintptr { return *(*uintptr)(unsafe.Add(r.p, offset)) }

// LengthProbe returns the Probe for the length of the string or slice at place.
func LengthProbe(place Place) (Probe, bool) { return Probe{place.offset + wordSize, ^uintptr(0)}, true }

// ZeroProbe returns the Probe for the t at place in the struct outer, or false if no word shows that.
func ZeroProbe(outer reflect.Type, place Place, t reflect.Type) (Probe, bool) {
	switch kind := t.Kind(); {
	case kind == reflect.String:
		return LengthProbe(place)
	case kind == reflect.Pointer, kind == reflect.Map, kind == reflect.Interface, kind == reflect.Slice:
		return Probe{place.offset, ^uintptr(0)}, true
	case kind > reflect.Float64, t.Size() > wordSize, uintptr(outer.Align()) < wordSize:
		return Probe{}, false
	}
	// The struct is made of whole words, so the one around a small field lies within it.
	p := Probe{offset: place.offset &^ (wordSize - 1)}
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
