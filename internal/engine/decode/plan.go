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
type Func = func(d *Decoder, i int, v mem.Ref) int

type decodeFunc = Func

// typeKey is a type, together with all that its plan depends on.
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
	build := planShape
	if config := cmp.Or(tk.Root(), tk.Config()); config != nil {
		build = EngineOf(config).build
	}
	shape := tk.Shape(schema.Decoding)
	f := build(tk, shape)
	if tk.WantsUniqueKeys() && !noticesRepeats(tk, shape) {
		return checkingKeys(f)
	}
	return f
}

// planShape returns the plan for a form that the standard profile has.
func planShape(tk typeKey, shape schema.Shape) decodeFunc {
	if next, ok := tk.Delegate(shape); ok {
		return FuncFor(next)
	}
	switch t := tk.Mem(); shape.Form {
	case schema.Scalar:
		return ScalarFunc(t.Kind())
	case schema.StringOption:
		return planQuoted(tk.WithRootOptions(t.Type, 0))
	case schema.Number:
		return mem.Func[*Decoder]((*Decoder).Number)
	case schema.Duration:
		return mem.Func[*Decoder]((*Decoder).Duration)
	case schema.Time:
		return mem.Func[*Decoder]((*Decoder).Time)
	case schema.Raw:
		return mem.Func[*Decoder]((*Decoder).Raw)
	case schema.WireMethod:
		return planWire(t)
	case schema.HookMethod:
		return planHook(t, 0, FuncFor(tk.WithUse(tk.Use|schema.NoHook)))
	case schema.JSONMethod:
		return func(d *Decoder, i int, v mem.Ref) int {
			u, _ := v.Addr(t).(json.Unmarshaler)
			return d.Unmarshaler(i, u)
		}
	case schema.TextMethod:
		return func(d *Decoder, i int, v mem.Ref) int {
			u, _ := v.Addr(t).(encoding.TextUnmarshaler)
			return d.TextUnmarshaler(i, u)
		}
	case schema.Struct:
		return planStruct(tk.WithUse(0), nil)
	case schema.Pointer:
		return planPointerAt(tk.Mem(), tk.Elem(shape.Use))
	case schema.Bytes:
		return planBytes(tk, shape)
	case schema.Slice:
		return planSlice(tk, shape)
	case schema.Array:
		return planArray(t, FuncFor(tk.Elem(shape.Use)))
	case schema.Map:
		return planMap(tk, shape, planMapKey(t.Type.Key()))
	case schema.Interface:
		return planInterface(t)
	default:
		return planMismatch(t)
	}
}

func planFailure(err error) decodeFunc {
	return func(d *Decoder, _ int, _ mem.Ref) int { return d.stop(dialect.DecodeError{Cause: err}) }
}

func planInterface(t *mem.Type) decodeFunc {
	if t.Type.NumMethod() == 0 {
		return mem.Func[*Decoder]((*Decoder).Any)
	}
	return func(d *Decoder, i int, v mem.Ref) int { return d.intoInterface(i, v.Value(t)) }
}

// methodsOf returns the unmarshalers of a pointer to t that this toolchain would call.
func methodsOf(t reflect.Type) schema.Methods { return methodsAt(typeinfo.StandardKey(t, 0)) }

func methodsAt(tk typeKey) schema.Methods {
	return tk.Profile().Callable(schema.Decoding, tk.SchemaType())
}

// planMismatch is for a type that takes nothing but null.
func planMismatch(t *mem.Type) decodeFunc {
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

// pointsForever reports whether t is a pointer that leads only to more pointers.
func pointsForever(t reflect.Type) bool { return schema.FinalTarget(t).Kind() == reflect.Pointer }

func planPointerAt(t *mem.Type, target typeKey) decodeFunc {
	if pointsForever(t.Type) {
		return planMismatch(t)
	}
	// Without package unsafe, typed code takes the very same type.
	switch _, shape := target.Resolve(schema.Decoding); {
	case shape.Steps != 0:
	case shape.Form == schema.Time && t.Type.Name() == "":
		return mem.Func[*Decoder]((*Decoder).TimePointer)
	case shape.Form == schema.Scalar && (mem.Unsafe || target.Type().PkgPath() == ""):
		return scalarPlans(target.Type().Kind()).pointer
	}
	return planPointer(target.Mem(), FuncFor(target))
}

//go:noinline
func planPointer(elem *mem.Type, target decodeFunc) decodeFunc {
	allocate := elem.Allocator()
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.pastBlank(i); d.mayBeNull(i) {
			var isNull bool
			if i, isNull = d.Null(i); isNull {
				v.SetPointer(mem.Ref{})
				return i
			}
		}
		p := v.Deref()
		if p.IsNil() {
			p = mem.Target(allocate())
			v.SetPointer(p)
		}
		return target(d, i, p)
	}
}
