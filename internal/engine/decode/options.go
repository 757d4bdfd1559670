package decode

import (
	"github.com/briskjson/briskjson/internal/engine/reflected"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// This file has the plans for what only generated code asks for. Nothing in this package refers to
// them, so that a program without such code does not have them.

// Planner returns the plan for a shape within the scope of a generated file.
type Planner func(site, schema.Shape) Plan

// Library has the plans that need the types of easyjson or ffjson.
type Library interface {
	Decoder(s reflected.Site, form schema.Form) Plan
	KeyDecoder(key *mem.Type) KeyPlan
	// UnknownDecoder returns the plan that gives a member to the struct's UnmarshalUnknown.
	UnknownDecoder(s reflected.Site) Plan
}

func libraryOf(s site) Library {
	library, _ := s.Scope().Library.(Library)
	return library
}

// PlanGenerated is the [Planner] for all generated code.
func PlanGenerated(s reflected.Site, shape schema.Shape) Plan {
	if err := s.Scope().Err; err != nil {
		return planFailure(err)
	}
	t, p := s.Mem(), planGeneratedForm(s, shape)
	if shape.Steps.Has(schema.Clear) {
		p = clearing(t, p)
	}
	if shape.Steps.Has(schema.NilIfEmpty) {
		p = droppingEmpty(t, p)
	}
	if shape.Steps.Has(schema.SkipNull) {
		p = skippingNull(p)
	}
	return p
}

func planGeneratedForm(s site, shape schema.Shape) plan {
	switch form := shape.Form; {
	case form.NeedsLibrary():
		return libraryOf(s).Decoder(s, form)
	case form == schema.Struct:
		return planStruct(s.With(0), &tailoring{site: s})
	case form == schema.Formatted:
		return planFormatted(s, shape.Format)
	case form == schema.Wrapper:
		place, value := mem.Place{}.Then(s.Type().Field(0)), PlanAt(s.Field(0, shape.Use))
		return func(d *Decoder, i int, v mem.Ref) int { return value(d, i, v.Field(place)) }
	case form == schema.Mistaken:
		return planFailure(shape.Mistake)
	case form == schema.Optional:
		return planOptional(s, shape.Use)
	case form == schema.PlainBytes:
		return mem.Func[*Decoder]((*Decoder).PlainBytes)
	case form == schema.NoCopyString:
		return mem.Func[*Decoder]((*Decoder).StringNoCopy)
	case form == schema.InternedString:
		return mem.Func[*Decoder]((*Decoder).StringIntern)
	case shape.Keys == schema.KeysByRule:
		return planMap(s, shape, planKeyByRule(reflected.At(s.View().Key(), 0)))
	case shape.Keys == schema.KeysByKind:
		return planMap(s, shape, planKeyByKind(s.Type().Key()))
	case shape.Keys == schema.LibraryKeys:
		return planMap(s, shape, libraryOf(s).KeyDecoder(mem.TypeOf(s.Type().Key())))
	}
	return planShape(s, shape)
}

func clearing(t *mem.Type, value plan) plan {
	return func(d *Decoder, i int, v mem.Ref) int {
		clearValue(t, v)
		return value(d, i, v)
	}
}

func clearValue(t *mem.Type, v mem.Ref) {
	if !v.IsBlank(t) {
		v.Value(t).SetZero()
	}
}

func droppingEmpty(t *mem.Type, value plan) plan {
	return func(d *Decoder, i int, v mem.Ref) int {
		i, isNull := d.Null(i)
		if isNull {
			return value(d, i-len("null"), v)
		}
		i = value(d, i, v)
		if m := v.Value(t); m.Len() == 0 {
			m.SetZero()
		}
		return i
	}
}

func skippingNull(value plan) plan {
	return func(d *Decoder, i int, v mem.Ref) int {
		i, isNull := d.Null(i)
		if isNull {
			return i
		}
		return value(d, i, v)
	}
}

func planOptional(s site, use schema.Use) plan {
	t, value := s.Mem(), PlanAt(s.Field(0, use))
	if use.Has(schema.Quoted) {
		value = quotedOrBare(value, PlanAt(s.Field(0, 0)))
	}
	content, state := mem.Place{}.Then(t.Type.Field(0)), mem.Place{}.Then(t.Type.Field(1))
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.pastBlank(i); d.mayBeNull(i) {
			var isNull bool
			if i, isNull = d.Null(i); isNull {
				clearValue(t, v)
				*mem.As[uint8](v.Field(state)) = schema.OptionalNull
				return i
			}
		}
		*mem.As[uint8](v.Field(state)) = schema.OptionalSet
		return value(d, i, v.Field(content))
	}
}

// quotedOrBare is for the string option on an opt.Value. Outside a Codec that is written without the quotes.
func quotedOrBare(quoted, bare plan) plan {
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.text.SkipSpace(i); d.at(i) == '"' {
			return quoted(d, i, v)
		}
		return bare(d, i, v)
	}
}
