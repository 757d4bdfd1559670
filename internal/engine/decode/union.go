package decode

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// This file chooses the variant of a union. The variant's function then decodes the whole value, tag included.

// The causes of an [InputError] for a union.
var (
	ErrUnknownTag = errors.New("unknown tag")
	ErrMissingTag = errors.New("missing tag")
)

type unionDecoder struct {
	schema.UnionLayout
	typ *mem.Type
	// first is the key of the tag, which usually comes first.
	first expectedKey
	byTag map[schema.UnionTag]*variantDecoder
	// few has the same, if a search is quicker than a hash.
	few []taggedVariant
	// byKind takes their place in a union with no tag.
	byKind   [scan.ObjectKind + 1]*variantDecoder
	fallback *variantDecoder
}

type taggedVariant struct {
	tag expectedKey
	*variantDecoder
}

type variantDecoder struct {
	typ          *mem.Type
	variant      *schema.Variant
	decode       Func
	setInterface func(v, content mem.Ref)
	// copies keeps a method that has the address from changing what the interface holds.
	copies bool
	// checksTags says that decode refuses a repetition of the key with another tag.
	checksTags bool
}

func newUnionFunc(tk typeKey, u *typeinfo.Union) Func {
	p := &unionDecoder{UnionLayout: u.UnionLayout, typ: tk.Mem(), first: expect(u.Key, ":"), byTag: map[schema.UnionTag]*variantDecoder{}}
	for _, choice := range u.Choices {
		variant := newVariantDecoder(tk.WithRootOptions(choice.Type(), 0).WithVariant(choice.Variant), choice.Sample)
		if choice.Variant == nil {
			p.fallback = variant
			continue
		}
		for _, tag := range choice.Variant.Tags {
			p.byTag[tag], p.few = variant, append(p.few, taggedVariant{expectTag(tag), variant})
		}
	}
	if len(p.few) > 16 {
		p.few = nil
	}
	for kind := range uint8(len(p.byKind)) {
		p.byKind[kind] = p.byTag[schema.KindTag(kind)]
	}
	if tk.WantsUniqueKeys() && u.Tagging.HasEnvelope() {
		return checkingDuplicates(p.decode)
	}
	return p.decode
}

func newVariantDecoder(tk typeKey, sample reflect.Value) *variantDecoder {
	p := &variantDecoder{
		typ: tk.Mem(), variant: tk.Variant(), setInterface: mem.InterfaceSetter(sample),
		copies: sample.Elem().Type() == tk.Type() && tk.AnyInline(mayKeepAddress),
	}
	switch _, shape := tk.Resolve(schema.Decoding); {
	case shape.Form != schema.Tagged:
		p.decode, p.checksTags = FuncFor(tk), p.variant != nil && shape.Form == schema.Struct
	case p.variant.Tagging.HasEnvelope():
		p.decode, p.checksTags = newEnvelopeDecoder(tk).decodeNew, true
	default: // The union checks the tag itself.
		p.decode = FuncFor(tk.WithVariant(nil))
	}
	return p
}

func (p *unionDecoder) decode(d *Decoder, i int, v mem.Ref) int {
	if i = d.skipOneSpace(i); d.at(i) != '{' {
		var isNull bool
		if i, isNull = d.Null(i); isNull {
			clearValue(p.typ, v)
			return i
		}
	}
	var variant *variantDecoder
	var tagAt int
	switch first := d.at(i); {
	case first == '{' && p.Key != "":
		variant, tagAt = p.chooseByMember(d, i)
	case first == '{' && p.Tagging == schema.ExternalTag:
		variant, tagAt = p.chooseByKey(d, i)
	case first == '"' && p.Tagging == schema.ExternalTag:
		if variant = p.variantFor(d, i); variant == nil {
			return p.unknownTag(d, i, i)
		}
	case p.Tagging == schema.NoTag:
		if variant = p.chooseByKind(d, i); variant == nil {
			return d.mismatch(i, p.typ.NilPointer())
		}
	default:
		return d.mismatch(i, p.typ.NilPointer())
	}
	switch {
	case variant != nil:
	case tagAt == 0:
		return d.invalidValue(i, d.skip(i), func() error { return fmt.Errorf("%w for %v: %s", ErrMissingTag, p.typ, p.choices()) })
	default:
		return p.unknownTag(d, i, tagAt)
	}

	content := d.newValue(variant.typ)
	d.enterInterface(i, variant.typ.Type, variant.variant)
	i = variant.decode(d, i, content)
	d.leaveInterface()
	if variant.copies {
		own := d.newValue(variant.typ)
		own.Value(variant.typ).Set(content.Value(variant.typ))
		content = own
	}
	variant.setInterface(v, content)
	return i
}

