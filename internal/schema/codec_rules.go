package schema

import (
	"reflect"
	"slices"
	"time"

	"github.com/briskjson/briskjson/internal/schema/formats"
)

// CodecRules are the rules that a codec.Codec adds to the standard profile, and to the profile of each
// generated file that a call enters.
type CodecRules struct {
	// Options has the key style, the tag key and the omit options.
	Options Options
	// Times, Durations and Bytes are the formats of values whose field has none. Each may be empty.
	Times, Durations, Bytes string
	// Zone is the zone of times whose text has no offset. It is nil for UTC.
	Zone *time.Location
	// ExactKeys says that the Codec's flags match keys only in their exact case.
	ExactKeys bool
	// Form returns [Function] or [Union] for a type that has been given one, and otherwise [NoForm]. It may be nil.
	Form func(Direction, Type) Form
}

// Profile returns the profile with which a Codec's calls start: the standard one, with r and with the tags of
// generated code.
func (r *CodecRules) Profile() *Profile {
	p := r.Over(*Standard)
	p.chooseMembers = generatedMembers
	return p
}

// formOf is [CodecRules.Form], for an r that may be nil.
func (r *CodecRules) formOf(dir Direction, t Type) Form {
	if r == nil || r.Form == nil {
		return NoForm
	}
	return r.Form(dir, t)
}

// Over returns a copy of p with the rules of r added.
func (r *CodecRules) Over(p Profile) *Profile {
	if r.Options.HasKeyStyle() {
		p.SnakeCase, p.LowerCamelCase, p.KeyStyle = r.Options.SnakeCase, r.Options.LowerCamelCase, r.Options.KeyStyle
	}
	p.OmitEmpty, p.OmitZero = p.OmitEmpty || r.Options.OmitEmpty, p.OmitZero || r.Options.OmitZero
	p.Codec = r
	if r.Options.TagKey != "" {
		p.TagKey, p.replacedTagKey = r.Options.TagKey, p.TagKey
	}
	return &p
}

// withDefaultFormat applies the Codec's format for times, durations or bytes to s, the shape of t.
func (p *Profile) withDefaultFormat(s Shape, t Type) Shape {
	switch r := p.Codec; {
	case s.Form == Time, s.Form == Struct && isDefinedAsTime(t):
		s.Format = r.Times
	case s.Form == Duration:
		s.Format = r.Durations
	case s.Form == Bytes && isPlainByte(t.Elem()) && (IsByte(t.Elem()) || !r.hasFormFor(t.Elem())):
		s.Format = r.Bytes
	}
	if s.Format != "" {
		s.Form = Formatted
	}
	return s
}

func (r *CodecRules) hasFormFor(t Type) bool {
	return r.formOf(Decoding, t) != NoForm || r.formOf(Encoding, t) != NoForm
}

// hasRule reports whether the Codec has a function, a union or a format for a t, or for what it points to.
func (p *Profile) hasRule(dir Direction, t Type) bool {
	if p.Codec == nil {
		return false
	}
	for seen := []Type{}; t.Kind() == reflect.Pointer && !slices.Contains(seen, t); t = t.Elem() {
		seen = append(seen, t)
	}
	switch subject := SubjectOf(t); {
	case p.Codec.formOf(dir, t) != NoForm:
		return true
	case subject == formats.Time:
		return p.Codec.Times != "" && (SpecialOf(t) == TimeValue || !p.HasMarshalers(t))
	case subject == formats.Duration:
		return p.Codec.Durations != ""
	}
	return false
}

// Zone returns the zone of times whose text has no offset. It is nil for UTC.
func (p *Profile) Zone() *time.Location {
	if p.Codec == nil {
		return nil
	}
	return p.Codec.Zone
}
