package typeinfo

import (
	"reflect"
	"sync"

	"github.com/briskjson/briskjson/internal/schema"
)

var descriptions sync.Map // from reflect.Type to *Description

// Describe returns the description that t's own BriskJSON method gives, or nil.
func Describe(t reflect.Type) *Description {
	if t.PkgPath() == "" || t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return nil
	}
	return cached(&descriptions, t, func() any { return callBriskJSON(t) }).(*Description)
}

func callBriskJSON(t reflect.Type) *Description {
	// A BriskJSON that is promoted from an embedded field has that field's type as its parameter, and does not count.
	pointer := reflect.PointerTo(t)
	m, ok := pointer.MethodByName("BriskJSON")
	if !ok || m.Type.NumIn() != 2 || m.Type.In(1) != pointer || m.Type.NumOut() != 1 {
		return nil
	}
	none := reflect.Zero(pointer)
	return Unpack(func() any { return m.Func.Call([]reflect.Value{none, none})[0].Interface() })
}

// codeOf describes t's generated code to package schema, or returns nil. The finder says which generated methods to
// look for.
func codeOf(t reflect.Type, finder *MethodFinder) *schema.Code {
	description := Describe(t)
	if description == nil {
		return nil
	}
	return &schema.Code{
		Profile: description.Config.Profile, Covers: description.Covers,
		Generated: finder.All(t).Without(^generates(t)), Overrides: description.Generated.Has(schema.LibraryCodecs),
	}
}

// generates returns the methods of t that count as generated. One that hides an inherited method does not; see
// hidden_methods.go.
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

// cached returns the value that cache has for key, and computes it the first time.
func cached(cache *sync.Map, key any, compute func() any) any {
	value, ok := cache.Load(key)
	if !ok {
		value, _ = cache.LoadOrStore(key, compute())
	}
	return value
}
