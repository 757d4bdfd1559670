package typeinfo

import (
	"reflect"
	"sync"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// The rules ask for a type's description, code and methods again and again, so these caches must be quick.
var descriptions, codes, standardMethodSets typeCache

// typeCache maps a reflect.Type to a value.
type typeCache struct{ byAddress mem.Cache }

// get returns the value for t, and computes it the first time.
func (c *typeCache) get(t reflect.Type, compute func() any) any {
	return c.byAddress.GetOrPut(reflect.ValueOf(t).Pointer(), compute)
}

// Describe returns the description that t's own BriskJSON method gives, or nil.
func Describe(t reflect.Type) *Description {
	if t.PkgPath() == "" { // Such types are many, and can declare no method.
		return nil
	}
	return descriptions.get(t, func() any { return callBriskJSON(t) }).(*Description)
}

func callBriskJSON(t reflect.Type) *Description {
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return nil
	}
	// A BriskJSON that is promoted from an embedded field has that field's type as its parameter, and does not count.
	pointer := reflect.PointerTo(t)
	m, ok := pointer.MethodByName("BriskJSON")
	if !ok || m.Type.NumIn() != 2 || m.Type.In(1) != pointer || m.Type.NumOut() != 1 {
		return nil
	}
	none := reflect.Zero(pointer)
	return Unpack(func() any { return m.Func.Call([]reflect.Value{none, none})[0].Interface() })
}

// codeOf describes t's generated code to package schema, or returns nil. The result must not be changed.
func codeOf(t reflect.Type) *schema.Code {
	description := Describe(t)
	if description == nil {
		return nil
	}
	return codes.get(t, func() any {
		return &schema.Code{
			Profile: description.Config.Profile, Covers: description.Covers,
			Generated: standardMethods.generated(t), Overrides: description.Generated.Has(schema.LibraryCodecs),
			HoldsAccessTags: func() bool { return schema.HoldsAccessTags(SchemaType(t), map[schema.Type]bool{}) },
		}
	}).(*schema.Code)
}

// generated returns those of t's methods that count as generated.
func (f *MethodFinder) generated(t reflect.Type) schema.MethodSets {
	methods := generates(t)
	if methods == 0 {
		return schema.MethodSets{}
	}
	return f.All(t).Without(^methods)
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
