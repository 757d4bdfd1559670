package codec

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/formats"
)

// This file checks that each type of a union has JSON that fits the union, under the finished rules.

// checkChoice returns an error unless the type can be a variant of u or, if it has no tag, the fallback.
func (c *config) checkChoice(u *typeinfo.Union, tk typeinfo.TypeKey) error {
	variant := tk.Variant()
	needsObject := variant.IsInternal() || variant == nil && u.Tagging != schema.NoTag
	for _, dir := range []schema.Direction{schema.Decoding, schema.Encoding} {
		resolved, shape := tk.WithVariant(nil).WithUse(schema.Addressable).Resolve(dir)
		switch kind := c.kindOf(resolved, dir); {
		case shape.Form == schema.Invalid:
			return shape.Err
		case shape.Form == schema.Unsupported:
			return fmt.Errorf("JSON cannot represent %v", tk.Type())
		case shape.Form == schema.Struct:
			if err := c.checkMembers(resolved.WithVariant(variant)); err != nil {
				return err
			}
		case needsObject && kind != scan.ObjectKind && kind != scan.NoKind, variant.IsInternal() && shape.Form == schema.Raw:
			return fmt.Errorf("the JSON of %v is not an object", tk.Type())
		case shape.Form == schema.Map && dir == schema.Decoding && variant.IsInternal() && !c.mapTakesTag(resolved, u.TagKind):
			return fmt.Errorf("%v cannot hold the tag: a map needs keys that take strings, and elements that take a %s", tk.Type(), scan.NameOfKind(u.TagKind))
		}
	}
	return nil
}

// leadsTo reports whether the union from can hand a value, with nothing of it read, to the union to. An opt.Value of an
// interface does that. A loop through several unions is found once the last of them has its variants.
func (c *config) leadsTo(from, to reflect.Type, seen map[reflect.Type]bool) bool {
	u := c.result.Unions[from]
	return slices.ContainsFunc(u.Choices, func(choice typeinfo.Choice) bool {
		if choice.Variant != nil && u.Tagging.HasEnvelope() {
			return false
		}
		for tk := typeinfo.RootKey(c.result, choice.Type(), 0).WithVariant(nil); ; {
			resolved, shape := tk.Resolve(schema.Decoding)
			t := resolved.Type()
			if t == to || seen[t] {
				return t == to
			}
			switch seen[t] = true; shape.Form {
			case schema.Union:
				return c.leadsTo(t, to, seen)
			case schema.Optional, schema.Wrapper:
				tk = resolved.Field(0, shape.Use)
			case schema.Pointer:
				tk = resolved.Elem(shape.Use)
			default:
				return false
			}
		}
	})
}

// checkMembers returns an error if a struct's tags have a mistake, or if its field for the union's tag is missing or unfit.
func (c *config) checkMembers(tk typeinfo.TypeKey) error {
	all, variant := tk.Members(), tk.Variant()
	switch {
	case all.Err != nil:
		return all.Err
	case !variant.IsInternal():
		return nil
	}
	switch tag, kind := all.Fields[0], scan.NameOfKind(variant.TagKind); {
	case len(variant.Tags) > 1 && (tag.Index == nil || !schema.IsScalar(tag.Type.Kind())):
		return fmt.Errorf("%v has the tags %v, so it needs a %s field with the key %q", tk.Type(), variant.Tags, kind, variant.Key)
	case tag.Access != 0:
		return fmt.Errorf("the field of %v with the key %q cannot be %v, since a tag is always read and written", tk.Type(), variant.Key, tag.Access)
	case tag.Index != nil && (tag.Quoted || !c.takes(tag.Type, variant.TagKind)):
		return fmt.Errorf("the field of %v with the key %q does not take a plain %s", tk.Type(), variant.Key, kind)
	case tag.Index != nil && variant.TagKind == scan.NumberKind:
		return checkRange(typeinfo.KeyOf(schema.Pointee(tag.Type), 0), variant.Tags)
	}
	return nil
}

// checkRange returns an error if a field for tags is a plain number that cannot hold one of them.
func checkRange(field typeinfo.TypeKey, tags []schema.UnionTag) error {
	if _, shape := field.Resolve(schema.Decoding); shape.Form != schema.Scalar {
		return nil
	}
	for _, tag := range tags {
		if decode.Unmarshal([]byte(tag.Text), reflect.New(field.Type()).Interface(), 0, 0) != nil {
			return fmt.Errorf("the tag %v does not fit its field of type %v", tag, field.Type())
		}
	}
	return nil
}

// mapTakesTag reports whether a map can store a tag, which it gets as an ordinary member.
func (c *config) mapTakesTag(tk typeinfo.TypeKey, kind uint8) bool {
	key := tk.Type().Key()
	return (key.Kind() == reflect.String || schema.Standard.HasMarshalers(typeinfo.SchemaType(key))) && c.takes(tk.SchemaType().Elem(), kind)
}

// takes reports whether a t, or what it points to, may be decoded from a kind of value.
func (c *config) takes(t schema.Type, kind uint8) bool {
	tk, shape := typeinfo.KeyOf(schema.Pointee(t), 0).Resolve(schema.Decoding)
	own := c.kindOf(tk, schema.Decoding)
	return own == kind || own == scan.NoKind && shape.Form != schema.Union && shape.Form != schema.Unsupported
}

// kindAsTag returns what stands for the tag of a t in a union that has none.
func (c *config) kindAsTag(t reflect.Type) (schema.UnionTag, error) {
	tk := typeinfo.RootKey(c.result, t, schema.Addressable)
	kind := c.kindOf(tk, schema.Decoding)
	if kind == scan.NoKind || kind != c.kindOf(tk, schema.Encoding) {
		return schema.UnionTag{}, fmt.Errorf("the type %v does not show which kind of JSON value it is; it can only be the Fallback", t)
	}
	return schema.KindTag(kind), nil
}

// kindOf returns the kind of JSON value that a type has, or NoKind if that depends on a value or on the user's code.
func (c *config) kindOf(tk typeinfo.TypeKey, dir schema.Direction) uint8 {
	switch tk, shape := tk.Resolve(dir); shape.Form {
	case schema.Struct, schema.Map:
		return scan.ObjectKind
	case schema.Slice, schema.Array:
		return scan.ArrayKind
	case schema.Bytes, schema.PlainBytes, schema.Time, schema.TextMethod, schema.AppendMethod:
		return scan.StringKind
	case schema.Number:
		return scan.NumberKind
	case schema.Duration:
		return stringOrNumber(c.writeFlags&encode.DurationStrings != 0)
	case schema.Formatted:
		_, isNumber := formats.UnitOf(schema.SubjectOf(tk.SchemaType()), shape.Format)
		return stringOrNumber(!isNumber)
	case schema.Scalar:
		if tk.Type().Kind() == reflect.Bool {
			return scan.BoolKind
		}
		return stringOrNumber(tk.Type().Kind() == reflect.String)
	}
	return scan.NoKind
}

// stringOrNumber returns one of those two kinds.
func stringOrNumber(isString bool) uint8 {
	if isString {
		return scan.StringKind
	}
	return scan.NumberKind
}
