package differences

import (
	"go/types"
	"slices"
	"strings"
)

// is reports whether the underlying type of t is a U. It takes nil too.
func is[U types.Type](t types.Type) bool {
	if t == nil {
		return false
	}
	_, ok := t.Underlying().(U)
	return ok
}

const scalars = types.IsBoolean | types.IsInteger | types.IsFloat | types.IsString

// IsKind reports whether t is a basic type of one of the kinds, or is defined from one.
func IsKind(t types.Type, kinds types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&kinds != 0
}

func isBasic(t types.Type, kind types.BasicKind) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Kind() == kind
}

// isNamed reports whether t has one of the names, each of which starts with its package's path.
func isNamed(t types.Type, names ...string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Pkg() != nil && slices.Contains(names, named.Obj().Pkg().Path()+"."+named.Obj().Name())
}

// IsRaw reports whether t is a RawMessage.
func IsRaw(t types.Type) bool {
	return isNamed(t, "encoding/json/jsontext.Value") || is[*types.Slice](t) && strings.HasSuffix(types.Unalias(t).String(), "json.RawMessage") ||
		isNamed(t, Modules[Jsoniter].Path+".RawMessage")
}

func isNumber(t types.Type) bool {
	return isNamed(t, "encoding/json.Number", Modules[Jsoniter].Path+".Number")
}

func isDuration(t types.Type) bool { return isNamed(t, "time.Duration") }

// pointee returns what t points to if it is an unnamed pointer, and otherwise t.
func pointee(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return types.Unalias(t)
}

// elemOf returns the element of t if that is a U, and otherwise the invalid type.
func elemOf[U interface{ Elem() types.Type }](t types.Type) types.Type {
	if container, ok := t.Underlying().(U); ok {
		return container.Elem()
	}
	return types.Typ[types.Invalid]
}

// keyIs returns a test for the maps whose key passes a test.
func keyIs(test func(key types.Type) bool) func(part) bool {
	return func(p part) bool {
		table, ok := p.Type.Underlying().(*types.Map)
		return ok && test(table.Key())
	}
}

func findMethod(t types.Type, name string, hasAddress bool) *types.Func {
	object, _, _ := types.LookupFieldOrMethod(t, hasAddress, nil, name)
	fn, _ := object.(*types.Func)
	return fn
}

// Method returns the method of a t or a *t, or nil.
func Method(t types.Type, name string) *types.Func {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return findMethod(t, name, true)
}

// has looks for a method of a t or a *t, and hasOnValue only for one of a t. The rest ask the same of the methods for JSON.
func has(t types.Type, method string) bool        { return findMethod(t, method, true) != nil }
func hasOnValue(t types.Type, method string) bool { return findMethod(t, method, false) != nil }
func marshals(t types.Type) bool                  { return has(t, "MarshalJSON") || has(t, "MarshalText") }
func marshalsValue(t types.Type) bool {
	return hasOnValue(t, "MarshalJSON") || hasOnValue(t, "MarshalText")
}
func unmarshals(t types.Type) bool { return has(t, "UnmarshalJSON") || has(t, "UnmarshalText") }
func readsText(t types.Type) bool  { return has(t, "UnmarshalText") && !has(t, "UnmarshalJSON") }

// NeedsLibrary reports whether the JSON of a t comes from code that only jsoniter or goccy runs.
func NeedsLibrary(t types.Type, library string) bool {
	takes := func(name string, parameters int) bool {
		fn := findMethod(t, name, true)
		return fn != nil && fn.Signature().Params().Len() == parameters
	}
	path := Modules[Jsoniter].Path
	return library == Jsoniter && isNamed(t, path+".RawMessage", path+".Number", path+".Any") ||
		library == Goccy && (takes("MarshalJSON", 1) || takes("UnmarshalJSON", 2))
}
