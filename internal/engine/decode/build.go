package decode

import (
	"cmp"
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// Func decodes the value at an offset into v, whose type it was built for.
type Func func(d *Decoder, i int, v mem.Ref) int

// typeKey is a type, together with all that its Func depends on.
type typeKey = typeinfo.TypeKey

// FuncFor returns the Func for a type. It must be called within [typeinfo.Build].
func FuncFor(tk typeKey) Func {
	tk.Use = tk.Use.For(schema.Decoding)
	return EngineOf(tk.Root()).funcs.Get(tk, buildFunc, func(f *Func) Func {
		return func(d *Decoder, i int, v mem.Ref) int { return (*f)(d, i, v) }
	})
}

func buildFunc(tk typeKey) Func {
	// The builder of a call's root also serves the generated files that the call enters.
	build := buildStandard
	if config := cmp.Or(tk.Root(), tk.Config()); config != nil {
		build = EngineOf(config).build
	}
	shape := tk.Shape(schema.Decoding)
	f := build(tk, shape)
	if tk.WantsUniqueKeys() && !findsDuplicates(tk, shape) {
		return checkingDuplicates(f)
	}
	return f
}

// buildStandard is the [Builder] for the shapes that encoding/json itself has.
func buildStandard(tk typeKey, shape schema.Shape) Func {
	if next, ok := tk.Delegate(shape); ok {
		return FuncFor(next)
	}
	switch t := tk.Mem(); shape.Form {
	case schema.Scalar:
		return ScalarFunc(t.Kind())
	case schema.StringOption:
		return newQuotedFunc(tk.WithRootOptions(t.Type, 0))
	case schema.Number:
		return mem.Func[*Decoder]((*Decoder).Number)
	case schema.Duration:
		return mem.Func[*Decoder]((*Decoder).duration)
	case schema.Time:
		return mem.Func[*Decoder]((*Decoder).time)
	case schema.Raw:
		return mem.Func[*Decoder]((*Decoder).rawMessage)
	case schema.WireMethod:
		return newWireFunc(t)
	case schema.HookMethod:
		return newHookFunc(t, 0, FuncFor(tk.WithUse(tk.Use|schema.NoHook)))
	case schema.JSONMethod:
		return func(d *Decoder, i int, v mem.Ref) int {
			return d.Unmarshaler(i, v.Addr(t).(json.Unmarshaler))
		}
	case schema.TextMethod:
		return func(d *Decoder, i int, v mem.Ref) int {
			return d.TextUnmarshaler(i, v.Addr(t).(encoding.TextUnmarshaler))
		}
	case schema.Struct:
		return newStructFunc(tk.WithUse(0), nil)
	case schema.Pointer:
		return newPointerFunc(tk.Mem(), tk.Elem(shape.Use))
	case schema.Bytes:
		return newBytesFunc(tk, shape)
	case schema.Slice:
		return newSliceFunc(tk, shape)
	case schema.Array:
		return newArrayFunc(tk, shape)
	case schema.Map:
		return newMapFunc(tk, shape, newKeyFunc(t.Type.Key()))
	case schema.Interface:
		return newInterfaceFunc(t)
	default:
		return newNullOnlyFunc(t)
	}
}

func newFailingFunc(err error) Func {
	return func(d *Decoder, _ int, _ mem.Ref) int { return d.stop(dialect.DecodeError{Cause: err}) }
}

// methodsOf returns the unmarshalers of a pointer to t that this toolchain would call.
func methodsOf(t reflect.Type) schema.Methods { return methodsAt(typeinfo.StandardKey(t, 0)) }

func methodsAt(tk typeKey) schema.Methods {
	return tk.Profile().Callable(schema.Decoding, tk.SchemaType())
}

// newNullOnlyFunc is for a type that takes nothing but null.
func newNullOnlyFunc(t *mem.Type) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		i, isNull := d.Null(i)
		if !isNull {
			return d.mismatch(i, t.NilPointer())
		}
		if t.Kind() == reflect.Map || t.Kind() == reflect.Pointer {
			v.Value(t).SetZero()
		}
		return i
	}
}

// typedFunc decodes the value at an offset into a T, and returns the offset after it.
type typedFunc[T any] = func(d *Decoder, i int, p *T) int

func clearing(t *mem.Type, value Func) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		clearValue(t, v)
		return value(d, i, v)
	}
}

func clearValue(t *mem.Type, v mem.Ref) {
	if !v.IsAllZero(t) {
		v.Value(t).SetZero()
	}
}
