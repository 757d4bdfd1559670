package plan

import (
	"go/types"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/schema"
)

// This file searches the types that a type holds, at any depth.

// membersOf returns the JSON members of t under the rules of the file. Only a struct has any.
func (f *File) membersOf(t schema.Type) *schema.Members {
	if f.members[t] == nil {
		f.members[t] = new(schema.Members)
		if t.Kind() == reflect.Struct {
			*f.members[t] = f.profile.Members(t)
		}
	}
	return f.members[t]
}

// part is a type that is encoded or decoded as part of another.
type part struct {
	typ schema.Type
	// field is nil unless the part is a member of a struct.
	field *types.Var
}

// parts returns the parts of t. A type whose methods handle both directions has none.
func (f *File) parts(t schema.Type) []part {
	if schema.SpecialOf(t) != schema.OptionalValue && f.profile.IsLeftToMethods(t) {
		return nil
	}
	return f.partsByStructure(t)
}

// partsWithoutAddress is like parts for a value that is not addressable, on which a marshaler of the pointer is not called.
func (f *File) partsWithoutAddress(t schema.Type) []part {
	if f.profile.MethodForm(schema.Encoding, t, 0) == schema.NoForm {
		return f.partsByStructure(t)
	}
	return f.parts(t)
}

// partsByStructure returns the parts of t, whatever methods it has.
func (f *File) partsByStructure(t schema.Type) (parts []part) {
	switch special := schema.SpecialOf(t); {
	case special == schema.OptionalValue:
		return []part{{typ: t.Field(0).Type}}
	case special != schema.Ordinary, isInfinite(typeOf(t)):
		return nil
	case schema.HasElem(t.Kind()):
		return []part{{typ: t.Elem()}}
	}
	for _, member := range f.membersOf(t).Fields {
		parts = append(parts, part{member.Type, fieldAt(t, member.Index)})
	}
	return parts
}

// search finds out whether a type, or any of its parts at any depth, passes a test. It caches its
// answers, so that asking about all types of a program takes linear time.
type search struct {
	test    func(schema.Type) bool
	parts   func(schema.Type) []part
	answers map[schema.Type]bool
}

func newSearch(test func(schema.Type) bool, parts func(schema.Type) []part) *search {
	return &search{test, parts, map[schema.Type]bool{}}
}

// reaches reports whether root or any part of it passes the test.
func (s *search) reaches(root schema.Type) bool {
	// Types can be recursive, so a "no" is not final while the walk lasts. A "yes" is passed up to all
	// that hold the type, whether they are found before or after it.
	holders := map[schema.Type][]schema.Type{}
	var pass, visit func(schema.Type)
	pass = func(t schema.Type) {
		if !s.answers[t] {
			s.answers[t] = true
			for _, holder := range holders[t] {
				pass(holder)
			}
		}
	}
	visit = func(t schema.Type) {
		if _, known := s.answers[t]; known {
			return
		}
		s.answers[t] = s.test(t)
		for _, p := range s.parts(t) {
			holders[p.typ] = append(holders[p.typ], t)
			visit(p.typ)
			if s.answers[p.typ] {
				pass(t)
			}
		}
	}
	visit(root)
	return s.answers[root]
}

// findCause returns the nearest part of t that passes the test of s, and the field to blame for it. That is the last
// field on the way that this package declares, or else the first. It is nil if no struct is on the way.
func (f *File) findCause(s *search, t schema.Type) (*types.Var, types.Type) {
	blame := map[schema.Type]*types.Var{t: nil}
	for queue := []schema.Type{t}; len(queue) > 0; queue = queue[1:] {
		holder := queue[0]
		if s.test(holder) {
			return blame[holder], typeOf(holder)
		}
		for _, p := range s.parts(holder) {
			if _, seen := blame[p.typ]; seen {
				continue
			}
			blame[p.typ], queue = blame[holder], append(queue, p.typ)
			if p.field != nil && (blame[holder] == nil || p.field.Pkg() == f.Package.Types) {
				blame[p.typ] = p.field
			}
		}
	}
	return nil, typeOf(t)
}

// isUnsupported reports whether no toolchain can encode or decode a t, whatever it holds.
func (f *File) isUnsupported(t schema.Type) bool {
	if t.Kind() == reflect.Invalid || t.Methods().OnPointer.Has(schema.Marshalers|schema.Unmarshalers) || f.profile.HasMarshalers(t) {
		return false
	}
	switch shape := f.profile.Shape(schema.Encoding, t, schema.IgnoreMethods); {
	case shape.Form == schema.Unsupported, isInfinite(typeOf(t)):
		return true
	case shape.Form != schema.Map, shape.Keys == schema.LibraryKeys:
		return false
	}
	hasText := t.Key().Methods().OnPointer.Has(schema.MarshalText | schema.UnmarshalText | schema.AppendText)
	return !hasText && slices.Contains([]reflect.Kind{reflect.Array, reflect.Struct, reflect.Bool, reflect.Complex64, reflect.Complex128}, t.Key().Kind())
}

// Field is a JSON member of a struct, with that struct and the Go field that holds it.
type Field struct {
	schema.Field
	Struct types.Type
	Var    *types.Var
}

// Fields returns the members of the structs that the chosen types are or hold.
func (f *File) Fields() (all []Field) {
	var queue []part
	for _, c := range f.chosenTypes {
		queue = append(queue, part{typ: f.view(c.typ)})
	}
	for seen := map[schema.Type]bool{}; len(queue) > 0; queue = queue[1:] {
		t := queue[0].typ
		if seen[t] {
			continue
		}
		seen[t] = true
		parts := f.parts(t)
		queue = append(queue, parts...)
		if len(parts) == 0 || parts[0].field == nil {
			continue
		}
		for _, member := range f.membersOf(t).Fields {
			all = append(all, Field{member, typeOf(t), fieldAt(t, member.Index)})
		}
	}
	return all
}