// chooseByMember returns the variant for the object at i, or nil, and the offset of its tag, or 0.
func (p *unionDecoder) chooseByMember(d *Decoder, i int) (variant *variantDecoder, tagAt int) {
	tagAt = d.skipShortSpace(i + 1)
	if p.first.matchesHead(d.text.Bytes, tagAt) && p.first.matchesTail(d.text.Bytes, tagAt) {
		tagAt = d.text.SkipSpace(tagAt + len(p.first.text))
	} else if tagAt = d.findMember(i, p.Key, false); tagAt == 0 {
		return p.fallback, 0
	}
	if variant = p.variantFor(d, tagAt); variant == nil || variant.checksTags {
		return variant, tagAt
	}
	if tagAt = d.findMember(i, p.Key, true); tagAt == 0 { // the one that encoding/json would take
		return nil, 0
	}
	return p.variantFor(d, tagAt), tagAt
}

// chooseByKey is [unionDecoder.chooseByMember] for a tag that is a key. It looks at later keys too, so that
// a variant with a member before it is refused as one with a member after it is, and does not go to the fallback.
func (p *unionDecoder) chooseByKey(d *Decoder, i int) (variant *variantDecoder, tagAt int) {
	if tagAt = d.text.SkipSpace(i + 1); d.at(tagAt) != '"' {
		return p.fallback, 0
	}
	for key := tagAt; key != 0; key = d.nextKey(key) {
		if variant = p.variantFor(d, key); variant != p.fallback {
			break
		}
	}
	return variant, tagAt
}

// chooseByKind returns the variant for the value at i in a union with no tag, or nil.
func (p *unionDecoder) chooseByKind(d *Decoder, i int) *variantDecoder {
	variant := p.byKind[scan.KindOf(d.at(i))]
	if variant == nil && d.quotedNumber(i) != "" {
		variant = p.byKind[scan.NumberKind]
	}
	return cmp.Or(variant, p.fallback)
}

// variantFor returns the variant for the tag at an offset. If there is none it returns the fallback, which may be nil.
func (p *unionDecoder) variantFor(d *Decoder, at int) *variantDecoder {
	for n := range p.few {
		if tag := &p.few[n].tag; tag.matchesHead(d.text.Bytes, at) && tag.matchesTail(d.text.Bytes, at) {
			return p.few[n].variantDecoder
		}
	}
	return cmp.Or(p.byTag[d.tagAt(at, p.TagKind)], p.fallback)
}

// unknownTag refuses the value at i for its tag, and returns the offset after that value.
func (p *unionDecoder) unknownTag(d *Decoder, i, tagAt int) int {
	return d.invalidValue(tagAt, d.skip(i), func() error { return d.unknownTag(tagAt, p.typ.Type, p.TagKind, p.choices()) })
}

func (p *unionDecoder) choices() string {
	return p.Choices(slices.SortedFunc(maps.Keys(p.byTag), schema.UnionTag.Compare))
}

// findMember returns the offset of the value of the first or the last member with the key, or 0. The object's
// brace is at exactly i. It may fail, but does not check what it passes.
func (d *Decoder) findMember(i int, key string, wantsLast bool) (at int) {
	w := &d.input.walker
	w.Text = d.text.Bytes.Slice(0, d.text.Len)
	i, found := w.Find(i+1, key)
	for found {
		at = i
		if !wantsLast {
			break
		}
		if i, found = w.End(at), false; i != 0 {
			i, found = w.Find(i, key)
		}
	}
	w.Text = nil
	if i == 0 {
		d.fail()
		return 0
	}
	return at
}

// nextKey returns the offset of the key after the member that starts at i, or 0. It does not check what it passes.
func (d *Decoder) nextKey(i int) int {
	w, found := &d.input.walker, false
	w.Text = d.text.Bytes.Slice(0, d.text.Len)
	if i = w.Past(i); i != 0 {
		i, found = w.Next(i)
	}
	if w.Text = nil; !found {
		return 0
	}
	return i
}
