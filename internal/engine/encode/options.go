package encode

import (
	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// This file has the plans for what only generated code asks for. Nothing in this package refers to
// them, so that a program without such code does not have them.

// Library has the plans that need the types of easyjson or ffjson.
type Library interface {
	Encoder(tk typeinfo.TypeKey, form schema.Form) Func
	KeyEncoder() KeyFunc
	// UnknownEncoder returns the plan that calls the struct's MarshalUnknowns.
	UnknownEncoder(tk typeinfo.TypeKey) MembersFunc
}

// buildGenerated is the [Builder] for all generated code.
func buildGenerated(tk typeinfo.TypeKey, shape schema.Shape) Func {
	switch form := shape.Form; {
	case tk.Config().Err != nil:
		return planFailure(tk.Config().Err)
	case shape.Steps.Has(schema.Copy):
		return onCopy(tk.Mem(), FuncFor(tk.WithUse(tk.Use|schema.Addressable)))
	case form.NeedsLibrary():
		return EngineOf(tk.Config()).library.Encoder(tk, form)
	case form == schema.Struct:
		return planGeneratedStruct(tk.WithUse(shape.Use))
	case form == schema.Formatted:
		return planFormatted(tk, shape.Format)
	case form == schema.Wrapper:
		place, value := mem.FieldOffset{}.Field(tk.Type().Field(0)), FuncFor(tk.Field(0, shape.Use))
		return func(e *Encoder, i int, v mem.Ref) int { return value(e, i, v.Field(place)) }
	case form == schema.Invalid:
		return planFailure(shape.Err)
	case form == schema.Optional:
		return planOptional(tk, shape.Use)
	case form == schema.PlainBytes:
		return mem.Func[*Encoder]((*Encoder).PlainBytes)
	case shape.Keys == schema.LibraryKeys:
		return planMap(tk, shape, EngineOf(tk.Config()).library.KeyEncoder())
	}
	return planShape(tk, shape)
}

func planGeneratedStruct(tk typeKey) encodeFunc {
	structs := structsFor(tk)
	if structs[tk] != nil {
		return structs[tk]
	}
	all := tk.Members()
	switch fast, ok := tk.FastFunc(schema.Encoding, &all).(*FastFunc); {
	case ok:
		structs[tk] = mem.Func[*Encoder](fast.Func)
		for n, link := range fast.Members {
			link.fill(tk, all.Fields[n])
		}
		return structs[tk]
	case all.Err != nil:
		return planFailure(all.Err)
	}
	return planStruct(tk, &all, planOthers(tk, &all), nil)
}

func planOthers(tk typeKey, all *schema.Members) MembersFunc {
	switch {
	case all.ChecksUnknown:
		return planUnknown(tk, all)
	case all.Unknown.Has(schema.WrittenByMethod):
		return EngineOf(tk.Config()).library.UnknownEncoder(tk)
	}
	return nil
}

func planOptional(tk typeKey, use schema.Use) encodeFunc {
	t, value := tk.Type(), FuncFor(tk.Field(0, use))
	content, state := mem.FieldOffset{}.Field(t.Field(0)), mem.FieldOffset{}.Field(t.Field(1))
	return func(e *Encoder, i int, v mem.Ref) int {
		if *mem.As[uint8](v.Field(state)) != schema.OptionalSet {
			return e.null(i)
		}
		return value(e, i, v.Field(content))
	}
}

// NewGeneratedEngine returns the engine for a Config that runs generated code. The library may be nil.
func NewGeneratedEngine(config *typeinfo.Config, library Library) *Engine {
	engine := newEngine(config, buildGenerated)
	engine.library = library
	return engine
}
