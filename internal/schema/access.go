package schema

import (
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
)

// This file has the tags briskjson:"readonly" and briskjson:"writeonly". The words are OpenAPI's, and speak for a client.

// Access says which directions a field is kept out of.
type Access uint8

// The bits of an Access. A field gets both if an embedded struct that holds it has the other tag.
const (
	// ReadOnly is written, and never set from input.
	ReadOnly Access = 1 << iota
	// WriteOnly is read, and never written.
	WriteOnly
)

// Has reports whether a has any of the bits in some.
func (a Access) Has(some Access) bool { return a&some != 0 }

// String returns the word that a tag has for one bit.
func (a Access) String() string {
	if a == ReadOnly {
		return "readonly"
	}
	return "writeonly"
}

// ownTag returns the access that a field's briskjson tag gives, and the rest of that tag. The word may stand first
// or last, with a comma between. A format cannot be split off at any comma, since a layout may have its own.
func ownTag(field StructField) (access Access, rest string) {
	rest = field.Tag.Get(briskjsonTag)
	for _, a := range []Access{ReadOnly, WriteOnly} {
		first, after, _ := strings.Cut(rest, ",")
		last := strings.LastIndexByte(rest, ',')
		if strings.TrimSpace(first) == a.String() {
			return a, strings.TrimSpace(after)
		}
		if last >= 0 && strings.TrimSpace(rest[last+1:]) == a.String() {
			return a, rest[:last]
		}
	}
	return 0, rest
}

// AccessOf returns the access that a field's own tag gives.
func AccessOf(field StructField) Access {
	access, _ := ownTag(field)
	return access
}

// accessAt returns the access of the field of t at index, which has that of each embedded struct on the way too.
func accessAt(t Type, index []int) (access Access) {
	for _, d := range DeclaredPath(t, index) {
		access |= AccessOf(d)
	}
	return access
}

// applyAccess gives f, a member of t, the access of its tags.
func applyAccess(f *Field, t Type) {
	f.Access = accessAt(t, f.Index)
	if f.Access.Has(WriteOnly) {
		f.Omit = EveryTime
	}
	if f.Access.Has(ReadOnly) { // As in OpenAPI, required then speaks only of the output.
		f.Required, f.CaseStrict = false, false
	}
}

// HoldsAccessTags reports whether t has a field that is readonly or writeonly, or holds a type with such a field that has
// no generated code to obey it.
func HoldsAccessTags(t Type, seen map[Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	holds := func(part Type) bool { return part.Code() == nil && HoldsAccessTags(part, seen) }
	if t.Kind() != reflect.Struct {
		return HasElem(t.Kind()) && holds(t.Elem())
	}
	return slices.ContainsFunc(declaredFields(t, jsonversion.V2, Options{}), func(f declaredField) bool {
		return (f.Exported || f.Embedded) && !f.tag.Skip && (AccessOf(f.StructField) != 0 || !f.isFlattened && holds(f.Type))
	})
}

// FindAccessBehindOptional returns an error if t, which is left to its methods, embeds an opt.Value whose content has these
// tags. The methods of an opt.Value know no tags, and only a Codec goes around them. Generated code could not do that without
// also applying its flags there, which would change the JSON that users have stored.
func (p *Profile) FindAccessBehindOptional(t Type) *RuleError {
	if p.Codec != nil || t.Kind() != reflect.Struct {
		return nil
	}
	for _, f := range declaredFields(t, p.BuiltOnV2, Options{}) {
		if base := Pointee(f.Type); f.Embedded && SpecialOf(base) == OptionalValue && HoldsAccessTags(base, map[Type]bool{}) {
			return &RuleError{t, f.index, "the readonly and writeonly tags inside an opt.Value cannot apply while it is embedded; " +
				"give the field a name, or generate code for its content"}
		}
	}
	return nil
}

// findCancelledAccess returns the index of a readonly or writeonly field whose key no member has, since another
// embedded field with that key cancels it. It returns nil if there is none.
func (p *Profile) findCancelledAccess(t Type, declared []declaredField, members []Field) []int {
	for _, d := range declared {
		if !d.Exported || d.isFlattened || d.tag.Skip || accessAt(t, d.index) == 0 {
			continue
		}
		key := newField(d.StructField, d.tag, d.index, p.Options).Key
		if !slices.ContainsFunc(members, func(f Field) bool { return f.Key == key }) {
			return d.index
		}
	}
	return nil
}

// hasAccessWord reports whether a text has the word of either tag, in any case.
func hasAccessWord(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, ReadOnly.String()) || strings.Contains(text, WriteOnly.String())
}

// findLostAccess returns an error if a struct without generated code flattens one whose generated code obeys these tags.
// Only the outer struct's rules apply to its members, so the tags would be dropped in silence.
func findLostAccess(t Type, declared []declaredField) *RuleError {
	for _, f := range declared {
		if !f.isFlattened {
			continue
		}
		if code := Pointee(f.Type).Code(); code != nil && code.HoldsAccessTags != nil && code.HoldsAccessTags() {
			return &RuleError{t, f.index, "its readonly and writeonly tags cannot apply while it is embedded in a struct without generated code; " +
				"generate code for that struct, give the field a name, or use a Codec"}
		}
	}
	return nil
}
