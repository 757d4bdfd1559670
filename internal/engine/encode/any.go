package encode

import (
	"encoding/json"
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// Any encodes the content of an empty interface. The types that Unmarshal puts there need no built function.
func (e *Encoder) Any(i int, p *any) int {
	if needsFunc := e.engine.needsFunc; needsFunc != nil && needsFunc(*p) {
		return e.content(i, *p)
	}
	switch x := (*p).(type) {
	case nil:
		return e.null(i)
	case string:
		return e.Text(i, x)
	case float64:
		if isFinite(x) {
			return num.PutFloat64(e.buf, i, x)
		}
	case bool:
		return e.Bool(i, &x)
	case int:
		return num.PutInt(e.buf, i, int64(x))
	case []any:
		return e.anySlice(i, x)
	case map[string]any:
		if !e.isTooLargeToCopy(len(x)) {
			return e.anyMap(i, x)
		}
	}
	return e.content(i, *p)
}

// contentFunc encodes what an interface holds. It is built for one dynamic type.
type contentFunc func(e *Encoder, i int, v any) int

// content encodes v, which is not nil, by the function for its type.
func (e *Encoder) content(i int, v any) int {
	f, ok := e.engine.contents.Get(mem.TypeID(v)).(contentFunc)
	if !ok {
		f = e.engine.cacheContentFunc(&e.engine.contents, v, 0)
	}
	if i == 0 {
		e.last.typeID, e.last.encode = mem.TypeID(v), f
	}
	return f(e, i, v)
}

// cacheContentFunc builds the function for the type of v, and adds it to the cache.
func (engine *Engine) cacheContentFunc(cache *mem.Cache, v any, use schema.Use) (f contentFunc) {
	build := engine.buildContent
	if build == nil {
		build = newContentFunc
	}
	tk := typeinfo.RootKey(engine.config, reflect.TypeOf(v), use)
	typeinfo.Build(func() { f = build(tk) })
	cache.Put(mem.TypeID(v), f)
	return f
}

func newContentFunc(tk typeKey) contentFunc {
	if tk.Type().Kind() == reflect.Pointer {
		return newPointerEncoder(tk, tk.Use|schema.Addressable).newContentFunc()
	}
	return contentFuncOf(mem.TypeOf(tk.Type()), FuncFor(tk))
}

// contentFuncOf adapts the Func of a type that is not a pointer.
func contentFuncOf(t *mem.Type, f Func) contentFunc {
	if mem.IsBoxed(t.Type) {
		return func(e *Encoder, i int, v any) int {
			e.descend(i, nil)
			i = f(e, i, mem.Boxed(v))
			e.ascend()
			return i
		}
	}
	// The interface holds the value itself, as it does a map, so the value needs a copy to have an address.
	return func(e *Encoder, i int, v any) int {
		stack := e.pushValues(t, 1)
		at := stack.elements.Index(stack.used-1, t.Size)
		at.Value(t).Set(reflect.ValueOf(v))
		i = f(e, i, at)
		stack.drop(1)
		return i
	}
}

// newInterfaceFunc returns the Func for an interface type. If that type has a marshaling method,
// encoding/json calls it on the content, even where the content has another that it would prefer.
func newInterfaceFunc(t *mem.Type) Func {
	if t.Type.NumMethod() == 0 {
		return mem.Typed((*Encoder).Any)
	}
	methods := schema.MethodsOf(t.Type)
	isHook := dialect.HasHooks && t.Type.PkgPath() == "encoding/json/v2" && t.Type.Name() == "MarshalerTo"
	return func(e *Encoder, i int, v mem.Ref) int {
		content := v.Value(t).Interface()
		switch {
		case content == nil, dialect.InterfacesDeferToContent && !isNilPointer(content):
		case isHook:
			if end, declined := e.callHook(i, content, 0); !declined {
				return end
			}
		case methods.Has(schema.MarshalJSON):
			return e.marshalJSON(i, content.(json.Marshaler), t.Type)
		case methods.Has(textMethods):
			return e.marshalText(i, content, methods.Has(schema.AppendText), t.Type)
		}
		return e.Any(i, &content)
	}
}

func isNilPointer(v any) bool {
	p := reflect.ValueOf(v)
	return p.Kind() == reflect.Pointer && p.IsNil()
}
