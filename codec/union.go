package codec

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/engine/generated"
	"github.com/briskjson/briskjson/internal/engine/reflected"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// This file checks the options for unions, and turns them into what the engines take.

func (c *config) addUnion(t reflect.Type, key string, samples map[string]reflect.Value) error {
	switch {
	case t.Kind() != reflect.Interface || t.Name() == "":
		return fmt.Errorf("option Union[%v]: the type must be a named interface", t)
	case key == "" || !utf8.ValidString(key):
		return fmt.Errorf("option Union[%v]: the key %q is empty or not UTF-8", t, key)
	case len(samples) == 0:
		return fmt.Errorf("option Union[%v] has no variants", t)
	}
	u := &generated.Union{Key: key}
	for _, tag := range slices.Sorted(maps.Keys(samples)) {
		if !utf8.ValidString(tag) {
			return fmt.Errorf("option Union[%v]: the tag %q is not UTF-8", t, tag)
		}
		if err := addChoice(u, samples[tag], &schema.Variant{Key: key, Tags: []string{tag}}); err != nil {
			return fmt.Errorf("option Union[%v], tag %q: %w", t, tag, err)
		}
	}
	return setOnce(c.owner.Unions, t, u, "Union")
}

func addChoice(u *generated.Union, sample reflect.Value, variant *schema.Variant) error {
	if sample.IsNil() {
		return errors.New("the variant is nil")
	}
	choice := generated.Choice{Sample: sample, Variant: variant}
	switch at := slices.IndexFunc(u.Choices, func(other generated.Choice) bool { return other.Type() == choice.Type() }); {
	case choice.Type().Kind() == reflect.Pointer, choice.Type().Kind() == reflect.Interface:
		return fmt.Errorf("%v points to a pointer or an interface", sample.Elem().Type())
	case at < 0:
		u.Choices = append(u.Choices, choice)
	case variant == nil:
		return fmt.Errorf("%v is also a variant; define a type for the fallback alone", choice.Type())
	case u.Choices[at].Sample.Elem().Type() != sample.Elem().Type():
		return fmt.Errorf("%v is given both as a value and as a pointer", choice.Type())
	default:
		u.Choices[at].Variant.Tags = append(u.Choices[at].Variant.Tags, variant.Tags...)
	}
	return nil
}

func (c *config) addFallbacks() error {
	for t, sample := range c.fallbacks {
		u := c.owner.Unions[t]
		if u == nil {
			return fmt.Errorf("option Fallback[%v] has no Union of that type; name the interface, as in Fallback[Event](Unknown{})", t)
		}
		if err := addChoice(u, sample, nil); err != nil {
			return fmt.Errorf("option Fallback[%v]: %w", t, err)
		}
		kept := u.Choices[len(u.Choices)-1].Type()
		if kept.Name() != "" && kept != schema.RawType { // other types have other uses too
			c.owner.Fallbacks[kept] = append(c.owner.Fallbacks[kept], u)
		}
		if _, taken := c.owner.Functions[kept]; taken || !isPlainBytes(kept) {
			continue
		}
		if kept.Name() == "" { // its functions would take over all other bytes too
			return fmt.Errorf("option Fallback[%v]: to keep the text, give a type defined as json.RawMessage, not %v", t, kept)
		}
		c.owner.Functions[kept] = rawFunctions(mem.TypeOf(kept))
	}
	return nil
}

// isPlainBytes reports whether a t would be base64. A type defined as json.RawMessage has lost its methods.
func isPlainBytes(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && schema.IsByte(reflected.Of(t.Elem())) && !schema.Standard.HasCodec(reflected.Of(t))
}

func rawFunctions(t *mem.Type) [2]any {
	return [2]any{
		schema.Decoding: decode.Function(func(v mem.Ref, r *decode.Reader) { v.Value(t).SetBytes(r.Raw()) }),
		schema.Encoding: encode.Function(func(v mem.Ref, w *encode.Writer) {
			if value := v.Value(t); value.IsNil() {
				w.Value(nil)
			} else {
				w.Raw(value.Bytes())
			}
		}),
	}
}

// settleVariants checks each under the finished rules. It notes those whose tag is the same in all their unions.
func (c *config) settleVariants(scope *generated.Scope) error {
	variants := map[reflect.Type]*schema.Variant{}
	for t, u := range c.owner.Unions {
		for _, choice := range u.Choices {
			if err := checkVariant(reflected.Start(scope, choice.Type(), 0).As(choice.Variant)); err != nil {
				return fmt.Errorf("option Union[%v]: %w", t, err)
			}
			if held := choice.Type(); held.Kind() == reflect.Map && held.Name() == "" {
				continue // outside the union, a map[string]string is just a map
			}
			if other, known := variants[choice.Type()]; !known {
				variants[choice.Type()] = choice.Variant
			} else if !reflect.DeepEqual(other, choice.Variant) {
				variants[choice.Type()] = nil
			}
		}
	}
	c.owner.Variants = variants
	return nil
}

func checkVariant(s reflected.Site) error {
	for _, dir := range []schema.Direction{schema.Decoding, schema.Encoding} {
		settled, shape := s.As(nil).With(schema.Addressable).Settled(dir)
		switch form := shape.Form; {
		case form == schema.Mistaken:
			return shape.Mistake
		case form == schema.Struct:
			if err := checkMembers(settled.As(s.Variant())); err != nil {
				return err
			}
		case form == schema.Map && dir == schema.Decoding && s.Variant() != nil && !takesTag(settled):
			return fmt.Errorf("%v cannot hold the tag: a map needs keys and elements that take strings", s.Type())
		case form == schema.Raw && s.Variant() == nil:
		case form == schema.Map, form == schema.Function, form == schema.Wrapper, form.NeedsLibrary():
		case !form.IsStandardMethod() || form == schema.TextMethod || form == schema.AppendMethod:
			return fmt.Errorf("the JSON of %v is not an object", s.Type())
		}
	}
	return nil
}

func checkMembers(s reflected.Site) error {
	all, variant := s.Members(), s.Variant()
	switch {
	case all.Mistake != nil:
		return all.Mistake
	case variant == nil:
		return nil
	}
	switch tag := all.Fields[0]; {
	case len(variant.Tags) > 1 && (tag.Index == nil || tag.Type.Kind() != reflect.String):
		return fmt.Errorf("%v has the tags %q, so it needs a string field with the key %q", s.Type(), variant.Tags, variant.Key)
	case tag.Index != nil && (tag.Quoted || !takesString(reflected.At(schema.Pointee(tag.Type), 0))):
		return fmt.Errorf("the field of %v with the key %q does not take a plain string", s.Type(), variant.Key)
	}
	return nil
}

// takesTag reports whether a map can be given the member with the tag, as it is given all others.
func takesTag(s reflected.Site) bool {
	key := s.Type().Key()
	return (key.Kind() == reflect.String || schema.Standard.HasCodec(reflected.Of(key))) && takesString(reflected.At(schema.Pointee(s.View().Elem()), 0))
}

func takesString(s reflected.Site) bool {
	_, shape := s.Settled(schema.Decoding)
	switch shape.Form {
	case schema.Scalar:
		return s.Type().Kind() == reflect.String
	case schema.Struct, schema.Slice, schema.Array, schema.Map, schema.Union, schema.Unsupported:
		return false
	}
	return true
}
