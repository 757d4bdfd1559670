package decode

import (
	"reflect"
	"strings"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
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
	// undoScalar is for a boolean, number or string that has no methods for decoding, and so can be saved.
	undoScalar
	// undoByFields is for a struct whose function has guards of its own.
	undoByFields
	// nothingToUndo is for a readonly field, and for a union's tag that has no field.
	nothingToUndo
)

// guard is what must be known of a field before it is written.
type guard struct {
	kind   undoKind
	offset mem.FieldOffset
	typ    *mem.Type
	key    typeKey
}

// newGuard returns the guard for a value that lies at an offset in its struct.
func newGuard(tk typeKey, offset mem.FieldOffset) guard {
	g := guard{kind: cannotUndo, offset: offset, typ: mem.TypeOf(tk.Type()), key: tk}
	if !mem.Unsafe { // reflection cannot write to all fields
		return g
	}
	if tk.Type().Kind() == reflect.Struct {
		resolved, shape := tk.Resolve(schema.Decoding)
		if shape.Form == schema.Struct && shape.Steps&^schema.SkipNull == 0 && !writesAbsentFields(resolved) && !maySkipObject(resolved) {
			g.kind, g.key = undoByFields, resolved
			return g
		}
	}
	if schema.IsScalar(tk.Type().Kind()) && !mayKeepAddress(tk) {
		g.kind = undoScalar
	} else if isOneValue(tk.Type()) {
		g.kind = undoIfZero
	}
	return g
}

// quickTest returns the test under which the field may be written with no further question.
func (g *guard) quickTest() mem.ZeroTest {
	if g.kind != undoIfZero && g.kind != undoScalar {
		return mem.ZeroTest{}
	}
	return mem.ZeroTestFor(g.offset, g.typ.Type)
}

// writesAbsentFields reports whether the user has asked for a struct's fields to be replaced although the input lacks them.
func writesAbsentFields(tk typeKey) bool {
	return tk.Profile().ResetFields || tk.Profile().IsLibrary() && tk.Members().Reallocated != nil
}

// maySkipObject reports whether a struct's function may refuse a whole object and let decoding go on. The fields
// that the object names have then not been asked, and must not be zeroed.
func maySkipObject(tk typeKey) bool {
	return isBareVariant(tk) || jsonversion.V2 && tk.Members().UnsupportedTag != nil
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
func guardsOf(tk typeKey, all *schema.Members) []guard {
	guards := make([]guard, len(all.Fields)+1)
	for n, f := range all.Fields {
		guards[n].kind = nothingToUndo
		if f.Index != nil && !isReadOnly(f) {
			guards[n] = fieldGuard(tk, f.Index, typeinfo.KeyOf(f.Type, f.Use))
		}
	}
	if all.UnknownIndex != nil {
		guards[len(all.Fields)] = fieldGuard(tk, all.UnknownIndex, tk.WithRootOptions(tk.Type().FieldByIndex(all.UnknownIndex).Type, 0))
	}
	return guards
}

// fieldGuard returns the guard for the field at index. If that is behind an embedded pointer, it guards the pointer.
func fieldGuard(outer typeKey, index []int, field typeKey) guard {
	pointers, offset, _ := schema.FieldPath(outer.Type(), index)
	if len(pointers) > 0 {
		return newGuard(outer.WithRootOptions(reflect.PointerTo(pointers[0].Target), 0), pointers[0].Offset)
	}
	return newGuard(field, offset)
}
