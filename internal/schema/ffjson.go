package schema

import (
	"reflect"
	"slices"
)

// FFJSON returns the profile of the code that ffjson of 2019-09-30 generates.
func FFJSON() Profile {
	return Profile{
		Library:  "FFJSON",
		members:  ffjsonMembers,
		extended: true,
		calls: [2][]call{
			Decoding: {
				{UnmarshalWire, AsStandard}, {UnmarshalEasyJSON, EasyMethod}, {UnmarshalJSON, JSONMethod}, {Unmarshalers, AsStandard},
			},
			Encoding: {
				{MarshalWire, AsStandard}, {MarshalJSONBuf, BufferMethod}, {MarshalEasyJSON, EasyMethod},
				{MarshalJSONTo, AsStandard}, {MarshalJSON, JSONMethod}, {Marshalers, AsStandard},
			},
		},
		promotes:          LibraryCodecs,
		generates:         MarshalJSONBuf,
		pointerMethods:    true,
		alwaysAddressable: true,
		skipsNull:         true,
		leavesOthers:      true,
		replaces:          ffjsonReplaces,
		quoting:           optionalQuotes,
	}
}

// leaves reports whether ffjson left a t to encoding/json.
func (p *Profile) leaves(t Type) bool {
	switch {
	case !p.leavesOthers, p.owns(t), SpecialOf(t) != Ordinary:
		return false
	case t.Kind() == reflect.Map:
		return t.Key().Kind() != reflect.String || !IsScalar(t.Elem().Kind())
	}
	return t.Kind() == reflect.Struct && IsNamed(t)
}

func ffjsonReplaces(p *Profile, t Type) Steps {
	switch kind := t.Kind(); {
	case !HasElem(kind):
		return 0
	case kind == reflect.Pointer && (t.Elem().Kind() == reflect.Struct || p.Calls(Decoding, t.Elem(), 0) != NoForm):
		return 0
	}
	return Clear
}

func ffjsonMembers(p *Profile, t Type) Members {
	m := standardMembers(t, false, p.Options)
	m.Fields = slices.DeleteFunc(m.Fields, func(f Field) bool {
		return slices.ContainsFunc(DeclaredPath(t, f.Index), func(d StructField) bool { return !d.Exported })
	})
	slices.SortStableFunc(m.Fields, func(a, b Field) int { return len(a.Index) - len(b.Index) })
	for n := range m.Fields {
		f := &m.Fields[n]
		f.Omit = omitFor(f.OmitEmpty || p.omitsEmpty(f.Tag), p.omitsZero(f.Tag))
	}
	return p.extend(m, t)
}
