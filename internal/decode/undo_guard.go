package decode

import (
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/reflected"
	"github.com/briskjson/briskjson/internal/schema"
)

// This file decides, once for each field of a destination, how a write to it can be undone.

// undoKind says how a field can get its old value back.
type undoKind uint8

const (
	// cannotUndo is for a value that a user's method may write in part, or guard with a lock.
	cannotUndo undoKind = iota
	// undoByFields is for a struct whose plan has guards of its own.
	undoByFields
	// undoIfZero is for a value that decoding writes whole, but that may lead to other memory.
	undoIfZero
	// undoByCopy is for a string, a number or a boolean, such as a default that the caller has set.
	undoByCopy
)

// guard is what must be known before a field is written.
type guard struct {
	// bits are zero if the field is. They are set only if it then needs no more than its mark.
	bits mem.Bits
	// mark is the field's bit in a mask over the first 64 guards of its struct.
	mark  uint64
	kind  undoKind
	place mem.Place
	typ   *mem.Type
}

// newGuard returns the guard for a value at a site, which lies at place in its struct.
func newGuard(s site, place mem.Place) guard {
	g := guard{kind: undoKindOf(s), place: place, typ: mem.TypeOf(s.Type())}
	if g.kind >= undoIfZero {
		g.bits = mem.BitsOf(place, s.Type())
	}
	return g
}

func undoKindOf(s site) undoKind {
	settled, shape := s.Settled(schema.Decoding)
	switch {
	case !mem.Unsafe: // reflection cannot write to all fields
		return cannotUndo
	case schema.IsScalar(s.Type().Kind()):
		return undoByCopy
	case shape.Form == schema.Struct && shape.Steps&^schema.SkipNull == 0 && !writesAbsentFields(settled):
		return undoByFields
	case isOneValue(s.Type()):
		return undoIfZero
	}
	return cannotUndo
}

// writesAbsentFields reports whether the user has asked for a struct's fields to be replaced although the input lacks them.
func writesAbsentFields(s site) bool {
	return s.Profile().ResetFields || s.Profile().IsLibrary() && s.Members().Renewed != nil
}

// isOneValue reports whether input that names a t names all of it, so that all of it may be read and written.
func isOneValue(t reflect.Type) bool {
	switch path := t.PkgPath(); {
	case t.Kind() == reflect.Array:
		return isOneValue(t.Elem())
	case t.Kind() != reflect.Struct, t.ConvertibleTo(schema.TimeType), path == "net/netip", path == "math/big":
		return true
	case strings.HasPrefix(path, schema.Module+"/compat/") && t.NumField() == 1:
		return true
	}
	// A struct around one field, as around a time, has no other to disturb.
	isWrapper := t.NumField() == 1 && t.Field(0).IsExported() && methodsOf(t) != 0
	return (isWrapper || schema.IsOptional(t)) && isOneValue(t.Field(0).Type)
}

// assignMarks numbers a struct's guards. The fields behind one embedded pointer share its mark.
func assignMarks(guards []guard) {
	for n := range guards {
		g := &guards[n]
		first := slices.IndexFunc(guards[:min(n+1, 64)], func(other guard) bool {
			return other.place == g.place && other.typ.Type == g.typ.Type
		})
		if first >= 0 {
			g.mark = 1 << first
		} else {
			g.bits = mem.Bits{}
		}
	}
}

// guardsOf returns a guard for each member of a struct, and one more for all unknown members.
func guardsOf(s site, all *schema.Members) []guard {
	guards := make([]guard, len(all.Fields)+1)
	for n, f := range all.Fields {
		guards[n] = guard{kind: undoByFields, typ: s.Mem()} // a union's tag may have no field to write
		if f.Index != nil {
			guards[n] = fieldGuard(s, f.Index, reflected.At(f.Type, f.Use))
		}
	}
	guards[len(all.Fields)] = guard{kind: cannotUndo, typ: s.Mem()}
	if all.OthersAt != nil {
		guards[len(all.Fields)] = fieldGuard(s, all.OthersAt, s.Afresh(s.Type().FieldByIndex(all.OthersAt).Type, 0))
	}
	assignMarks(guards)
	return guards
}

// fieldGuard returns the guard for the field at index. If that is behind an embedded pointer, it guards the pointer.
func fieldGuard(outer site, index []int, field site) guard {
	hops, place, _ := schema.Route(outer.Type(), index)
	if len(hops) > 0 {
		return newGuard(outer.Afresh(reflect.PointerTo(hops[0].Target), 0), hops[0].Place)
	}
	return newGuard(field, place)
}
