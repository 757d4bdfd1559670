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
	// own has the variant's members, if it is a struct.
	own *pathType
	// isEmpty says that the variant is a struct with no members, which serde writes as a tag alone.
	isEmpty bool
}

func newEnvelopeDecoder(tk typeKey) *envelopeDecoder {
	variant, content := tk.Variant(), tk.WithVariant(nil)
	p := &envelopeDecoder{
		variant: variant, typ: tk.Mem(), tag: newTagFunc(variant, tk.Type(), nil, false), content: FuncFor(content),
		contentKey: variant.EnvelopeKey(), own: pathTypeOf(content),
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
		var keyAt int
		keyAt, i = d.skipKey(i)
		switch key := d.tagAt(keyAt, scan.StringKind).Text; {
		case d.state != running:
		case key == p.contentKey:
			if hasContent { // Merging would give a value that neither member has.
				clearValue(p.typ, v)
			}
			i, hasContent = d.text.SkipSpace(i), true
			d.enterVariant(i, p.typ.Type, nil)
			i = p.content(d, i, v)
			d.leaveVariant()
		case key == p.variant.Key && key != "":
			i = p.tag(d, i, v)
		default:
			i = p.otherMember(d, keyAt, key, i)
		}
	}
	if !hasContent && !p.isEmpty && p.variant.Tagging == schema.AdjacentTag {
		d.keyError(MissingKey, p.contentKey, start)
	}
	return i
}

// otherMember skips the value at i, whose key is at keyAt and means nothing to the envelope.
func (p *envelopeDecoder) otherMember(d *Decoder, keyAt int, key string, i int) int {
	switch {
	case d.isTagKey(mem.ReadOnly(key)):
	case p.variant.Tagging == schema.ExternalTag:
		return d.otherTag(keyAt, d.skip(i), p.variant, p.typ.Type)
	case d.flags&DisallowUnknownFields != 0:
		d.keyError(UnknownField, strings.Clone(key), keyAt)
	}
	return d.skip(i)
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
