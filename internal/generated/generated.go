// Package generated finds a type's generated code at run time, in either format, and tells
// its methods from the hand-written ones.
package generated

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/briskjson/briskjson/internal/schema"
)

// found is what a type's BriskJSON method has returned. At most one part is set.
type found struct {
	codec       Codec
	description *Description
}

var founds sync.Map // from reflect.Type to *found

func lookup(t reflect.Type) (Codec, *Description) {
	if t.PkgPath() == "" || t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return Codec{}, nil
	}
	known, ok := founds.Load(t)
	if !ok {
		known, _ = founds.LoadOrStore(t, ask(t))
	}
	f, _ := known.(*found)
	return f.codec, f.description
}

func ask(t reflect.Type) *found {
	// A copy of the method promoted from an embedded field takes that field's type.
	pointer := reflect.PointerTo(t)
	m, ok := pointer.MethodByName("BriskJSON")
	if !ok || m.Type.NumIn() != 2 || m.Type.In(1) != pointer || m.Type.NumOut() != 1 {
		return new(found)
	}
	none := reflect.Zero(pointer)
	call := func() any { return m.Func.Call([]reflect.Value{none, none})[0].Interface() }
	switch result := call().(type) {
	case Codec:
		return &found{codec: result}
	case Packed:
		return &found{description: Unpack(result, func() Packed {
			again, _ := call().(Packed)
			return again
		})}
	}
	return new(found)
}

// Describe returns t's own code of format 2, or nil.
func Describe(t reflect.Type) *Description {
	_, description := lookup(t)
	return description
}

// HasCode reports whether t has generated code of its own, even if that is too stale to run.
func HasCode(t reflect.Type) bool {
	codec, description := lookup(t)
	return description != nil || codec.File != nil
}

// CodeOf describes t's own code for the rules, or returns nil. The finder says which of the
// generated methods to look for.
func CodeOf(t reflect.Type, finder *Finder) *schema.Code {
	codec, description := lookup(t)
	if description == nil && codec.File == nil && codec.Decode == nil && codec.Encode == nil {
		return nil
	}
	code := &schema.Code{Generated: finder.All(t).Without(^generates(t))}
	if description != nil {
		code.Profile, code.Covers = description.Scope.Profile, description.Covers
		code.Overrides, code.AddressOnly = description.Generated.Has(schema.LibraryCodecs), code.Profile.AddressOnly()
		return code
	}
	// Code that must not run covers everything, so that the reason is given.
	codec, err := Find(t)
	code.Covers = [2]bool{schema.Decoding: err != nil || codec.Decode != nil, schema.Encoding: err != nil || codec.Encode != nil}
	code.AddressOnly = codec.AddressOnly
	return code
}

// generates returns the methods that are generated, of those that t declares.
func generates(t reflect.Type) schema.Methods {
	codec, description := lookup(t)
	if description != nil {
		return description.Generated
	}
	return codec.generates()
}

// StubError returns the error of all code in a file that was written with -stubs.
func StubError(file string) error {
	return fmt.Errorf("json: %s holds only stubs; run briskjson without -stubs", file)
}
