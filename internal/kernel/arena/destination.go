package arena

import (
	"cmp"
	"errors"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// A loop that is written for other libraries decodes into its last value again and again. After a reset that would
// give wrong data in silence, so this file looks for the usual forms of it.

var errStale = errors.New("json: the destination still holds values from before the Arena's Reset; make it zero first")

// CheckDestination fails if v points to what was decoded first before the last reset, and that still refers to the Arena's memory.
func (a *Arena) CheckDestination(v any) error {
	p, m := reflect.ValueOf(v), a.memory()
	switch {
	case m.used > 0 || p.Kind() != reflect.Pointer || p.IsNil():
	case a.firstDestination != p.Pointer():
		a.firstDestination = p.Pointer()
	// This shortcut reads all fields, and the race detector would take it amiss if another goroutine uses one.
	case !detectsRaces && mem.Target(v).IsAllZero(&mem.Type{Size: int(p.Type().Elem().Size())}):
	case cmp.Or(a.expired, m).isReferredToBy(p.Elem(), 1):
		return errStale
	}
	return nil
}

// isReferredToBy looks at the parts of v that can be decoded, and goes through the given number of the program's own pointers and maps.
func (m *memory) isReferredToBy(v reflect.Value, hops int) (found bool) {
	switch v.Kind() {
	case reflect.String:
		return v.Len() > 0 && m.holds(v.Pointer())
	case reflect.Slice:
		return v.Cap() > 0 && m.holds(v.Pointer())
	case reflect.Pointer:
		return !v.IsNil() && (m.holds(v.Pointer()) || hops > 0 && m.isReferredToBy(v.Elem(), hops-1))
	case reflect.Map:
		return !v.IsNil() && (m.handedOut(v) || hops > 0 && m.isReferredToByEntry(v, hops-1))
	case reflect.Interface:
		return !v.IsNil() && (m.holdsBox(v.Interface()) || m.isReferredToBy(v.Elem(), hops))
	case reflect.Array:
		return v.Len() > 0 && m.isReferredToBy(v.Index(0), hops) // Decoding fills the first element first.
	case reflect.Struct:
		for n := 0; n < v.NumField() && !found; n++ {
			// The exported fields of an unexported embedded struct can be reached only through it.
			f := v.Type().Field(n)
			found = (f.IsExported() || f.Anonymous && f.Type.Kind() == reflect.Struct) && f.Tag.Get("json") != "-" && m.isReferredToBy(v.Field(n), hops)
		}
	}
	return found
}

// isReferredToByEntry looks at one entry of a map, so that its size does not matter.
func (m *memory) isReferredToByEntry(v reflect.Value, hops int) bool {
	entries := v.MapRange()
	return entries.Next() && (m.isReferredToBy(entries.Key(), hops) || m.isReferredToBy(entries.Value(), hops))
}

// holdsBox reports whether the value in an interface, which a reset will have cleared, is in m.
func (m *memory) holdsBox(v any) bool {
	t := mem.TypeOf(reflect.TypeOf(v))
	return mem.IsBoxed(t.Type) && m.holds(mem.Boxed(v).Value(t).UnsafeAddr())
}

func (m *memory) handedOut(v reflect.Value) bool {
	pools, ok := m.byMapType.Get(mem.TypeID(reflect.Zero(reflect.PointerTo(v.Type())).Interface())).(*mapPools)
	return ok && pools.handedOut(v.Pointer())
}

// holds reports whether an address is in a block of m.
func (m *memory) holds(address uintptr) (found bool) {
	for _, b := range m.text.blocks {
		found = found || address-reflect.ValueOf(b.memory).Pointer() < uintptr(b.length)
	}
	// The parts of the last round are still in the list's array.
	for _, p := range m.inUse[:cap(m.inUse)] {
		s, ok := p.(*typedSlab)
		found = found || ok && s.holds(address)
	}
	return found
}
