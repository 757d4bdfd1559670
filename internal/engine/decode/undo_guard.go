package decode

import (
	"reflect"
	"strings"

	"github.com/briskjson/briskjson/internal/engine/reflected"
	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// This file decides, once for each field of a destination, whether a write to it can be undone.

// undoKind says how a field can get its old value back.
type undoKind uint8

const (
	// cannotUndo is for a value that a user's method may write in part, or guard with a lock.
	cannotUndo undoKind = iota
	// undoIfZero is for a value that decoding writes whole.
	undoIfZero
	// undoByFields is for a struct whose plan has guards of its own.
	undoByFields
	// nothingToUndo is for a union's tag that has no field.
	nothingToUndo
)

// guard is what must be known of a field before it is written.
type guard struct {
	kind  undoKind
	place mem.Place
	typ   *mem.Type
	site  site
}

// newGuard returns the guard for a value at a site, which lies at place in its struct.
func newGuard(s site, place mem.Place) guard {
	g := guard{kind: cannotUndo, place: place, typ: mem.TypeOf(s.Type()), site: s}
	if !mem.Unsafe { // reflection cannot write to all fields
		return g
	}
	if s.Type().Kind() == reflect.Struct {
		settled, shape := s.Settled(schema.Decoding)
		if shape.Form == schema.Struct && shape.Steps&^schema.SkipNull == 0 && !writesAbsentFields(settled) && !maySkipObject(settled) {
			g.kind, g.site = undoByFields, settled
			return g
		}
	}
	if isOneValue(s.Type()) {
		g.kind = undoIfZero
	}
	return g
}

// quickTest returns the test under which the field may be written with no further question.
func (g *guard) quickTest() mem.ZeroTest {
	if g.kind != undoIfZero {
		return mem.ZeroTest{}
	}
	return mem.ZeroTestFor(g.place, g.typ.Type)
}

// writesAbsentFields reports whether the user has asked for a struct's fields to be replaced although the input lacks them.
func writesAbsentFields(s site) bool {
	return s.Profile().ResetFields || s.Profile().IsLibrary() && s.Members().Renewed != nil
}

// maySkipObject reports whether a struct's plan may refuse a whole object and let decoding go on. The fields
// that the object names have then not been asked, and must not be zeroed.
func maySkipObject(s site) bool {
	return isUntaggedVariant(s) || jsonversion.V2 && s.Members().Refused != nil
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

// guardsOf returns a guard for each member of a struct, and one more for all unknown members.
func guardsOf(s site, all *schema.Members) []guard {
	guards := make([]guard, len(all.Fields)+1)
	for n, f := range all.Fields {
		guards[n].kind = nothingToUndo
		if f.Index != nil {
			guards[n] = fieldGuard(s, f.Index, reflected.At(f.Type, f.Use))
		}
	}
	if all.OthersAt != nil {
		guards[len(all.Fields)] = fieldGuard(s, all.OthersAt, s.Afresh(s.Type().FieldByIndex(all.OthersAt).Type, 0))
	}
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
