package encode

import (
	"encoding"
	"encoding/json"
	"reflect"
	"sync"
	"time"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/generated"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// plan encodes v, whose type it was built for, at an offset.
type plan = func(e *Encoder, i int, v mem.Ref) int

// Mode says how a value is used.
type Mode uint8

// The parts of a Mode.
const (
	// Addressable lets methods with pointer receivers apply.
	Addressable Mode = 1 << iota
	// Quoted is the string option of a field.
	Quoted
	// bare is for a value reached through an unexported field: only its fields count.
	bare
	// noHook is for a value whose MarshalJSONTo has declined.
	noHook
)

// root encodes what an interface of one dynamic type holds.
type root struct {
	// target is the plan for what a pointer points to. Any other type has a value instead.
	target plan
	value  func(e *Encoder, i int, v any) int
}

var (
	dynamic mem.TypeCache[root]
	places  [bare]mem.TypeCache[root]
)

// Value encodes what p points to, by the plan for its type.
func (e *Encoder) Value(i int, p any, mode Mode) int {
	r := places[mode].Get(mem.TypeID(p))
	if r == nil {
		r = buildRoot(&places[mode], p, func(t reflect.Type) *root {
			if mode&Quoted != 0 && !takesQuotes(t.Elem()) {
				return &root{target: planFor(t.Elem(), mode&^Quoted)}
			}
			return &root{target: planFor(t.Elem(), mode)}
		})
	}
	return r.target(e, i, mem.Target(p))
}

// Plans are built under one lock and published whole, so that no goroutine meets a
// recursive plan half-made. Building runs no user code.
var (
	building sync.Mutex
	plans    = map[planKey]*plan{}
)

type planKey struct {
	typ  reflect.Type
	mode Mode
}

func buildRoot(cache *mem.TypeCache[root], v any, build func(reflect.Type) *root) *root {
	building.Lock()
	defer building.Unlock()
	r := build(reflect.TypeOf(v))
	cache.Put(mem.TypeID(v), r)
	return r
}

func planFor(t reflect.Type, mode Mode) plan {
	key := planKey{t, mode}
	p, ok := plans[key]
	switch {
	case !ok:
		p = new(plan)
		plans[key] = p
		*p = build(mem.TypeOf(t), mode)
	case *p == nil: // a recursive type has reached itself
		return func(e *Encoder, i int, v mem.Ref) int { return (*p)(e, i, v) }
	}
	return *p
}

// methodsOf returns the marshaling methods that apply to a t, which is no pointer.
func methodsOf(t reflect.Type, mode Mode) schema.Methods {
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface || mode&bare != 0 || t == schema.NumberType {
		return 0
	}
	onValue, onPointer := generated.Methods(t)
	if mode&noHook != 0 {
		onValue, onPointer = onValue&^schema.MarshalJSONTo, onPointer&^schema.MarshalJSONTo
	}
	if mode&Addressable != 0 {
		return onPointer & schema.Marshalers
	}
	// Whether a value has an address should not decide which of its codecs runs.
	return (onValue | onPointer&schema.MarshalWire) & schema.Marshalers
}

func build(t *mem.Type, mode Mode) plan {
	switch methods := methodsOf(t.Type, mode); {
	case mode&bare != 0:
		return planKind(t, mode)
	case t.Type == schema.TimeType:
		return mem.Func[*Encoder]((*Encoder).Time)
	case t.Type == schema.RawType:
		return mem.Func[*Encoder]((*Encoder).Raw)
	case methods != 0:
		return planMethod(t, mode, methods, t.NilPointer())
	}
	switch codec, err := generated.Find(t.Type); {
	case err != nil:
		return func(e *Encoder, _ int, _ mem.Ref) int { return e.fail(err) }
	case codec.AddressOnly && mode&Addressable == 0:
	case codec.Encode != nil && codec.NeedsAddress && mode&Addressable == 0:
		return onCopy(t, mem.Func[*Encoder](codec.Encode))
	case codec.EncodeCopy != nil && mode&Addressable == 0:
		return mem.Func[*Encoder](codec.EncodeCopy)
	case codec.Encode != nil && mode&Quoted == 0:
		return mem.Func[*Encoder](codec.Encode)
	}
	return planKind(t, mode)
}

// planMethod calls the first of a type's methods. Errors name what declared points to.
func planMethod(t *mem.Type, mode Mode, methods schema.Methods, declared any) plan {
	switch {
	case methods.Has(schema.MarshalWire):
		return planWire(t, mode)
	case methods.Has(schema.MarshalJSONTo):
		return planHook(t, mode)
	case methods.Has(schema.MarshalJSON):
		return func(e *Encoder, i int, v mem.Ref) int {
			m, _ := v.Addr(t).(json.Marshaler)
			return e.Marshaler(i, m, declared)
		}
	case methods.Has(schema.AppendText), t.Type.PkgPath() == "net/netip":
		// That package's AppendText gives the text of MarshalText with no allocation, and never fails.
		return func(e *Encoder, i int, v mem.Ref) int {
			m, _ := v.Addr(t).(encoding.TextAppender)
			return e.textAppender(i, m, declared)
		}
	}
	return func(e *Encoder, i int, v mem.Ref) int {
		m, _ := v.Addr(t).(encoding.TextMarshaler)
		return e.TextMarshaler(i, m, declared)
	}
}

func planKind(t *mem.Type, mode Mode) plan {
	switch t.Kind() {
	case reflect.Struct:
		return planStruct(t, mode)
	case reflect.Pointer:
		if isBuiltin(t.Elem()) && t.Elem().Kind() != reflect.Interface && mode&Quoted == 0 {
			return scalarPlans(t.Elem().Kind()).pointer
		}
		p := planPointed(t.Type, planKey{t.Elem(), mode | Addressable})
		return func(e *Encoder, i int, v mem.Ref) int { return p(e, i, v.Deref()) }
	case reflect.Slice:
		return planSlice(t)
	case reflect.Array:
		return planArray(t, mode)
	case reflect.Map:
		return planMap(t)
	case reflect.Interface:
		return planInterface(t)
	}
	if !schema.IsScalar(t.Kind()) {
		return planUnsupported(t)
	}
	if mode&Quoted != 0 {
		return planQuoted(t)
	}
	return planScalar(t)
}

func planUnsupported(t *mem.Type) plan {
	return func(e *Encoder, _ int, _ mem.Ref) int { return e.fail(&json.UnsupportedTypeError{Type: t.Type}) }
}

// planPointed returns the plan for what a pointer of the given type points to, which may be nil.
func planPointed(pointer reflect.Type, target planKey) plan {
	typ, encode := mem.TypeOf(target.typ), planTarget(pointer, target)
	return func(e *Encoder, i int, v mem.Ref) int {
		if v.IsNil() {
			return e.null(i)
		}
		if e.level++; e.level > shallow {
			e.enter(i, v.Value(typ).Addr().Convert(pointer).Interface())
		}
		i = encode(e, i, v)
		e.leave()
		return i
	}
}

func planTarget(pointer reflect.Type, target planKey) plan {
	switch methods := methodsOf(target.typ, target.mode); {
	case target.typ == schema.TimeType && pointer.Name() == "":
		return func(e *Encoder, i int, v mem.Ref) int { return e.TimePointer(i, new(mem.As[time.Time](v))) }
	case methods != 0 && pointer.Name() == "":
		// The pointer has the methods itself, so errors name it.
		return planMethod(mem.TypeOf(target.typ), target.mode, methods, mem.TypeOf(pointer).NilPointer())
	}
	return planFor(target.typ, target.mode)
}

func planInterface(t *mem.Type) plan {
	if t.Type.NumMethod() == 0 {
		return mem.Func[*Encoder]((*Encoder).Any)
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
