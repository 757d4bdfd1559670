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

// The standard types that are [Special].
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

// MethodsOf returns the marshalers, unmarshalers and IsZero in t's method set that this toolchain's encoding/json
// calls, and the wire methods.
func MethodsOf(t reflect.Type) Methods {
	if jsonversion.V2 {
		return AllMethodsOf(t) &^ IsDefined
	}
	return AllMethodsOf(t) &^ (IsDefined | v2Only)
}

// AllMethodsOf returns the [Methods] in t's method set, except those of [Library].
func AllMethodsOf(t reflect.Type) (m Methods) {
	if t.NumMethod() == 0 {
		return 0
	}
	for _, i := range interfaces {
		if t.Implements(i.typ) {
			m |= i.method
		}
	}
	if t.Kind() == reflect.Interface {
		return m
	}
	// The remaining methods have parameters from packages that cannot be imported here, so they are found by
	// name. Each name must be a constant, or the linker would keep every method of the program.
	m |= MarshalWire.ifMatches(t.MethodByName("MarshalWire"))
	m |= UnmarshalWire.ifMatches(t.MethodByName("UnmarshalWire"))
	if jsonversion.V2 {
		m |= MarshalJSONTo.ifMatches(t.MethodByName("MarshalJSONTo"))
		m |= UnmarshalJSONFrom.ifMatches(t.MethodByName("UnmarshalJSONFrom"))
	}
	return m
}

// ifMatches returns m, a method that takes one pointer, if the method found has its signature. Otherwise it returns 0.
func (m Methods) ifMatches(method reflect.Method, found bool) Methods {
	fn := method.Type
	if !found || fn.NumIn() != 2 || fn.In(1).Kind() != reflect.Pointer || fn.NumOut() > 1 {
		return 0
	}
	param, result := fn.In(1).Elem(), ""
	if fn.NumOut() == 1 {
		result = fn.Out(0).String()
	}
	for _, s := range Signatures {
		if s.Method == m && s.Params == "*"+param.PkgPath()+"."+param.Name() && s.Results == result {
			return m
		}
	}
	return 0
}

// Indirect returns what t points to if it is an unnamed pointer, and otherwise t.
func Indirect(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		return t.Elem()
	}
	return t
}

// FinalTarget follows all pointers from t. The result is still a pointer only for a cycle, as in type P *P.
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

// EmbeddedPointer is an embedded pointer on the way to a field.
type EmbeddedPointer struct {
	Offset   mem.FieldOffset
	Target   reflect.Type
	Exported bool
}

// FieldPath returns the embedded pointers on the way from the struct t to the field at index, the field's offset
// within the target of the last of them, and the field.
func FieldPath(t reflect.Type, index []int) (pointers []EmbeddedPointer, offset mem.FieldOffset, f reflect.StructField) {
	for _, i := range index {
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
			pointers, offset = append(pointers, EmbeddedPointer{offset, t, f.IsExported()}), mem.FieldOffset{}
		}
		f = t.Field(i)
		t, offset = f.Type, offset.Field(f)
	}
	return pointers, offset, f
}

// FollowPointers follows the embedded pointers from the struct at v. It returns a nil Ref if one of them is nil.
func FollowPointers(v mem.Ref, pointers []EmbeddedPointer) mem.Ref {
	for _, pointer := range pointers {
		if v = v.Follow(pointer.Offset); v.IsNil() {
			break
		}
	}
	return v
}

// AnyInline reports whether test holds for t, or for any field or array element within it that is not behind a
// pointer.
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

// The values of opt.Null and opt.Set, which the engines store in the second field of an opt.Value.
const (
	OptionalNull = 1 + iota
	OptionalSet
)
