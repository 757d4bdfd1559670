package schema

import (
	"reflect"
	"slices"
)

// This file has what generated code adds to the members that a profile has chosen.

func generatedMembers(p *Profile, t Type) Members {
	m := standardMembers(t, p.V2, p.KeyOf)
	for n := range m.Fields {
		f := &m.Fields[n]
		f.Omit = omitFor(f.OmitEmpty || p.omitsEmpty(f.Tag), f.OmitZero || p.omitsZero(f.Tag)).orUndefined(f.Type)
	}
	return p.extend(m, t)
}

func (p *Profile) omitsEmpty(tag Tag) bool { return p.OmitEmpty && !tag.Has("!omitempty") }
func (p *Profile) omitsZero(tag Tag) bool  { return p.OmitZero && !tag.Has("!omitzero") }

// extend applies the tags and methods that encoding/json does not know to the members of t.
func (p *Profile) extend(m Members, t Type) Members {
	for n := range m.Fields {
		f := &m.Fields[n]
		f.Required = f.Has("required")
		if f.Has("nocopy") {
			f.Use |= NoCopy
		}
		if f.Has("intern") {
			f.Use |= Intern
		}
	}
	if at := UnknownHolder(t); at != nil && IsUnknownHolder(Path(t, at)[len(at)-1]) {
		m.Others, m.OthersAt = InUnknown, at
	}
	if m.Others != 0 {
		return m
	}
	methods := p.MethodsOf(t).OnPointer
	if methods.Has(UnmarshalUnknown) {
		m.Others |= ReadByMethod
	}
	if methods.Has(MarshalUnknowns) {
		m.Others |= WrittenByMethod
	}
	return m
}

// UnknownHolder finds the field with a briskjson tag, in t or in a struct embedded by value.
func UnknownHolder(t Type) []int {
	fields := FieldsOf(t)
	if i := slices.IndexFunc(fields, func(f Declared) bool { return f.Tag.Get("briskjson") != "" }); i >= 0 {
		return []int{i}
	}
	for i, f := range fields {
		tag := ParseTag(f.Tag, false)
		if f.Embedded && f.Type.Kind() == reflect.Struct && !tag.Skip && tag.Name == "" {
			if index := UnknownHolder(f.Type); index != nil {
				return append([]int{i}, index...)
			}
		}
	}
	return nil
}

// IsUnknownHolder reports whether a field has the type and the tags for keeping unknown members.
func IsUnknownHolder(f Declared) bool {
	return SpecialOf(f.Type) == RawValue && f.Tag.Get("json") == "-" && f.Tag.Get("briskjson") == "unknown"
}

// Changes reports whether the profile gives a t other JSON than the standard one does, whatever its parts do.
func (p *Profile) Changes(t Type) bool {
	methods := p.MethodsOf(t).OnPointer
	switch {
	case t.Kind() != reflect.Interface && methods.Has(LibraryCodecs), p.IsLibrary():
		return true
	case SpecialOf(t) != Ordinary:
		return false
	case t.Kind() == reflect.Slice:
		return p.PlainBytes && IsByte(t.Elem()) && !p.HasCodec(t)
	case t.Kind() != reflect.Struct, p.IsLeftToMethods(t):
		return false
	case p.CaseSensitive, p.DisableMembersUnescape, p.DisallowUnknownFields, p.ResetFields:
		return true
	}
	own, standard := p.Members(t), StandardOf(p.V2).Members(t)
	return own.Others != standard.Others || !slices.EqualFunc(own.Fields, standard.Fields, func(a, b Field) bool {
		return a.Key == b.Key && slices.Equal(a.Index, b.Index) && a.Omit == b.Omit && !a.Required
	})
}

// IsLeftToMethods reports whether t's methods take over in both directions.
func (p *Profile) IsLeftToMethods(t Type) bool {
	return p.Calls(Decoding, t, 0) != NoForm && p.Calls(Encoding, t, Addressable) != NoForm
}

// Covers reports whether code is generated in a direction for a chosen type, given the methods that
// the type declares itself. Otherwise hand-written methods do the work.
func (p *Profile) Covers(dir Direction, t Type, declared Methods) bool {
	if p.prefers[dir] != 0 {
		// The library wrote its methods whatever others the type had or inherited.
		return !declared.Has(p.prefers[dir] | wireMethods[dir])
	}
	sets := p.MethodsOf(t)
	if p.leavesOthers {
		sets = sets.Without(textMethods)
	}
	if dir == Decoding {
		return !sets.OnPointer.Has(Unmarshalers | UnmarshalEasyJSON)
	}
	if !p.alwaysAddressable {
		sets.OnPointer &= sets.OnValue | MarshalWire | LibraryCodecs
	}
	return !(sets.OnPointer | declared&p.generates).Has(Marshalers | MarshalEasyJSON | MarshalJSONBuf)
}

var wireMethods = [...]Methods{Decoding: UnmarshalWire, Encoding: MarshalWire}
