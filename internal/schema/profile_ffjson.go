package schema

import (
	"reflect"
	"slices"
)

// FFJSON returns the profile of the code that ffjson of 2019-09-30 generates.
func FFJSON() Profile {
	return Profile{
		Library:       "FFJSON",
		chooseMembers: ffjsonMembers,
		isGenerated:   true,
		methodOrder: [2][]methodRule{
			Decoding: {
				{UnmarshalWire, AsStandard}, {UnmarshalEasyJSON, EasyMethod}, {UnmarshalJSON, JSONMethod}, {Unmarshalers, AsStandard},
			},
			Encoding: {
				{MarshalWire, AsStandard}, {MarshalJSONBuf, BufferMethod}, {MarshalEasyJSON, EasyMethod},
				{MarshalJSONTo, AsStandard}, {MarshalJSON, JSONMethod}, {Marshalers, AsStandard},
			},
		},
		libraryQuirks: libraryQuirks{
			inheritedMethods:  LibraryCodecs,
			generatedMethods:  MarshalJSONBuf,
			pointerReceivers:  true,
			alwaysAddressable: true,
			skipsNull:         true,
			usesFallback:      true,
			resetSteps:        ffjsonResetSteps,
			quoting:           optionalQuotes,
		},
	}
}

// fallsBackFor reports whether ffjson's code calls encoding/json for t.
func (p *Profile) fallsBackFor(t Type) bool {
	switch {
	case !p.usesFallback, p.isInFile(t), SpecialOf(t) != Ordinary:
		return false
	case t.Kind() == reflect.Map:
		return t.Key().Kind() != reflect.String || !IsScalar(t.Elem().Kind())
	}
	return t.Kind() == reflect.Struct && isNamed(t)
}

func ffjsonResetSteps(p *Profile, t Type) Steps {
	switch kind := t.Kind(); {
	case !HasElem(kind):
		return 0
	case kind == reflect.Pointer && (t.Elem().Kind() == reflect.Struct || p.MethodForm(Decoding, t.Elem(), 0) != NoForm):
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
	return p.applyExtensions(m, t, declaredFields(t, p.BuiltOnV2, p.Options))
}
