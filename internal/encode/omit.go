package encode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// omitTest returns the test that a field's tag asks for, or nil if it is always written.
func omitTest(t *mem.Type, tag schema.Tag, mode Mode) func(mem.Ref) bool {
	var empty, zero func(mem.Ref) bool
	if tag.OmitEmpty {
		empty = emptyTest(t)
	}
	if tag.OmitZero {
		zero = zeroTest(t, mode)
	}
	switch {
	case zero == nil:
		return empty
	case empty == nil:
		return zero
	}
	return func(v mem.Ref) bool { return empty(v) || zero(v) }
}

// omitProbe returns a quicker form of omitTest for the field at place, if there is one.
func omitProbe(outer reflect.Type, place mem.Place, t reflect.Type, tag schema.Tag) (mem.Probe, bool) {
	switch {
	case !tag.OmitEmpty && !tag.OmitZero,
		tag.OmitZero && (schema.MethodsOf(t) | schema.MethodsOf(reflect.PointerTo(t))).Has(schema.IsZero):
		return mem.Probe{}, false
	case tag.OmitEmpty && t.Kind() == reflect.Slice:
		return mem.LengthProbe(place)
	}
	return mem.ZeroProbe(outer, place, t)
}

func emptyTest(t *mem.Type) func(mem.Ref) bool {
	switch kind := t.Kind(); {
	case schema.IsScalar(kind):
		return scalarPlans(kind).isZero
	case kind == reflect.Pointer:
		return func(v mem.Ref) bool { return v.Deref().IsNil() }
	case kind == reflect.Interface:
		return func(v mem.Ref) bool { return v.Value(t).IsNil() }
	case kind == reflect.Map:
		return func(v mem.Ref) bool { return v.IsBlank(t) || v.Value(t).Len() == 0 }
	case kind == reflect.Slice || kind == reflect.Array && t.Type.Len() == 0:
		return func(v mem.Ref) bool { return v.Value(t).Len() == 0 }
	}
	return nil
}

func zeroTest(t *mem.Type, mode Mode) func(mem.Ref) bool {
	isZero := func(v any) bool {
		z, _ := v.(schema.Zeroer)
		return z.IsZero()
	}
	switch onValue := schema.MethodsOf(t.Type).Has(schema.IsZero); {
	case mode&bare != 0:
	case onValue && (t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface):
		return func(v mem.Ref) bool {
			content := v.Value(t).Interface()
			p := reflect.ValueOf(content)
			return content == nil || p.Kind() == reflect.Pointer && p.IsNil() || isZero(content)
		}
	case !schema.MethodsOf(reflect.PointerTo(t.Type)).Has(schema.IsZero):
	case onValue || mode&Addressable != 0:
		return func(v mem.Ref) bool { return isZero(v.Addr(t)) }
	default:
		// The method may write, and this value may be shared or in read-only memory.
		return func(v mem.Ref) bool {
			own := t.New()
			own.Value(t).Set(v.Value(t))
			return isZero(own.Addr(t))
		}
	}
	if schema.IsScalar(t.Kind()) {
		return scalarPlans(t.Kind()).isZero
	}
	return func(v mem.Ref) bool { return v.IsBlank(t) || v.Value(t).IsZero() }
}

type omitTests struct{ empty, zero, zeroCopy func(mem.Ref) bool }

var omitCache mem.TypeCache[omitTests]

func omitTestsFor(p any) *omitTests {
	tests := omitCache.Get(mem.TypeID(p))
	if tests == nil {
		t := mem.TypeOf(reflect.TypeOf(p).Elem())
		tests = &omitTests{emptyTest(t), zeroTest(t, Addressable), zeroTest(t, 0)}
		omitCache.Put(mem.TypeID(p), tests)
	}
	return tests
}

// IsEmpty reports whether omitempty leaves out what p points to.
func IsEmpty(p any) bool {
	test := omitTestsFor(p).empty
	return test != nil && test(mem.Target(p))
}

// IsZero reports whether omitzero leaves out what p points to.
func IsZero(p any, mode Mode) bool {
	if mode&Addressable != 0 {
		return omitTestsFor(p).zero(mem.Target(p))
	}
	return omitTestsFor(p).zeroCopy(mem.Target(p))
}
