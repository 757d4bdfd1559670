package schema

import "reflect"

// Type is the part of reflect.Type that the rules need. Two Types are == if they are the same Go type.
type Type interface {
	// Kind is reflect.Invalid for a type that generated code cannot know, such as a type parameter.
	Kind() reflect.Kind
	// Name returns the package path and the name without type arguments. Both are empty for an unnamed type.
	Name() (path, name string)
	// Elem, Key, Len, NumField and Field are as in reflect.Type.
	Elem() Type
	Key() Type
	Len() int
	NumField() int
	Field(i int) StructField
	// Methods returns the hand-written methods, or those that an interface demands. A pointer type has none.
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
	// Profile has the rules that the code was generated with.
	Profile *Profile
	// Covers tells, by [Direction], whether there is code. If not, the standard profile applies.
	Covers [2]bool
	// Generated are the methods that the generator wrote for the type.
	Generated MethodSets
	// Overrides says that Generated has a method of easyjson or ffjson, and so beats hand-written methods in any profile.
	Overrides bool
	// HoldsAccessTags gives the result of the function of that name for the type. It is nil in the generator.
	HoldsAccessTags func() bool
}

// Special identifies a named type that the rules treat in a way of its own, such as time.Time.
type Special uint8

// The special types: none, time.Time, time.Duration, json.Number, json.RawMessage and opt.Value.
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

// isNamed reports whether t has a name, declared or predeclared.
func isNamed(t Type) bool {
	_, name := t.Name()
	return name != ""
}

// isDefined reports whether t is declared in a package.
func isDefined(t Type) bool {
	path, _ := t.Name()
	return path != ""
}

// IsByte reports whether t is byte itself.
func IsByte(t Type) bool { return t.Kind() == reflect.Uint8 && !isDefined(t) }

// Pointee returns what t points to if it is an unnamed pointer, and otherwise t.
func Pointee(t Type) Type {
	if t.Kind() == reflect.Pointer && !isNamed(t) {
		return t.Elem()
	}
	return t
}

// anyInlineType reports whether test holds for t, or for any field or array element within it that is not behind a
// pointer.
func anyInlineType(t Type, test func(Type) bool) bool {
	switch {
	case test(t):
		return true
	case t.Kind() == reflect.Array:
		return anyInlineType(t.Elem(), test)
	case t.Kind() == reflect.Struct:
		for _, f := range FieldsOf(t) {
			if anyInlineType(f.Type, test) {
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

// FieldsOf returns the fields that the struct t declares.
func FieldsOf(t Type) []StructField {
	all := make([]StructField, t.NumField())
	for i := range all {
		all[i] = t.Field(i)
	}
	return all
}

// declaration returns the field of the struct t that an index leads to.
func declaration(t Type, index []int) StructField { return DeclaredPath(t, index)[len(index)-1] }

// handles reports whether the code applies to a value with the given use.
func (c *Code) handles(dir Direction, use Use) bool {
	return c.Covers[dir] && (dir == Decoding || !c.Profile.needsPointer() || use.Has(Addressable))
}
