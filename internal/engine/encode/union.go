package encode

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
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

// newVariantStructFunc returns the Func for a variant that is a plain struct. Its first member is the tag.
func newVariantStructFunc(tk typeKey) Func {
	all := tk.Members()
	if all.Err != nil {
		return newErrorFunc(all.Err)
	}
	return newStructFunc(tk, &all, newUnknownFunc, newTagField)
}

// newTagField returns the member that writes the tag of a variant, whose own field for the tag is f.
func newTagField(tk typeKey, f schema.Field) structField {
	t, variant, ownTag := tk.Type(), tk.Variant(), newTagFieldReader(tk, f)
	return structField{keyLen: len(","), encode: func(e *Encoder, i int, v mem.Ref) int {
		tag := e.chooseTag(variant, t, ownTag(e, i, v))
		return e.Text(e.key(i, variant.Key), tag)
	}}
}

// newTagFieldReader returns a function that tells what a struct's field for the tag holds, as that would be
// written at i. The text is empty if there is no such field, or if it is zero.
func newTagFieldReader(tk typeKey, f schema.Field) func(e *Encoder, i int, v mem.Ref) string {
	if f.Index == nil {
		return func(*Encoder, int, mem.Ref) string { return "" }
	}
	pointers, offset, _ := schema.FieldPath(tk.Type(), f.Index)
	field := typeinfo.KeyOf(f.Type, f.Use|tk.Use)
	if len(pointers) > 0 {
		field.Use |= schema.Addressable
	}
	if _, shape := field.Resolve(schema.Encoding); len(pointers) == 0 && shape.Form == schema.Scalar && f.Type.Kind() == reflect.String {
		return func(_ *Encoder, _ int, v mem.Ref) string { return *mem.As[string](v.Field(offset)) }
	}
	t, value := field.Mem(), FuncFor(field)
	return func(e *Encoder, i int, v mem.Ref) string {
		v = schema.FollowPointers(v, pointers)
		if v.IsNil() || v.Field(offset).Value(t).IsZero() {
			return ""
		}
		text, _ := e.textOf(i, value, v.Field(offset))
		return text
	}
}

// chooseTag returns the tag to write for a t that itself holds the tag own. It fails where that would lose what the value holds.
func (e *Encoder) chooseTag(variant *schema.Variant, t reflect.Type, own string) string {
	if len(variant.Tags) == 1 && (own == "" || own == variant.Tags[0]) {
		return variant.Tags[0]
	}
	n, found := slices.BinarySearch(variant.Tags, own)
	if !found {
		e.fail(fmt.Errorf("json: a %v has the tag %q: %s", t, own, schema.TagChoices(variant.Key, variant.Tags)))
	}
	return variant.Tags[n]
}
