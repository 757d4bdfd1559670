package schema

import "reflect"

// Omit says when a member is left out.
type Omit uint8

// The bits of an Omit. IfEmpty and IfZero are the options omitempty and omitzero.
const (
	IfEmpty Omit = 1 << iota
	IfZero
	// IfUndefined takes the place of IfEmpty for a type with IsDefined.
	IfUndefined
	// IfWrittenEmpty takes the member back if its value comes out as null, "", {} or [].
	IfWrittenEmpty
	// EveryTime is for a writeonly field.
	EveryTime
)

// Has reports whether o has any of the parts in some.
func (o Omit) Has(some Omit) bool { return o&some != 0 }

func omitFor(empty, zero bool) (o Omit) {
	if empty {
		o |= IfEmpty
	}
	if zero {
		o |= IfZero
	}
	return o
}

// orUndefined replaces IfEmpty by IfUndefined if t has an IsDefined method.
func (o Omit) orUndefined(t Type) Omit {
	if o.Has(IfEmpty) && t.Kind() != reflect.Interface && t.Methods().OnPointer.Has(IsDefined) {
		return o&^IfEmpty | IfUndefined
	}
	return o
}

// Test is a question about a value. If the answer is yes, its member is left out.
type Test uint8

// The tests.
const (
	NoTest Test = iota
	Always
	IsNil
	HasNoLength
	// IsZeroScalar is false, 0 or "".
	IsZeroScalar
	// IsZeroValue is reflect.Value.IsZero, for a struct or an array.
	IsZeroValue
	// CallIsZero asks IsZero. Through a pointer or an interface, nil is zero too.
	CallIsZero
	// CallIsDefined asks IsDefined.
	CallIsDefined
)

// Tests are the one or two questions that an [Omit] means for a particular type.
type Tests struct {
	// Second is set only if First is.
	First, Second Test
	// Both says that the member is left out only if both tests pass. Otherwise one is enough.
	Both bool
}

// Tests returns the questions to ask of a t, which must be of a known kind.
func (o Omit) Tests(t Type, use Use) (tests Tests) {
	switch {
	case o.Has(EveryTime):
		return Tests{First: Always}
	case o.Has(IfUndefined):
		tests.First = CallIsDefined
	case o.Has(IfEmpty):
		tests.First = emptyTest(t)
	}
	if o.Has(IfZero) {
		tests.Second = zeroTest(t, use)
	}
	switch {
	case tests.First == CallIsDefined && tests.Second == CallIsZero:
		// As in easyjson, either method can speak for the value.
		tests.Both = use.Has(Addressable) || t.Methods().OnValue.Has(IsZero)
	case tests.Second == tests.First, tests.Second == IsNil && tests.First == HasNoLength:
		tests.Second = NoTest
	case tests.First == NoTest:
		return Tests{First: tests.Second}
	}
	return tests
}

func emptyTest(t Type) Test {
	switch kind := t.Kind(); {
	case IsScalar(kind):
		return IsZeroScalar
	case kind == reflect.Pointer, kind == reflect.Interface:
		return IsNil
	case kind == reflect.Slice, kind == reflect.Map:
		return HasNoLength
	case kind == reflect.Array && t.Len() == 0:
		return Always
	}
	return NoTest
}

func zeroTest(t Type, use Use) Test {
	switch kind := t.Kind(); {
	case !use.Has(IgnoreMethods) && Pointee(t).Methods().OnPointer.Has(IsZero) && (kind != reflect.Pointer || t.Elem().Kind() != reflect.Interface):
		return CallIsZero
	case IsScalar(kind):
		return IsZeroScalar
	case kind == reflect.Pointer, kind == reflect.Interface, kind == reflect.Slice, kind == reflect.Map:
		return IsNil
	}
	return IsZeroValue
}
