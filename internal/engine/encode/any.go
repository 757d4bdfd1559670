package encode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/schema"
)

// Any encodes the content of an empty interface.
func (e *Encoder) Any(i int, p *any) int { return e.value(i, *p) }

// planAny is [Encoder.Any] with no further call for nil, which most such fields are.
func planAny(e *Encoder, i int, v mem.Ref) int {
	if content := *mem.As[any](v); content != nil {
		return e.value(i, content)
	}
	return e.null(i)
}

func (e *Encoder) value(i int, v any) int {
	if e.engine.noShortcuts && v != nil {
		return e.dynamic(i, v)
	}
	switch x := v.(type) {
	case nil:
		return e.null(i)
	case string:
		return e.text(i, x)
	case float64:
		if x-x != 0 {
			return e.fail(notFinite(reflect.ValueOf(v)))
		}
		return num.PutFloat64(e.buf, i, x)
	case bool:
		return e.Bool(i, &x)
	case int:
		return num.PutInt(e.buf, i, int64(x))
	case map[string]any:
		return e.anyMap(i, x, (*Encoder).Any)
	case []any:
		return e.anySlice(i, x, (*Encoder).Any)
	}
	return e.dynamic(i, v)
}

// dynamic encodes v by the plan for its type.
func (e *Encoder) dynamic(i int, v any) int {
	r, known := e.engine.dynamic.Get(mem.TypeID(v)).(*root)
	if !known {
		r = buildRoot(&e.engine.dynamic, v, e.engine.planDynamic)
	}
	if r.target == nil {
		return r.value(e, i, v)
	}
	if i == 0 {
		e.lastType, e.lastTarget = mem.TypeID(v), r.target
	}
	return r.target(e, i, mem.Target(v))
}

// planDynamic returns the root for an interface that holds a t.
func (engine *Engine) planDynamic(t reflect.Type) *root {
	tk := typeinfo.RootKey(engine.config, t, 0)
	if engine.planContent != nil {
		return engine.planContent(tk)
	}
	return planContent(tk)
}

// planContent returns the root for what an interface holds.
func planContent(tk typeKey) *root {
	if t := tk.Type(); t.Kind() == reflect.Pointer {
		return &root{target: newPointerPlan(t, tk.Elem(tk.Use|schema.Addressable)).pointed()}
	}
	return contentRoot(mem.TypeOf(tk.Type()), FuncFor(tk))
}

// contentRoot returns the root for a type that is no pointer, given its plan.
func contentRoot(typ *mem.Type, p encodeFunc) *root {
	if mem.IsBoxed(typ.Type) {
		return &root{value: func(e *Encoder, i int, v any) int {
			e.Descend(i, nil)
			i = p(e, i, mem.Boxed(v))
			e.Ascend()
			return i
		}}
	}
	// The interface holds the value itself, so it has no address to read from.
	return &root{value: func(e *Encoder, i int, v any) int {
		stack := e.spareValues(typ, 1)
		at := stack.elements.Index(stack.used-1, typ.Size)
		at.Value(typ).Set(reflect.ValueOf(v))
		i = p(e, i, at)
		stack.drop(1)
		return i
	}}
}
