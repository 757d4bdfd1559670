package plan

import (
	"slices"

	"github.com/briskjson/briskjson/internal/schema"
)

// A readonly or writeonly tag guards something, so the generator refuses a type on which one would have no effect.

// newAccessSearch returns the search for a struct that has a member with the access.
func (f *File) newAccessSearch(access schema.Access) *search {
	return newSearch(func(t schema.Type) bool {
		return slices.ContainsFunc(f.membersOf(t).Fields, func(member schema.Field) bool { return member.Access.Has(access) })
	}, f.parts)
}

// checkAccess reports the tags in c, or in a type that it holds, that its code or its MarshalJSON would not enforce.
// IsLeftOut tells, by direction, whether a flag or a directive has left out the code.
func (f *File) checkAccess(c *chosenType, isLeftOut [2]bool) {
	t := f.view(c.typ)
	for dir, access := range [...]schema.Access{schema.Decoding: schema.ReadOnly, schema.Encoding: schema.WriteOnly} {
		if !f.withAccess[dir].reaches(t) {
			continue
		}
		_, holder := f.findCause(f.withAccess[dir], t)
		report, reason := f.fail, ""
		switch isEncoding := schema.Direction(dir) == schema.Encoding; {
		case f.profile.Library == schema.FFJSON().Library:
			reason = "under -compat ffjson, which hands values to encoding/json; drop that flag"
		case isLeftOut[dir]:
			reason = "without code for that direction; drop " + [...]string{"nodecoder", "noencoder"}[dir]
		case !c.covers[dir] && structOf(c.typ) != nil && schema.TagBehindMethods(t) >= 0:
			reason = "while the methods of an embedded field are those of the struct; give that field a name"
		case !c.covers[dir]:
			report, reason = f.note, "there, since its own method decides its JSON"
		case !isEncoding, f.Options.NoStdMarshalers, f.Options.Stubs:
			continue
		case !c.methods.Has(schema.MarshalJSON):
			reason = "when encoding/json is given a value, since the type's own marshaler is on the pointer; give that a value receiver"
		case f.holdsLock(c.typ):
			reason = "when encoding/json is given a value, since a lock forces MarshalJSON onto the pointer; hold the lock by a pointer, or pass -no_std_marshalers"
		default:
			continue
		}
		report(c.name.Pos(), "type %s: the %v tag in %s has no effect %s", c.name.Name(), access, f.typeName(holder), reason)
	}
}
