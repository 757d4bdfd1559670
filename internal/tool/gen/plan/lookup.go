package plan

import (
	"go/types"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
)

// This file finds the hand-written methods of a type, including promoted ones. It does not use
// types.LookupFieldOrMethod, because it must ignore what tests add, and must also follow methods that are only planned.

// embedded is a type that is embedded in another, at any depth.
type embedded struct {
	typ        types.Type
	viaPointer bool
}

// shallowest follows Go's rule for selectors. It returns t if has(t), and otherwise the embedded types for which has
// is true at the least depth. A selector is ambiguous if there are several, or if one occurs twice.
func shallowest(t types.Type, has func(types.Type) bool) (found []embedded) {
	occurrences := map[string]int{}
	for level := []embedded{{typ: t}}; level != nil && found == nil; {
		var next []embedded
		for _, outer := range level {
			if has(outer.typ) {
				found = append(found, outer)
			}
			for _, field := range embeddedIn(outer.typ) {
				// Two occurrences are enough to show an ambiguity, and the limit ends cycles.
				if inner := deref(field.Type()); occurrences[typeID(inner)] < 2 {
					occurrences[typeID(inner)]++
					next = append(next, embedded{inner, outer.viaPointer || pointerTarget(field.Type()) != nil})
				}
			}
		}
		level = next
	}
	return found
}

// inheritedFrom returns the named types from which t inherits a method. It returns none if t has its own.
func inheritedFrom(t types.Type, has func(types.Type) bool) (sources []*types.Named) {
	for _, e := range shallowest(t, has) {
		if e.typ != t && asNamed(e.typ) != nil {
			sources = append(sources, asNamed(e.typ))
		}
	}
	return sources
}

// member returns the hand-written method or the field that a selector reaches from t, or nil, and the type that has it.
func (r *Run) member(t types.Type, name string) (types.Object, embedded) {
	owners := shallowest(t, func(t types.Type) bool { return r.ownMember(t, name) != nil })
	if len(owners) != 1 {
		return nil, embedded{}
	}
	return r.ownMember(owners[0].typ, name), owners[0]
}

// ownMember returns the hand-written method or the field of t itself that has the name, or nil.
// A method that a test adds to an ordinary type does not count.
func (r *Run) ownMember(t types.Type, name string) types.Object {
	inTest := func(o types.Object) bool { return r.FileAt(o.Pos()).IsTest() }
	if named := asNamed(t); named != nil {
		for m := range named.Methods() {
			if m.Name() == name && (!inTest(m) || inTest(named.Obj())) {
				return m
			}
		}
	}
	switch u := t.Underlying().(type) {
	case *types.Struct:
		for f := range u.Fields() {
			if f.Name() == name {
				return f
			}
		}
	case *types.Interface:
		for m := range u.Methods() {
			if m.Name() == name {
				return m
			}
		}
	}
	return nil
}

// typeList returns parameters or results in the notation of a [schema.Signature].
func typeList(tuple *types.Tuple) string {
	var names []string
	for v := range tuple.Variables() {
		switch target := pointerTarget(v.Type()); {
		case target != nil:
			names = append(names, "*"+typeID(target))
		case types.Identical(v.Type(), types.NewSlice(types.Typ[types.Byte])):
			names = append(names, "[]byte")
		default:
			names = append(names, typeID(v.Type()))
		}
	}
	return strings.Join(names, " ")
}

// method reports whether t has a hand-written method, whether only a pointer to t has it, and whether it is promoted.
func (r *Run) method(t types.Type, want schema.Signature) (ok, needsAddress, promoted bool) {
	found, owner := r.member(t, want.Name)
	fn, ok := found.(*types.Func)
	if !ok {
		return false, false, false
	}
	s := fn.Signature()
	params := typeList(s.Params())
	// Go 1.26 cannot import jsontext, and the output must be the same on every toolchain.
	unresolved := want.Method.Has(schema.MarshalJSONTo|schema.UnmarshalJSONFrom) && strings.Contains(params, "invalid type")
	ok = (params == want.Params || unresolved) && typeList(s.Results()) == want.Results && !s.Variadic()
	return ok, !owner.viaPointer && pointerTarget(s.Recv().Type()) != nil, owner.typ != t
}

// methods returns the hand-written methods of t that affect its JSON.
func (r *Run) methods(t types.Type) (sets schema.MethodSets) {
	if isTypeParam(t) {
		return sets
	}
	for _, want := range schema.Signatures {
		ok, needsAddress, promoted := r.method(t, want)
		if !ok {
			continue
		}
		sets.OnPointer |= want.Method
		if !needsAddress {
			sets.OnValue |= want.Method
		}
		if promoted {
			sets.Promoted |= want.Method & (schema.Wire | schema.LibraryCodecs)
		}
	}
	return sets
}

// ownMethods returns the methods whose names t itself uses, for a hand-written method or for a field.
func (r *Run) ownMethods(t types.Type) (methods schema.Methods) {
	for _, s := range schema.Signatures {
		if r.ownMember(t, s.Name) != nil {
			methods |= s.Method
		}
	}
	return methods
}

// holdsLock reports whether vet objects to copying a t.
func (r *Run) holdsLock(t types.Type) bool {
	if ok, needsAddress, _ := r.method(t, schema.Signature{Name: "Lock"}); ok && needsAddress {
		return true
	}
	switch u := t.Underlying().(type) {
	case *types.Array:
		return r.holdsLock(u.Elem())
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(u.Fields()), func(field *types.Var) bool { return r.holdsLock(field.Type()) })
	}
	return false
}

// generatedMethods returns the promotable methods that an earlier run has generated for t.
func (r *Run) generatedMethods(t *types.Named) (methods schema.Methods) {
	for _, s := range promotable.Signatures() {
		if r.GeneratedMethod(t, s.Name) != nil {
			methods |= s.Method
		}
	}
	return methods
}
