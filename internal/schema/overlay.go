package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Overlay is what a Codec lays over the standard profile, and over those of generated code.
type Overlay struct {
	// Options has only those that a Codec can set.
	Options Options
	// Times, Durations and Bytes are the formats of fields without one. Each may be empty.
	Times, Durations, Bytes string
	// Form returns [Function] or [Union] for a type that has been given one, and otherwise [NoForm].
	Form func(Direction, Type) Form

	// members is for a profile that has no rules of its own for them. Only [Overlay.Profile]
	// names those rules, so that a program without a Codec does not link them.
	members func(*Profile, Type) Members
}

// Profile returns the standard one with o laid over it, and with the tags of generated code.
func (o *Overlay) Profile() *Profile {
	o.members = generatedMembers
	return o.Over(*Standard)
}

func (o *Overlay) takes(dir Direction, t Type) Form {
	if o == nil || o.Form == nil {
		return NoForm
	}
	return o.Form(dir, t)
}

// Over returns a copy of p with o laid over it.
func (o *Overlay) Over(p Profile) *Profile {
	if p.members == nil {
		p.members = o.members
	}
	if o.Options.SnakeCase || o.Options.LowerCamelCase {
		p.SnakeCase, p.LowerCamelCase = o.Options.SnakeCase, o.Options.LowerCamelCase
	}
	p.OmitEmpty, p.OmitZero = p.OmitEmpty || o.Options.OmitEmpty, p.OmitZero || o.Options.OmitZero
	p.TagKey, p.Overlay = cmp.Or(o.Options.TagKey, p.TagKey), o
	return &p
}

func (p *Profile) withDefaultFormat(s Shape, t Type) Shape {
	switch {
	case s.Form == Time:
		s.Format = p.Overlay.Times
	case s.Form == Duration:
		s.Format = p.Overlay.Durations
	case s.Form == Bytes && IsByte(t.Elem()):
		s.Format = p.Overlay.Bytes
	}
	if s.Format != "" {
		s.Form = Formatted
	}
	return s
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
