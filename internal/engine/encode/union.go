package encode

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/engine/generated"
	"github.com/briskjson/briskjson/internal/engine/reflected"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// This file has the plans that only a Codec asks for.

// PlanOwned is the [Planner] for all scopes of a Codec.
func PlanOwned(s reflected.Site, shape schema.Shape) Plan {
	switch t := s.Type(); {
	case shape.Form == schema.Function:
		function, _ := s.Owner().Functions[t][schema.Encoding].(Function)
		return planFunction(s.Mem(), "the writing function", function)
	case shape.Form == schema.Union:
		return planUnion(s, s.Owner().Unions[t])
	case shape.Form == schema.Tagged:
		return planTagged(s.Variant(), t, PlanAt(s.As(nil)))
	case shape.Keys == schema.KeysByRule && !shape.Steps.Has(schema.Copy) && s.Scope().Err == nil:
		return planMap(s, shape, planKeyByRule(reflected.At(s.View().Key(), 0)))
	case shape.Form == schema.Map && t.Key().Kind() == reflect.Interface && shape.Keys == schema.StandardKeys && shape.Steps == 0 && s.Scope().Err == nil:
		shape.Keys = schema.KeysByRule
		return planMap(s, shape, planInterfaceKey(s))
	case shape.Form == schema.Interface && schema.MethodsOf(t).Has(schema.Marshalers):
		return planMarshalerInterface(s)
	case shape.Form == schema.Struct && s.Variant() != nil && !shape.Steps.Has(schema.Copy) && s.Scope().Err == nil:
		return planVariant(s.With(shape.Use))
	}
	return PlanGenerated(s, shape)
}

func planUnion(s site, u *generated.Union) plan {
	t, roots := s.Mem(), map[uintptr]*root{}
	var names []string
	for _, choice := range u.Choices {
		names = append(names, choice.Type().String())
		var fallbackOf []*generated.Union
		if choice.Variant == nil {
			fallbackOf = append(fallbackOf, u)
		}
		for _, held := range []reflect.Type{choice.Type(), reflect.PointerTo(choice.Type())} {
			roots[mem.TypeID(reflect.Zero(held).Interface())] = planChoice(s.Afresh(held, 0).As(choice.Variant), fallbackOf)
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

// ServeCodec makes b the base of the Codec that owns the scope.
func (b *Base) ServeCodec(scope *generated.Scope) {
	b.Scope, b.planContent = scope, planOwnedContent
	for t := range scope.Owner.Functions {
		b.noShortcuts = b.noShortcuts || t.PkgPath() == ""
	}
}

// planOwnedContent returns the root for what an interface of any type holds.
func planOwnedContent(s site) *root {
	fallbackOf := s.Owner().Fallbacks[schema.FinalTarget(s.Type())]
	if s.Variant() == nil && fallbackOf == nil {
		return planContent(s)
	}
	return planChoice(s, fallbackOf)
}

// planChoice returns the root for a variant, or for the fallback of some unions, or for a pointer to either.
func planChoice(s site, fallbackOf []*generated.Union) *root {
	var r *root
	if s.Type().Kind() != reflect.Pointer && schema.MindsAddress(s.View()) {
		// Decoding always has an address, and a value must have the same JSON as a pointer to it.
		r = contentRoot(s.Mem(), onCopy(s.Mem(), PlanAt(s.With(schema.Addressable))))
	} else {
		r = planContent(s)
	}
	for _, u := range fallbackOf {
		r = refusingTags(r, u, s.Type())
	}
	return r
}

// planVariant returns the plan for a struct that has a tag.
func planVariant(s site) plan {
	all := s.Members()
	if all.Mistake != nil {
		return planFailure(all.Mistake)
	}
	t, variant, field := s.Type(), s.Variant(), all.Fields[0]
	var ownTag func(e *Encoder, i int, v mem.Ref) string
	tag := &structField{keyLen: len(","), encode: func(e *Encoder, i int, v mem.Ref) int {
		tag := e.chooseTag(variant, t, ownTag(e, i, v))
		return e.text(e.Key(i, variant.Key), tag)
	}}
	others := planOthers(s, &all)
	all.Fields = all.Fields[1:]
	p := planStruct(s, &all, others, tag)
	ownTag = planOwnTag(s, field)
	return p
}

// planOwnTag returns the function that tells what a struct's field for the tag holds, as that would be written at i.
// The text is empty if there is no such field, or if it is zero.
func planOwnTag(s site, f schema.Field) func(e *Encoder, i int, v mem.Ref) string {
	if f.Index == nil {
		return func(*Encoder, int, mem.Ref) string { return "" }
	}
	hops, place, _ := schema.Route(s.Type(), f.Index)
	field := reflected.At(f.Type, f.Use|s.Use)
	if len(hops) > 0 {
		field.Use |= schema.Addressable
	}
	if _, shape := field.Settled(schema.Encoding); len(hops) == 0 && shape.Form == schema.Scalar && f.Type.Kind() == reflect.String {
		return func(_ *Encoder, _ int, v mem.Ref) string { return *mem.As[string](v.Field(place)) }
	}
	t, value := field.Mem(), PlanAt(field)
	return func(e *Encoder, i int, v mem.Ref) string {
		if v = schema.Follow(v, hops); v.IsNil() || v.Field(place).Value(t).IsZero() {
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
