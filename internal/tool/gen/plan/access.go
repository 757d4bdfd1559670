package plan

import (
	"slices"

	"github.com/briskjson/briskjson/internal/schema"
)

// A readonly or writeonly tag guards something, so the generator refuses a type on which one would have no effect.

// accessTags has, by direction, the tag that keeps a field out of it.
var accessTags = [...]schema.Access{schema.Decoding: schema.ReadOnly, schema.Encoding: schema.WriteOnly}

// checkAccess reports the tags, in the types that the file was asked for and in those that they hold, that would not be obeyed.
func (f *File) checkAccess() {
	f.checkEmbeddedOptionals()
	for n, access := range accessTags {
		dir := schema.Direction(n)
		tagged := newSearch(func(t schema.Type) bool {
			return slices.ContainsFunc(f.membersOf(t).Fields, func(member schema.Field) bool { return member.Access.Has(access) })
		}, func(t schema.Type) []part {
			// A type that has code of its own obeys its tags wherever it is held.
			return slices.DeleteFunc(f.parts(t), func(p part) bool { return p.typ.Code() != nil && p.typ.Code().Covers[dir] })
		})
		for _, c := range f.candidates {
			if !tagged.reaches(f.view(c.typ)) {
				continue
			}
			_, holder := f.findCause(tagged, f.view(c.typ))
			const message = "type %s: the %v tag in %s has no effect %s"
			if reason := f.whyIgnored(c, dir); reason != "" {
				f.fail(c.name.Pos(), message, c.name.Name(), access, f.typeName(holder), reason)
			} else if !c.covers[dir] {
				f.note(c.name.Pos(), message, c.name.Name(), access, f.typeName(holder), "there, since the type's own method decides its JSON")
			}
		}
	}
}

// checkEmbeddedOptionals reports the tags that the methods of an embedded opt.Value would bypass.
func (f *File) checkEmbeddedOptionals() {
	bypassed := newSearch(func(t schema.Type) bool {
		return f.profile.IsLeftToMethods(t) && f.profile.FindAccessBehindOptional(t) != nil
	}, f.parts)
	for _, c := range f.candidates {
		if bypassed.reaches(f.view(c.typ)) {
			_, holder := f.findCause(bypassed, f.view(c.typ))
			f.fail(c.name.Pos(), "type %s: in %s, %s", c.name.Name(), f.typeName(holder), f.profile.FindAccessBehindOptional(f.view(holder)).Problem)
		}
	}
}

// whyIgnored says when the tag of a direction would have no effect in c, and what to do. It returns "" if the tag
// is always obeyed, if the user's own method always runs, or if the user has chosen to let encoding/json ignore tags.
func (f *File) whyIgnored(c *chosenType, dir schema.Direction) string {
	t := f.view(c.typ)
	// These are the hand-written methods that every caller of encoding/json gets.
	own, wanted := t.Methods().OnPointer&(schema.UnmarshalJSON|schema.UnmarshalText), "an UnmarshalJSON"
	if dir == schema.Encoding {
		own, wanted = t.Methods().OnValue&(schema.MarshalJSON|schema.MarshalText), "a MarshalJSON with a value receiver"
	}
	switch {
	case f.profile.Library == schema.FFJSON().Library:
		return "under -compat ffjson, which hands values to encoding/json; drop that flag"
	case c.isLeftOut[dir]:
		return "without code for that direction; drop " + [...]string{schema.Decoding: "nodecoder", schema.Encoding: "noencoder"}[dir]
	case !c.covers[dir] && schema.TagBehindMethods(t) >= 0:
		return "while the methods of an embedded field are those of the struct; give that field a name"
	case own != 0:
	case !c.covers[dir]:
		return "where encoding/json does not call the type's own method; give it " + wanted
	case dir == schema.Decoding, f.Options.NoStdMarshalers, f.Options.Stubs:
	case f.profile.MethodForm(dir, t, schema.Addressable) != schema.NoForm && !f.profile.IsLibrary():
		return "when encoding/json is given a value, since the type's own marshaler is on the pointer; give that a value receiver"
	case f.holdsLock(c.typ):
		return "when encoding/json is given a value, since a lock forces MarshalJSON onto the pointer; hold the lock by a pointer"
	}
	return ""
}
