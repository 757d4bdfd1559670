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
	// own has the variant's members, if it is a struct.
	own *pathType
	// isEmpty says that the variant is a struct with no members, which serde writes as a tag alone.
	isEmpty bool
}

func newEnvelopeDecoder(tk typeKey) *envelopeDecoder {
	variant, content := tk.Variant(), tk.WithVariant(nil)
	p := &envelopeDecoder{
		variant: variant, typ: tk.Mem(), tag: newTagFunc(variant, tk.Type(), nil, false), content: FuncFor(content),
		contentKey: variant.EnvelopeKey(), own: pathTypeOf(content), usualTagKey: noKey, usualContentKey: expect(variant.EnvelopeKey(), ":"),
	}
	if variant.Tagging == schema.AdjacentTag {
		p.usualTagKey = expect(variant.Key, ":")
	}
	_, shape := content.Resolve(schema.Decoding)
	p.isEmpty = shape.Form == schema.Struct && len(p.own.members.Fields) == 0 && p.own.members.Unknown == 0
	return p
}

// decode takes the object at exactly start, or the string of an external tag that has been checked.
func (p *envelopeDecoder) decode(d *Decoder, start int, v mem.Ref) int {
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
			if hasContent { // Merging would give a value that neither member has.
				clearValue(p.typ, v)
			}
			i, hasContent = d.text.SkipSpace(i), true
			d.enterVariant(i, p.typ.Type, nil)
			i = p.content(d, i, v)
			d.leaveVariant()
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

// decodeDestination is the function for a variant that is itself the destination of a call. As with an internal tag,
// the input may then be the variant's own JSON too.
func (p *envelopeDecoder) decodeDestination(d *Decoder, i int, v mem.Ref) int {
	if i = d.text.SkipSpace(i); p.isEnvelope(d, i) {
		return p.decode(d, i, v)
	}
	return p.content(d, i, v)
}

func (p *envelopeDecoder) isEnvelope(d *Decoder, i int) bool {
	switch {
	case d.at(i) != '{':
		return p.isEmpty && p.variant.Tagging == schema.ExternalTag && p.variant.Has(d.tagAt(i, scan.StringKind))
	case p.variant.Tagging == schema.AdjacentTag:
		return d.findMember(i, p.variant.Key, false) != 0 || p.own.fieldFor(p.contentKey) < 0 && d.findMember(i, p.contentKey, false) != 0
	}
	key := d.tagAt(d.text.SkipSpace(i+1), scan.StringKind)
	return key.IsString && (p.variant.Has(key) || p.own.fieldFor(key.Text) < 0)
}
