package encode

import (
	"reflect"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// pointerEncoder encodes what the pointers of one type point to.
type pointerEncoder struct {
	typ        reflect.Type
	targetType *mem.Type
	target     lazyFunc
	// isLeaf says that the target is a scalar. It cannot be part of a cycle, so no level need be counted.
	isLeaf bool
}

// newPointerEncoder takes the key of the pointer type, and the use of its target.
func newPointerEncoder(tk typeKey, use schema.Use) *pointerEncoder {
	target := tk.Elem(use)
	p := &pointerEncoder{typ: tk.Type(), targetType: target.Mem()}
	if target.Type().Kind() != reflect.Struct {
		_, shape := target.Resolve(schema.Encoding)
		p.isLeaf = shape.Form == schema.Scalar
	}
	lazily(&p.target, target, p.newTargetFunc)
	return p
}

// newTargetFunc builds the Func for the target.
func (p *pointerEncoder) newTargetFunc(target typeKey) Func {
	resolved, shape := target.Resolve(schema.Encoding)
	// An unnamed pointer has its target's methods, so the errors of encoding/json name the pointer. Those of v2 do not.
	switch form, inErrors := shape.Form, p.typ.Name() == "" && !target.Profile().IsV2API(); {
	case inErrors && form == schema.Time:
		return func(e *Encoder, i int, v mem.Ref) int { return e.time(i, mem.As[time.Time](v), true) }
	case inErrors && form == schema.Raw:
		return newMethodFunc(resolved, schema.Shape{Form: schema.JSONMethod}, p.typ)
	case inErrors && form.IsStandardMethod():
		return newMethodFunc(resolved, shape, p.typ)
	}
	return FuncFor(target)
}

// newFunc returns a Func that takes the address of the pointer if deref is set, and otherwise the pointer itself.
//
//go:noinline
func (p *pointerEncoder) newFunc(deref bool) Func {
	return func(e *Encoder, i int, v mem.Ref) int {
		if deref {
			v = v.Deref()
		}
		switch {
		case v.IsNil():
			return e.null(i)
		case p.isLeaf:
			return p.target.Load()(e, i, v)
		case e.depth.enter():
			p.checkCycle(e, i, v)
		}
		i = p.target.Load()(e, i, v)
		e.depth.leave()
		return i
	}
}

// newContentFunc is newFunc for a pointer in an interface, which is what most calls of Marshal are given.
//
//go:noinline
func (p *pointerEncoder) newContentFunc() contentFunc {
	return func(e *Encoder, i int, pointer any) int {
		v := mem.Target(pointer)
		if v.IsNil() {
			return e.null(i)
		}
		if e.depth.enter() {
			e.checkCycle(i, pointer)
		}
		i = p.target.Load()(e, i, v)
		e.depth.leave()
		return i
	}
}

func (p *pointerEncoder) checkCycle(e *Encoder, i int, target mem.Ref) {
	var pointer reflect.Value
	watch := e.watchesForCycles(i)
	if watch {
		pointer = target.Value(p.targetType).Addr().Convert(p.typ)
	}
	e.recordVisit(i, pointer, watch)
}
