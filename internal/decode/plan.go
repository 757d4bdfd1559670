package decode

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"sync"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/generated"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// plan decodes the value at an offset into v, whose type it was built for.
type plan = func(d *Decoder, i int, v mem.Ref) int

// root is the plan for what a type of pointer points to.
type root struct {
	pointer reflect.Type
	decode  plan
	undoer
	// pure reports whether decoding runs no code of the user's, and so may be tried and undone unseen.
	pure func() bool
	// delegates says that decode only calls UnmarshalJSON.
	delegates bool
}

var roots, places, quotedPlaces mem.TypeCache[root]

// rootFor returns the root for v's type, or nil if v is no pointer.
func rootFor(v any) *root {
	if r := roots.Get(mem.TypeID(v)); r != nil {
		return r
	}
	if t := reflect.TypeOf(v); t == nil || t.Kind() != reflect.Pointer {
		return nil
	}
	return buildRoot(&roots, v, planForTarget)
}

// Value decodes into what p points to, by the plan for a field of that type.
func (d *Decoder) Value(i int, p any) int {
	r := places.Get(mem.TypeID(p))
	if r == nil {
		r = buildRoot(&places, p, func(t reflect.Type) plan { return planFor(t.Elem()) })
	}
	return r.decode(d, i, mem.Target(p))
}

// Quoted is like Value for a field with the string option.
func (d *Decoder) Quoted(i int, p any) int {
	r := quotedPlaces.Get(mem.TypeID(p))
	if r == nil {
		r = buildRoot(&quotedPlaces, p, func(t reflect.Type) plan { return planQuoted(t.Elem()) })
	}
	return r.decode(d, i, mem.Target(p))
}

// Plans are built under one lock and published whole, so that no goroutine meets a
// recursive plan half-made. Building runs no user code.
var (
	building sync.Mutex
	plans    = map[planKey]*plan{}
)

type planKey struct {
	typ    reflect.Type
	access access
}

// access says how much of a type's own behaviour applies where it is used.
type access uint8

const (
	full      access = iota
	noHook           // UnmarshalJSONFrom has declined
	noMethods        // generated code still applies
	bare             // reached through an unexported field, so only its fields count
)

func methodsIf(visible bool) access {
	if visible || !dialect.MethodsNeedNames {
		return full
	}
	return noMethods
}

func buildRoot(cache *mem.TypeCache[root], pointer any, build func(pointer reflect.Type) plan) *root {
	building.Lock()
	defer building.Unlock()
	t := reflect.TypeOf(pointer)
	r := &root{pointer: t, decode: build(t)}
	if cache == &roots {
		r.undoer, r.pure = newUndoer(t.Elem()), sync.OnceValue(func() bool { return isPure(t, map[reflect.Type]bool{}) })
		r.delegates = t.Name() == "" && delegates(t.Elem())
	}
	cache.Put(mem.TypeID(pointer), r)
	return r
}

// planFor returns the plan for a field, element or map value of type t.
func planFor(t reflect.Type) plan {
	return memoised(planKey{t, methodsIf(t.Name() != "")})
}

// planForTarget returns the plan for what a pointer of type t points to.
func planForTarget(t reflect.Type) plan {
	return memoised(planKey{t.Elem(), methodsIf(t.Name() == "")})
}

func memoised(key planKey) plan {
	p, ok := plans[key]
	switch {
	case !ok:
		p = new(plan)
		plans[key] = p
		*p = build(key)
	case *p == nil: // a recursive type has reached itself
		return func(d *Decoder, i int, v mem.Ref) int { return (*p)(d, i, v) }
	}
	return *p
}

func methodsOf(t reflect.Type) schema.Methods {
	_, methods := generated.Methods(t)
	return methods & schema.Unmarshalers
}

// delegates reports whether the plan for t is a call of UnmarshalJSON.
func delegates(t reflect.Type) bool {
	const preferred = schema.UnmarshalWire | schema.UnmarshalJSONFrom
	return t != schema.TimeType && t != schema.RawType && t != schema.NumberType &&
		methodsOf(t)&(preferred|schema.UnmarshalJSON) == schema.UnmarshalJSON
}

func build(key planKey) plan {
	t, methods := mem.TypeOf(key.typ), schema.Methods(0)
	switch key.access {
	case full:
		methods = methodsOf(key.typ)
	case noHook:
		methods = methodsOf(key.typ) &^ schema.UnmarshalJSONFrom
	}
	switch {
	case key.access == bare:
		return planKind(t)
	case key.typ == schema.NumberType:
		return mem.Func[*Decoder]((*Decoder).Number)
	case key.typ == schema.DurationType:
		return mem.Func[*Decoder]((*Decoder).Duration)
	case key.typ == schema.TimeType && key.access == full:
		return mem.Func[*Decoder]((*Decoder).Time)
	case key.typ == schema.RawType && key.access == full:
		return mem.Func[*Decoder]((*Decoder).Raw)
	case methods.Has(schema.UnmarshalWire):
		return planWire(t)
	case methods.Has(schema.UnmarshalJSONFrom):
		return planHook(t, 0, memoised(planKey{key.typ, noHook}))
	case methods.Has(schema.UnmarshalJSON):
		return func(d *Decoder, i int, v mem.Ref) int {
			u, _ := v.Addr(t).(json.Unmarshaler)
			return d.Unmarshaler(i, u)
		}
	case methods.Has(schema.UnmarshalText):
		return func(d *Decoder, i int, v mem.Ref) int {
			u, _ := v.Addr(t).(encoding.TextUnmarshaler)
			return d.TextUnmarshaler(i, u)
		}
	}
	switch codec, err := generated.Find(key.typ); {
	case err != nil:
		return func(d *Decoder, _ int, _ mem.Ref) int { return d.stop(dialect.Fault{Cause: err}) }
	case codec.Decode != nil:
		return mem.Func[*Decoder](codec.Decode)
	}
	return planKind(t)
}

func planKind(t *mem.Type) plan {
	switch t.Kind() {
	case reflect.Struct:
		return planStruct(t)
	case reflect.Pointer:
		if t.Type == reflect.PointerTo(schema.TimeType) {
			return mem.Func[*Decoder]((*Decoder).TimePointer)
		}
		if isPlainScalar(t.Elem()) {
			return scalarPlans(t.Elem().Kind()).pointer
		}
		return planPointer(t, planForTarget)
	case reflect.Slice:
		return planSlice(t)
	case reflect.Array:
		return planArray(t)
	case reflect.Map:
		return planMap(t)
	case reflect.Interface:
		if t.Type.NumMethod() == 0 {
			return mem.Func[*Decoder]((*Decoder).Any)
		}
		return func(d *Decoder, i int, v mem.Ref) int { return d.intoInterface(i, v.Value(t)) }
	}
	if schema.IsScalar(t.Kind()) {
		return scalarPlans(t.Kind()).value
	}
	return planMismatch(t)
}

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
func pointsForever(t reflect.Type) bool {
	var seen []reflect.Type
	for ; t.Kind() == reflect.Pointer; t = t.Elem() {
		if slices.Contains(seen, t) {
			return true
		}
		seen = append(seen, t)
	}
	return false
}

func planPointer(t *mem.Type, planTarget func(reflect.Type) plan) plan {
	if pointsForever(t.Type) {
		return planMismatch(t)
	}
	elem, target := mem.TypeOf(t.Elem()), planTarget(t.Type)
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
			p = elem.New()
			v.Point(p)
		}
		return target(d, i, p)
	}
}
