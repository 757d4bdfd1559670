package encode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// omitTest returns the function that asks the tests of a t, or nil if there are none.
func omitTest(t *mem.Type, tests schema.Tests, use schema.Use) func(mem.Ref) bool {
	first, second := planTest(t, tests.First, use), planTest(t, tests.Second, use)
	switch {
	case second == nil:
		return first
	case tests.Both:
		return func(v mem.Ref) bool { return first(v) && second(v) }
	}
	return func(v mem.Ref) bool { return first(v) || second(v) }
}

// omitProbe returns a quicker form of the tests for the field at place, if there is one. If a
// probe is not enough, it leaves out only what the tests would.
func omitProbe(outer reflect.Type, place mem.FieldOffset, t reflect.Type, tests schema.Tests) (probe mem.OmitTest, enough bool) {
	switch test := tests.First; {
	case tests.Second != schema.NoTest:
	case test == schema.HasNoLength && t.Kind() == reflect.Slice:
		return mem.LengthOmitTest(place)
	case test == schema.HasNoLength: // an empty map need not be nil
		probe, _ = mem.ZeroOmitTest(outer, place, t)
	case test == schema.IsNil, test == schema.IsZeroScalar:
		return mem.ZeroOmitTest(outer, place, t)
	}
	return probe, false
}

func planTest(t *mem.Type, test schema.Test, use schema.Use) func(mem.Ref) bool {
	switch test {
	case schema.Always:
		return func(mem.Ref) bool { return true }
	case schema.IsZeroScalar:
		return scalarPlans(t.Kind()).isZero
	case schema.IsNil:
		return func(v mem.Ref) bool { return v.IsAllZero(t) || v.Value(t).IsNil() }
	case schema.HasNoLength:
		return func(v mem.Ref) bool { return v.IsAllZero(t) || v.Value(t).Len() == 0 }
	case schema.IsZeroValue:
		return func(v mem.Ref) bool { return v.IsAllZero(t) || v.Value(t).IsZero() }
	case schema.CallIsZero:
		return planIsZero(t, use)
	case schema.CallIsDefined:
		return func(v mem.Ref) bool {
			d, _ := v.Addr(t).(schema.Definer)
			return !d.IsDefined()
		}
	}
	return nil
}

func planIsZero(t *mem.Type, use schema.Use) func(mem.Ref) bool {
	isZero := func(v any) bool {
		z, _ := v.(schema.Zeroer)
		return z.IsZero()
	}
	switch {
	case t.Kind() == reflect.Pointer, t.Kind() == reflect.Interface:
		return func(v mem.Ref) bool {
			content := v.Value(t).Interface()
			p := reflect.ValueOf(content)
			return content == nil || p.Kind() == reflect.Pointer && p.IsNil() || isZero(content)
		}
	case use.Has(schema.Addressable), typeinfo.Methods(t.Type).OnValue.Has(schema.IsZero):
		return func(v mem.Ref) bool { return isZero(v.Addr(t)) }
	}
	// The method may write, and this value may be shared or in read-only memory.
	return func(v mem.Ref) bool {
		own := t.New()
		own.Value(t).Set(v.Value(t))
		return isZero(own.Addr(t))
	}
}
