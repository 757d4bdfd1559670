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

// NilPointer returns a nil pointer to the type.
func (t *Type) NilPointer() any { return t.nilPointer }
