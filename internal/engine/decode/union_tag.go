package decode

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// This file reads the tags of unions, and checks those that reach a variant's own function.

// expectTag returns what matches the usual spelling of a tag. A number needs the comma after it, or 1 would match 10.
func expectTag(tag schema.UnionTag) expectedKey {
	if tag.IsString {
		return expect(tag.Text, "")
	}
	return expectText(tag.Text + ",")
}

// tagAt returns the scalar at exactly i, in temporary memory, for a union whose tags are of the given kind.
func (d *Decoder) tagAt(i int, kind uint8) schema.UnionTag {
	if d.at(i) != '"' {
		return schema.UnionTag{Text: d.text.Bytes.String(i, max(d.text.Skip(i, 0)-i, 0))}
	}
	if kind == scan.NumberKind {
		if number := d.quotedNumber(i); number != "" {
			return schema.UnionTag{Text: number}
		}
	}
	if n := d.plainLen(i); d.at(i+1+n) == '"' {
		return schema.UnionTag{Text: d.text.Bytes.String(i+1, n), IsString: true}
	}
	text, _, ok := d.unquote(i)
	return schema.UnionTag{Text: mem.String(text), IsString: ok}
}

// unknownTag returns the error for the tag at i, in the JSON of a t whose tags are of the given kind.
func (d *Decoder) unknownTag(i int, t reflect.Type, kind uint8, choices string) error {
	if scan.KindOf(d.at(i)) != kind && (kind != scan.NumberKind || d.quotedNumber(i) == "") {
		return fmt.Errorf("%w %s for %v, which is no %s: %s", ErrUnknownTag, d.excerpt(i), t, scan.NameOfKind(kind), choices)
	}
	return fmt.Errorf("%w %s for %v: %s", ErrUnknownTag, d.excerpt(i), t, choices)
}

// otherTag records that the tag at an offset is not one of a variant of type t, and returns next.
func (d *Decoder) otherTag(at, next int, variant *schema.Variant, t reflect.Type) int {
	return d.invalidValue(at, next, func() error { return d.unknownTag(at, t, variant.TagKind, variant.Choices(variant.Tags)) })
}

// isBareVariant reports whether a type is that of a variant with an internal tag, in a place where it gets no tag.
func isBareVariant(tk typeKey) bool {
	return tk.Root().IsCodec() && tk.Variant() == nil && tk.Root().Variants[tk.Type()].IsInternal()
}

// tagsAround returns the test for the tags of all the unions that have a type as a variant.
func tagsAround(tk typeKey) func(schema.UnionTag) bool {
	var unions []*typeinfo.Union
	for _, u := range tk.Root().Unions {
		if slices.ContainsFunc(u.Choices, func(c typeinfo.Choice) bool { return c.Type() == tk.Type() }) {
			unions = append(unions, u)
		}
	}
	return func(tag schema.UnionTag) bool {
		return slices.ContainsFunc(unions, func(u *typeinfo.Union) bool { return u.HasTag(tag) })
	}
}

// newTagCheckFunc looks for the tag before a variant's function runs that does not check it, and refuses one that is not accepted.
func newTagCheckFunc(variant *schema.Variant, t reflect.Type, value Func, accepts func(schema.UnionTag) bool) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.text.SkipSpace(i); d.at(i) != '{' {
			return value(d, i, v)
		}
		if tagAt := d.findMember(i, variant.Key, true); tagAt != 0 && !accepts(d.tagAt(tagAt, variant.TagKind)) {
			return d.otherTag(tagAt, d.skip(i), variant, t)
		}
		if d.state != running {
			return d.text.Len
		}
		d.enterInterface(i, t, variant)
		i = value(d, i, v)
		d.leaveInterface()
		return i
	}
}

// isTagKey reports whether a key of the open object is that of a union which has chosen a variant for it. The variant
// may have passed the object on to other types, which know nothing of the union.
func (d *Decoder) isTagKey(key []byte) bool {
	for n := len(d.errs.interfacePointers) - 1; n >= 0 && d.errs.interfacePointers[n].depthLeft <= d.depthLeft+1; n-- {
		if h := &d.errs.interfacePointers[n]; h.depthLeft == d.depthLeft+1 && h.variant.IsInternal() && h.variant.Key == string(key) {
			return true
		}
	}
	return false
}

// newTagFunc returns the function for the member that has the tag of a variant of type t. Field is that of the struct's field
// for the tag, or nil. An object that repeats the key must not be one thing to us and another to those who take the last.
func newTagFunc(variant *schema.Variant, t reflect.Type, field Func, isPlainString bool) Func {
	tag := variant.Tags[0]
	usual, length := expectTag(tag), len(tag.Text)
	if tag.IsString {
		length += len(`""`)
	}
	return func(d *Decoder, i int, v mem.Ref) int {
		i = d.text.SkipSpace(i)
		switch isUsual := usual.matchesHead(d.text.Bytes, i) && usual.matchesTail(d.text.Bytes, i); {
		case isUsual && isPlainString:
			*mem.As[string](v) = tag.Text
			return i + length
		case isUsual && field == nil:
			return i + length
		case !isUsual && !variant.Has(d.tagAt(i, variant.TagKind)):
			return d.otherTag(i, d.skip(i), variant, t)
		case field == nil:
			return d.skip(i)
		}
		return field(d, i, v)
	}
}

// isPlainString reports whether a field lies in its struct itself, and is decoded as a string with no method or function.
func isPlainString(f schema.Field) bool {
	return len(f.Index) == 1 && f.Type.Kind() == reflect.String && typeinfo.KeyOf(f.Type, f.Use).Shape(schema.Decoding).Form == schema.Scalar
}
