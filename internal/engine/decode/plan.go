package decode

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

// Plan decodes the value at an offset into v, whose type it was built for.
type Plan = func(d *Decoder, i int, v mem.Ref) int

type plan = Plan

// Plans are built under one lock and published whole, so that no goroutine meets a
// recursive plan half-made. Building runs no user code.
var (
	building sync.Mutex
	shared   reflected.Plans[plan]
)

func structsFor(s site) map[site]plan { return shared.For(s, schema.Decoding).Structs }

// site is a type, together with all that its plan depends on.
type site = reflected.Site

// PlanAt returns the plan for a site. Only a plan's builder may call it.
func PlanAt(s site) Plan {
	s.Use = s.Use.For(schema.Decoding)
	plans := shared.For(s, schema.Decoding).All
	p, begun := plans[s]
	switch {
	case begun && *p != nil:
		return *p
	case begun && s.Type().Name() != "" && s.Type().Kind() != reflect.Struct:
		// A type has reached itself. If a struct is on the way, building again ends there and spares this call.
		return func(d *Decoder, i int, v mem.Ref) int { return (*p)(d, i, v) }
	}
	p = new(plan)
	plans[s] = p
	shape := s.Shape(schema.Decoding)
	if s.Scope() == nil {
		*p = planShape(s, shape)
	} else {
		planner, _ := s.Scope().Planners[schema.Decoding].(Planner)
		*p = planner(s, shape)
	}
	if s.WantsUniqueKeys() && !noticesRepeats(s, shape) {
		*p = checkingKeys(*p)
	}
	return *p
}

// planShape returns the plan for a form that the standard profile has.
func planShape(s site, shape schema.Shape) plan {
	if next, ok := s.Next(shape); ok {
		return PlanAt(next)
	}
	switch t := s.Mem(); shape.Form {
	case schema.Scalar:
		return ScalarPlan(t.Kind())
	case schema.StringOption:
		return planQuoted(s.Afresh(t.Type, 0))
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
		return planHook(t, 0, PlanAt(s.With(s.Use|schema.NoHook)))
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
		return planStruct(s.With(0), nil)
	case schema.Pointer:
		return planPointerAt(s.Mem(), s.Elem(shape.Use))
	case schema.Bytes:
		return planBytes(s, shape)
	case schema.Slice:
		return planSlice(s, shape)
	case schema.Array:
		return planArray(t, PlanAt(s.Elem(shape.Use)))
	case schema.Map:
		return planMap(s, shape, planMapKey(t.Type.Key()))
	case schema.Interface:
		return planInterface(t)
	default:
		return planMismatch(t)
	}
}

func planFailure(err error) plan {
	return func(d *Decoder, _ int, _ mem.Ref) int { return d.stop(dialect.Fault{Cause: err}) }
}

func planInterface(t *mem.Type) plan {
	if t.Type.NumMethod() == 0 {
		return mem.Func[*Decoder]((*Decoder).Any)
	}
	return func(d *Decoder, i int, v mem.Ref) int { return d.intoInterface(i, v.Value(t)) }
}

// methodsOf returns the unmarshalers of a pointer to t that this toolchain would call.
func methodsOf(t reflect.Type) schema.Methods { return methodsAt(reflected.Standard(t, 0)) }

func methodsAt(s site) schema.Methods { return s.Profile().Callable(schema.Decoding, s.View()) }

// planMismatch is for a type that takes nothing but null.
func planMismatch(t *mem.Type) plan {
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

func planPointerAt(t *mem.Type, target site) plan {
	if pointsForever(t.Type) {
		return planMismatch(t)
	}
	// Without package unsafe, typed code takes the very same type.
	switch _, shape := target.Settled(schema.Decoding); {
	case shape.Steps != 0:
	case shape.Form == schema.Time && t.Type.Name() == "":
		return mem.Func[*Decoder]((*Decoder).TimePointer)
	case shape.Form == schema.Scalar && (mem.Unsafe || target.Type().PkgPath() == ""):
		return scalarPlans(target.Type().Kind()).pointer
	}
	return planPointer(target.Mem(), PlanAt(target))
}

//go:noinline
func planPointer(elem *mem.Type, target plan) plan {
	allocate := elem.Allocator()
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.pastBlank(i); d.mayBeNull(i) {
			var isNull bool
			if i, isNull = d.Null(i); isNull {
				v.Point(mem.Ref{})
				return i
			}
		}
		p := v.Deref()
		if p.IsNil() {
			p = mem.Target(allocate())
			v.Point(p)
		}
		return target(d, i, p)
	}
}
