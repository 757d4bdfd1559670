//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"encoding"
	jsonv2 "encoding/json/v2"
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/schema"
)

func planV2Interface(t *mem.Type, use schema.Use) encodeFunc {
	isAny := t.Type == reflect.TypeFor[any]()
	if isAny && use == 0 {
		return mem.Func[*Encoder](v2Any)
	}
	return func(e *Encoder, i int, v mem.Ref) int {
		c, content := e.call(), v.Value(t).Interface()
		if f, ok := content.(float64); ok && f-f == 0 && isAny && use.Has(schema.AsKey) && !c.rules.Has(schema.StringifyNumbers) {
			return e.null(i) // it is the one number that is never put in quotes
		}
		if p := reflect.ValueOf(content); c.rules.Has(schema.LegacyMethods) && p.Kind() == reflect.Pointer && p.IsNil() {
			content = behindInterface(content, t.Type)
		}
		return c.content(i, content, use)
	}
}

// behindInterface hides a nil pointer in a struct, so that its method is called, if t is the interface of that.
func behindInterface(pointer any, t reflect.Type) any {
	if m, ok := pointer.(jsonv2.MarshalerTo); ok && t == reflect.TypeFor[jsonv2.MarshalerTo]() {
		return struct{ jsonv2.MarshalerTo }{m}
	}
	if m, ok := pointer.(jsonv2.Marshaler); ok && t == reflect.TypeFor[jsonv2.Marshaler]() {
		return struct{ jsonv2.Marshaler }{m}
	}
	if m, ok := pointer.(encoding.TextAppender); ok && t == reflect.TypeFor[encoding.TextAppender]() {
		return struct{ encoding.TextAppender }{m}
	}
	if m, ok := pointer.(encoding.TextMarshaler); ok && t == reflect.TypeFor[encoding.TextMarshaler]() {
		return struct{ encoding.TextMarshaler }{m}
	}
	return pointer
}

// v2Any encodes the content of an empty interface.
func v2Any(e *Encoder, i int, p *any) int {
	switch x := (*p).(type) {
	case nil:
		return e.null(i)
	case string:
		return e.text(i, x)
	case bool:
		return e.Bool(i, &x)
	case float64:
		if x-x == 0 && !e.call().rules.Has(schema.StringifyNumbers) {
			return num.PutFloat64(e.buf, i, x)
		}
	case []any:
		return e.anySlice(i, x, v2Any)
	case map[string]any:
		if c := e.call(); !c.mayRepeatText() && c.gathers(len(x)) {
			return e.anyMap(i, x, v2Any)
		}
	}
	return e.call().content(i, *p, 0)
}

// content encodes what an interface holds, by the plan for its type.
func (c *v2Call) content(i int, v any, use schema.Use) int {
	plans := c.rules.plans
	cache := &plans.contents[0]
	switch {
	case v == nil:
		return c.null(i)
	case use.Has(schema.AsKey):
		cache = &plans.contents[1]
	case use.Has(schema.Quoted):
		cache = &plans.contents[2]
	}
	r, known := cache.Get(mem.TypeID(v)).(*root)
	if !known {
		r = buildRoot(cache, v, func(t reflect.Type) *root { return planContent(typeinfo.RootKey(plans.config, t, use)) })
	}
	if r.target == nil {
		return r.value(c.Encoder, i, v)
	}
	if i == 0 && use == 0 {
		c.wholeType, c.wholeTarget = mem.TypeID(v), r.target
	}
	return r.target(c.Encoder, i, mem.Target(v))
}
