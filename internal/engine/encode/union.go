package encode

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// newUnionFunc returns the Func for an interface whose content must be one of the union's types.
func newUnionFunc(tk typeKey, u *typeinfo.Union) Func {
	t, choices := tk.Mem(), map[uintptr]contentFunc{}
	var names []string
	for _, choice := range u.Choices {
		names = append(names, choice.Type().String())
		var fallbackOf []*typeinfo.Union
		if choice.Variant == nil {
			fallbackOf = append(fallbackOf, u)
		}
		for _, held := range []reflect.Type{choice.Type(), reflect.PointerTo(choice.Type())} {
			choices[mem.TypeID(reflect.Zero(held).Interface())] = newChoiceFunc(tk.WithRootOptions(held, 0).WithVariant(choice.Variant), fallbackOf)
		}
	}
	return func(e *Encoder, i int, v mem.Ref) int {
		content := v.Value(t).Interface()
		if content == nil {
			return e.null(i)
		}
		if f := choices[mem.TypeID(content)]; f != nil {
			return f(e, i, content)
		}
		return e.fail(fmt.Errorf("json: %T is no variant of %v, which has %v", content, t, names))
	}
}

// newCodecContentFunc is newContentFunc for a Codec, under which a variant gets its tag in an interface of any type.
func newCodecContentFunc(tk typeKey) contentFunc {
	fallbackOf := tk.Root().Fallbacks[schema.FinalTarget(tk.Type())]
	if tk.Variant() == nil && fallbackOf == nil {
		return newContentFunc(tk)
	}
	return newChoiceFunc(tk, fallbackOf)
}

// newChoiceFunc returns the function for a variant, or for the fallback of some unions, or for a pointer to either.
func newChoiceFunc(tk typeKey, fallbackOf []*typeinfo.Union) (f contentFunc) {
	if tk.Type().Kind() != reflect.Pointer && schema.DependsOnAddress(tk.SchemaType()) {
		// Decoding always has an address, and a value must have the same JSON as a pointer to it.
		f = contentFuncOf(tk.Mem(), withCopy(tk.Mem(), FuncFor(tk.WithUse(schema.Addressable))))
	} else {
		f = newContentFunc(tk)
	}
	for _, u := range fallbackOf {
		f = withTagCheck(f, u, tk.Type())
	}
	return f
}

// newVariantFunc returns the Func for a variant of type t whose own JSON is written by value.
func newVariantFunc(variant *schema.Variant, t reflect.Type, value Func) Func {
	switch variant.Tagging {
	case schema.InternalTag:
		return newTaggedFunc(variant, t, value)
	case schema.NoTag:
		return newKindCheckFunc(variant.Tags[0].Text, t, value)
	}
	contentKey := variant.EnvelopeKey()
	return func(e *Encoder, i int, v mem.Ref) int {
		i = e.Byte(e.Reserve(i), '{')
		if variant.Tagging == schema.AdjacentTag {
			i = e.Byte(e.tagMember(i, variant.Key, variant.Tags[0]), ',')
		}
		i = value(e, e.Reserve(e.key(i, contentKey)), v)
		return e.Byte(e.Reserve(i), '}')
	}
}

// newKindCheckFunc returns the Func for a variant that only its kind of JSON value tells from the others. Null would be
// read back as no variant at all, so a nil slice or map is written as an empty one.
func newKindCheckFunc(kind string, t reflect.Type, value Func) Func {
	empty := map[string]string{"string": `""`, "array": "[]", "object": "{}"}[kind]
	return func(e *Encoder, start int, v mem.Ref) int {
		end := value(e, start, v)
		switch written := scan.KindName(e.storage[start]); {
		case written == kind, written == "null" && empty == "":
			return end
		case written == "null":
			return e.Put16(start, empty)
		default:
			return e.fail(fmt.Errorf("json: a %v is written as a JSON %s, but its union knows it as a JSON %s", t, written, kind))
		}
	}
}

// newTagField returns the member that writes the tag of a variant, whose own field for the tag is f.
func newTagField(tk typeKey, f schema.Field) structField {
	t, variant, ownTag := tk.Type(), tk.Variant(), newTagFieldReader(tk, f)
	return structField{keyLen: len(","), encode: func(e *Encoder, i int, v mem.Ref) int {
		return e.tagMember(i, variant.Key, e.chooseTag(variant, t, ownTag(e, i, v)))
	}}
}

// tagMember writes the member that has a tag.
func (e *Encoder) tagMember(i int, key string, tag schema.UnionTag) int {
	if i = e.key(i, key); tag.IsString {
		return e.Text(i, tag.Text)
	}
	return e.Put(i, tag.Text)
}

// newTagFieldReader returns a function that tells what a struct's field for the tag holds, as that would be
// written at i. A field that is zero holds no tag, unless it must choose one of several.
func newTagFieldReader(tk typeKey, f schema.Field) func(e *Encoder, i int, v mem.Ref) schema.UnionTag {
	if f.Index == nil {
		return func(*Encoder, int, mem.Ref) schema.UnionTag { return schema.UnionTag{} }
	}
	pointers, offset, _ := schema.FieldPath(tk.Type(), f.Index)
	field := typeinfo.KeyOf(f.Type, f.Use|tk.Use)
	if len(pointers) > 0 {
		field.Use |= schema.Addressable
	}
	if _, shape := field.Resolve(schema.Encoding); len(pointers) == 0 && shape.Form == schema.Scalar && f.Type.Kind() == reflect.String {
		return func(_ *Encoder, _ int, v mem.Ref) schema.UnionTag {
			return schema.UnionTag{Text: *mem.As[string](v.Field(offset)), IsString: true}
		}
	}
	t, value, hasOneTag := field.Mem(), FuncFor(field), len(tk.Variant().Tags) == 1
	return func(e *Encoder, i int, v mem.Ref) schema.UnionTag {
		v = schema.FollowPointers(v, pointers)
		if v.IsNil() || hasOneTag && v.Field(offset).Value(t).IsZero() {
			return schema.UnionTag{}
		}
		text, first := e.textOf(i, value, v.Field(offset))
		return schema.UnionTag{Text: text, IsString: first == '"'}
	}
}

// chooseTag returns the tag to write for a t that itself holds the tag own. It fails where that would lose what the value holds.
func (e *Encoder) chooseTag(variant *schema.Variant, t reflect.Type, own schema.UnionTag) schema.UnionTag {
	if len(variant.Tags) == 1 && own.Text == "" {
		return variant.Tags[0]
	}
	own.IsString = own.IsString || own.Text == ""
	// The variant's own copy is returned, since the text of the other may be in the output, where it is about to be overwritten.
	n := slices.Index(variant.Tags, variant.AsRead(own))
	if n < 0 {
		e.fail(fmt.Errorf("json: a %v has the tag %v: %s", t, own, variant.Choices(variant.Tags)))
	}
	return variant.Tags[n]
}
