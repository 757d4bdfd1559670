package mem

import "reflect"

// Type is a reflect.Type together with what a [Ref] needs to use it cheaply.
type Type struct {
	reflect.Type
	Size       int
	nilPointer any
}

// TypeOf describes t.
func TypeOf(t reflect.Type) *Type {
	return &Type{Type: t, Size: int(t.Size()), nilPointer: reflect.Zero(reflect.PointerTo(t)).Interface()}
}

// ID identifies the type: it is the [TypeID] of a pointer to it.
func (t *Type) ID() uintptr { return TypeID(t.nilPointer) }
