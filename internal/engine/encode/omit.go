package encode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// newOmitFunc returns the function that reports whether a field of type t is left out, or nil if it never is.
func newOmitFunc(t *mem.Type, tests schema.Tests, use schema.Use) func(mem.Ref) bool {
	first, second := newTestFunc(t, tests.First, use), newTestFunc(t, tests.Second, use)
	switch {
	case second == nil:
		return first
	case tests.Both:
		return func(v mem.Ref) bool { return first(v) && second(v) }
	}
	return func(v mem.Ref) bool { return first(v) || second(v) }
}

// quickOmitTest returns a test of one masked load for the field at offset, where the tests allow one. It leaves
// out only what they would. If it is not enough, it may keep a field that they leave out, and they must run too.
func quickOmitTest(outer reflect.Type, offset mem.FieldOffset, t reflect.Type, tests schema.Tests) (quick mem.OmitTest, enough bool) {
	switch test := tests.First; {
	case tests.Second != schema.NoTest:
	case test == schema.HasNoLength && t.Kind() == reflect.Slice:
		return mem.LengthOmitTest(offset)
	case test == schema.HasNoLength: // an empty map need not be nil
		quick, _ = mem.ZeroOmitTest(outer, offset, t)
	case test == schema.IsNil, test == schema.IsZeroScalar:
		return mem.ZeroOmitTest(outer, offset, t)
	}
	return quick, false
}

func newTestFunc(t *mem.Type, test schema.Test, use schema.Use) func(mem.Ref) bool {
	switch test {
	case schema.Always:
		return func(mem.Ref) bool { return true }
	case schema.IsZeroScalar:
		return scalarFuncsOf(t).isZero
	case schema.IsNil:
		return func(v mem.Ref) bool { return v.IsAllZero(t) || v.Value(t).IsNil() }
	case schema.HasNoLength:
		return func(v mem.Ref) bool { return v.IsAllZero(t) || v.Value(t).Len() == 0 }
	case schema.IsZeroValue:
		return func(v mem.Ref) bool { return v.IsAllZero(t) || v.Value(t).IsZero() }
	case schema.CallIsZero:
		return newIsZeroFunc(t, use)
	case schema.CallIsDefined:
		return func(v mem.Ref) bool { return !v.Addr(t).(schema.Definer).IsDefined() }
	}
	return nil
}

// newIsZeroFunc returns the function that calls the IsZero method of a t.
func newIsZeroFunc(t *mem.Type, use schema.Use) func(mem.Ref) bool {
	switch {
	case t.Kind() == reflect.Pointer, t.Kind() == reflect.Interface:
		return func(v mem.Ref) bool {
			content := v.Value(t).Interface()
			return content == nil || isNilPointer(content) || content.(schema.Zeroer).IsZero()
		}
	case use.Has(schema.Addressable), typeinfo.Methods(t.Type).OnValue.Has(schema.IsZero):
		return func(v mem.Ref) bool { return v.Addr(t).(schema.Zeroer).IsZero() }
	}
	return func(v mem.Ref) bool { return copyOf(t, v).Addr(t).(schema.Zeroer).IsZero() }
}
