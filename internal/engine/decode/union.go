package decode

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// isUntaggedVariant reports whether a type is that of a union's variant, in a place where it gets no tag.
func isUntaggedVariant(tk typeKey) bool {
	return tk.Root().IsCodec() && tk.Variant() == nil && tk.Root().Variants[tk.Type()] != nil
}

// The causes of a [InputError] for a union.
var (
	ErrUnknownTag = errors.New("unknown tag")
	ErrMissingTag = errors.New("missing tag")
)

type unionDecoder struct {
	typ   *mem.Type
	key   string
	first expectedKey
	byTag map[string]*variantDecoder
	// few has the same, if a search is quicker than a hash.
	few      []taggedVariant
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
	p := &unionDecoder{typ: tk.Mem(), key: u.Key, first: expect(u.Key, ":"), byTag: map[string]*variantDecoder{}}
	for _, choice := range u.Choices {
		at := tk.WithRootOptions(choice.Type(), 0).WithVariant(choice.Variant)
		_, shape := at.Resolve(schema.Decoding)
		if shape.Form == schema.Tagged {
			at = at.WithVariant(nil) // the union checks the tag itself
		}
		variant := &variantDecoder{
			typ: at.Mem(), variant: choice.Variant, decode: FuncFor(at), setInterface: mem.InterfaceSetter(choice.Sample),
			copies:     choice.Sample.Elem().Type() == choice.Type() && at.AnyInline(mayKeepAddress),
			checksTags: choice.Variant != nil && shape.Form == schema.Struct,
		}
		if choice.Variant == nil {
			p.fallback = variant
			continue
		}
		for _, tag := range choice.Variant.Tags {
			p.byTag[tag], p.few = variant, append(p.few, taggedVariant{expect(tag, ""), variant})
		}
	}
	if len(p.few) > 16 {
		p.few = nil
	}
	return p.decode
}

func (p *unionDecoder) decode(d *Decoder, i int, v mem.Ref) int {
	if i = d.skipOneSpace(i); d.at(i) != '{' {
		var isNull bool
		if i, isNull = d.Null(i); isNull {
			clearValue(p.typ, v)
			return i
		}
		if d.at(i) != '{' {
			return d.mismatch(i, p.typ.NilPointer())
		}
	}
	tagAt := d.skipShortSpace(i + 1)
	if p.first.matchesHead(d.text.Bytes, tagAt) && p.first.matchesTail(d.text.Bytes, tagAt) {
		tagAt = d.text.SkipSpace(tagAt + len(p.first.text))
	} else {
		tagAt = d.findMember(i, p.key, false)
	}
	variant := p.variantFor(d, tagAt)
	if variant != nil && tagAt != 0 && !variant.checksTags {
		tagAt = d.findMember(i, p.key, true) // the one that encoding/json would take
		variant = p.variantFor(d, tagAt)
	}
	switch {
	case variant != nil:
	case tagAt == 0:
		return d.invalidValue(i, d.skip(i), func() error { return fmt.Errorf("%w for %v: %s", ErrMissingTag, p.typ, p.choices()) })
	default:
		return d.invalidValue(tagAt, d.skip(i), func() error { return d.unknownTag(tagAt, p.typ.Type, p.choices()) })
	}

	content := d.newValue(variant.typ)
	d.errs.interfacePointers = append(d.errs.interfacePointers, interfacePointer{i, variant.typ.Type, variant.variant, d.depthLeft})
	i = variant.decode(d, i, content)
	d.errs.interfacePointers = d.errs.interfacePointers[:len(d.errs.interfacePointers)-1]
	if variant.copies {
		own := d.newValue(variant.typ)
		own.Value(variant.typ).Set(content.Value(variant.typ))
		content = own
	}
	variant.setInterface(v, content)
	return i
}

// tagAt returns the string at exactly i, in temporary memory.
func (d *Decoder) tagAt(i int) (tag string, end int, ok bool) {
	if n := d.plainLen(i); d.at(i) == '"' && d.at(i+1+n) == '"' {
		return d.text.Bytes.String(i+1, n), i + n + 2, true
	}
	text, end, ok := d.unquote(i)
	return mem.String(text), end, ok
}

