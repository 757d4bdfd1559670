package encode

import (
	"cmp"
	"encoding/json"
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// Func encodes v, whose type it was built for, at offset i. It returns the offset after the value.
//
// Builders that return a hot closure are marked go:noinline. Once a builder is inlined, the compiler
// no longer inlines the calls inside its closure.
type Func = func(e *Encoder, i int, v mem.Ref) int

// typeKey is a type, together with all that its Func depends on.
type typeKey = typeinfo.TypeKey

// builder returns the Func for a type that has the given shape. Each kind of engine has its own,
// so that a program links only the code of the features that it uses.
type builder func(typeKey, schema.Shape) Func

// Engine encodes under one [typeinfo.Config]. It builds a [Func] for each type that it meets, and keeps
// them, so those of a Codec are collected with it.
type Engine struct {
	config *typeinfo.Config
	// Flags are those that a Codec gives to its calls.
	Flags Flags

	// build is nil in the [StandardEngine].
	build builder
	// buildContent, if set, takes the place of newContentFunc.
	buildContent func(typeKey) contentFunc
	// needsFunc, if set, reports whether [Encoder.Any] must leave a value to the function built for its type.
	needsFunc func(v any) bool
	// library is set for a generated file that uses the methods of easyjson or ffjson.
	library Library
	// functions are those that the user has given to a Codec.
	functions map[reflect.Type]Function

	funcs    typeinfo.Funcs[Func]
	contents mem.Cache // the contentFunc of each type that an interface has held
}

// StandardEngine has the rules of encoding/json.
var StandardEngine = &Engine{}

// newEngine returns an engine, and links config to it.
func newEngine(config *typeinfo.Config, build builder) *Engine {
	engine := &Engine{config: config, build: build}
	config.Encoding = engine
	return engine
}

// EngineOf returns the engine of a Config.
func EngineOf(config *typeinfo.Config) *Engine {
	if config == nil {
		return StandardEngine
	}
	return config.Encoding.(*Engine)
}

// HasFunction implements [typeinfo.Engine].
func (engine *Engine) HasFunction(t reflect.Type) bool { return engine.functions[t] != nil }

// FuncFor returns the Func for a type. It must be called within [typeinfo.Build].
func FuncFor(tk typeKey) Func {
	tk.Use = tk.Use.For(schema.Encoding)
	return EngineOf(tk.Root()).funcs.Get(tk, buildFunc, func(f *Func) Func {
		return func(e *Encoder, i int, v mem.Ref) int { return (*f)(e, i, v) }
	})
}

func buildFunc(tk typeKey) Func {
	// The builder of the root Config also serves the generated files that the call enters.
	build := buildStandard
	if config := cmp.Or(tk.Root(), tk.Config()); config != nil {
		build = EngineOf(config).build
	}
	return build(tk, tk.Shape(schema.Encoding))
}

// buildStandard is the builder for the forms that encoding/json has. The other builders fall back on it.
func buildStandard(tk typeKey, shape schema.Shape) Func {
	if next, ok := tk.Delegate(shape); ok {
		return FuncFor(next)
	}
	switch t := tk.Mem(); shape.Form {
	case schema.Scalar, schema.Number, schema.Duration:
		return newScalarFunc(t)
	case schema.StringOption:
		return newQuotedFunc(t)
	case schema.Time:
		return mem.Typed((*Encoder).Time)
	case schema.Raw:
		return mem.Typed((*Encoder).Raw)
	case schema.WireMethod, schema.HookMethod, schema.JSONMethod, schema.AppendMethod, schema.TextMethod:
		return newMethodFunc(tk, shape, t.Type)
	case schema.Struct:
		tk.Use = shape.Use
		if f := structFuncs(tk)[tk]; f != nil {
			return f
		}
		return newStructFunc(tk, new(tk.Members()), newFallbackFunc, nil)
	case schema.Pointer:
		return newPointerEncoder(tk, shape.Use).newFunc(true)
	case schema.Bytes:
		return newBytesFunc(t)
	case schema.Slice:
		return newSliceFunc(t, tk.Elem(shape.Use))
	case schema.Array:
		return newArrayFunc(t, FuncFor(tk.Elem(shape.Use)))
	case schema.Map:
		return newMapFunc(tk, shape, newKeyFunc(t))
	case schema.Interface:
		return newInterfaceFunc(t)
	default:
		return newUnsupportedFunc(t)
	}
}

// newErrorFunc returns a Func that always fails. A type that cannot be encoded is an error only once a value of it is reached.
func newErrorFunc(err error) Func {
	return func(e *Encoder, _ int, _ mem.Ref) int { return e.fail(err) }
}

func newUnsupportedFunc(t *mem.Type) Func {
	return func(e *Encoder, _ int, _ mem.Ref) int { return e.fail(&json.UnsupportedTypeError{Type: t.Type}) }
}
