package plan

import (
	"go/types"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/schema"
)

// This file answers questions about all that a type holds.

func (f *File) membersOf(t schema.Type) *schema.Members {
	if f.members[t] == nil {
		f.members[t] = new(schema.Members)
		if t.Kind() == reflect.Struct {
			*f.members[t] = f.profile.Members(t)
		}
	}
	return f.members[t]
}

// part is a type that is encoded or decoded as part of another, with the index of its field if it has one.
type part struct {
	typ   schema.Type
	index []int
}

// parts returns those of a t. A type whose methods handle both directions has none.
func (f *File) parts(t schema.Type) []part {
	if schema.SpecialOf(t) != schema.OptionalValue && f.profile.IsLeftToMethods(t) {
		return nil
	}
	return f.partsByStructure(t)
}

// partsWithoutAddress also has those of a t whose marshaler needs an address.
func (f *File) partsWithoutAddress(t schema.Type) []part {
	if f.profile.Calls(schema.Encoding, t, 0) == schema.NoForm {
		return f.partsByStructure(t)
	}
	return f.parts(t)
}

func (f *File) partsByStructure(t schema.Type) (parts []part) {
	switch special := schema.SpecialOf(t); {
	case special == schema.OptionalValue:
		return []part{{typ: t.Field(0).Type}}
	case special != schema.Ordinary, isEndless(TypeOf(t)):
		return nil
	case schema.HasElem(t.Kind()):
		return []part{{typ: t.Elem()}}
	}
	for _, member := range f.membersOf(t).Fields {
		parts = append(parts, part{member.Type, member.Index})
	}
	return parts
}

// reach answers, for many types in linear time, whether any part of one passes a test.
type reach struct {
	test    func(schema.Type) bool
	parts   func(schema.Type) []part
	answers map[schema.Type]bool
}

func newReach(test func(schema.Type) bool, parts func(schema.Type) []part) *reach {
	return &reach{test, parts, map[schema.Type]bool{}}
}

func (r *reach) from(root schema.Type) bool {
	// Collect what is new, then spread each pass back to all that lead to it.
	users := map[schema.Type][]schema.Type{}
	var passed []schema.Type
	for stack := []schema.Type{root}; len(stack) > 0; {
		t := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		_, known := r.answers[t]
		if !known {
			r.answers[t] = r.test(t)
			for _, p := range r.parts(t) {
				users[p.typ], stack = append(users[p.typ], t), append(stack, p.typ)
			}
		}
		if r.answers[t] {
			passed = append(passed, t)
		}
	}
	for ; len(passed) > 0; passed = passed[1:] {
		for _, user := range users[passed[0]] {
			if !r.answers[user] {
				r.answers[user], passed = true, append(passed, user)
			}
		}
	}
	return r.answers[root]
}

// culprit returns the field of t, or of this package's struct within it, that leads most directly
// to a type that passes r's test, and that type. The field is nil if no struct is on the way.
func (f *File) culprit(r *reach, t schema.Type) (*types.Var, types.Type) {
	type step struct {
		typ   schema.Type
		field *types.Var
	}
	seen := map[schema.Type]bool{}
	for queue := []step{{typ: t}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if r.test(at.typ) {
			return at.field, TypeOf(at.typ)
		}
		for _, p := range r.parts(at.typ) {
			next := step{p.typ, at.field}
			if path := FieldPath(TypeOf(at.typ), p.index); len(path) > 0 && (at.field == nil || path[len(path)-1].Pkg() == f.Package.Types) {
				next.field = path[len(path)-1]
			}
			if !seen[p.typ] {
				seen[p.typ], queue = true, append(queue, next)
			}
		}
	}
	return nil, TypeOf(t)
}

// isImpossible reports whether no toolchain can encode or decode a t, whatever it holds.
func (f *File) isImpossible(t schema.Type) bool {
	if t.Kind() == reflect.Invalid || t.Methods().OnPointer.Has(schema.Marshalers|schema.Unmarshalers) || f.profile.HasCodec(t) {
		return false
	}
	switch shape := f.profile.Shape(schema.Encoding, t, schema.IgnoreMethods); {
	case shape.Form == schema.Unsupported, isEndless(TypeOf(t)):
		return true
	case shape.Form != schema.Map, shape.Keys == schema.LibraryKeys:
		return false
	}
	hasText := t.Key().Methods().OnPointer.Has(schema.MarshalText | schema.UnmarshalText | schema.AppendText)
	return !hasText && slices.Contains([]reflect.Kind{reflect.Array, reflect.Struct, reflect.Bool, reflect.Complex64, reflect.Complex128}, t.Key().Kind())
}

// needsLibrary reports whether t has a method that only package compatcode can call.
func (f *File) needsLibrary(t schema.Type) bool {
	return f.profile.MethodsOf(t).OnPointer.Has(schema.Library)
}

// Field is a member of a struct's JSON.
type Field struct {
	schema.Field
	Struct types.Type
	Var    *types.Var
}

// Fields returns the members of the structs that the chosen types are or hold.
func (f *File) Fields() (all []Field) {
	var queue []part
	for _, c := range f.choices {
		queue = append(queue, part{typ: f.view(c.typ)})
	}
	for seen := map[schema.Type]bool{}; len(queue) > 0; queue = queue[1:] {
		t := queue[0].typ
		if seen[t] {
			continue
		}
		seen[t] = true
		parts := f.parts(t)
		if queue = append(queue, parts...); len(parts) == 0 || parts[0].index == nil {
			continue
		}
		for _, member := range f.membersOf(t).Fields {
			all = append(all, Field{member, TypeOf(t), FieldPath(TypeOf(t), member.Index)[len(member.Index)-1]})
		}
	}
	return all
}
