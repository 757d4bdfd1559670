package decode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/schema"
)

// NewCodecEngine returns the engine of a Codec. If joinErrors is not nil, a call gathers its errors and returns what that makes of them.
func NewCodecEngine(config *typeinfo.Config, functions map[reflect.Type]Function, flags Flags, joinErrors func([]error) error) *Engine {
	engine := newEngine(config, buildForCodec)
	engine.functions, engine.Flags = functions, flags
	engine.placer, engine.gathersErrors = codecErrors{joinErrors}, joinErrors != nil
	return engine
}

// buildForCodec is the [Builder] for all calls of a Codec.
func buildForCodec(tk typeinfo.TypeKey, shape schema.Shape) Func {
	p := buildCodecForm(tk, shape)
	if _, handsOver := tk.Delegate(shape); handsOver || !isBareVariant(tk) {
		return p
	}
	// A field or an element of a variant's own type needs no tag, but must not take the object of another variant.
	variant, isTag := tk.Root().Variants[tk.Type()], tagsAround(tk)
	return newTagCheckFunc(variant, tk.Type(), p, func(tag schema.UnionTag) bool { return variant.Has(tag) || !isTag(tag) })
}

func buildCodecForm(tk typeKey, shape schema.Shape) Func {
	switch t := tk.Type(); shape.Form {
	case schema.Function:
		return newUserFunc(&caller{"the reading function", tk.Mem()}, EngineOf(tk.Root()).functions[t], false)
	case schema.Union:
		return newUnionFunc(tk, tk.Root().Unions[t])
	case schema.Tagged:
		if tk.Variant().Tagging.HasEnvelope() {
			return newEnvelopeDecoder(tk).decodeDestination
		}
		return newTagCheckFunc(tk.Variant(), t, FuncFor(tk.WithVariant(nil)), tk.Variant().Has)
	}
	return buildGenerated(tk, shape)
}
