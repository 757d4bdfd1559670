package decode

import (
	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// This file builds the functions for what only generated code asks for. Only [NewGeneratedEngine] and
// [NewCodecEngine] lead here, so a program that has neither does not link them.

// buildGenerated is the [Builder] for all generated code.
func buildGenerated(tk typeinfo.TypeKey, shape schema.Shape) Func {
	if err := tk.Config().Err; err != nil {
		return newFailingFunc(err)
	}
	t, p := tk.Mem(), buildGeneratedForm(tk, shape)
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

func buildGeneratedForm(tk typeKey, shape schema.Shape) Func {
	switch form := shape.Form; {
	case form.NeedsLibrary():
		return EngineOf(tk.Config()).library.Decoder(tk, form)
	case form == schema.Struct:
		return newStructFunc(tk.WithUse(0), &structOptions{key: tk})
	case form == schema.Formatted:
		return newFormatFunc(tk, shape.Format)
	case form == schema.Wrapper:
		offset, value := mem.FieldOffset{}.Field(tk.Type().Field(0)), FuncFor(tk.Field(0, shape.Use))
		return func(d *Decoder, i int, v mem.Ref) int { return value(d, i, v.Field(offset)) }
	case form == schema.Invalid:
		return newFailingFunc(shape.Err)
	case form == schema.Optional:
		return newOptionalFunc(tk, shape.Use)
	case form == schema.PlainBytes:
		return mem.Func[*Decoder]((*Decoder).PlainBytes)
	case form == schema.NoCopyString:
		return mem.Func[*Decoder]((*Decoder).stringNoCopy)
	case form == schema.InternedString:
		return newInternedStringFunc()
	case shape.Keys == schema.KeysByRule:
		return newMapFunc(tk, shape, newRuleKeyFunc(typeinfo.KeyOf(tk.SchemaType().Key(), 0)))
	case shape.Keys == schema.KeysByKind:
		return newMapFunc(tk, shape, newKindKeyFunc(tk.Type().Key()))
	case shape.Keys == schema.LibraryKeys:
		return newMapFunc(tk, shape, EngineOf(tk.Config()).library.KeyDecoder(mem.TypeOf(tk.Type().Key())))
	}
	return buildStandard(tk, shape)
}

func droppingEmpty(t *mem.Type, value Func) Func {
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

func skippingNull(value Func) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		i, isNull := d.Null(i)
		if isNull {
			return i
		}
		return value(d, i, v)
	}
}

func newOptionalFunc(tk typeKey, use schema.Use) Func {
	t, value := tk.Mem(), FuncFor(tk.Field(0, use))
	if use.Has(schema.Quoted) {
		value = quotedOrBare(value, FuncFor(tk.Field(0, 0)))
	}
	content, state := mem.FieldOffset{}.Field(t.Type.Field(0)), mem.FieldOffset{}.Field(t.Type.Field(1))
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.skipOneSpace(i); d.mayBeNull(i) {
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
func quotedOrBare(quoted, bare Func) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.text.SkipSpace(i); d.at(i) == '"' {
			return quoted(d, i, v)
		}
		return bare(d, i, v)
	}
}

// NewGeneratedEngine returns the engine for a Config that runs generated code. The library may be nil.
func NewGeneratedEngine(config *typeinfo.Config, library Library) *Engine {
	engine := newEngine(config, buildGenerated)
	engine.library = library
	return engine
}
