package encode

import (
	"encoding"
	"encoding/json"
	"reflect"
	"sync"

	"github.com/briskjson/briskjson/internal/engine/reflected"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// Plan encodes v, whose type it was built for, at an offset.
type Plan = func(e *Encoder, i int, v mem.Ref) int

type plan = Plan

// site is a type, together with all that its plan depends on.
type site = reflected.Site

// Plans are built under one lock and published whole, so that no goroutine meets a
// recursive plan half-made. Building runs no user code.
var (
	building sync.Mutex
	shared   reflected.Plans[plan]
)

func structsFor(s site) map[site]plan { return shared.For(s, schema.Encoding).Structs }

// PlanAt returns the plan for a site. Only a plan's builder may call it.
func PlanAt(s site) Plan {
	s.Use = s.Use.For(schema.Encoding)
	plans := shared.For(s, schema.Encoding).All
	p, begun := plans[s]
	switch {
	case begun && *p != nil:
		return *p
	case begun && s.Type().Name() != "" && s.Type().Kind() != reflect.Struct:
		// A type has reached itself. If a struct is on the way, building again ends there and spares this call.
		return func(e *Encoder, i int, v mem.Ref) int { return (*p)(e, i, v) }
	}
	p = new(plan)
	plans[s] = p
	if shape := s.Shape(schema.Encoding); s.Scope() == nil {
		*p = planShape(s, shape)
	} else {
		planner, _ := s.Scope().Planners[schema.Encoding].(Planner)
		*p = planner(s, shape)
	}
	return *p
}

// planShape returns the plan for a form that the standard profile has.
func planShape(s site, shape schema.Shape) plan {
	if next, ok := s.Next(shape); ok {
		return PlanAt(next)
	}
	switch t := s.Mem(); shape.Form {
	case schema.Scalar, schema.Number, schema.Duration:
		return planScalar(t)
	case schema.StringOption:
		return planQuoted(t)
	case schema.Time:
		return mem.Func[*Encoder]((*Encoder).Time)
	case schema.Raw:
		return mem.Func[*Encoder]((*Encoder).Raw)
	case schema.WireMethod, schema.HookMethod, schema.JSONMethod, schema.AppendMethod, schema.TextMethod:
		return planMethod(s, shape, t.NilPointer())
	case schema.Struct:
		if s.Use = shape.Use; structsFor(s)[s] != nil {
			return structsFor(s)[s]
		}
		return planStruct(s, new(s.Members()), nil, nil)
	case schema.Pointer:
		return planPointer(t.Type, s.Elem(shape.Use))
	case schema.Bytes:
		return planBytes(t)
	case schema.Slice:
		return planSlice(t, s.Elem(shape.Use))
	case schema.Array:
		return planArray(t, PlanAt(s.Elem(shape.Use)))
	case schema.Map:
		return planMap(s, shape, planKeyName(t))
	case schema.Interface:
		return planInterface(t)
	default:
		return planUnsupported(t)
	}
}

// planMethod calls the method of a shape. Errors name what declared points to.
func planMethod(s site, shape schema.Shape, declared any) plan {
	switch t, form := s.Mem(), shape.Form; {
	case form == schema.WireMethod:
		return planWire(t, shape.Use)
	case form == schema.HookMethod:
		return planHook(s, shape.Use)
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

func planFailure(err error) plan {
	return func(e *Encoder, _ int, _ mem.Ref) int { return e.fail(err) }
}

func planUnsupported(t *mem.Type) plan {
	return func(e *Encoder, _ int, _ mem.Ref) int { return e.fail(&json.UnsupportedTypeError{Type: t.Type}) }
}

func planInterface(t *mem.Type) plan {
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
