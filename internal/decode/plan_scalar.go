package decode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// scalarPlan has the typed code for one kind of scalar, and for its common containers.
type scalarPlan struct {
	value, pointer, slice plan
	// key is for integers and strings. It takes the type to name in errors.
	key func(d *Decoder, i int, v mem.Ref, t reflect.Type) bool
}

func plansOf[T any](value Func[T]) scalarPlan {
	return scalarPlan{
		value:   mem.Func[*Decoder](value),
		pointer: func(d *Decoder, i int, v mem.Ref) int { return Pointer(d, i, mem.As[*T](v), value) },
		slice:   func(d *Decoder, i int, v mem.Ref) int { return Slice(d, i, mem.As[[]T](v), value) },
	}
}

func flatPlans[T Scalar](value Func[T]) scalarPlan {
	p := plansOf(value)
	p.pointer = func(d *Decoder, i int, v mem.Ref) int { return ScalarPointer(d, i, mem.As[*T](v), value) }
	return p
}

func signedPlans[T Signed](value Func[T]) scalarPlan {
	p := flatPlans(value)
	p.key = func(d *Decoder, i int, v mem.Ref, t reflect.Type) bool { return intKey(d, i, mem.As[T](v), t) }
	return p
}

func unsignedPlans[T Unsigned](value Func[T]) scalarPlan {
	p := flatPlans(value)
	p.key = func(d *Decoder, i int, v mem.Ref, t reflect.Type) bool { return uintKey(d, i, mem.As[T](v), t) }
	return p
}

func scalarPlans(k reflect.Kind) scalarPlan {
	switch k {
	case reflect.Bool:
		return flatPlans((*Decoder).Bool)
	case reflect.Int:
		return signedPlans((*Decoder).Int)
	case reflect.Int8:
		return signedPlans((*Decoder).Int8)
	case reflect.Int16:
		return signedPlans((*Decoder).Int16)
	case reflect.Int32:
		return signedPlans((*Decoder).Int32)
	case reflect.Int64:
		return signedPlans((*Decoder).Int64)
	case reflect.Uint:
		return unsignedPlans((*Decoder).Uint)
	case reflect.Uint8:
		return unsignedPlans((*Decoder).Uint8)
	case reflect.Uint16:
		return unsignedPlans((*Decoder).Uint16)
	case reflect.Uint32:
		return unsignedPlans((*Decoder).Uint32)
	case reflect.Uint64:
		return unsignedPlans((*Decoder).Uint64)
	case reflect.Uintptr:
		return unsignedPlans((*Decoder).Uintptr)
	case reflect.Float32:
		return flatPlans((*Decoder).Float32)
	case reflect.Float64:
		return flatPlans((*Decoder).Float64)
	case reflect.Interface:
		return plansOf((*Decoder).Any)
	}
	p := plansOf((*Decoder).String)
	p.pointer = mem.Func[*Decoder]((*Decoder).StringPointer)
	p.key = func(d *Decoder, i int, v mem.Ref, _ reflect.Type) bool { return d.String(i, mem.As[string](v)) != 0 }
	return p
}

func stringMapOf[T any](value Func[T]) plan {
	return func(d *Decoder, i int, v mem.Ref) int { return Map(d, i, mem.As[map[string]T](v), plainKey, value) }
}

// plainKey is [StringKey] with less calling.
func plainKey(d *Decoder, i int, p *string) bool { return d.String(i, p) != 0 }

// stringMapPlan returns typed code for the usual maps from strings, or nil. More kinds
// would only make every program larger.
func stringMapPlan(t reflect.Type) plan {
	switch {
	case t.Key() != reflect.TypeFor[string]():
		return nil
	case t.Elem() == schema.RawType:
		return stringMapOf((*Decoder).Raw)
	case t.Elem() == reflect.TypeFor[[]string]():
		return stringMapOf(func(d *Decoder, i int, p *[]string) int { return Slice(d, i, p, (*Decoder).String) })
	case !isPlainScalar(t.Elem()):
		return nil
	}
	switch t.Elem().Kind() {
	case reflect.String:
		return stringMapOf((*Decoder).String)
	case reflect.Interface:
		return stringMapOf((*Decoder).Any)
	case reflect.Bool:
		return stringMapOf((*Decoder).Bool)
	case reflect.Int:
		return stringMapOf((*Decoder).Int)
	case reflect.Int64:
		return stringMapOf((*Decoder).Int64)
	case reflect.Float64:
		return stringMapOf((*Decoder).Float64)
	}
	return nil
}

// isPlainScalar reports whether the typed code for t's kind can stand in for t inside
// a container. Without package unsafe, that takes the very same type.
func isPlainScalar(t reflect.Type) bool {
	if t.Kind() == reflect.Interface {
		return t == reflect.TypeFor[any]()
	}
	return schema.IsScalar(t.Kind()) && (t.PkgPath() == "" || mem.Unsafe && t != schema.DurationType && t != schema.NumberType && methodsOf(t) == 0)
}
