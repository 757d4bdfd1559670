package encode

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
		return planGeneratedStruct(s.With(shape.Use))
	case form == schema.Formatted:
		return planFormatted(s, shape.Format)
	case form == schema.Wrapper:
		place, value := mem.Place{}.Then(s.Type().Field(0)), PlanAt(s.Field(0, shape.Use))
		return func(e *Encoder, i int, v mem.Ref) int { return value(e, i, v.Field(place)) }
	case form == schema.Mistaken:
		return planFailure(shape.Mistake)
	case form == schema.Optional:
		return planOptional(s, shape.Use)
	case form == schema.PlainBytes:
		return mem.Func[*Encoder]((*Encoder).PlainBytes)
	case shape.Keys == schema.LibraryKeys:
		return planMap(s, shape, libraryOf(s).KeyEncoder())
	}
	return planShape(s, shape)
}

func planGeneratedStruct(s site) plan {
	structs := structsFor(s)
	if structs[s] != nil {
		return structs[s]
	}
	all := s.Members()
	switch function, links := s.Function(schema.Encoding, &all); {
	case function != nil:
		structs[s] = mem.Func[*Encoder](function)
		members, _ := links.([]*Link)
		for n, link := range members {
			link.fill(s, all.Fields[n])
		}
		return structs[s]
	case all.Mistake != nil:
		return planFailure(all.Mistake)
	}
	return planStruct(s, &all, planOthers(s, &all), nil)
}

func planOthers(s site, all *schema.Members) MembersPlan {
	switch {
	case all.ChecksOthers:
		return planUnknown(s, all)
	case all.Others.Has(schema.WrittenByMethod):
		return libraryOf(s).UnknownEncoder(s)
	}
	return nil
}

func planOptional(s site, use schema.Use) plan {
	t, value := s.Type(), PlanAt(s.Field(0, use))
	content, state := mem.Place{}.Then(t.Field(0)), mem.Place{}.Then(t.Field(1))
	return func(e *Encoder, i int, v mem.Ref) int {
		if *mem.As[uint8](v.Field(state)) != schema.OptionalSet {
			return e.null(i)
		}
		return value(e, i, v.Field(content))
	}
}
