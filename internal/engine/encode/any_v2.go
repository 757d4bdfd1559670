//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"encoding"
	jsonv2 "encoding/json/v2"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

func newV2InterfaceFunc(t *mem.Type, use schema.Use) Func {
	isAny := t.Type == reflect.TypeFor[any]()
	if isAny && use == 0 {
		return mem.Typed((*Encoder).Any)
	}
	var contents mem.Cache // as in the Engine, but for a key or under the string option
	return func(e *Encoder, i int, v mem.Ref) int {
		settings, content := e.v2Call().settings, v.Value(t).Interface()
		number, isNumber := content.(float64)
		switch {
		case content == nil:
			return e.null(i)
		case isNumber && isFinite(number) && isAny && use.Has(schema.AsKey) && !settings.Has(schema.StringifyNumbers):
			return e.null(i) // this is the one number that v2 does not quote, so it must fail as any other non-string does
		case settings.Has(schema.LegacyMethods) && isNilPointer(content):
			content = hideNilPointer(content, t.Type)
		}
		f, ok := contents.Get(mem.TypeID(content)).(contentFunc)
		if !ok {
			f = e.engine.cacheContentFunc(&contents, content, use)
		}
		return f(e, i, content)
	}
}

// hideNilPointer wraps a nil pointer in a struct if t is one of the marshaler interfaces. The method is then called, as in encoding/json.
func hideNilPointer(pointer any, t reflect.Type) any {
	switch t {
	case reflect.TypeFor[jsonv2.MarshalerTo]():
		return struct{ jsonv2.MarshalerTo }{pointer.(jsonv2.MarshalerTo)}
	case reflect.TypeFor[jsonv2.Marshaler]():
		return struct{ jsonv2.Marshaler }{pointer.(jsonv2.Marshaler)}
	case reflect.TypeFor[encoding.TextAppender]():
		return struct{ encoding.TextAppender }{pointer.(encoding.TextAppender)}
	case reflect.TypeFor[encoding.TextMarshaler]():
		return struct{ encoding.TextMarshaler }{pointer.(encoding.TextMarshaler)}
	}
	return pointer
}
