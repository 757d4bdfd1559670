package encode

import (
	"reflect"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// pointerPlan encodes what a pointer points to.
type pointerPlan struct {
	pointer reflect.Type
	typ     *mem.Type
	target  encodeFunc
	// isLeaf says that the target leads nowhere, so that there is no level to count.
	isLeaf bool
}

func newPointerPlan(pointer reflect.Type, target typeKey) *pointerPlan {
	p := &pointerPlan{pointer: pointer, typ: target.Mem()}
	settled, shape := target.Resolve(schema.Encoding)
	// In encoding/json/v2 a pointer makes no difference to an error.
	switch form, isUnnamed := shape.Form, pointer.Name() == "" && !target.Profile().IsV2API(); {
	case isUnnamed && form == schema.Time:
		p.target = func(e *Encoder, i int, v mem.Ref) int { return e.TimePointer(i, new(mem.As[time.Time](v))) }
	case isUnnamed && form == schema.Raw:
		// The pointer has the methods itself, so errors name it.
		p.target = planMethod(settled, schema.Shape{Form: schema.JSONMethod}, mem.TypeOf(pointer).NilPointer())
	case isUnnamed && form.IsStandardMethod():
		p.target = planMethod(settled, shape, mem.TypeOf(pointer).NilPointer())
	default:
		p.target, p.isLeaf = FuncFor(target), form == schema.Scalar
	}
	return p
}

func planPointer(pointer reflect.Type, target typeKey) encodeFunc {
	p := newPointerPlan(pointer, target)
	return func(e *Encoder, i int, v mem.Ref) int {
		switch v = v.Deref(); {
		case v.IsNil():
			return e.null(i)
		case p.isLeaf:
			return p.target(e, i, v)
		}
		if e.level++; e.level > shallow {
			p.enter(e, i, v)
		}
		i = p.target(e, i, v)
		e.leave()
		return i
	}
}

// pointed returns the plan for the target, which may be nil.
//
//go:noinline
func (p *pointerPlan) pointed() encodeFunc {
	return func(e *Encoder, i int, v mem.Ref) int {
		if v.IsNil() {
			return e.null(i)
		}
		if e.level++; e.level > shallow {
			p.enter(e, i, v)
		}
		i = p.target(e, i, v)
		e.leave()
		return i
	}
}

func (p *pointerPlan) enter(e *Encoder, i int, v mem.Ref) {
	e.enter(i, v.Value(p.typ).Addr().Convert(p.pointer).Interface())
}
