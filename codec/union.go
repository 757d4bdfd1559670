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
	"github.com/briskjson/briskjson/internal/engine/typeinfo"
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
	u := &typeinfo.Union{Key: key}
	for _, tag := range slices.Sorted(maps.Keys(samples)) {
		if !utf8.ValidString(tag) {
			return fmt.Errorf("option Union[%v]: the tag %q is not UTF-8", t, tag)
		}
		if err := addChoice(u, samples[tag], &schema.Variant{Key: key, Tags: []string{tag}}); err != nil {
			return fmt.Errorf("option Union[%v], tag %q: %w", t, tag, err)
		}
	}
	return setOnce(c.result.Unions, t, u, "Union")
}

func addChoice(u *typeinfo.Union, sample reflect.Value, variant *schema.Variant) error {
	if sample.IsNil() {
		return errors.New("the variant is nil")
	}
	choice := typeinfo.Choice{Sample: sample, Variant: variant}
	switch at := slices.IndexFunc(u.Choices, func(other typeinfo.Choice) bool { return other.Type() == choice.Type() }); {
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
		u := c.result.Unions[t]
		if u == nil {
			return fmt.Errorf("option Fallback[%v] has no Union of that type; name the interface, as in Fallback[Event](Unknown{})", t)
		}
		if err := addChoice(u, sample, nil); err != nil {
			return fmt.Errorf("option Fallback[%v]: %w", t, err)
		}
		kept := u.Choices[len(u.Choices)-1].Type()
		if kept.Name() != "" && kept != schema.RawType { // a RawMessage or an unnamed map is also used outside the union
			c.result.Fallbacks[kept] = append(c.result.Fallbacks[kept], u)
		}
		if _, taken := c.functions[kept]; taken || !isPlainBytes(kept) {
			continue
		}
		if kept.Name() == "" { // its functions would take over all other bytes too
			return fmt.Errorf("option Fallback[%v]: to keep the text, give a type defined as json.RawMessage, not %v", t, kept)
		}
		c.functions[kept] = rawFunctions(mem.TypeOf(kept))
	}
	return nil
}

// isPlainBytes reports whether a t would be base64. A type defined as json.RawMessage has lost its methods.
func isPlainBytes(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && schema.IsByte(typeinfo.SchemaType(t.Elem())) && !schema.Standard.HasMarshalers(typeinfo.SchemaType(t))
}

// rawFunctions read and write a slice of bytes as raw JSON.
func rawFunctions(t *mem.Type) userFunctions {
	return userFunctions{
		read: func(v mem.Ref, r *decode.Reader) { v.Value(t).SetBytes(r.Raw()) },
		write: func(v mem.Ref, w *encode.Writer) {
			if value := v.Value(t); value.IsNil() {
				w.Value(nil)
			} else {
				w.Raw(value.Bytes())
			}
		},
	}
}

// finishVariants checks that each variant can carry its tag under the finished rules. It also records the types that
// have the same tag in all their unions, since those get it in any interface.
func (c *config) finishVariants() error {
	variants := map[reflect.Type]*schema.Variant{}
	for t, u := range c.result.Unions {
		for _, choice := range u.Choices {
			if err := checkVariant(typeinfo.RootKey(c.result, choice.Type(), 0).WithVariant(choice.Variant)); err != nil {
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
	c.result.Variants = variants
	return nil
}

// checkVariant returns an error unless the type is read and written as an object.
func checkVariant(tk typeinfo.TypeKey) error {
	for _, dir := range []schema.Direction{schema.Decoding, schema.Encoding} {
		resolved, shape := tk.WithVariant(nil).WithUse(schema.Addressable).Resolve(dir)
		switch form := shape.Form; {
		case form == schema.Invalid:
			return shape.Err
		case form == schema.Struct:
			if err := checkMembers(resolved.WithVariant(tk.Variant())); err != nil {
				return err
			}
		case form == schema.Map && dir == schema.Decoding && tk.Variant() != nil && !takesTag(resolved):
			return fmt.Errorf("%v cannot hold the tag: a map needs keys and elements that take strings", tk.Type())
		case form == schema.Raw && tk.Variant() == nil:
		case form == schema.Map, form == schema.Function, form == schema.Wrapper, form.NeedsLibrary():
		case !form.IsStandardMethod() || form == schema.TextMethod || form == schema.AppendMethod:
			return fmt.Errorf("the JSON of %v is not an object", tk.Type())
		}
	}
	return nil
}

// checkMembers returns an error if a struct's field for the tag is missing or of an unfit type.
func checkMembers(tk typeinfo.TypeKey) error {
	all, variant := tk.Members(), tk.Variant()
	switch {
	case all.Err != nil:
		return all.Err
	case variant == nil:
		return nil
	}
	switch tag := all.Fields[0]; {
	case len(variant.Tags) > 1 && (tag.Index == nil || tag.Type.Kind() != reflect.String):
		return fmt.Errorf("%v has the tags %q, so it needs a string field with the key %q", tk.Type(), variant.Tags, variant.Key)
	case tag.Index != nil && (tag.Quoted || !takesString(typeinfo.KeyOf(schema.Pointee(tag.Type), 0))):
		return fmt.Errorf("the field of %v with the key %q does not take a plain string", tk.Type(), variant.Key)
	}
	return nil
}

// takesTag reports whether a map can store the tag, which it gets as an ordinary member.
func takesTag(tk typeinfo.TypeKey) bool {
	key := tk.Type().Key()
	return (key.Kind() == reflect.String || schema.Standard.HasMarshalers(typeinfo.SchemaType(key))) && takesString(typeinfo.KeyOf(schema.Pointee(tk.SchemaType().Elem()), 0))
}

func takesString(tk typeinfo.TypeKey) bool {
	_, shape := tk.Resolve(schema.Decoding)
	switch shape.Form {
	case schema.Scalar:
		return tk.Type().Kind() == reflect.String
	case schema.Struct, schema.Slice, schema.Array, schema.Map, schema.Union, schema.Unsupported:
		return false
	}
	return true
}
