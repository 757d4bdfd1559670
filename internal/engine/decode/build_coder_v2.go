//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"encoding/json/jsontext"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2opt"
)

// OriginalFunc runs the original code of encoding/json/v2 on the next value of in, for what p points to.
type OriginalFunc = func(in *jsontext.Decoder, p any) error

// Originals returns the [OriginalFunc] for a type, which may have a user's function and the string option.
// With callsMethod it only calls UnmarshalJSONFrom, and returns errors.ErrUnsupported if that declines.
type Originals = func(t reflect.Type, hasFunction, isQuoted, callsMethod bool) OriginalFunc

// coderBuilder builds the functions for [V2Engine.DecodeNext].
type coderBuilder struct {
	originals Originals
	// functions has the parameter type of each function of the option WithUnmarshalers. The functions themselves are only
	// known to the original code, so an option that is made afresh for each call needs nothing new here.
	functions []reflect.Type
}

// NewCoderEngine returns an engine for [V2Engine.DecodeNext]. The settings must not have legacy errors.
func NewCoderEngine(s *v2opt.Settings, functions []reflect.Type, originals Originals) *V2Engine {
	b := &coderBuilder{originals, functions}
	roots := &v2Roots{config: &typeinfo.Config{Profile: schema.V2Profile(s.ForFuncs(schema.Decoding))}, isOriginal: b.isOriginal}
	newEngine(roots.config, b.build).hasOtherFunction = b.hasFunction
	return &V2Engine{Settings: *s, roots: roots, flags: v2Flags(s.V2Options)}
}

func (b *coderBuilder) hasFunction(t reflect.Type) bool {
	return slices.ContainsFunc(b.functions, func(parameter reflect.Type) bool { return reflect.PointerTo(t).AssignableTo(parameter) })
}

// typesOfAny are those that decoding into an empty interface goes through.
var typesOfAny = []reflect.Type{
	reflect.TypeFor[any](), reflect.TypeFor[bool](), reflect.TypeFor[string](), reflect.TypeFor[float64](),
	reflect.TypeFor[map[string]any](), reflect.TypeFor[[]any](),
}

// isOriginal reports whether the original code decodes a type.
//
// That has the decoder itself remember the keys of some maps, which [Coder] cannot catch up on. Those maps are all but
// the ones in which two different names always give two different keys.
func (b *coderBuilder) isOriginal(tk typeKey) bool {
	if b.hasFunction(tk.Type()) {
		return true
	}
	mendsStrings := tk.Profile().V2Options.Has(schema.AllowInvalidUTF8)
	switch tk.Shape(schema.Decoding).Form {
	case schema.HookMethod, schema.Unsupported, schema.InvalidStringOption, schema.DurationWithoutFormat:
		return true
	case schema.Interface:
		return mendsStrings || slices.ContainsFunc(typesOfAny, b.hasFunction)
	case schema.Map:
		key := tk.Type().Key()
		isUnique := key.Kind() == reflect.String && !mendsStrings || schema.IsInt(key.Kind()) || schema.IsUint(key.Kind())
		return !isUnique || schema.HasMethods(tk.SchemaType().Key()) || schema.SpecialOf(tk.SchemaType().Key()) != schema.Ordinary || b.hasFunction(key)
	}
	return false
}

// build is the [Builder].
func (b *coderBuilder) build(tk typeKey, shape schema.Shape) Func {
	if b.isOriginal(tk) {
		return b.newLendingFunc(tk, shape)
	}
	f := buildV2(tk, shape)
	if shape.Form != schema.Slice && shape.Form != schema.Array && shape.Form != schema.Bytes {
		return f
	}
	if elem := tk.Elem(shape.Use); schema.IsScalar(elem.Type().Kind()) && !b.isOriginal(elem) {
		return f
	}
	return func(d *Decoder, i int, v mem.Ref) int {
		i = f(d, i, v)
		if c := d.v2Call(); c.coder.hasLent {
			return c.afterLending(i)
		}
		return i
	}
}

func (b *coderBuilder) newLendingFunc(tk typeKey, shape schema.Shape) Func {
	var otherwise Func
	if plain := tk.WithUse(tk.Use | schema.NoHook); shape.Form == schema.HookMethod && !b.isOriginal(plain) {
		otherwise = FuncFor(plain)
	}
	t, original := tk.Mem(), b.originals(tk.Type(), b.hasFunction(tk.Type()), tk.Use.Has(schema.Quoted), otherwise != nil)
	return func(d *Decoder, i int, v mem.Ref) int {
		next, declined := d.v2Call().lend(i, original, v.Addr(t), otherwise != nil)
		if declined {
			return otherwise(d, i, v)
		}
		return next
	}
}
