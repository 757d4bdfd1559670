package differences

import (
	"go/types"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/schema"
)

// A Place is a position inside a value, such as a field or the elements of a field's slice.
type Place struct {
	// Field is the innermost field on the way there, and Owner its struct. Both are nil if there is none.
	Field *types.Var
	Owner types.Type
	// Type is the type of the value at the place.
	Type types.Type
}

// String names the place for a report: by its field if it has one, and otherwise by its type.
func (at Place) String() string {
	if at.Field == nil {
		return "type " + types.TypeString(at.Type, (*types.Package).Name)
	}
	if owner, ok := at.Owner.(*types.Named); ok {
		return "field " + owner.Obj().Name() + "." + at.Field.Name()
	}
	return "field " + at.Field.Name()
}

// A part is a place that is encoded or decoded, with what the conditions in the tables need to know of it.
type part struct {
	Place
	// holder is the type that holds it directly, or nil for the whole value.
	holder types.Type
	// rawTag is the field's whole tag and tag its parsed json key, if the part is the field's own value.
	rawTag reflect.StructTag
	tag    schema.Tag
	// hasAddress says that the value is addressable, so that encoding/json calls a marshaler with a pointer receiver.
	hasAddress bool
}

// Contents are all the parts of some types that are encoded or decoded.
type Contents []part

// Find returns the places to which d applies.
func (c Contents) Find(d *Difference) (places []Place) {
	for _, p := range c {
		if d.appliesTo != nil && d.appliesTo(p) {
			places = append(places, p.Place)
		}
		if d.appliesToPair != nil && !p.handlesItself(d.Direction) {
			places = append(places, p.pairs(d.appliesToPair)...)
		}
	}
	return places
}

// Places returns all places.
func (c Contents) Places() (places []Place) {
	for _, p := range c {
		places = append(places, p.Place)
	}
	return places
}

// ContentsOf examines the types of some values, which for decoding are the pointers that a call takes.
// It stops at the parts whose own methods handle them.
func ContentsOf(dir schema.Direction, roots ...types.Type) Contents {
	type state struct {
		typ        types.Type
		field      *types.Var
		hasAddress bool
	}
	seen := map[state]bool{}
	var parts []part
	for _, t := range roots {
		parts = append(parts, part{Place: Place{Type: t}})
	}
	for i := 0; i < len(parts); i++ {
		parts[i].Type = types.Unalias(parts[i].Type)
		p := parts[i]
		// A struct's fields are the same whichever field has led to it.
		key := state{p.Type, p.Field, p.hasAddress}
		if is[*types.Struct](p.Type) {
			key.field = nil
		}
		if !seen[key] && (is[*types.Pointer](p.Type) || p.isFlattened() || !p.handlesItself(dir)) {
			seen[key], parts = true, append(parts, p.inner()...)
		}
	}
	return parts
}

// handlesItself reports whether encoding/json leaves p to a method of its type.
func (p part) handlesItself(dir schema.Direction) bool {
	if dir == schema.Decoding {
		return unmarshals(p.Type)
	}
	return p.hasAddress && marshals(p.Type) || marshalsValue(p.Type)
}

// inner returns the parts that p holds directly.
func (p part) inner() (parts []part) {
	element := func(t types.Type, hasAddress bool) []part {
		return []part{{Place: Place{p.Field, p.Owner, t}, holder: p.Type, hasAddress: hasAddress}}
	}
	switch t := p.Type.Underlying().(type) {
	case *types.Pointer:
		return element(t.Elem(), true)
	case *types.Slice:
		return element(t.Elem(), true)
	case *types.Array:
		return element(t.Elem(), p.hasAddress)
	case *types.Map:
		return element(t.Elem(), false)
	case *types.Struct:
		for i := range t.NumFields() {
			f, rawTag := t.Field(i), reflect.StructTag(t.Tag(i))
			tag := schema.ParseTag(rawTag, false)
			if !tag.Skip && (f.Exported() || f.Embedded() && is[*types.Struct](pointee(f.Type()))) {
				parts = append(parts, part{Place{f, p.Type, f.Type()}, p.Type, rawTag, tag, p.hasAddress})
			}
		}
	}
	return parts
}

// isField reports whether p is a field's own value, and not something inside that.
func (p part) isField() bool { return is[*types.Struct](p.holder) }

// isFlattened reports whether p is an embedded struct whose fields stand among those of its owner.
func (p part) isFlattened() bool {
	return p.isField() && p.Field.Embedded() && p.tag.Name == "" && is[*types.Struct](pointee(p.Type))
}

// A member is a field that competes for a key in the object of a struct. Its depth counts the levels of embedding.
type member struct {
	Place
	key      string
	depth    int
	isTagged bool
}

// members returns the members of the struct p, the shallowest first. Unlike package schema, it keeps those that lose their key to another.
func (p part) members() (all []member) {
	if !is[*types.Struct](p.Type) {
		return nil
	}
	// A struct that is embedded twice counts twice, and that is enough to show a conflict.
	visits := map[types.Type]int{p.Type: 2}
	for depth, level := 0, p.inner(); len(level) > 0; depth++ {
		var next []part
		for _, f := range level {
			switch embedded := pointee(f.Type); {
			case f.isFlattened() && visits[embedded] < 2:
				visits[embedded]++
				next = append(next, part{Place: Place{Type: embedded}}.inner()...)
			case f.isFlattened():
			case f.tag.Name != "":
				all = append(all, member{f.Place, f.tag.Name, depth, true})
			default:
				all = append(all, member{f.Place, f.Field.Name(), depth, false})
			}
		}
		level = next
	}
	return all
}

// pairs returns the places of the members of a struct that pass the test together with another.
func (p part) pairs(test func(a, b member) bool) (places []Place) {
	all := p.members()
	for i, a := range all {
		for _, b := range all[i+1:] {
			if test(a, b) {
				places = append(places, a.Place, b.Place)
			}
		}
	}
	return places
}

// EmbedsKey reports whether a struct that is embedded directly in t has a field with the given key.
func EmbedsKey(t types.Type, key string) bool {
	return slices.ContainsFunc(part{Place: Place{Type: t}}.members(), func(m member) bool { return m.depth == 1 && m.key == key })
}
