package schema

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/briskjson/briskjson/internal/schema/formats"
)

// CodecRules is what a Codec lays over the standard profile, and over those of generated code.
type CodecRules struct {
	// Options has only those that a Codec can set.
	Options Options
	// Times, Durations and Bytes are the formats of fields without one. Each may be empty.
	Times, Durations, Bytes string
	// Zone is that of the times whose text has no offset. It is nil for UTC.
	Zone *time.Location
	// ExactKeys says that the Codec's flags match keys only in their exact case.
	ExactKeys bool
	// Form returns [Function] or [Union] for a type that has been given one, and otherwise [NoForm].
	Form func(Direction, Type) Form

	// members is for a profile that has no rules of its own for them. Only [CodecRules.Profile]
	// names those rules, so that a program without a Codec does not link them.
	members func(*Profile, Type) Members
}

// Profile returns the standard one with o laid over it, and with the tags of generated code.
func (o *CodecRules) Profile() *Profile {
	o.members = generatedMembers
	return o.Over(*Standard)
}

func (o *CodecRules) takes(dir Direction, t Type) Form {
	if o == nil || o.Form == nil {
		return NoForm
	}
	return o.Form(dir, t)
}

// Over returns a copy of p with o laid over it.
func (o *CodecRules) Over(p Profile) *Profile {
	if p.members == nil {
		p.members = o.members
	}
	if o.Options.SnakeCase || o.Options.LowerCamelCase {
		p.SnakeCase, p.LowerCamelCase = o.Options.SnakeCase, o.Options.LowerCamelCase
	}
	p.OmitEmpty, p.OmitZero = p.OmitEmpty || o.Options.OmitEmpty, p.OmitZero || o.Options.OmitZero
	if p.Codec = o; o.Options.TagKey != "" {
		p.TagKey, p.replacedTagKey = o.Options.TagKey, p.TagKey
	}
	return &p
}

// withDefaultFormat returns s, or the shape that the Codec's format for a t gives in its place.
func (p *Profile) withDefaultFormat(s Shape, t Type) Shape {
	switch o := p.Codec; {
	case s.Form == Time, s.Form == Struct && isDefinedAsTime(t):
		s.Format = o.Times
	case s.Form == Duration:
		s.Format = o.Durations
	case s.Form == Bytes && isPlainByte(t.Elem()) && (IsByte(t.Elem()) || !o.takesEither(t.Elem())):
		s.Format = o.Bytes
	}
	if s.Format != "" {
		s.Form = Formatted
	}
	return s
}

func (o *CodecRules) takesEither(t Type) bool {
	return o.takes(Decoding, t) != NoForm || o.takes(Encoding, t) != NoForm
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
	case p.Codec.takes(dir, t) != NoForm:
		return true
	case subject == formats.Time:
		return p.Codec.Times != "" && (SpecialOf(t) == TimeValue || !p.HasCodec(t))
	case subject == formats.Duration:
		return p.Codec.Durations != ""
	}
	return false
}

// Zone returns that of the times whose text has no offset. It is nil for UTC.
func (p *Profile) Zone() *time.Location {
	if p.Codec == nil {
		return nil
	}
	return p.Codec.Zone
}

// Variant is a type's part in a union.
type Variant struct {
	// Key names the member that has the tag.
	Key string
	// Tags are sorted. If there are several, the value must say which one it has.
	Tags []string
}

// Has reports whether the variant has the tag.
func (v *Variant) Has(tag string) bool {
	if len(v.Tags) == 1 {
		return v.Tags[0] == tag
	}
	_, found := slices.BinarySearch(v.Tags, tag)
	return found
}

// Choices says, for an error, which tags there are.
func Choices(key string, tags []string) string {
	return fmt.Sprintf("%q must be one of %q", key, tags)
}

// Tagged returns a struct's members with that of the tag first. Its Index is nil unless the struct declares it.
func (v *Variant) Tagged(m Members) Members {
	at := slices.IndexFunc(m.Fields, func(f Field) bool { return f.Key == v.Key })
	if at < 0 {
		at = slices.IndexFunc(m.Fields, func(f Field) bool { return f.Name == "" && strings.EqualFold(f.Key, v.Key) })
	}
	var tag Field
	if at >= 0 {
		tag = m.Fields[at]
		m.Fields = slices.Delete(m.Fields, at, at+1)
	}
	// A key in another case must not get to change a tag that was found by its exact one.
	tag.Key, tag.CaseStrict = v.Key, true
	m.Fields = slices.Insert(m.Fields, 0, tag)
	return m
}
