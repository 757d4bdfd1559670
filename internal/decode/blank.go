package decode

import (
	"reflect"
	"strings"

	"github.com/briskjson/briskjson/internal/generated"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// Bad syntax must leave the destination as it was. If every part that decoding can
// write is zero, those parts can be made zero again, and the input needs no check
// first. Other fields are never touched: they may be a lock, or be guarded by one.

// part is a piece of a destination that decoding may write all of.
type part struct {
	place mem.Place
	typ   *mem.Type
}

// writableParts returns the parts of a t at place, or nil if they cannot be told.
func writableParts(t reflect.Type, place mem.Place) []part {
	if !hidesFields(t) {
		return []part{{place, mem.TypeOf(t)}}
	}
	if t.Kind() != reflect.Struct || methodsOf(t) != 0 || hasOwnRules(t) {
		return nil
	}
	parts := []part{}
	for i := range t.NumField() {
		if f := t.Field(i); !isHidden(f) {
			inner := writableParts(f.Type, place.Then(f))
			if inner == nil {
				return nil
			}
			parts = append(parts, inner...)
		}
	}
	return parts
}

// hasOwnRules reports whether generated code may reach further into a t than its tags
// show, as it does by the methods and the embedding of easyjson.
func hasOwnRules(t reflect.Type) bool {
	codec, _ := generated.Find(t)
	return codec.File != nil && codec.File.Custom
}

func isHidden(f reflect.StructField) bool {
	promotes := f.Anonymous && schema.Unpointed(f.Type).Kind() == reflect.Struct
	return !f.IsExported() && !promotes ||
		f.Tag.Get("json") == "-" && f.Tag.Get("briskjson") == ""
}

// hidesFields reports whether a t holds any field that JSON does not reach.
func hidesFields(t reflect.Type) bool {
	switch path := t.PkgPath(); {
	case t.Kind() == reflect.Array:
		return hidesFields(t.Elem())
	case t.Kind() != reflect.Struct:
		return false
	case path == "time", path == "net/netip", path == "math/big", strings.HasPrefix(path, schema.Module+"/compat/") && t.NumField() == 1:
		return false // plain values that their methods write whole
	}
	for i := range t.NumField() {
		if f := t.Field(i); isHidden(f) || hidesFields(f.Type) {
			return true
		}
	}
	return false
}

func (r *root) isBlank(target mem.Ref) bool {
	for _, p := range r.parts {
		if !mem.Unsafe || !target.Field(p.place).IsBlank(p.typ) {
			return false
		}
	}
	return r.parts != nil
}

func (r *root) makeBlank(target mem.Ref) {
	for _, p := range r.parts {
		target.Field(p.place).Value(p.typ).SetZero()
	}
}
