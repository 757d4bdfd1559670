package schema

import (
	"reflect"
	"slices"
	"strings"
)

// EasyJSON returns the profile of the code that easyjson v0.9.2 generates.
func EasyJSON() Profile {
	return Profile{
		Options:  Options{CaseSensitive: true},
		Library:  "EasyJSON",
		members:  easyjsonMembers,
		extended: true,
		calls: [2][]call{
			Decoding: {
				{UnmarshalWire, AsStandard}, {UnmarshalEasyJSON, EasyMethod}, {UnmarshalJSON, JSONMethod},
				{UnmarshalText, TextMethod}, {Unmarshalers, AsStandard},
			},
			Encoding: {
				{MarshalWire, AsStandard}, {MarshalEasyJSON, EasyMethod}, {MarshalJSONBuf, BufferMethod},
				{MarshalJSON, LenientJSONMethod}, {MarshalText, TextMethod}, {Marshalers, AsStandard},
			},
		},
		prefers:           easyMethods,
		promotes:          LibraryCodecs,
		generates:         MarshalEasyJSON | UnmarshalEasyJSON,
		alwaysAddressable: true,
		skipsNull:         true,
		replaces:          easyjsonReplaces,
		quoting:           numbersInside,
		numbersAsText:     true,
		onlyTrueBytes:     true,
		asksContents:      true,
		anyKeys:           true,
	}
}

func easyjsonReplaces(_ *Profile, t Type) Steps {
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
	var candidates []Field
	for _, named := range easyjsonFields(p, t, nil) {
		if !named.Skip {
			candidates = append(candidates, named.Field)
		}
	}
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
	return p.extend(m, t)
}

// decodesItself reports whether easyjson would call a method of t, hand-written or generated.
func (p *Profile) decodesItself(t Type) bool {
	code := t.Code()
	return p.Calls(Decoding, t, 0) != NoForm || code != nil && code.Generated.OnPointer.Has(UnmarshalEasyJSON)
}

func easyjsonOmit(o Omit, t Type) Omit {
	hasIsZero := t.Methods().OnPointer.Has(IsZero)
	switch kind := t.Kind(); {
	case o.Has(IfZero) && (kind == reflect.Pointer && !IsNamed(t) || kind == reflect.Interface || kind == reflect.Invalid):
		return IfEmpty // only nil is left out
	case o.Has(IfUndefined) && !hasIsZero:
		return IfUndefined
	case kind == reflect.Array, o.Has(IfZero) && hasIsZero:
		return o &^ IfEmpty
	}
	return o
}

type namedField struct {
	Field
	goName string
}

// easyjsonFields returns the fields of a struct as easyjson chose and ordered them: its own,
// and then those of its embedded structs, last first. A Go name is taken only once.
func easyjsonFields(p *Profile, t Type, outer []Type) []namedField {
	var scalars, own, embedded []namedField
	outer = append(slices.Clip(outer), t)
	for i, d := range FieldsOf(t) {
		tag, base := parseTag(p.tagText(d.Tag), false), Pointee(d.Type)
		if tag.Name, _, _ = strings.Cut(p.tagText(d.Tag), ","); tag.Name == "-" {
			tag.Name, tag.Skip = "", true
		}
		f := namedField{newField(d, tag, []int{i}, p.Options), d.Name}
		switch {
		case d.Embedded && tag.Name == "" && base.Kind() == reflect.Struct:
			if slices.Contains(outer, base) {
				continue
			}
			inner := easyjsonFields(p, base, outer)
			for n := range inner {
				inner[n].Index = append([]int{i}, inner[n].Index...)
			}
			embedded = mergeByName(inner, embedded)
		case !d.Exported:
		case !d.Embedded || tag.Name != "":
			own = append(own, f)
		case IsScalar(base.Kind()):
			scalars = append(scalars, f)
		}
	}
	return mergeByName(append(scalars, own...), embedded)
}

// mergeByName appends those of rest whose Go names are not among first.
func mergeByName(first, rest []namedField) []namedField {
	taken := make(map[string]bool, len(first))
	for _, f := range first {
		taken[f.goName] = true
	}
	return append(first, slices.DeleteFunc(rest, func(f namedField) bool { return taken[f.goName] })...)
}
