package schema

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// Standard types that have paths of their own.
var (
	TimeType     = reflect.TypeFor[time.Time]()
	DurationType = reflect.TypeFor[time.Duration]()
	NumberType   = reflect.TypeFor[json.Number]()
	RawType      = reflect.TypeFor[json.RawMessage]()
)

// Zeroer is what the omitzero option consults.
type Zeroer interface{ IsZero() bool }

// Definer is what the omitempty option consults in generated code.
type Definer interface{ IsDefined() bool }

var interfaces = [...]struct {
	method Methods
	typ    reflect.Type
}{
	{MarshalJSON, reflect.TypeFor[json.Marshaler]()},
	{UnmarshalJSON, reflect.TypeFor[json.Unmarshaler]()},
	{MarshalText, reflect.TypeFor[encoding.TextMarshaler]()},
	{UnmarshalText, reflect.TypeFor[encoding.TextUnmarshaler]()},
	{AppendText, reflect.TypeFor[encoding.TextAppender]()},
	{IsZero, reflect.TypeFor[Zeroer]()},
	{IsDefined, reflect.TypeFor[Definer]()},
}

// MethodsOf returns the methods in t's method set that this toolchain would call.
func MethodsOf(t reflect.Type) Methods {
	if jsonversion.V2 {
		return AllMethodsOf(t) &^ IsDefined
	}
	return AllMethodsOf(t) &^ (IsDefined | V2Only)
}

// AllMethodsOf returns all in t's method set that can be told without a library's package.
func AllMethodsOf(t reflect.Type) (m Methods) {
	if t.NumMethod() == 0 {
		return 0
	}
	for _, i := range interfaces {
		if t.Implements(i.typ) {
			m |= i.method
		}
	}
	// These name types of packages that cannot be imported here. The names are
	// constants so that the linker can still drop other methods.
	note := func(method Methods, found reflect.Method, ok bool) {
		if ok && t.Kind() != reflect.Interface && matches(found.Type, method) {
			m |= method
		}
	}
	found, ok := t.MethodByName("MarshalWire")
	note(MarshalWire, found, ok)
	found, ok = t.MethodByName("UnmarshalWire")
	note(UnmarshalWire, found, ok)
	if !jsonversion.V2 {
		return m
	}
	found, ok = t.MethodByName("MarshalJSONTo")
	note(MarshalJSONTo, found, ok)
	found, ok = t.MethodByName("UnmarshalJSONFrom")
	note(UnmarshalJSONFrom, found, ok)
	return m
}

// matches checks the type of a method that takes one pointer.
func matches(fn reflect.Type, method Methods) bool {
	if fn.NumIn() != 2 || fn.In(1).Kind() != reflect.Pointer || fn.NumOut() > 1 {
		return false
	}
	param, result := fn.In(1).Elem(), ""
	if fn.NumOut() == 1 {
		result = fn.Out(0).String()
	}
	for _, s := range Signatures {
		if s.Method == method {
			return s.Params == "*"+param.PkgPath()+"."+param.Name() && s.Results == result
		}
	}
	return false
}

// Indirect returns what t points to if it is an unnamed pointer, and otherwise t.
func Indirect(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		return t.Elem()
	}
	return t
}

// FinalTarget returns what t leads to through all its pointers. That is still a pointer if they lead round in a circle.
func FinalTarget(t reflect.Type) reflect.Type {
	for seen := []reflect.Type{}; t.Kind() == reflect.Pointer && !slices.Contains(seen, t); t = t.Elem() {
		seen = append(seen, t)
	}
	return t
}

// IsOptional reports whether t is an opt.Value, whose first field is its content.
func IsOptional(t reflect.Type) bool {
	return t.PkgPath() == Module+"/opt" && t.Kind() == reflect.Struct
}

// TakesQuotes reports whether the string option has any effect on a field of type t.
func TakesQuotes(t reflect.Type) bool {
	if jsonversion.V2 && t.Kind() == reflect.Pointer {
		return IsScalar(t.Elem().Kind())
	}
	return IsScalar(Indirect(t).Kind())
}

// EmbeddedPointer is an embedded pointer on the way to a field.
type EmbeddedPointer struct {
	Offset   mem.FieldOffset
	Target   reflect.Type
	Exported bool
}

// FieldPath returns the embedded pointers that lead from struct t to the field at
// index, the field's place after the last of them, and the field.
func FieldPath(t reflect.Type, index []int) (pointers []EmbeddedPointer, place mem.FieldOffset, f reflect.StructField) {
	for _, i := range index {
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
			pointers, place = append(pointers, EmbeddedPointer{place, t, f.IsExported()}), mem.FieldOffset{}
		}
		f = t.Field(i)
		t, place = f.Type, place.Field(f)
	}
	return pointers, place, f
}

// FollowPointers returns where the hops lead from the struct at v. That is nil if one of the pointers is.
func FollowPointers(v mem.Ref, pointers []EmbeddedPointer) mem.Ref {
	for _, pointer := range pointers {
		if v = v.Follow(pointer.Offset); v.IsNil() {
			break
		}
	}
	return v
}

// AnyInline reports whether test holds for t or any type stored within a t's own memory.
func AnyInline(t reflect.Type, test func(reflect.Type) bool) bool {
	switch {
	case test(t):
		return true
	case t.Kind() == reflect.Array:
		return AnyInline(t.Elem(), test)
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			if AnyInline(t.Field(i).Type, test) {
				return true
			}
		}
	}
	return false
}

// The states of an opt.Value, whose second field holds them.
const (
	OptionalNull = 1 + iota
	OptionalSet
)
