package decode

import (
	"reflect"
	"strings"

	"github.com/briskjson/briskjson/internal/generated"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// Bad syntax must leave the destination as it was. Checking the input first costs a pass
// over it, which is saved if the destination can be put back instead. That is so if every
// part that decoding can write is zero, or if those parts are small and lead nowhere, as
// defaults usually do. Other fields are never touched: they may be a lock, or be guarded by one.

// part is a piece of a destination.
type part struct {
	place mem.Place
	typ   *mem.Type
}

// undoer knows how to put back a destination of one type.
type undoer struct {
	typ *mem.Type
	// parts are those that decoding may write all of, or nil if they cannot be told.
	parts []part
	// references are the pointers, slices, maps and the like in them, if they are worth saving.
	references []part
	savable    bool
}

// maxSaved is the size beyond which copying a destination may cost more than checking its input.
const maxSaved = 1024

func (b *Base) newUndoer(t reflect.Type) undoer {
	u := undoer{typ: mem.TypeOf(t)}
	if !mem.Unsafe { // reflection cannot write to all parts
		return u
	}
	u.parts = b.writableParts(t, mem.Place{})
	u.savable = u.parts != nil && t.Size() <= maxSaved
	for _, p := range u.parts {
		if u.savable {
			u.references = appendReferences(u.references, p)
		}
	}
	return u
}

// writableParts returns the parts of a t at place, or nil if they cannot be told.
func (b *Base) writableParts(t reflect.Type, place mem.Place) []part {
	if !hidesFields(t) {
		return []part{{place, mem.TypeOf(t)}}
	}
	if t.Kind() != reflect.Struct || methodsOf(t) != 0 || b.hasOwnRules(t) {
		return nil
	}
	parts := []part{}
	for f := range t.Fields() {
		if !isHidden(f) {
			inner := b.writableParts(f.Type, place.Then(f))
			if inner == nil {
				return nil
			}
			parts = append(parts, inner...)
		}
	}
	return parts
}

// hasOwnRules reports whether decoding may reach further into a t than its json tags show: under
// another key for tags, by a function or a union, or by the methods and the embedding of easyjson.
func (b *Base) hasOwnRules(t reflect.Type) bool {
	if owner := b.owner(); owner != nil && (b.Scope.Profile.TagKey != "" || owner.Functions[t][schema.Decoding] != nil || owner.Unions[t] != nil) {
		return true
	}
	description := generated.Describe(t)
	return description != nil && (description.Scope.Library != nil || description.Scope.Profile.TagKey != "")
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
	case t.ConvertibleTo(schema.TimeType), path == "net/netip", path == "math/big", strings.HasPrefix(path, schema.Module+"/compat/") && t.NumField() == 1:
		return false // plain values that their methods write whole
	}
	for f := range t.Fields() {
		if isHidden(f) || hidesFields(f.Type) {
			return true
		}
	}
	return false
}

// appendReferences appends the pieces of p through which decoding could write to other memory.
func appendReferences(all []part, p part) []part {
	switch t := p.typ.Type; {
	case t == schema.TimeType, schema.IsScalar(t.Kind()):
		return all
	case t.Kind() == reflect.Struct:
		for f := range t.Fields() {
			all = appendReferences(all, part{p.place.Then(f), mem.TypeOf(f.Type)})
		}
		return all
	}
	return append(all, p)
}

func allBlank(parts []part, target mem.Ref) bool {
	for _, p := range parts {
		if !target.Field(p.place).IsBlank(p.typ) {
			return false
		}
	}
	return true
}

// way is how a destination can be put back.
type way uint8

const (
	noWay way = iota
	byZeroing
	byCopying
)

func (u *undoer) way(target mem.Ref) way {
	switch {
	case u.parts == nil:
		return noWay
	case allBlank(u.parts, target):
		return byZeroing
	case u.savable && allBlank(u.references, target):
		return byCopying
	}
	return noWay
}

// save copies the destination to scratch, which [undoer.discard] must clear.
func (u *undoer) save(d *Decoder, target mem.Ref) mem.Ref {
	// Other scratch is filed under an ID or the number after it.
	id := mem.TypeID(u.typ.NilPointer()) + 2
	saved, ok := d.shelves.Get(id).(mem.Ref)
	if !ok {
		saved = u.typ.New()
		d.shelves.Add(id, saved)
		d.shelves.Size += u.typ.Size
	}
	u.copy(saved, target)
	return saved
}

func (u *undoer) copy(to, from mem.Ref) {
	for _, p := range u.parts {
		to.Field(p.place).Value(p.typ).Set(from.Field(p.place).Value(p.typ))
	}
}

// undo puts back the destination from what was saved, or to zero if nothing was.
func (u *undoer) undo(target, saved mem.Ref) {
	if !saved.IsNil() {
		u.copy(target, saved)
		return
	}
	for _, p := range u.parts {
		target.Field(p.place).Value(p.typ).SetZero()
	}
}

func (u *undoer) discard(saved mem.Ref) { saved.Value(u.typ).SetZero() }
