package differences

import (
	"go/types"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
)

// This file has the conditions that are too long for the tables in encoding.go and decoding.go, or that both use.

// losesMarshaler reports whether p has a marshaler with a pointer receiver, which encoding/json cannot call since p has no address.
func losesMarshaler(p part) bool {
	if p.hasAddress || p.holder == nil || p.isFlattened() {
		return false
	}
	if has(p.Type, "MarshalJSON") {
		return !hasOnValue(p.Type, "MarshalJSON")
	}
	return has(p.Type, "MarshalText") && !hasOnValue(p.Type, "MarshalText")
}

// quotesNonScalar finds the string option on a field to which encoding/json does not apply it.
func quotesNonScalar(p part) bool {
	return p.tag.Quoted && !IsKind(pointee(p.Type), scalars) && !quotesIndirectScalar(p)
}

// quotesIndirectScalar finds the string option on a scalar behind a named pointer, or behind several.
func quotesIndirectScalar(p part) bool {
	target := elemOf[*types.Pointer](pointee(p.Type))
	return p.tag.Quoted && IsKind(pointee(target), scalars)
}

func quotesNilPointer(p part) bool {
	return p.tag.Quoted && !p.tag.OmitEmpty && IsKind(elemOf[*types.Pointer](p.Type), scalars)
}

// namedPointerTo finds the named pointers, which have no methods, to types that have some.
func namedPointerTo(hasMethods func(types.Type) bool) func(part) bool {
	return func(p part) bool { return pointee(p.Type) == p.Type && hasMethods(elemOf[*types.Pointer](p.Type)) }
}

// unsupportedKey finds the maps that encoding/json refuses: their keys are no strings or integers, and lack the text method.
func unsupportedKey(hasMethod func(types.Type) bool) func(part) bool {
	return keyIs(func(key types.Type) bool {
		_, isParameter := key.(*types.TypeParam)
		return !isParameter && !isBasic(key, types.Invalid) && !IsKind(key, types.IsString|types.IsInteger) && !hasMethod(key)
	})
}

var (
	unwritableKey = unsupportedKey(func(key types.Type) bool { return hasOnValue(key, "MarshalText") })
	unreadableKey = unsupportedKey(func(key types.Type) bool { return !is[*types.Pointer](key) && has(key, "UnmarshalText") })
	floatKey      = keyIs(func(key types.Type) bool { return IsKind(key, types.IsFloat) })
)

// sharesKey finds two members with one key. It ignores a field that hides a deeper one in the usual way, on which the libraries agree.
func sharesKey(a, b member) bool {
	return a.key == b.key && (a.depth == b.depth || a.depth > 0 || b.isTagged && !a.isTagged)
}

func keysDifferInCase(a, b member) bool {
	return a.key != b.key && strings.EqualFold(a.key, b.key)
}

// hasInvalidName finds a name in a tag that encoding/json ignores because of its characters.
func hasInvalidName(p part) bool {
	name, _, _ := strings.Cut(p.rawTag.Get("json"), ",")
	return name != p.tag.Name
}

func embedsUnexportedWithKey(p part) bool {
	return p.isField() && !p.Field.Exported() && p.tag.Name != ""
}

// embedsWithMethod finds the embedded structs whose methods are not promoted, as two of them have the same.
func embedsWithMethod(hasMethods func(types.Type) bool) func(part) bool {
	return func(p part) bool { return p.isFlattened() && hasMethods(p.Type) }
}

// changesInGo127 finds the methods and tag options that encoding/json heeds from Go 1.27.
func changesInGo127(methods ...string) func(part) bool {
	return func(p part) bool {
		tag := schema.ParseTag(p.rawTag, true)
		return tag.Embed || tag.Format || tag.CaseStrict || hasInvalidName(p) ||
			!IsRaw(p.Type) && !isNumber(p.Type) && !is[*types.Pointer](p.Type) && slices.ContainsFunc(methods, func(name string) bool {
				// A type's AppendText must give the same text as its MarshalText.
				return has(p.Type, name) && (name != "AppendText" || !marshals(p.Type))
			})
	}
}

// writtenByKind finds the values of some kinds that have no marshaler, and the interfaces that may hold one.
func writtenByKind(kinds types.BasicInfo) func(part) bool {
	return func(p part) bool {
		return IsKind(p.Type, kinds) && !p.handlesItself(schema.Encoding) || is[*types.Interface](p.Type)
	}
}

func omitsMarshaler(p part) bool {
	return p.tag.OmitEmpty && marshals(p.Type) && !is[*types.Struct](p.Type) && !is[*types.Pointer](p.Type)
}

// embedsPointerWith finds the embedded pointers to a struct that holds, in its own memory, a part which passes a test.
func embedsPointerWith(test func(part) bool) func(part) bool {
	var holds func(part) bool
	holds = func(p part) bool {
		return test(p) || (is[*types.Struct](p.Type) || is[*types.Array](p.Type)) && slices.ContainsFunc(p.inner(), holds)
	}
	return func(p part) bool {
		return p.isFlattened() && is[*types.Pointer](p.Type) && holds(part{Place: Place{Type: pointee(p.Type)}})
	}
}

func isArrayOfOnePointer(p part) bool {
	array, ok := p.Type.Underlying().(*types.Array)
	return ok && array.Len() == 1 && (is[*types.Pointer](array.Elem()) || is[*types.Map](array.Elem()))
}

func isStructOfHiddenPointer(p part) bool {
	s, ok := p.Type.Underlying().(*types.Struct)
	return ok && !p.hasAddress && s.NumFields() == 1 && len(p.members()) == 0 && !p.handlesItself(schema.Encoding) &&
		(is[*types.Pointer](s.Field(0).Type()) || is[*types.Map](s.Field(0).Type()))
}

// hasBothUnmarshalers passes over time.Time, whose two methods agree.
func hasBothUnmarshalers(t types.Type) bool {
	return has(t, "UnmarshalJSON") && has(t, "UnmarshalText") && !isNamed(t, "time.Time")
}

func isOmittedArray(p part) bool {
	array, ok := p.Type.Underlying().(*types.Array)
	return ok && p.tag.OmitEmpty && array.Len() == 0
}
