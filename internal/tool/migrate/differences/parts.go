package differences

import (
	"go/types"
	"reflect"

	"github.com/briskjson/briskjson/internal/schema"
)

// A Place is where in a value something stands.
type Place struct {
	// Field is the innermost field on the way there, and Owner its struct. Both are nil if there is none.
	Field *types.Var
	Owner types.Type
	// Type is that of what stands there.
	Type types.Type
}

// A part is a value that JSON reaches.
type part struct {
	Place
	// holder is the type that holds it directly, or nil for the whole value.
	holder types.Type
	// tag is that of the field, if the part is the field's own value.
	tag schema.Tag
	// hasAddress lets encoding/json call a marshaler with a pointer receiver.
	hasAddress bool
}

// Contents are all that JSON reaches in some types.
type Contents struct{ parts []part }

// Find returns the places that d concerns.
func (c Contents) Find(d *Difference) (places []Place) {
	for _, p := range c.parts {
		if d.concerns != nil && d.concerns(p) {
			places = append(places, p.Place)
		}
		if d.concernsPair != nil && !p.handlesItself(d.Direction) {
			places = append(places, p.pairs(d.concernsPair)...)
		}
	}
	return places
}

// Places returns all places.
func (c Contents) Places() (places []Place) {
	for _, p := range c.parts {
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
	return Contents{parts}
}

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
			f, tag := t.Field(i), schema.ParseTag(reflect.StructTag(t.Tag(i)), false)
			if !tag.Skip && (f.Exported() || f.Embedded() && is[*types.Struct](pointee(f.Type()))) {
				parts = append(parts, part{Place{f, p.Type, f.Type()}, p.Type, tag, p.hasAddress})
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

// writtenTag returns the json tag of a field as the source has it.
func (p part) writtenTag() string {
	if !p.isField() {
		return ""
	}
	owner, _ := p.holder.Underlying().(*types.Struct)
	for i := range owner.NumFields() {
		if owner.Field(i) == p.Field {
			return reflect.StructTag(owner.Tag(i)).Get("json")
		}
	}
	return ""
}

// A member is a field that asks for a key, from some depth of embedding.
type member struct {
	Place
	key      string
	depth    int
	isTagged bool
}

// members returns all that ask for a key in the object of the struct p, whether they get it or not.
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

// pairs returns the members of a struct for which the test holds with another.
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
