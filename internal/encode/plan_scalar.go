package encode

import (
	"encoding/json"
	"math"
	"reflect"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// scalarPlan has the typed code for one kind of scalar, and for its common containers.
type scalarPlan struct {
	value, pointer, slice plan
	isZero                func(mem.Ref) bool
}

func plansOf[T comparable](value Func[T]) scalarPlan {
	return scalarPlan{
		value: mem.Func[*Encoder](value),
		pointer: func(e *Encoder, i int, v mem.Ref) int {
			// A scalar leads nowhere, so there is no level to count.
			if p := *mem.As[*T](v); p != nil {
				return value(e, i, p)
			}
			return e.null(i)
		},
		slice:  func(e *Encoder, i int, v mem.Ref) int { return Slice(e, i, *mem.As[[]T](v), value) },
		isZero: func(v mem.Ref) bool { return *mem.As[T](v) == *new(T) },
	}
}

func scalarPlans(k reflect.Kind) scalarPlan {
	switch k {
	case reflect.Bool:
		return plansOf((*Encoder).Bool)
	case reflect.Int:
		return plansOf((*Encoder).Int)
	case reflect.Int8:
		return plansOf((*Encoder).Int8)
	case reflect.Int16:
		return plansOf((*Encoder).Int16)
	case reflect.Int32:
		return plansOf((*Encoder).Int32)
	case reflect.Int64:
		return plansOf((*Encoder).Int64)
	case reflect.Uint:
		return plansOf((*Encoder).Uint)
	case reflect.Uint8:
		return plansOf((*Encoder).Uint8)
	case reflect.Uint16:
		return plansOf((*Encoder).Uint16)
	case reflect.Uint32:
		return plansOf((*Encoder).Uint32)
	case reflect.Uint64:
		return plansOf((*Encoder).Uint64)
	case reflect.Uintptr:
		return plansOf((*Encoder).Uintptr)
	case reflect.Float32:
		return plansOf((*Encoder).Float32)
	case reflect.Float64:
		return plansOf((*Encoder).Float64)
	case reflect.Interface:
		return plansOf((*Encoder).Any)
	}
	return plansOf((*Encoder).String)
}

func stringMapOf[T any](value Func[T]) plan {
	return func(e *Encoder, i int, v mem.Ref) int { return Map(e, i, *mem.As[map[string]T](v), StringKey, value) }
}

// stringMapPlan returns typed code for the usual maps from strings, or nil. More kinds
// would only make every program larger.
func stringMapPlan(t reflect.Type) plan {
	if t.Key() != reflect.TypeFor[string]() {
		return nil
	}
	switch t.Elem() {
	case reflect.TypeFor[string]():
		return stringMapOf((*Encoder).String)
	case reflect.TypeFor[bool]():
		return stringMapOf((*Encoder).Bool)
	case reflect.TypeFor[int]():
		return stringMapOf((*Encoder).Int)
	case reflect.TypeFor[int64]():
		return stringMapOf((*Encoder).Int64)
	case reflect.TypeFor[float64]():
		return stringMapOf((*Encoder).Float64)
	case reflect.TypeFor[[]string]():
		return stringMapOf(func(e *Encoder, i int, p *[]string) int { return Slice(e, i, *p, (*Encoder).String) })
	case schema.RawType:
		return stringMapOf((*Encoder).Raw)
	}
	if t == reflect.TypeFor[map[string]any]() { // an error for a cycle would not name another type
		return stringMapOf((*Encoder).Any)
	}
	return nil
}

// isBuiltin reports whether t is a predeclared scalar type, or any.
func isBuiltin(t reflect.Type) bool {
	return schema.IsScalar(t.Kind()) && t.PkgPath() == "" || t == reflect.TypeFor[any]()
}

func planScalar(t *mem.Type) plan {
	plain := scalarPlans(t.Kind()).value
	switch kind := t.Kind(); {
	case t.Type == schema.NumberType:
		return mem.Func[*Encoder]((*Encoder).Number)
	case t.Type == schema.DurationType:
		return mem.Func[*Encoder]((*Encoder).Duration)
	case isBuiltin(t.Type) || kind != reflect.Float32 && kind != reflect.Float64:
		return plain
	}
	// The error for a float that is not finite holds the value with its own type.
	return func(e *Encoder, i int, v mem.Ref) int {
		value := v.Value(t)
		if f := value.Float(); math.IsNaN(f) || math.IsInf(f, 0) {
			return e.fail(notFinite(value))
		}
		return plain(e, i, v)
	}
}

// planQuoted writes a scalar inside a string.
func planQuoted(t *mem.Type) plan {
	plain := planScalar(t)
	switch {
	case t.Type == schema.DurationType:
		plain = scalarPlans(reflect.Int64).value
	case t.Type == schema.NumberType:
		number := plain
		plain = func(e *Encoder, i int, v mem.Ref) int {
			if n := *mem.As[json.Number](v); n != "" && !scan.IsNumber(mem.ReadOnly(string(n))) {
				return e.fail(dialect.Refusal(struct {
					N json.Number `json:",string"`
				}{n}))
			}
			return number(e, i, v)
		}
	case t.Kind() == reflect.String:
		return func(e *Encoder, i int, v mem.Ref) int {
			base, marks := len(e.scratch), e.marks
			if e.flags&ForStandard != 0 {
				marks = scan.HTMLMarks
			}
			i = e.text(i, e.keepKey(scan.AppendQuoted(e.scratch, *mem.As[string](v), marks)))
			e.scratch = e.scratch[:base]
			return i
		}
	}
	return func(e *Encoder, i int, v mem.Ref) int { return e.Byte(plain(e, e.Byte(e.Room(i), '"'), v), '"') }
}
