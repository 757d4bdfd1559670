package encode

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

// Func encodes v, whose type it was built for, at an offset.
type Func = func(e *Encoder, i int, v mem.Ref) int

type encodeFunc = Func

// typeKey is a type, together with all that its plan depends on.
type typeKey = typeinfo.TypeKey

// FuncFor returns the Func for a type. It must be called within [typeinfo.Build].
func FuncFor(tk typeKey) Func {
	tk.Use = tk.Use.For(schema.Encoding)
	return EngineOf(tk.Root()).funcs.Get(tk, buildFunc, func(f *Func) Func {
		return func(e *Encoder, i int, v mem.Ref) int { return (*f)(e, i, v) }
	})
}

func buildFunc(tk typeKey) Func {
	// The builder of a call's root also serves the generated files that the call enters.
	build := planShape
	if config := cmp.Or(tk.Root(), tk.Config()); config != nil {
		build = EngineOf(config).build
	}
	shape := tk.Shape(schema.Encoding)
	return build(tk, shape)
}

// planShape returns the plan for a form that the standard profile has.
func planShape(tk typeKey, shape schema.Shape) encodeFunc {
	if next, ok := tk.Delegate(shape); ok {
		return FuncFor(next)
	}
	switch t := tk.Mem(); shape.Form {
	case schema.Scalar, schema.Number, schema.Duration:
		return planScalar(t)
	case schema.StringOption:
		return planQuoted(t)
	case schema.Time:
		return mem.Func[*Encoder]((*Encoder).Time)
	case schema.Raw:
		return mem.Func[*Encoder]((*Encoder).Raw)
	case schema.WireMethod, schema.HookMethod, schema.JSONMethod, schema.AppendMethod, schema.TextMethod:
		return planMethod(tk, shape, t.NilPointer())
	case schema.Struct:
		if tk.Use = shape.Use; structsFor(tk)[tk] != nil {
			return structsFor(tk)[tk]
		}
		return planStruct(tk, new(tk.Members()), nil, nil)
	case schema.Pointer:
		return planPointer(t.Type, tk.Elem(shape.Use))
	case schema.Bytes:
		return planBytes(t)
	case schema.Slice:
		return planSlice(t, tk.Elem(shape.Use))
	case schema.Array:
		return planArray(t, FuncFor(tk.Elem(shape.Use)))
	case schema.Map:
		return planMap(tk, shape, planKeyName(t))
	case schema.Interface:
		return planInterface(t)
	default:
		return planUnsupported(t)
	}
}

// planMethod calls the method of a shape. Errors name what declared points to.
func planMethod(tk typeKey, shape schema.Shape, declared any) encodeFunc {
	switch t, form := tk.Mem(), shape.Form; {
	case form == schema.WireMethod:
		return planWire(t, shape.Use)
	case form == schema.HookMethod:
		return planHook(tk, shape.Use)
	case form == schema.JSONMethod:
		return func(e *Encoder, i int, v mem.Ref) int {
			m, _ := v.Addr(t).(json.Marshaler)
			return e.Marshaler(i, m, declared)
		}
	case form == schema.AppendMethod, t.Type.PkgPath() == "net/netip":
		// That package's AppendText gives the text of MarshalText with no allocation, and never fails.
		return func(e *Encoder, i int, v mem.Ref) int {
			m, _ := v.Addr(t).(encoding.TextAppender)
			return e.textAppender(i, m, declared)
		}
	default:
		return func(e *Encoder, i int, v mem.Ref) int {
			m, _ := v.Addr(t).(encoding.TextMarshaler)
			return e.TextMarshaler(i, m, declared)
		}
	}
}

func planFailure(err error) encodeFunc {
	return func(e *Encoder, _ int, _ mem.Ref) int { return e.fail(err) }
}

func planUnsupported(t *mem.Type) encodeFunc {
	return func(e *Encoder, _ int, _ mem.Ref) int { return e.fail(&json.UnsupportedTypeError{Type: t.Type}) }
}

func planInterface(t *mem.Type) encodeFunc {
	if t.Type.NumMethod() == 0 {
		return planAny
	}
	methods := schema.MethodsOf(t.Type)
	hooked := dialect.HasHooks && t.Type.PkgPath() == "encoding/json/v2" && t.Type.Name() == "MarshalerTo"
	return func(e *Encoder, i int, v mem.Ref) int {
		content, declared := v.Value(t).Interface(), t.NilPointer()
		if content == nil {
			return e.null(i)
		}
		if dialect.InterfacesDeferToContent {
			if p := reflect.ValueOf(content); p.Kind() != reflect.Pointer || !p.IsNil() {
				return e.value(i, content)
			}
		}
		if hooked {
			if end, declined := e.callHook(i, content, 0); !declined {
				return end
			}
		}
		if m, ok := content.(json.Marshaler); ok && methods.Has(schema.MarshalJSON) {
			return e.Marshaler(i, m, declared)
		}
		if m, ok := content.(encoding.TextAppender); ok && methods.Has(schema.AppendText) {
			return e.textAppender(i, m, declared)
		}
		if m, ok := content.(encoding.TextMarshaler); ok && methods.Has(schema.MarshalText) {
			return e.TextMarshaler(i, m, declared)
		}
		return e.value(i, content)
	}
}
