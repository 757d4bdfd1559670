package schema

import (
	"reflect"
	"slices"
	"strings"
)

// EasyJSON returns the profile of the code that easyjson v0.9.2 generates.
func EasyJSON() Profile {
	return Profile{
		Options:       Options{CaseSensitive: true},
		Library:       "EasyJSON",
		chooseMembers: easyjsonMembers,
		isGenerated:   true,
		methodOrder: [2][]methodRule{
			Decoding: {
				{UnmarshalWire, AsStandard}, {UnmarshalEasyJSON, EasyMethod}, {UnmarshalJSON, JSONMethod},
				{UnmarshalText, TextMethod}, {Unmarshalers, AsStandard},
			},
			Encoding: {
				{MarshalWire, AsStandard}, {MarshalEasyJSON, EasyMethod}, {MarshalJSONBuf, BufferMethod},
				{MarshalJSON, LenientJSONMethod}, {MarshalText, TextMethod}, {Marshalers, AsStandard},
			},
		},
		preferredGenerated: easyMethods,
		libraryQuirks: libraryQuirks{
			inheritedMethods:       LibraryCodecs,
			generatedMethods:       MarshalEasyJSON | UnmarshalEasyJSON,
			alwaysAddressable:      true,
			skipsNull:              true,
			resetSteps:             easyjsonResetSteps,
			quoting:                numbersInside,
			numbersAsText:          true,
			base64ByElement:        true,
			callsInterfaceContents: true,
			anyKeys:                true,
		},
	}
}

func easyjsonResetSteps(_ *Profile, t Type) Steps {
	switch t.Kind() {
	case reflect.Map:
		return SkipNull | Clear
	case reflect.Slice:
		return ClearElements
	}
	return 0
}

// holdsComposite reports whether the opt.Value t holds a struct, a container, or a type with a library's methods.
func (p *Profile) holdsComposite(t Type) bool {
	for t = t.Field(0).Type; t != Pointee(t); {
		t = t.Elem()
	}
	switch special := SpecialOf(t); {
	case special == OptionalValue:
		return p.holdsComposite(t)
	case t.Kind() == reflect.Struct && special == Ordinary && !p.IsLeftToMethods(t), HasElem(t.Kind()):
		return true
	}
	return t.Kind() != reflect.Interface && p.MethodsOf(t).OnPointer.Has(LibraryCodecs)
}

func easyjsonMembers(p *Profile, t Type) Members {
	m, taken := Members{AllocatesUnexported: true}, map[string]bool{}
	candidates := slices.DeleteFunc(easyjsonFields(p, t, nil), func(f Field) bool { return f.Skip })
	m.Err = p.findClash(t, candidates)
	for _, f := range candidates {
		if taken[f.Key] {
			continue
		}
		taken[f.Key] = true
		empty := (f.OmitEmpty || p.OmitEmpty) && !f.Has("!omitempty")
		zero := (f.OmitZero || p.OmitZero) && !f.Has("!omitzero")
		f.Omit = easyjsonOmit(omitFor(empty, zero).orUndefined(f.Type), f.Type)
		if empty && f.Type.Kind() == reflect.Map && !f.Has("required") && !p.decodesItself(f.Type) {
			f.Use |= dropEmpty
		}
		if f.Omit == 0 && SpecialOf(f.Type) == OptionalValue && !p.holdsComposite(f.Type) {
			f.Use |= writtenAsStandard // as easyjson would write it, by its MarshalJSON
		}
		m.Fields = append(m.Fields, f)
	}
	for i, d := range FieldsOf(t) {
		if d.Embedded && d.Type.Kind() == reflect.Pointer {
			m.Reallocated = append(m.Reallocated, i)
		}
	}
	return p.applyExtensions(m, t, declaredFields(t, p.BuiltOnV2, p.Options))
}

// decodesItself reports whether easyjson would call a method of t, hand-written or generated.
func (p *Profile) decodesItself(t Type) bool {
	code := t.Code()
	return p.MethodForm(Decoding, t, 0) != NoForm || code != nil && code.Generated.OnPointer.Has(UnmarshalEasyJSON)
}

// easyjsonOmit adjusts o to what easyjson's generated code tests for a field of type t.
func easyjsonOmit(o Omit, t Type) Omit {
	hasIsZero := t.Methods().OnPointer.Has(IsZero)
	switch kind := t.Kind(); {
	case o.Has(IfZero) && (kind == reflect.Pointer && !isNamed(t) || kind == reflect.Interface || kind == reflect.Invalid):
		return IfEmpty // only nil is left out
	case o.Has(IfUndefined) && !hasIsZero:
		return IfUndefined
	case kind == reflect.Array, o.Has(IfZero) && hasIsZero:
		return o &^ IfEmpty
	}
	return o
}

// easyjsonFields returns the fields of a struct as easyjson chose and ordered them: its own,
// and then those of its embedded structs, last first. A Go name is taken only once.
func easyjsonFields(p *Profile, t Type, outer []Type) []Field {
	var scalars, own, embedded []Field
	outer = append(slices.Clip(outer), t)
	for i, d := range FieldsOf(t) {
		tag, base := parseTag(p.tagText(d.Tag), false), Pointee(d.Type)
		tag.Name, _, _ = strings.Cut(p.tagText(d.Tag), ",") // easyjson takes any name, and skips "-," too
		if tag.Name == "-" {
			tag.Name, tag.Skip = "", true
		}
		f := newField(d, tag, []int{i}, p.Options)
		switch {
		case d.Embedded && tag.Name == "" && base.Kind() == reflect.Struct:
			if slices.Contains(outer, base) {
				continue
			}
			inner := easyjsonFields(p, base, outer)
			for n := range inner {
				inner[n].Index = append([]int{i}, inner[n].Index...)
			}
			embedded = mergeByName(t, inner, embedded)
		case !d.Exported:
		case !d.Embedded || tag.Name != "":
			own = append(own, f)
		case IsScalar(base.Kind()):
			scalars = append(scalars, f)
		}
	}
	return mergeByName(t, append(scalars, own...), embedded)
}

// mergeByName appends to first those fields of rest whose Go names it lacks. All are fields of the struct t.
func mergeByName(t Type, first, rest []Field) []Field {
	taken := make(map[string]bool, len(first))
	for _, f := range first {
		taken[declaration(t, f.Index).Name] = true
	}
	return append(first, slices.DeleteFunc(rest, func(f Field) bool { return taken[declaration(t, f.Index).Name] })...)
}
