package schema

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

// This file has what generated code adds to the members that a profile has chosen.

func generatedMembers(p *Profile, t Type) Members {
	m := standardMembers(t, p.OnV2, p.Options)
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
		if d := declaration(t, f.Index); hasFormat(d) {
			var problem string
			if f.Use, problem = withFormat(f.Use, d); problem != "" {
				m.Err = &RuleError{t, f.Index, problem}
			}
		}
	}
	p.findHolder(&m, t)
	if index := p.findFlattened(t, hasFormat); index != nil {
		m.Err = &RuleError{t, index, "a format does not apply to a struct whose fields are embedded; give the field a name"}
	}
	if m.Unknown != 0 {
		return m
	}
	methods := p.MethodsOf(t).OnPointer
	if methods.Has(UnmarshalUnknown) {
		m.Unknown |= ReadByMethod
	}
	if methods.Has(MarshalUnknowns) {
		m.Unknown |= WrittenByMethod
	}
	return m
}

// ownKey is that of the tags that only this module reads.
const ownKey = "briskjson"

// RuleError is a field whose tags, or the rules for its type, cannot do what their author meant.
type RuleError struct {
	In      Type
	Index   []int
	Problem string
}

// Error names the struct and the field.
func (m *RuleError) Error() string {
	_, name := m.In.Name()
	return "json: type " + cmp.Or(name, "struct") + ", field " + declaration(m.In, m.Index).Name + ": " + m.Problem
}

// findHolder lets a field tagged briskjson:"unknown" keep the members that match no other.
func (p *Profile) findHolder(m *Members, t Type) {
	holders := p.holdersIn(t)
	for _, at := range holders {
		f := declaration(t, at)
		isTagged := p.tagText(f.Tag) == "-" && f.Tag.Get(ownKey) == "unknown"
		if !isTagged || SpecialOf(f.Type) != RawValue && (!f.Exported || !holdsMembers(f.Type)) {
			key, _, _ := strings.Cut(cmp.Or(p.TagKey, "json"), ",")
			m.Err = &RuleError{t, at, "a briskjson tag gives a format, or keeps unknown members and needs the form: " +
				f.Name + " json.RawMessage `" + key + `:"-" briskjson:"unknown"` + "`, or that of an exported map with string keys"}
			return
		}
	}
	if len(holders) == 0 {
		return
	}
	// As with any field, the shallowest hides the others.
	at := holders[0]
	f := declaration(t, at)
	switch {
	case len(holders) > 1 && len(holders[1]) == len(at):
		m.Err = &RuleError{t, holders[1], "field " + f.Name + " keeps the unknown members already"}
	case slices.ContainsFunc(DeclaredPath(t, at), func(d StructField) bool { return d.Type.Kind() == reflect.Pointer }):
		m.Err = &RuleError{t, at, "unknown members cannot be kept behind an embedded pointer; embed the struct by value, or give the outer one such a field"}
	case p.Codec.takesEither(f.Type) && IsNamed(f.Type), f.Type.Kind() == reflect.Map && isDefined(f.Type.Key()) && p.Codec.takesEither(f.Type.Key()):
		m.Err = &RuleError{t, at, "the functions of a Codec cannot serve a field that keeps unknown members, or its keys; give it another type"}
	case SpecialOf(f.Type) == RawValue:
		m.Unknown, m.UnknownIndex, m.ChecksUnknown = InUnknown, at, true
	default:
		m.Unknown, m.UnknownIndex, m.ChecksUnknown = InFallback, at, true
	}
}

// holdersIn returns the fields with a briskjson tag that gives no format, in t and in the structs that it embeds.
// The shallowest come first.
func (p *Profile) holdersIn(t Type) (found [][]int) {
	note := func(t Type, outer []int) {
		for i, f := range FieldsOf(t) {
			if f.Tag.Get(ownKey) != "" && !hasFormat(f) {
				found = append(found, append(slices.Clip(outer), i))
			}
		}
	}
	note(t, nil)
	for index, d := range p.flattened(t) {
		note(Pointee(d.Type), index)
	}
	slices.SortStableFunc(found, func(a, b []int) int { return len(a) - len(b) })
	return found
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
	case t.Kind() != reflect.Struct:
		return false
	case p.IsLeftToMethods(t):
		return FormatBehindMethods(t) >= 0
	case p.CaseSensitive, p.DisableMembersUnescape, p.DisallowUnknownFields, p.ResetFields:
		return true
	}
	own, standard := p.Members(t), StandardOf(p.OnV2).Members(t)
	return own.Unknown != standard.Unknown || !slices.EqualFunc(own.Fields, standard.Fields, func(a, b Field) bool {
		return a.Key == b.Key && slices.Equal(a.Index, b.Index) && a.Omit == b.Omit && a.Quoted == b.Quoted && !a.Required && !a.Use.Has(formatBits)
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
