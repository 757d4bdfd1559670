package mem

import "reflect"

// Type is a reflect.Type together with what a [Ref] needs to use it cheaply.
type Type struct {
	// Type is not embedded: a promoted MethodByName would make the linker keep every method.
	Type reflect.Type
	Size int
	// Allocate, if set, returns a pointer to a new value, faster than reflection does.
	Allocate   func() any
	nilPointer any
}

// TypeOf describes t.
func TypeOf(t reflect.Type) *Type {
	return &Type{Type: t, Size: int(t.Size()), nilPointer: reflect.Zero(reflect.PointerTo(t)).Interface()}
}

// NilPointer returns a nil pointer to the type.
func (t *Type) NilPointer() any { return t.nilPointer }

// Kind returns the type's kind.
func (t *Type) Kind() reflect.Kind { return t.Type.Kind() }

// Elem returns the type of the elements, or of the target.
func (t *Type) Elem() reflect.Type { return t.Type.Elem() }

// String returns the type's name as Go spells it.
func (t *Type) String() string { return t.Type.String() }

// ListType returns the type of a slice of the type.
func (t *Type) ListType() *Type { return TypeOf(reflect.SliceOf(t.Type)) }

// NewList returns the [Ref.Elements] of a new slice of n values of the type.
func (t *Type) NewList(n int) Ref {
	list := reflect.New(reflect.SliceOf(t.Type)).Elem()
	list.Set(reflect.MakeSlice(list.Type(), n, n))
	elements, _ := RefOf(list).Elements()
	return elements
}

// Allocator returns the fastest function that gives a pointer to a new value.
func (t *Type) Allocator() func() any {
	if t.Allocate != nil {
		return t.Allocate
	}
	return func() any { return t.New().Addr(t) }
}
