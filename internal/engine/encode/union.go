package encode

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// This file has the plans that only a Codec asks for.

// buildForCodec is the [Builder] for all scopes of a Codec.
func buildForCodec(tk typeinfo.TypeKey, shape schema.Shape) Func {
	switch t := tk.Type(); {
	case shape.Form == schema.Function:
		return planFunction(tk.Mem(), "the writing function", EngineOf(tk.Root()).functions[t])
	case shape.Form == schema.Union:
		return planUnion(tk, tk.Root().Unions[t])
	case shape.Form == schema.Tagged:
		return planTagged(tk.Variant(), t, FuncFor(tk.WithVariant(nil)))
	case shape.Keys == schema.KeysByRule && !shape.Steps.Has(schema.Copy) && tk.Config().Err == nil:
		return planMap(tk, shape, planKeyByRule(typeinfo.KeyOf(tk.SchemaType().Key(), 0)))
	case shape.Form == schema.Map && t.Key().Kind() == reflect.Interface && shape.Keys == schema.StandardKeys && shape.Steps == 0 && tk.Config().Err == nil:
		shape.Keys = schema.KeysByRule
		return planMap(tk, shape, planInterfaceKey(tk))
	case shape.Form == schema.Interface && schema.MethodsOf(t).Has(schema.Marshalers):
		return planMarshalerInterface(tk)
	case shape.Form == schema.Struct && tk.Variant() != nil && !shape.Steps.Has(schema.Copy) && tk.Config().Err == nil:
		return planVariant(tk.WithUse(shape.Use))
	}
	return buildGenerated(tk, shape)
}

func planUnion(tk typeKey, u *typeinfo.Union) encodeFunc {
	t, roots := tk.Mem(), map[uintptr]*root{}
	var names []string
	for _, choice := range u.Choices {
		names = append(names, choice.Type().String())
		var fallbackOf []*typeinfo.Union
		if choice.Variant == nil {
			fallbackOf = append(fallbackOf, u)
		}
		for _, held := range []reflect.Type{choice.Type(), reflect.PointerTo(choice.Type())} {
			roots[mem.TypeID(reflect.Zero(held).Interface())] = planChoice(tk.WithRootOptions(held, 0).WithVariant(choice.Variant), fallbackOf)
		}
	}
	return func(e *Encoder, i int, v mem.Ref) int {
		content := v.Value(t).Interface()
		switch r := roots[mem.TypeID(content)]; {
		case content == nil:
			return e.null(i)
		case r == nil:
			return e.fail(fmt.Errorf("json: %T is no variant of %v, which has %v", content, t, names))
		case r.target == nil:
			return r.value(e, i, content)
		default:
			return r.target(e, i, mem.Target(content))
		}
	}
}

// planOwnedContent returns the root for what an interface of any type holds.
func planOwnedContent(tk typeKey) *root {
	fallbackOf := tk.Root().Fallbacks[schema.FinalTarget(tk.Type())]
	if tk.Variant() == nil && fallbackOf == nil {
		return planContent(tk)
	}
	return planChoice(tk, fallbackOf)
}

// planChoice returns the root for a variant, or for the fallback of some unions, or for a pointer to either.
func planChoice(tk typeKey, fallbackOf []*typeinfo.Union) *root {
	var r *root
	if tk.Type().Kind() != reflect.Pointer && schema.DependsOnAddress(tk.SchemaType()) {
		// Decoding always has an address, and a value must have the same JSON as a pointer to it.
		r = contentRoot(tk.Mem(), onCopy(tk.Mem(), FuncFor(tk.WithUse(schema.Addressable))))
	} else {
		r = planContent(tk)
	}
	for _, u := range fallbackOf {
		r = refusingTags(r, u, tk.Type())
	}
	return r
}

// planVariant returns the plan for a struct that has a tag.
func planVariant(tk typeKey) encodeFunc {
	all := tk.Members()
	if all.Err != nil {
		return planFailure(all.Err)
	}
	t, variant, field := tk.Type(), tk.Variant(), all.Fields[0]
	var ownTag func(e *Encoder, i int, v mem.Ref) string
	tag := &structField{keyLen: len(","), encode: func(e *Encoder, i int, v mem.Ref) int {
		tag := e.chooseTag(variant, t, ownTag(e, i, v))
		return e.text(e.Key(i, variant.Key), tag)
	}}
	others := planOthers(tk, &all)
	all.Fields = all.Fields[1:]
	p := planStruct(tk, &all, others, tag)
	ownTag = planOwnTag(tk, field)
	return p
}

// planOwnTag returns the function that tells what a struct's field for the tag holds, as that would be written at i.
// The text is empty if there is no such field, or if it is zero.
func planOwnTag(tk typeKey, f schema.Field) func(e *Encoder, i int, v mem.Ref) string {
	if f.Index == nil {
		return func(*Encoder, int, mem.Ref) string { return "" }
	}
	hops, place, _ := schema.FieldPath(tk.Type(), f.Index)
	field := typeinfo.KeyOf(f.Type, f.Use|tk.Use)
	if len(hops) > 0 {
		field.Use |= schema.Addressable
	}
	if _, shape := field.Resolve(schema.Encoding); len(hops) == 0 && shape.Form == schema.Scalar && f.Type.Kind() == reflect.String {
		return func(_ *Encoder, _ int, v mem.Ref) string { return *mem.As[string](v.Field(place)) }
	}
	t, value := field.Mem(), FuncFor(field)
	return func(e *Encoder, i int, v mem.Ref) string {
		if v = schema.FollowPointers(v, hops); v.IsNil() || v.Field(place).Value(t).IsZero() {
			return ""
		}
		text, _ := e.textOf(i, value, v.Field(place))
		return text
	}
}

// chooseTag returns the tag to write for a t, which says own of itself. It fails where that would lose what the value holds.
func (e *Encoder) chooseTag(variant *schema.Variant, t reflect.Type, own string) string {
	if len(variant.Tags) == 1 && (own == "" || own == variant.Tags[0]) {
		return variant.Tags[0]
	}
	n, found := slices.BinarySearch(variant.Tags, own)
	if !found {
		e.fail(fmt.Errorf("json: a %v has the tag %q: %s", t, own, schema.Choices(variant.Key, variant.Tags)))
	}
	return variant.Tags[n]
}

// NewCodecEngine returns the engine of a Codec.
func NewCodecEngine(config *typeinfo.Config, functions map[reflect.Type]Function, flags Flags) *Engine {
	engine := newEngine(config, buildForCodec)
	engine.functions, engine.Flags = functions, flags
	engine.planContent = planOwnedContent
	for t := range functions {
		engine.noShortcuts = engine.noShortcuts || t.PkgPath() == ""
	}
	return engine
}
