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
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// This file turns the options for unions into what the engines take. Tags and kinds depend on the other options, so
// the variants are added only once all rules are known.

// unionOption is a union as the user has given it.
type unionOption struct {
	name     string
	layout   schema.UnionLayout
	variants []variantOption
}

// variantOption has a tag, unless the union has none, and an addressable interface that holds the sample.
type variantOption struct{ tag, sample reflect.Value }

func (c *config) addUnion(t reflect.Type, u unionOption) error {
	var keys []string
	switch u.layout.Tagging {
	case schema.InternalTag:
		keys = []string{u.layout.Key}
	case schema.AdjacentTag:
		keys = []string{u.layout.Key, u.layout.ContentKey}
	}
	switch bad := slices.IndexFunc(keys, func(key string) bool { return key == "" || !utf8.ValidString(key) }); {
	case t.Kind() != reflect.Interface || t.Name() == "":
		return fmt.Errorf("option %s[%v]: the type must be a named interface", u.name, t)
	case bad >= 0:
		return fmt.Errorf("option %s[%v]: the key %q is empty or not UTF-8", u.name, t, keys[bad])
	case len(keys) == 2 && keys[0] == keys[1]:
		return fmt.Errorf("option %s[%v]: the tag and the content both have the key %q", u.name, t, keys[0])
	case len(u.variants) == 0:
		return fmt.Errorf("option %s[%v] has no variants", u.name, t)
	}
	c.result.Unions[t] = &typeinfo.Union{UnionLayout: u.layout}
	return setOnce(c.unions, t, u, u.name)
}

// addFallbackFunctions has each fallback that is defined as json.RawMessage keep its text.
func (c *config) addFallbackFunctions() error {
	for t, sample := range c.fallbacks {
		switch {
		case c.result.Unions[t] == nil:
			return fmt.Errorf("option Fallback[%v] has no Union of that type; name the interface, as in Fallback[Event](Unknown{})", t)
		case sample.IsNil():
			return fmt.Errorf("option Fallback[%v]: %w", t, errNilVariant)
		}
		kept := typeinfo.Choice{Sample: sample}.Type()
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

var errNilVariant = errors.New("the variant is nil")

// finishUnions adds the variants. It also records the types that get their tag, or a fallback's check, in any interface.
func (c *config) finishUnions() error {
	variants := map[reflect.Type]*schema.Variant{}
	for t, option := range c.unions {
		u := c.result.Unions[t]
		u.QuotedNumbers = c.parseFlags&decode.AllowQuotedNumbers != 0
		if err := c.addChoices(u, option.variants, c.fallbacks[t]); err != nil {
			return fmt.Errorf("option %s[%v]: %w", option.name, t, err)
		}
		if c.leadsTo(t, t, map[reflect.Type]bool{}) {
			return fmt.Errorf("option %s[%v]: a variant or the fallback hands its whole value back to the union, so decoding would never end", option.name, t)
		}
		for _, choice := range u.Choices {
			held := choice.Type()
			switch other, isKnown := variants[held]; {
			case u.Tagging == schema.NoTag, isCommonType(held):
			case choice.Variant == nil:
				variants[held], c.result.Fallbacks[held] = nil, append(c.result.Fallbacks[held], u)
			case !isKnown:
				variants[held] = choice.Variant
			case !reflect.DeepEqual(other, choice.Variant): // Only the union can tell which is meant.
				variants[held] = nil
			}
		}
	}
	c.result.Variants = variants
	return nil
}

// isCommonType reports whether t has uses that have nothing to do with a union, as a string or a time.Time has.
func isCommonType(t reflect.Type) bool {
	return t.PkgPath() == "" && t.Kind() != reflect.Struct || schema.SpecialOf(typeinfo.SchemaType(t)) != schema.Ordinary
}

// addChoices gives u its variants and its fallback, which may be the zero Value.
func (c *config) addChoices(u *typeinfo.Union, variants []variantOption, fallback reflect.Value) error {
	samples := map[schema.UnionTag]reflect.Value{}
	for _, variant := range variants {
		tag, err := c.tagOf(u, variant)
		if err != nil {
			return err
		}
		if other, isTaken := samples[tag]; isTaken {
			return fmt.Errorf("%v cannot be told from %v, since both are known by %v", variant.sample.Elem().Type(), other.Elem().Type(), tag)
		}
		samples[tag] = variant.sample
	}
	for _, tag := range slices.SortedFunc(maps.Keys(samples), schema.UnionTag.Compare) {
		if err := addChoice(u, samples[tag], &schema.Variant{UnionLayout: u.UnionLayout, Tags: []schema.UnionTag{tag}}); err != nil {
			return err
		}
	}
	if fallback.IsValid() {
		if err := addChoice(u, fallback, nil); err != nil {
			return err
		}
	}
	for _, choice := range u.Choices {
		if err := c.checkChoice(u, typeinfo.RootKey(c.result, choice.Type(), 0).WithVariant(choice.Variant)); err != nil {
			return err
		}
	}
	return nil
}

// tagOf returns a variant's tag as it is written, and records its kind in u.
func (c *config) tagOf(u *typeinfo.Union, variant variantOption) (tag schema.UnionTag, err error) {
	switch {
	case u.Tagging == schema.NoTag && variant.sample.IsNil():
		return tag, errNilVariant
	case u.Tagging == schema.NoTag:
		return c.kindAsTag(typeinfo.Choice{Sample: variant.sample}.Type())
	case variant.sample.IsNil():
		return tag, fmt.Errorf("tag %#v: %w", variant.tag, errNilVariant)
	case variant.tag.Kind() == reflect.String && !utf8.ValidString(variant.tag.String()):
		return tag, fmt.Errorf("the tag %q is not UTF-8", variant.tag)
	}
	engine := encode.EngineOf(c.result)
	if variant.tag.Type().PkgPath() == "" { // A function for every string or int is meant for data.
		engine = encode.StandardEngine
	}
	// As an element, the tag has an address for a method of the pointer, and the engine caches nothing about it as a variant.
	holder := reflect.New(reflect.ArrayOf(1, variant.tag.Type()))
	holder.Elem().Index(0).Set(variant.tag)
	list, err := engine.Marshal(holder.Interface(), 0)
	if err != nil {
		return tag, err
	}
	text := list[1 : len(list)-1]
	tag.Text, tag.IsString = scan.UnquoteString(text)
	if !tag.IsString {
		tag.Text = string(text)
	}
	switch kind := scan.KindOf(text[0]); {
	case kind != scan.StringKind && (u.Tagging == schema.ExternalTag || kind != scan.NumberKind && kind != scan.BoolKind):
		return tag, fmt.Errorf("a %v is written as %s, which cannot be a tag", variant.tag.Type(), text)
	case u.TagKind != scan.NoKind && u.TagKind != kind:
		return tag, fmt.Errorf("the tags of type %v are written as different kinds of JSON value", variant.tag.Type())
	default:
		u.TagKind = kind
	}
	return tag, nil
}

func addChoice(u *typeinfo.Union, sample reflect.Value, variant *schema.Variant) error {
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
	case u.Tagging.HasEnvelope():
		return fmt.Errorf("%v has several tags, and could not say which to write; define a type for each", choice.Type())
	default:
		u.Choices[at].Variant.Tags = append(u.Choices[at].Variant.Tags, variant.Tags...)
	}
	return nil
}
