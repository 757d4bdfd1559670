//go:build !(nounsafe || easyjson_nounsafe || appengine)

package mem

import (
	"math"
	"reflect"
	"unsafe"
)

// ZeroTest tells from one load that a field of a struct is zero. Unlike a [OmitTest], it touches
// no byte of another field. Its zero value finds nothing zero.
type ZeroTest struct{ offset, size uint32 }

// ZeroTestFor returns the test for the t at place. It loads all of a number or a boolean, the length of
// a string, or the first word of a pointer, map, slice or interface. Other types get the zero test.
func ZeroTestFor(place FieldOffset, t reflect.Type) ZeroTest {
	switch kind := t.Kind(); {
	case place.offset > math.MaxInt32:
	case kind == reflect.String:
		return ZeroTest{uint32(place.offset + wordSize), uint32(wordSize)}
	case kind == reflect.Pointer, kind == reflect.Map, kind == reflect.Slice, kind == reflect.Interface:
		return ZeroTest{uint32(place.offset), uint32(wordSize)}
	case kind <= reflect.Float64:
		return ZeroTest{uint32(place.offset), uint32(t.Size())}
	}
	return ZeroTest{}
}

// Load returns 0 only if the field is zero in the struct at r. It leaves out the rare size of two bytes.
// A boolean result would take the compiler more instructions.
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
