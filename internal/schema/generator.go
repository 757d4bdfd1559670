package schema

import (
	"reflect"
	"slices"
)

// This file answers the generator's questions: which types need code, and which methods it writes.

// Changes reports whether the profile gives t other JSON than the standard one does. It looks only at t itself, and
// not at the types of its fields or elements.
func (p *Profile) Changes(t Type) bool {
	methods := p.MethodsOf(t).OnPointer
	switch {
	case t.Kind() != reflect.Interface && methods.Has(LibraryCodecs), p.IsLibrary():
		return true
	case SpecialOf(t) != Ordinary:
		return false
	case t.Kind() == reflect.Slice:
		return p.PlainBytes && IsByte(t.Elem()) && !p.HasMarshalers(t)
	case t.Kind() != reflect.Struct:
		return false
	case p.IsLeftToMethods(t):
		return TagBehindMethods(t) >= 0
	case p.CaseSensitive, p.DisableMembersUnescape, p.DisallowUnknownFields, p.ResetFields:
		return true
	}
	own, standard := p.Members(t), StandardOf(p.BuiltOnV2).Members(t)
	return own.Unknown != standard.Unknown || !slices.EqualFunc(own.Fields, standard.Fields, func(a, b Field) bool {
		return a.Key == b.Key && slices.Equal(a.Index, b.Index) && a.Omit == b.Omit && a.Quoted == b.Quoted && !a.Required && a.Access == 0 && !a.Use.Has(formatBits)
	})
}

// IsLeftToMethods reports whether methods of t both encode and decode it.
func (p *Profile) IsLeftToMethods(t Type) bool {
	return p.MethodForm(Decoding, t, 0) != NoForm && p.MethodForm(Encoding, t, Addressable) != NoForm
}

// Covers reports whether the generator writes code for t in a direction, or leaves that to a hand-written method.
// Declared are the methods that t has other than by embedding.
func (p *Profile) Covers(dir Direction, t Type, declared Methods) bool {
	if p.preferredGenerated[dir] != 0 {
		// The library wrote its methods whatever others the type had or inherited.
		return !declared.Has(p.preferredGenerated[dir] | wireMethods[dir])
	}
	sets := p.MethodsOf(t)
	if p.usesFallback {
		sets = sets.Without(textMethods)
	}
	if dir == Decoding {
		return !sets.OnPointer.Has(Unmarshalers | UnmarshalEasyJSON)
	}
	if !p.alwaysAddressable {
		sets.OnPointer &= sets.OnValue | MarshalWire | LibraryCodecs
	}
	return !(sets.OnPointer | declared&p.generatedMethods).Has(Marshalers | MarshalEasyJSON | MarshalJSONBuf)
}

var wireMethods = [...]Methods{Decoding: UnmarshalWire, Encoding: MarshalWire}

// LibraryMethods returns the methods of easyjson or ffjson that the generator writes under this profile, and whether
// the marshalers have pointer receivers.
func (p *Profile) LibraryMethods() (methods Methods, onPointer bool) {
	return p.generatedMethods, p.pointerReceivers
}

// TagBehindMethods returns the number of an embedded field of the struct t whose marshalers t inherits, and that has a
// format or an access in its tag, or embeds such a field. It returns -1 if there is none.
func TagBehindMethods(t Type) int { return tagBehindMethods(t, nil) }

// tagBehindMethods also takes the structs that embed t, which end cycles.
func tagBehindMethods(t Type, outer []Type) int {
	if t.Kind() != reflect.Struct || slices.Contains(outer, t) {
		return -1
	}
	return slices.IndexFunc(FieldsOf(t), func(d StructField) bool {
		base := Pointee(d.Type)
		return d.Embedded && base.Methods().OnPointer.Has(Marshalers|Unmarshalers) &&
			(hasRuleInTag(d) || tagBehindMethods(base, append(outer, t)) >= 0)
	})
}
