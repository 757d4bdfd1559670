package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// This file describes the unions of a Codec.

// Tagging is a way in which the JSON of a union tells its variants apart. The four ways are those of Rust's serde.
type Tagging uint8

// The ways.
const (
	// InternalTag is a member among the variant's own: {"type":"paid","cents":1}.
	InternalTag Tagging = iota
	// AdjacentTag is a member beside one that holds the variant: {"t":"paid","d":{"cents":1}}.
	AdjacentTag
	// ExternalTag is the key of an object's only member: {"paid":{"cents":1}}.
	ExternalTag
	// NoTag goes by the kind of value. The name of that kind, such as array, stands in for the tag.
	NoTag
)

// HasEnvelope reports whether an object is put around the variant's own JSON.
func (t Tagging) HasEnvelope() bool { return t == AdjacentTag || t == ExternalTag }

// UnionLayout is what all variants of a union have in common.
type UnionLayout struct {
	Tagging Tagging
	// Key names the member that has the tag, and ContentKey the one that has the variant. Each is empty if there is none.
	Key, ContentKey string
	// TagKind is the kind of JSON value that the tags are, as package scan numbers it.
	TagKind uint8
	// QuotedNumbers says that the Codec reads a number from a string too.
	QuotedNumbers bool
}

// AsRead returns the tag that decoding takes a written one for.
func (l *UnionLayout) AsRead(tag UnionTag) UnionTag {
	if l.QuotedNumbers && l.TagKind == scan.NumberKind && scan.IsNumber([]byte(tag.Text)) {
		tag.IsString = false
	}
	return tag
}

// Choices returns the part of an error message that lists the valid tags.
func (l *UnionLayout) Choices(tags []UnionTag) string {
	if l.Tagging == ExternalTag {
		return fmt.Sprintf("the object's only key must be one of %v", tags)
	}
	return fmt.Sprintf("%q must be one of %v", l.Key, tags)
}

// UnionTag is a value that stands where a tag should. The zero UnionTag says that there is none.
type UnionTag struct {
	// Text is what a string holds, or the JSON of any other value.
	Text     string
	IsString bool
}

// KindTag returns what stands in for the tag of a kind of value, in a union that has none.
func KindTag(kind uint8) UnionTag { return UnionTag{Text: scan.NameOfKind(kind)} }

// String returns the tag as a message shows it.
func (t UnionTag) String() string {
	if t.IsString {
		return strconv.Quote(t.Text)
	}
	return t.Text
}

// Compare orders tags of one kind. Putting shorter numbers first puts 9 before 10.
func (t UnionTag) Compare(other UnionTag) int {
	if !t.IsString && len(t.Text) != len(other.Text) {
		return cmp.Compare(len(t.Text), len(other.Text))
	}
	return strings.Compare(t.Text, other.Text)
}

// Variant has the tags that select one type of a union.
type Variant struct {
	UnionLayout
	// Tags are sorted. If there are several, the value must say which one it has.
	Tags []UnionTag
}

// Has reports whether the variant has the tag.
func (v *Variant) Has(tag UnionTag) bool {
	if len(v.Tags) == 1 || tag.IsString != v.Tags[0].IsString {
		return v.Tags[0] == tag
	}
	_, found := slices.BinarySearchFunc(v.Tags, tag, UnionTag.Compare)
	return found
}

// IsInternal reports whether v is not nil, and has its tag among its own members.
func (v *Variant) IsInternal() bool { return v != nil && v.Tagging == InternalTag }

// EnvelopeKey returns the key under which an envelope holds the variant.
func (v *Variant) EnvelopeKey() string {
	if v.Tagging == ExternalTag {
		return v.Tags[0].Text
	}
	return v.ContentKey
}

// Tagged returns m with the tag's member first. Its Index is nil if the struct has no field for the tag.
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