func (p *unionDecoder) variantFor(d *Decoder, at int) *variantDecoder {
	if at == 0 {
		return p.fallback
	}
	for n := range p.few {
		if tag := &p.few[n].tag; tag.matchesHead(d.text.Bytes, at) && tag.matchesTail(d.text.Bytes, at) {
			return p.few[n].variantDecoder
		}
	}
	tag, _, ok := d.tagAt(at)
	if variant := p.byTag[tag]; ok && variant != nil {
		return variant
	}
	return p.fallback
}

func (p *unionDecoder) choices() string {
	return schema.TagChoices(p.key, slices.Sorted(maps.Keys(p.byTag)))
}

// unknownTag returns the error for the tag at i, in an object for a t.
func (d *Decoder) unknownTag(i int, t reflect.Type, choices string) error {
	if d.at(i) != '"' {
		return fmt.Errorf("%w %s for %v, which is no string: %s", ErrUnknownTag, d.excerpt(i), t, choices)
	}
	return fmt.Errorf("%w %s for %v: %s", ErrUnknownTag, d.excerpt(i), t, choices)
}

// newTagCheckFunc looks for the tag before a variant's function runs that does not check it, and refuses one that is not accepted.
func newTagCheckFunc(variant *schema.Variant, t reflect.Type, value Func, accepts func(tag string, isString bool) bool) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.text.SkipSpace(i); d.at(i) != '{' {
			return value(d, i, v)
		}
		if tagAt := d.findMember(i, variant.Key, true); tagAt != 0 {
			if tag, _, ok := d.tagAt(tagAt); !accepts(tag, ok) {
				return d.invalidValue(tagAt, d.skip(i), func() error { return d.unknownTag(tagAt, t, schema.TagChoices(variant.Key, variant.Tags)) })
			}
		}
		if d.state != running {
			return d.text.Len
		}
		d.errs.interfacePointers = append(d.errs.interfacePointers, interfacePointer{i, t, variant, d.depthLeft})
		i = value(d, i, v)
		d.errs.interfacePointers = d.errs.interfacePointers[:len(d.errs.interfacePointers)-1]
		return i
	}
}

// isTagKey reports whether a key of the open object is that of a union which has chosen a variant for it. The variant
// may have passed the object on to other types, which know nothing of the union.
func (d *Decoder) isTagKey(key []byte) bool {
	for n := len(d.errs.interfacePointers) - 1; n >= 0 && d.errs.interfacePointers[n].depthLeft <= d.depthLeft+1; n-- {
		if h := &d.errs.interfacePointers[n]; h.depthLeft == d.depthLeft+1 && h.variant != nil && h.variant.Key == string(key) {
			return true
		}
	}
	return false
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

// checkingTag returns the function for the member that has a variant's tag, given that of its field if it has one.
// An object that repeats the key must not be one thing to us and another to those who take the last.
func (t *structOptions) checkingTag(variant *schema.Variant, field Func) Func {
	usual, typ, isString := expect(variant.Tags[0], ""), t.key.Type(), false
	if f := t.all.Fields[0]; len(f.Index) == 1 && f.Type.Kind() == reflect.String {
		isString = typeinfo.KeyOf(f.Type, f.Use).Shape(schema.Decoding).Form == schema.Scalar
	}
	return func(d *Decoder, i int, v mem.Ref) int {
		i = d.text.SkipSpace(i)
		if (isString || field == nil) && usual.matchesHead(d.text.Bytes, i) && usual.matchesTail(d.text.Bytes, i) {
			if isString {
				*mem.As[string](v) = variant.Tags[0]
			}
			return i + len(usual.text)
		}
		switch tag, end, ok := d.tagAt(i); {
		case !ok || !variant.Has(tag):
			return d.invalidValue(i, d.skip(i), func() error { return d.unknownTag(i, typ, schema.TagChoices(variant.Key, variant.Tags)) })
		case field == nil:
			return end
		}
		return field(d, i, v)
	}
}
