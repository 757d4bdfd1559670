package plan

import (
	"go/types"
	"slices"
	"strconv"

	"github.com/briskjson/briskjson/internal/schema"
)

// This file has helpers for package go/types.

// nameOf returns the declared name of a named type, an alias or a type parameter. For any other type it returns nil.
func nameOf(t types.Type) *types.TypeName {
	if declared, ok := t.(interface{ Obj() *types.TypeName }); ok {
		return declared.Obj()
	}
	return nil
}

// asNamed returns t as a named type, or nil.
func asNamed(t types.Type) *types.Named {
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

func isTypeParam(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.TypeParam)
	return ok
}

// structOf returns the underlying struct of t, or nil.
func structOf(t types.Type) *types.Struct {
	s, _ := t.Underlying().(*types.Struct)
	return s
}

// pointerTarget returns what t points to if it is an unnamed pointer, and otherwise nil.
func pointerTarget(t types.Type) types.Type {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		return p.Elem()
	}
	return nil
}

func deref(t types.Type) types.Type {
	if target := pointerTarget(t); target != nil {
		return target
	}
	return t
}

func cannotHaveMethods(t types.Type) bool {
	return types.IsInterface(t) || pointerTarget(t.Underlying()) != nil
}

// typeID returns a string that is equal for the same type, such as two instances with the same arguments.
func typeID(t types.Type) string {
	name := types.TypeString(types.Unalias(t), nil)
	// Different declarations may give their type parameters the same names.
	mentions(t, func(t types.Type) bool {
		if p, ok := t.(*types.TypeParam); ok {
			name += "@" + strconv.Itoa(int(p.Obj().Pos()))
		}
		return false
	})
	return name
}

// embeddedIn returns the embedded fields of a struct. An infinite type has none, so that every search ends.
func embeddedIn(t types.Type) (fields []*types.Var) {
	if s := structOf(t); s != nil && !isInfinite(t) {
		fields = slices.DeleteFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return !f.Embedded() })
	}
	return fields
}

// mentions reports whether test is true of t or of any type that its type expression is made of. It looks through aliases.
func mentions(t types.Type, test func(types.Type) bool) bool {
	return test(t) || slices.ContainsFunc(componentsOf(t), func(t types.Type) bool { return mentions(t, test) })
}

// componentsOf returns the types that the type expression of t is directly made of. Those of a named type are its arguments.
func componentsOf(t types.Type) (inner []types.Type) {
	switch u := t.(type) {
	case *types.Alias:
		inner = []types.Type{u.Rhs()}
	case *types.Named:
		inner = slices.Collect(u.TypeArgs().Types())
	case *types.Map:
		inner = []types.Type{u.Key(), u.Elem()}
	case interface{ Elem() types.Type }:
		inner = []types.Type{u.Elem()}
	case *types.Struct:
		for f := range u.Fields() {
			inner = append(inner, f.Type())
		}
	case *types.Signature:
		for _, v := range slices.Concat(slices.Collect(u.Params().Variables()), slices.Collect(u.Results().Variables())) {
			inner = append(inner, v.Type())
		}
	case *types.Interface:
		inner = slices.Collect(u.EmbeddedTypes())
		for m := range u.ExplicitMethods() {
			inner = append(inner, m.Type())
		}
	}
	return inner
}

func isGeneric(t types.Type) bool { return mentions(t, isTypeParam) }

// isInfinite reports whether t's type arguments nest so deeply that it must come from
// an instantiation cycle, such as that of type L[T any] struct{ Next *L[[]T] }.
func isInfinite(t types.Type) bool {
	const limit = 12
	return asNamed(t) != nil && nesting(t) > limit
}

func nesting(t types.Type) (depth int) {
	for _, inner := range componentsOf(t) {
		depth = max(depth, 1+nesting(inner))
	}
	return depth
}

func isInvalid(t types.Type) bool {
	return mentions(t, func(t types.Type) bool { return t.Underlying() == types.Typ[types.Invalid] })
}

// elemOf returns the elements or the target of t, or nil.
func elemOf(t types.Type) types.Type {
	if holder, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		return holder.Elem()
	}
	return nil
}

// fieldPath returns the fields that an index leads through, from the struct t.
func fieldPath(t types.Type, index []int) []*types.Var {
	path := make([]*types.Var, len(index))
	for n, i := range index {
		path[n] = structOf(deref(t)).Field(i)
		t = path[n].Type()
	}
	return path
}

// fieldAt returns the field that an index leads to, from the struct t.
func fieldAt(t schema.Type, index []int) *types.Var { return fieldPath(typeOf(t), index)[len(index)-1] }
