package typeinfo

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/briskjson/briskjson/internal/schema"
)

var descriptions sync.Map // from reflect.Type to *Description

// Describe returns t's own generated code, or nil.
func Describe(t reflect.Type) *Description {
	if t.PkgPath() == "" || t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return nil
	}
	known, ok := descriptions.Load(t)
	if !ok {
		known, _ = descriptions.LoadOrStore(t, callBriskJSON(t))
	}
	description, _ := known.(*Description)
	return description
}

func callBriskJSON(t reflect.Type) *Description {
	// A copy of the method promoted from an embedded field takes that field's type.
	pointer := reflect.PointerTo(t)
	m, ok := pointer.MethodByName("BriskJSON")
	if !ok || m.Type.NumIn() != 2 || m.Type.In(1) != pointer || m.Type.NumOut() != 1 {
		return nil
	}
	none := reflect.Zero(pointer)
	call := func() Packed {
		packed, _ := m.Func.Call([]reflect.Value{none, none})[0].Interface().(Packed)
		return packed
	}
	if packed := call(); packed != nil {
		return Unpack(packed, call)
	}
	return nil
}

// CodeOf describes t's own code for the rules, or returns nil. The finder says which of the
// generated methods to look for.
func CodeOf(t reflect.Type, finder *MethodFinder) *schema.Code {
	description := Describe(t)
	if description == nil {
		return nil
	}
	return &schema.Code{
		Profile: description.Config.Profile, Covers: description.Covers,
		Generated: finder.All(t).Without(^generates(t)), Overrides: description.Generated.Has(schema.LibraryCodecs),
	}
}

// generates returns the methods that are generated, of those that t declares. It leaves out
// those that hide a promoted one, which count as hand-written.
func generates(t reflect.Type) schema.Methods {
	description := Describe(t)
	if description == nil {
		return 0
	}
	methods := description.Generated
	for m := range hiddenIn(t) {
		methods &^= m
	}
	return methods
}

// StubError returns the error of all code in a file that was written with -stubs.
func StubError(file string) error {
	return fmt.Errorf("json: %s holds only stubs; run briskjson without -stubs", file)
}
