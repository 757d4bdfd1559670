package decode

import (
	"fmt"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// envelopeDecoder decodes one variant from the object that an adjacent or an external tag puts around it.
type envelopeDecoder struct {
	variant      *schema.Variant
	typ          *mem.Type
	tag, content Func
	contentKey   string
	// These match the usual spelling of the two keys, which saves reading them.
	usualTagKey, usualContentKey expectedKey
	// plain is set if the variant is a struct that is decoded by its fields.
	plain *pathType
	// isEmpty says that it also has no members, so that serde would write its tag alone.
	isEmpty bool
	// isTag knows the tags of all variants.
	isTag func(schema.UnionTag) bool
}

func newEnvelopeDecoder(tk typeKey) *envelopeDecoder {
	variant, content := tk.Variant(), tk.WithVariant(nil)
	p := &envelopeDecoder{
		variant: variant, typ: tk.Mem(), tag: newTagFunc(variant, tk.Type(), nil, false), content: FuncFor(content),
		contentKey: variant.EnvelopeKey(), isTag: tagsAround(tk), usualTagKey: noKey, usualContentKey: expect(variant.EnvelopeKey(), ":"),
	}
	if variant.Tagging == schema.AdjacentTag {
		p.usualTagKey = expect(variant.Key, ":")
	}
	if _, shape := content.Resolve(schema.Decoding); shape.Form == schema.Struct {
		p.plain = pathTypeOf(content)
		p.isEmpty = len(p.plain.members.Fields) == 0 && p.plain.members.Unknown == 0
	}
	return p
}

// decodeNew is the function for a variant that its union has just allocated.
func (p *envelopeDecoder) decodeNew(d *Decoder, i int, v mem.Ref) int { return p.decode(d, i, v, 0) }

// decode takes the object at exactly start, or the string of an external tag that has been checked. Of several contents
// only the last counts, since merging them would give a value that neither has. Those before the offset from
// are skipped, and any other makes v zero first.
func (p *envelopeDecoder) decode(d *Decoder, start int, v mem.Ref, from int) int {
	if d.at(start) == '"' {
		if p.isEmpty {
			return d.skip(start)
		}
		return d.invalidValue(start, d.skip(start), func() error { return fmt.Errorf("a %v needs content, as in {%q:…}", p.typ, p.contentKey) })
	}
	i, found := d.open(start, '{', nil)
	hasContent := false
	for more := found == nonEmpty; more; i, more = d.more(i, '}') {
		var role memberRole
		switch role, i = p.readKey(d, i); role {
		case tagMember:
			i = p.tag(d, i, v)
		case contentMember:
			if i = d.text.SkipSpace(i); i < from {
				i = d.skip(i)
				continue
			}
			if hasContent {
				clearValue(p.typ, v)
			}
			hasContent = true
			d.enterInterface(i, p.typ.Type, nil)
			i = p.content(d, i, v)
			d.leaveInterface()
		}
	}
	if !hasContent && !p.isEmpty && p.variant.Tagging == schema.AdjacentTag {
		d.keyError(MissingKey, p.contentKey, start)
	}
	return i
}

// memberRole is what a member means to an envelope.
type memberRole uint8

const (
	otherMember memberRole = iota
	tagMember
	contentMember
)

// readKey returns the role of the member at i, and the offset of its value. Of any other member it skips the value too.
func (p *envelopeDecoder) readKey(d *Decoder, i int) (memberRole, int) {
	switch text := d.text.Bytes; {
	case p.usualContentKey.matchesHead(text, i) && p.usualContentKey.matchesTail(text, i):
		return contentMember, i + len(p.usualContentKey.text)
	case p.usualTagKey.matchesHead(text, i) && p.usualTagKey.matchesTail(text, i):
		return tagMember, i + len(p.usualTagKey.text)
	}
	keyAt, i := d.skipKey(i)
	switch key, isAdjacent := d.tagAt(keyAt, scan.StringKind).Text, p.variant.Tagging == schema.AdjacentTag; {
	case d.state != running:
	case key == p.contentKey:
		return contentMember, i
	case key == p.variant.Key && isAdjacent:
		return tagMember, i
	case d.isTagKey(mem.ReadOnly(key)):
	case !isAdjacent:
		return otherMember, d.otherTag(keyAt, d.skip(i), p.variant, p.typ.Type)
	case d.flags&DisallowUnknownFields != 0:
		d.keyError(UnknownField, strings.Clone(key), keyAt)
	}
	return otherMember, d.skip(i)
}

// decodeDestination is the function for a variant that is itself the destination of a call, and so may hold values that
// must stay. As with an internal tag, the input may then be the variant's own JSON too.
func (p *envelopeDecoder) decodeDestination(d *Decoder, i int, v mem.Ref) int {
	i = d.text.SkipSpace(i)
	if d.at(i) != '{' {
		if p.isEmpty && p.variant.Tagging == schema.ExternalTag && p.variant.Has(d.tagAt(i, scan.StringKind)) {
			return d.skip(i)
		}
		return p.content(d, i, v)
	}
	lastContent := d.findMember(i, p.contentKey, true)
	switch {
	case d.state != running:
		return d.text.Len
	case lastContent != 0 && !p.isField(p.contentKey), p.hasTag(d, i):
		return p.decode(d, i, v, lastContent)
	}
	return p.content(d, i, v)
}

// hasTag reports whether the object at i has a tag, be that the variant's or another. An external one is the key of an only
// member. Taking an unknown tag for the variant's own JSON would give an empty value, so for a struct any key that it lacks counts.
func (p *envelopeDecoder) hasTag(d *Decoder, i int) bool {
	if p.variant.Tagging == schema.AdjacentTag {
		return d.findMember(i, p.variant.Key, false) != 0
	}
	keyAt := d.text.SkipSpace(i + 1)
	if d.at(keyAt) != '"' || d.nextKey(keyAt) != 0 {
		return false
	}
	key := d.tagAt(keyAt, scan.StringKind)
	return p.variant.Has(key) || !p.isField(key.Text) && (p.plain != nil && p.plain.members.Unknown == 0 || p.isTag(key))
}

func (p *envelopeDecoder) isField(key string) bool {
	return p.plain != nil && p.plain.fieldFor(key) >= 0
}
