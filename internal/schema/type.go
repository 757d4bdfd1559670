// Package schema holds the rules that decide the JSON of a Go type. It states each once, for
// types seen through reflect and through go/types alike.
//
// A [Profile] is a set of conventions. Under it, a [Type] has a [Shape] in each direction,
// and a struct has [Members]. The engines run what these describe, and the generator prints it.
package schema

import "reflect"

// Type is a Go type, as far as JSON depends on it. Identical types are equal.
type Type interface {
	// Kind is reflect.Invalid for a type that generated code cannot know, such as a type parameter.
	Kind() reflect.Kind
	// Name has no type arguments. It is empty for an unnamed type, and a predeclared one has no path.
	Name() (path, name string)
	// Elem is that of a pointer, slice, array or map.
	Elem() Type
	// Key is that of a map.
	Key() Type
	// Len is that of an array.
	Len() int
	// NumField and Field are those of a struct.
	NumField() int
	Field(i int) StructField
	// Methods are the hand-written ones, or those that an interface demands. A pointer has none.
	Methods() MethodSets
	// Code describes the type's own generated code, or is nil.
	Code() *Code
}

// StructField is a field as the source declares it.
type StructField struct {
	Name               string
	Tag                reflect.StructTag
	Exported, Embedded bool
	Type               Type
}

// Code is what the rules need to know of a type's generated code.
type Code struct {
	// Profile is the one that the code follows.
	Profile *Profile
	// Covers tells the directions that are not left to the standard profile.
	Covers [2]bool
	// Generated are the methods that came with the code.
	Generated MethodSets
	// Overrides says that they include a library's, and so go before the hand-written ones in any profile.
	Overrides bool
}

// Special is a named type that has rules of its own.
type Special uint8

// The special types.
const (
	Ordinary Special = iota
	TimeValue
	DurationValue
	NumberValue
	RawValue
	OptionalValue
)

// SpecialOf tells which special type t is.
func SpecialOf(t Type) Special {
	switch path, name := t.Name(); {
	case path == "time" && name == "Time":
		return TimeValue
	case path == "time" && name == "Duration":
		return DurationValue
	case path == "encoding/json" && name == "Number":
		return NumberValue
	case path == "encoding/json" && name == "RawMessage", path == "encoding/json/jsontext" && name == "Value":
		return RawValue
	case path == Module+"/opt" && name == "Value":
		return OptionalValue
	}
	return Ordinary
}

// IsInt reports whether k is a signed integer.
func IsInt(k reflect.Kind) bool { return reflect.Int <= k && k <= reflect.Int64 }

// IsUint reports whether k is an unsigned integer.
func IsUint(k reflect.Kind) bool { return reflect.Uint <= k && k <= reflect.Uintptr }

// IsScalar reports whether k is a boolean, a real number or a string.
func IsScalar(k reflect.Kind) bool { return k == reflect.Bool || isNumber(k) || k == reflect.String }

func isNumber(k reflect.Kind) bool { return reflect.Int <= k && k <= reflect.Float64 }

// HasElem reports whether k is a pointer, a slice, an array or a map.
func HasElem(k reflect.Kind) bool {
	return k == reflect.Pointer || k == reflect.Slice || k == reflect.Array || k == reflect.Map
}

// IsNamed reports whether t is declared or predeclared.
func IsNamed(t Type) bool {
	_, name := t.Name()
	return name != ""
}

// isDefined reports whether t is declared in a package.
func isDefined(t Type) bool {
	path, _ := t.Name()
	return path != ""
}

// IsByte reports whether t is byte itself.
func IsByte(t Type) bool {
	path, _ := t.Name()
	return t.Kind() == reflect.Uint8 && path == ""
}

// Pointee returns what t points to if it is an unnamed pointer, and otherwise t.
func Pointee(t Type) Type {
	if t.Kind() == reflect.Pointer && !IsNamed(t) {
		return t.Elem()
	}
	return t
}

// AnyInlineType reports whether test holds for t or for any type stored in a t's own memory.
func AnyInlineType(t Type, test func(Type) bool) bool {
	switch {
	case test(t):
		return true
	case t.Kind() == reflect.Array:
		return AnyInlineType(t.Elem(), test)
	case t.Kind() == reflect.Struct:
		for _, f := range FieldsOf(t) {
			if AnyInlineType(f.Type, test) {
				return true
			}
		}
	}
	return false
}

// DeclaredPath returns the fields that an index leads through, from the struct t.
func DeclaredPath(t Type, index []int) []StructField {
	path := make([]StructField, len(index))
	for n, i := range index {
		path[n] = Pointee(t).Field(i)
		t = path[n].Type
	}
	return path
}

// FieldsOf returns all that the struct t declares.
func FieldsOf(t Type) []StructField {
	all := make([]StructField, t.NumField())
	for i := range all {
		all[i] = t.Field(i)
	}
	return all
}
