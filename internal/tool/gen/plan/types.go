package plan

import (
	"go/types"
	"slices"
	"strconv"
)

// This file has questions that need nothing but package types.

func asNamed(t types.Type) *types.Named {
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

func isTypeParam(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.TypeParam)
	return ok
}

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

func unpointed(t types.Type) types.Type {
	if target := pointerTarget(t); target != nil {
		return target
	}
	return t
}

func refusesMethods(t types.Type) bool {
	return types.IsInterface(t) || pointerTarget(t.Underlying()) != nil
}

func isByte(t types.Type) bool { return types.Identical(t, types.Typ[types.Byte]) }

// fullName identifies a type within a program.
func fullName(t types.Type) string {
	name := types.TypeString(types.Unalias(t), nil)
	// Different declarations may give their type parameters the same names.
	mentions(t, func(t types.Type) bool {
		if p, ok := t.(*types.TypeParam); ok {
			name += "@" + strconv.Itoa(int(p.Obj().Pos()))
		}
		return false
	}, nil)
	return name
}

func embeddedIn(t types.Type) (fields []*types.Var) {
	if s := structOf(t); s != nil {
		for f := range s.Fields() {
			if f.Embedded() {
				fields = append(fields, f)
			}
		}
	}
	return fields
}

// mentions reports whether test holds for any type that is written in spelling t.
// An alias is opened unless keep, if set, says that it is written by name.
func mentions(t types.Type, test func(types.Type) bool, keep func(*types.Alias) bool) bool {
	return test(t) || slices.ContainsFunc(spelledIn(t, keep), func(t types.Type) bool { return mentions(t, test, keep) })
}

// spelledIn returns the types that the spelling of t holds directly.
func spelledIn(t types.Type, keep func(*types.Alias) bool) (inner []types.Type) {
	switch u := t.(type) {
	case *types.Alias:
		if inner = slices.Collect(u.TypeArgs().Types()); keep == nil || !keep(u) {
			inner = []types.Type{u.Rhs()}
		}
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

func isGeneric(t types.Type) bool { return mentions(t, isTypeParam, nil) }

// isEndless reports whether t's type arguments nest so deeply that it must come from
// an instantiation cycle, such as that of type L[T any] struct{ Next *L[[]T] }.
func isEndless(t types.Type) bool {
	const limit = 12
	return asNamed(t) != nil && nesting(t) > limit
}

func nesting(t types.Type) (depth int) {
	for _, inner := range spelledIn(t, nil) {
		depth = max(depth, 1+nesting(inner))
	}
	return depth
}

func isInvalid(t types.Type) bool {
	return mentions(t, func(t types.Type) bool { return t.Underlying() == types.Typ[types.Invalid] }, nil)
}

// elemOf returns the elements or the target of t, or nil.
func elemOf(t types.Type) types.Type {
	if holder, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		return holder.Elem()
	}
	return nil
}

// FieldPath returns the fields that an index leads through, from the struct t.
func FieldPath(t types.Type, index []int) []*types.Var {
	path := make([]*types.Var, len(index))
	for n, i := range index {
		path[n] = structOf(unpointed(t)).Field(i)
		t = path[n].Type()
	}
	return path
}
