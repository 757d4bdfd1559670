package encode

import (
	"fmt"
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// This file has the builder for Codecs, and the places where a Codec's rule goes before what encoding/json would do.

// NewCodecEngine returns the engine of a Codec.
func NewCodecEngine(config *typeinfo.Config, functions map[reflect.Type]Function, flags Flags) *Engine {
	engine := newEngine(config, buildForCodec)
	engine.functions, engine.Flags, engine.buildContent = functions, flags, newCodecContentFunc
	for t := range functions {
		if t.PkgPath() == "" { // it may be one of the types for which Any has a shortcut
			engine.needsFunc = func(v any) bool { return v != nil }
		}
	}
	return engine
}

// buildForCodec is the builder for a Codec, and for the generated files that its calls enter.
func buildForCodec(tk typeKey, shape schema.Shape) Func {
	// Where the value must be copied first, or its file cannot run, buildGenerated has its turn first.
	isDirect := !shape.Steps.Has(schema.Copy) && tk.Config().Err == nil
	switch t := tk.Type(); {
	case shape.Form == schema.Function:
		return newWriterFunc(tk.Mem(), "the writing function", EngineOf(tk.Root()).functions[t])
	case shape.Form == schema.Union:
		return newUnionFunc(tk, tk.Root().Unions[t])
	case shape.Form == schema.Tagged:
		return newVariantFunc(tk.Variant(), t, FuncFor(tk.WithVariant(nil)))
	case shape.Keys == schema.KeysByRule && isDirect:
		return newMapFunc(tk, shape, newRuleKeyFunc(typeinfo.KeyOf(tk.SchemaType().Key(), 0)))
	case shape.Form == schema.Map && t.Key().Kind() == reflect.Interface && shape.Keys == schema.StandardKeys && shape.Steps == 0 && isDirect:
		shape.Keys = schema.KeysByRule
		return newMapFunc(tk, shape, newInterfaceKeyFunc(tk))
	case shape.Form == schema.Interface && schema.MethodsOf(t).Has(schema.Marshalers):
		return newMarshalerInterfaceFunc(tk)
	case shape.Form == schema.Struct && tk.Variant() != nil && isDirect:
		tk.Use = shape.Use
		return newStructFunc(tk, new(tk.Members()), newUnknownFunc, newTagField)
	}
	return buildGenerated(tk, shape)
}

// newRuleKeyFunc returns the KeyFunc for keys whose type has a function or a format. As in encoding/json, a number gets quotes.
func newRuleKeyFunc(tk typeKey) KeyFunc {
	value := FuncFor(tk)
	return func(e *Encoder, i int, key reflect.Value) string {
		text, first := e.textOf(i, value, mem.RefOf(key))
		if first != '"' && first != '-' && !scan.IsDigit(first) {
			e.fail(fmt.Errorf("json: a %v is not written as a string or a number, so it cannot be the key of a map", tk.Type()))
		}
		return e.pushKey(append(e.scratch, text...))
	}
}

// textOf has f write v at i, where later output will overwrite it. It returns the first byte, and the text of
// a string or the JSON of any other f. That is valid until the next write. It relies on a Codec never streaming.
func (e *Encoder) textOf(i int, f Func, v mem.Ref) (text string, first byte) {
	i = e.Reserve(i)
	end := f(e, i, v)
	if e.depth.deep != nil {
		e.depth.deep.scanned = min(e.depth.deep.scanned, i)
	}
	out := e.storage[i:end]
	if out[0] == '"' {
		return unquoted(out), '"'
	}
	return mem.String(out), out[0]
}

// In two places encoding/json calls a method of whatever an interface holds: where the interface's type has that
// method, and in a map's key. Under a Codec the content may have a rule, which goes before the method.

// contentForms returns a function that tells which form the content of an interface has under the Codec of tk.
func contentForms(tk typeKey) func(content any) schema.Form {
	var known mem.Cache
	return func(content any) schema.Form {
		form, ok := known.Get(mem.TypeID(content)).(schema.Form)
		if !ok {
			_, shape := typeinfo.RootKey(tk.Root(), schema.FinalTarget(reflect.TypeOf(content)), schema.Addressable).Resolve(schema.Encoding)
			form = shape.Form
			known.Put(mem.TypeID(content), form)
		}
		return form
	}
}

// newMarshalerInterfaceFunc returns the Func for an interface such as json.Marshaler.
func newMarshalerInterfaceFunc(tk typeKey) Func {
	t, byMethod, formOf := tk.Mem(), newInterfaceFunc(tk.Mem()), contentForms(tk)
	return func(e *Encoder, i int, v mem.Ref) int {
		content := v.Value(t).Interface()
		if content == nil {
			return e.null(i)
		}
		if form := formOf(content); form == schema.Time || form == schema.Raw || form.IsStandardMethod() && form != schema.WireMethod {
			return byMethod(e, i, v)
		}
		return e.Any(i, &content)
	}
}

// newInterfaceKeyFunc returns the KeyFunc for a map whose keys are interfaces, or nil if encoding/json refuses those.
func newInterfaceKeyFunc(tk typeKey) KeyFunc {
	standard, formOf := newKeyFunc(tk.Mem()), contentForms(tk)
	if standard == nil {
		return nil
	}
	byRule := newRuleKeyFunc(typeinfo.KeyOf(tk.SchemaType().Key(), 0))
	return func(e *Encoder, i int, key reflect.Value) string {
		if !key.IsNil() {
			switch formOf(key.Interface()) {
			case schema.Function, schema.Formatted, schema.Wrapper, schema.Invalid:
				return byRule(e, i, key)
			}
		}
		return standard(e, i, key)
	}
}
