package encode

import (
	"encoding/json"

	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/reflected"
	"github.com/briskjson/briskjson/internal/schema"
)

// This file has the plans for what only generated code asks for. Nothing in this package refers to
// them, so that a program without such code does not have them.

// Planner returns the plan for a shape within the scope of a generated file.
type Planner func(site, schema.Shape) Plan

// Library has the plans that need the types of easyjson or ffjson.
type Library interface {
	Encoder(s reflected.Site, form schema.Form) Plan
	KeyEncoder() KeyName
	// UnknownEncoder returns the plan that calls the struct's MarshalUnknowns.
	UnknownEncoder(s reflected.Site) MembersPlan
}

func libraryOf(s site) Library {
	library, _ := s.Scope().Library.(Library)
	return library
}

// PlanGenerated is the [Planner] for all generated code.
func PlanGenerated(s reflected.Site, shape schema.Shape) Plan {
	switch form := shape.Form; {
	case s.Scope().Err != nil:
		return planFailure(s.Scope().Err)
	case shape.Steps.Has(schema.Copy):
		return onCopy(s.Mem(), PlanAt(s.With(s.Use|schema.Addressable)))
	case form.NeedsLibrary():
		return libraryOf(s).Encoder(s, form)
	case form == schema.Struct:
		return planStruct(s.With(shape.Use), tailorStruct)
	case form == schema.Optional:
		return planOptional(s)
	case form == schema.PlainBytes:
		return mem.Func[*Encoder]((*Encoder).PlainBytes)
	case shape.Keys == schema.LibraryKeys:
		return planMap(s, shape, libraryOf(s).KeyEncoder())
	}
	return planShape(s, shape)
}

func tailorStruct(s site, all *schema.Members) (function plan, m *Members, others MembersPlan) {
	if fast, members := s.Function(schema.Encoding, all); fast != nil {
		m, _ = members.(*Members)
		function = mem.Func[*Encoder](fast)
	}
	switch {
	case all.Others == schema.InUnknown:
		others = planUnknown(s, all.OthersAt)
	case all.Others.Has(schema.WrittenByMethod):
		others = libraryOf(s).UnknownEncoder(s)
	}
	return function, m, others
}

func planUnknown(s site, index []int) MembersPlan {
	holder := s.Reach(index)
	return func(e *Encoder, i int, v mem.Ref, separator byte) (int, byte) {
		if holder == nil {
			return e.fail(s.OutOfReach(index)), separator
		}
		return e.Unknown(i, mem.As[json.RawMessage](holder(v)), separator)
	}
}

func planOptional(s site) plan {
	t, value := s.Type(), PlanAt(s.Field(0, 0))
	content, state := mem.Place{}.Then(t.Field(0)), mem.Place{}.Then(t.Field(1))
	return func(e *Encoder, i int, v mem.Ref) int {
		if *mem.As[uint8](v.Field(state)) != schema.OptionalSet {
			return e.null(i)
		}
		return value(e, i, v.Field(content))
	}
}
