package encode

import (
	"bytes"
	"fmt"
	"reflect"

	"github.com/briskjson/briskjson/internal/generated"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/reflected"
	"github.com/briskjson/briskjson/internal/scan"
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
		for _, held := range []reflect.Type{choice.Type(), reflect.PointerTo(choice.Type())} {
			roots[mem.TypeID(reflect.Zero(held).Interface())] = planContent(s.Afresh(held, 0).As(choice.Variant))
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

// planVariant returns the plan for a struct that has a tag.
func planVariant(s site) plan {
	all := s.Members()
	if all.Mistake != nil {
		return planFailure(all.Mistake)
	}
	t, variant, declared := s.Mem(), s.Variant(), all.Fields[0].Index
	tag := &structField{keyLen: len(","), encode: func(e *Encoder, i int, v mem.Ref) int {
		var own string
		if len(variant.Tags) > 1 {
			if field, err := v.Value(t).FieldByIndexErr(declared); err == nil {
				own = field.String()
			}
		}
		return e.tag(i, variant, t.Type, own)
	}}
	all.Fields = all.Fields[1:]
	return planStruct(s, &all, planOthers(s, &all), tag)
}

// tag writes the member with a variant's tag. What the value itself says counts only if its type has several.
func (e *Encoder) tag(i int, variant *schema.Variant, t reflect.Type, own string) int {
	if len(variant.Tags) == 1 {
		own = variant.Tags[0]
	} else if !variant.Has(own) {
		return e.fail(fmt.Errorf("json: a %v has the tag %q: %s", t, own, schema.Choices(variant.Key, variant.Tags)))
	}
	return e.text(e.Key(i, variant.Key), own)
}

// planTagged writes an object by its plan, and then again with the tag first. A Codec's output is never sent early.
func planTagged(variant *schema.Variant, t reflect.Type, value plan) plan {
	return func(e *Encoder, start int, v mem.Ref) int {
		end := value(e, start, v)
		object := bytes.Clone(e.storage[start:end])
		members, own, ok := withoutMember(object, variant.Key)
		if !ok {
			return e.fail(fmt.Errorf("json: a %v is not written as an object, so it cannot have a tag", t))
		}
		if e.deep != nil && e.deep.scanned > start {
			e.deep.nesting, e.deep.scanned = 0, 0
		}
		i := e.tag(e.Byte(start, '{'), variant, t, own)
		for _, member := range members {
			i = e.Put(e.Byte(i, ','), mem.String(member))
		}
		return e.Byte(e.Room(i), '}')
	}
}

// withoutMember takes apart an object. It returns the members that lack the key, and the string that has it.
func withoutMember(object []byte, key string) (others [][]byte, value string, ok bool) {
	w := scan.Walker{Text: object}
	at, more := w.Next(1)
	for more && object[0] == '{' {
		member := w.Member(at)
		switch {
		case member.End == 0:
			return nil, "", false
		case w.ValueOf(at, key) != 0:
			value, _ = scan.UnquoteString(object[member.Start:member.End])
		default:
			others = append(others, object[at:member.End])
		}
		at, more = w.Next(member.End)
	}
	return others, value, object[0] == '{' && at == len(object)
}
