package encode

import (
	"encoding/json"
	"math"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// scalarPlan has the typed code for one kind of scalar.
type scalarPlan struct {
	value  encodeFunc
	isZero func(mem.Ref) bool
}

// ScalarFunc returns the plan for a scalar of a kind, whatever its methods.
func ScalarFunc(k reflect.Kind) Func { return scalarPlans(k).value }

func plansOf[T comparable](value typedFunc[T]) scalarPlan {
	return scalarPlan{mem.Func[*Encoder](value), func(v mem.Ref) bool { return *mem.As[T](v) == *new(T) }}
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
	}
	return plansOf((*Encoder).String)
}

func planScalar(t *mem.Type) encodeFunc {
	plain := scalarPlans(t.Kind()).value
	switch kind := t.Kind(); {
	case t.Type == schema.NumberType:
		return mem.Func[*Encoder]((*Encoder).Number)
	case t.Type == schema.DurationType:
		return mem.Func[*Encoder]((*Encoder).Duration)
	case t.Type.PkgPath() == "" || kind != reflect.Float32 && kind != reflect.Float64:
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
func planQuoted(t *mem.Type) encodeFunc {
	plain := planScalar(t)
	switch {
	case t.Type == schema.DurationType:
		plain = scalarPlans(reflect.Int64).value
	case t.Type == schema.NumberType:
		number := plain
		plain = func(e *Encoder, i int, v mem.Ref) int {
			if n := *mem.As[json.Number](v); n != "" && !scan.IsNumber(mem.ReadOnly(string(n))) {
				return e.fail(dialect.EncodeError(struct {
					N json.Number `json:",string"`
				}{n}))
			}
			return number(e, i, v)
		}
	case t.Kind() == reflect.String:
		return func(e *Encoder, i int, v mem.Ref) int {
			base, marks := len(e.scratch), e.marks
			if e.flags&ForStandard != 0 {
				marks = scan.HTMLEscapes
			}
			i = e.text(i, e.keepKey(scan.AppendQuoted(e.scratch, *mem.As[string](v), marks)))
			e.scratch = e.scratch[:base]
			return i
		}
	}
	return func(e *Encoder, i int, v mem.Ref) int { return e.Byte(plain(e, e.Byte(e.Reserve(i), '"'), v), '"') }
}
