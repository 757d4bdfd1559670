//go:build !(nounsafe || easyjson_nounsafe || appengine)

package mem

import (
	"reflect"
	"unsafe"
)

// Bits locates, within a struct, the one load that tells whether a field is zero. Unlike a [Probe], it
// touches no byte of another field. The zero Bits locates nothing.
type Bits struct{ offset, size uintptr }

// BitsOf returns the Bits of the t at place. They are all of a number or a boolean, the length of a string, and
// the first word of a pointer, map, slice or interface. Other types have none.
func BitsOf(place Place, t reflect.Type) Bits {
	switch kind := t.Kind(); {
	case kind == reflect.String:
		return Bits{place.offset + wordSize, wordSize}
	case kind == reflect.Pointer, kind == reflect.Map, kind == reflect.Slice, kind == reflect.Interface:
		return Bits{place.offset, wordSize}
	case kind <= reflect.Float64:
		return Bits{place.offset, t.Size()}
	}
	return Bits{}
}

// Load returns the bits in the struct at r, or 1 if there are none.
func (b *Bits) Load(r Ref) uint64 {
	switch p := unsafe.Add(r.p, b.offset); {
	case b.size == 8:
		return *(*uint64)(p)
	case b.size == 1:
		return uint64(*(*uint8)(p))
	case b.size == 4:
		return uint64(*(*uint32)(p))
	case b.size == 2:
		return uint64(*(*uint16)(p))
	}
	return 1
}

// Store gives a number or a boolean the bits that Load returned.
func (b *Bits) Store(r Ref, bits uint64) {
	switch p := unsafe.Add(r.p, b.offset); b.size {
	case 8:
		*(*uint64)(p) = bits
	case 4:
		*(*uint32)(p) = uint32(bits)
	case 2:
		*(*uint16)(p) = uint16(bits)
	case 1:
		*(*uint8)(p) = uint8(bits)
	}
}
