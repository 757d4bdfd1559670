package plan

import (
	"go/types"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// handWritten reports whether a method is the user's own, and part of the ordinary build.
func (r *Run) handWritten(method types.Object) bool {
	file := r.FileAt(method.Pos())
	return file == nil || !file.Generated && (!file.IsTest() || r.receiverIsInTest(method))
}

func (r *Run) receiverIsInTest(method types.Object) bool {
	signature, _ := method.Type().(*types.Signature)
	named := asNamed(unpointed(signature.Recv().Type()))
	return named == nil || r.FileAt(named.Obj().Pos()).IsTest()
}

// member finds the method or field that a selector would reach if nothing had been
// generated. It reports whether a method needs the address of t, and how deep it is embedded.
func (r *Run) member(t types.Type, name string) (found types.Object, needsAddress bool, depth int) {
	type place struct {
		typ     types.Type
		pointed bool
	}
	seen := map[string]bool{}
	for level := []place{{typ: t}}; len(level) > 0; depth++ {
		var next []place
		count := 0
		for _, at := range level {
			if seen[fullName(at.typ)] {
				continue
			}
			if object, pointerReceiver := r.ownMember(at.typ, name); object != nil {
				found, needsAddress, count = object, pointerReceiver && !at.pointed, count+1
			}
			for _, f := range embeddedIn(at.typ) {
				next = append(next, place{unpointed(f.Type()), at.pointed || pointerTarget(f.Type()) != nil})
			}
		}
		switch {
		case count == 1:
			return found, needsAddress, depth
		case count > 1:
			return nil, false, depth
		}
		for _, at := range level {
			seen[fullName(at.typ)] = true
		}
		level = next
	}
	return nil, false, depth
}

func (r *Run) ownMember(t types.Type, name string) (found types.Object, pointerReceiver bool) {
	if named := asNamed(t); named != nil {
		for i := range named.NumMethods() {
			if m := named.Origin().Method(i); m.Name() == name && r.handWritten(m) {
				return named.Method(i), pointerTarget(m.Signature().Recv().Type()) != nil
			}
		}
	}
	switch u := t.Underlying().(type) {
	case *types.Struct:
		for f := range u.Fields() {
			if f.Name() == name {
				return f, false
			}
		}
	case *types.Interface:
		for m := range u.Methods() {
			if m.Name() == name {
				return m, false
			}
		}
	}
	return nil, false
}

func describe(tuple *types.Tuple) string {
	var parts []string
	for v := range tuple.Variables() {
		name := fullName(v.Type())
		if target := pointerTarget(v.Type()); target != nil {
			name = "*" + fullName(target)
		}
		if slice, ok := types.Unalias(v.Type()).(*types.Slice); ok && isByte(slice.Elem()) {
			name = "[]byte"
		}
		parts = append(parts, name)
	}
	return strings.Join(parts, " ")
}

// method finds a hand-written method of t, and tells whether it needs the address of t and whether it is promoted.
func (r *Run) method(t types.Type, want schema.Signature) (ok, needsAddress, promoted bool) {
	found, needsAddress, depth := r.member(t, want.Name)
	fn, ok := found.(*types.Func)
	if !ok {
		return false, false, false
	}
	s := fn.Signature()
	params := describe(s.Params())
	// Only the newer toolchain can resolve the parameter of its hooks, and one file must serve both.
	hook := want.Method.Has(schema.MarshalJSONTo|schema.UnmarshalJSONFrom) && strings.Contains(params, "invalid type")
	return (params == want.Params || hook) && describe(s.Results()) == want.Results && !s.Variadic(), needsAddress, depth > 0
}

// methods returns those of t that bear on JSON and are hand-written.
func (r *Run) methods(t types.Type) (sets schema.MethodSets) {
	named := asNamed(t)
	if isTypeParam(t) || (named == nil || named.NumMethods() == 0) && len(embeddedIn(t)) == 0 && !types.IsInterface(t) {
		return sets
	}
	for _, want := range schema.Signatures {
		ok, needsAddress, promoted := r.method(t, want)
		if !ok {
			continue
		}
		if sets.OnPointer |= want.Method; !needsAddress {
			sets.OnValue |= want.Method
		}
		if promoted {
			sets.Promoted |= want.Method & (schema.Wire | schema.LibraryCodecs)
		}
	}
	return sets
}

// declares returns the methods for whose names t itself has a hand-written member.
func (r *Run) declares(t types.Type) (methods schema.Methods) {
	for _, s := range schema.Signatures {
		if own, _ := r.ownMember(t, s.Name); own != nil {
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

// GeneratedMethod returns the generated file that gives t the method, or nil.
func (r *Run) GeneratedMethod(t *types.Named, name string) *load.File {
	for m := range t.Origin().Methods() {
		if file := r.FileAt(m.Pos()); m.Name() == name && file != nil && file.Generated {
			return file
		}
	}
	return nil
}
