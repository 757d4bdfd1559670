package encode

import (
	"encoding"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"reflect"
	"time"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/rfc3339"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// KeyFunc returns the text of a key of the map that is to be written at i.
type KeyFunc = func(e *Encoder, i int, key reflect.Value) string

const textMethods = schema.MarshalText | schema.AppendText

// planKeyName returns the KeyFunc for the map type t, or nil if it cannot have such keys.
func planKeyName(t *mem.Type) KeyFunc {
	kind := t.Type.Key().Kind()
	switch text := schema.MethodsOf(t.Type.Key()).Has(textMethods); {
	case kind == reflect.String:
		return func(_ *Encoder, _ int, key reflect.Value) string { return namedKey(key.String(), t.NilPointer()) }
	case dialect.AnyKeys && (kind == reflect.Pointer || kind == reflect.Interface || t.Type.Key() == schema.TimeType):
	case text:
		return func(e *Encoder, _ int, key reflect.Value) string {
			if kind == reflect.Pointer && key.IsNil() {
				return ""
			}
			return e.textKey(key.Interface(), t.NilPointer())
		}
	case schema.IsInt(kind):
		return func(e *Encoder, _ int, key reflect.Value) string { return e.intKey(key.Int()) }
	case schema.IsUint(kind):
		return func(e *Encoder, _ int, key reflect.Value) string { return e.uintKey(key.Uint()) }
	case !dialect.AnyKeys:
		return nil
	}
	return (*Encoder).anyKey
}

// anyKey is the KeyFunc for a key of any type: what it would be written as, if that is a
// string or a number, and if it had no methods but those for text.
func (e *Encoder) anyKey(i int, key reflect.Value) string {
	if key.Kind() == reflect.Pointer && key.IsNil() && hasText(key.Type()) {
		return ""
	}
	addressable := false
	for steps := 0; key.Kind() == reflect.Pointer || key.Kind() == reflect.Interface; steps++ {
		switch content := key.Elem(); {
		case steps > scan.MaxDepth:
			e.fail(dialect.CycleError(key))
		case key.IsNil(), isBareFloat(key):
			return e.nonStringKey(i)
		case content.Kind() == reflect.Pointer && content.IsNil() && key.Kind() == reflect.Interface && hasText(key.Type()):
			return e.textKey(content.Interface(), nil)
		}
		addressable, key = key.Kind() == reflect.Pointer, key.Elem()
	}
	return e.concreteKey(i, key, addressable)
}

func (e *Encoder) concreteKey(i int, key reflect.Value, addressable bool) string {
	receiver := key
	if addressable {
		receiver = key.Addr()
	}
	switch t, kind := key.Type(), key.Kind(); {
	case kind == reflect.String:
		return repaired(key.String())
	case t == schema.TimeType:
		when, _ := reflect.TypeAssert[time.Time](key)
		return e.timeKey(when)
	case hasText(receiver.Type()):
		return e.textKey(receiver.Interface(), nil)
	case key.CanInt():
		return e.intKey(key.Int())
	case key.CanUint():
		return e.uintKey(key.Uint())
	case key.CanFloat():
		return e.floatKey(key)
	case kind == reflect.Slice && !key.IsNil() && typeinfo.StandardKey(t, schema.IgnoreMethods).Shape(schema.Encoding).Form == schema.Bytes:
		return e.keepKey(base64.StdEncoding.AppendEncode(e.scratch, key.Bytes()))
	case kind == reflect.Chan, kind == reflect.Func, kind == reflect.UnsafePointer, key.CanComplex():
		e.fail(&json.UnsupportedTypeError{Type: t})
	}
	return e.nonStringKey(i)
}

// isBareFloat reports whether key is an any that holds a finite float64, the one number
// that encoding/json does not put in quotes.
func isBareFloat(key reflect.Value) bool {
	f, ok := reflect.TypeAssert[float64](key)
	return ok && f-f == 0 && key.Type() == reflect.TypeFor[any]()
}

func hasText(t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) || t.Implements(reflect.TypeFor[encoding.TextAppender]())
}

func (e *Encoder) timeKey(t time.Time) string {
	var room [rfc3339.MaxLen]byte
	n := rfc3339.Put(&room, t)
	if n == 0 {
		e.fail(dialect.EncodeError(t))
	}
	return e.keepKey(append(e.scratch, room[:n]...))
}

func (e *Encoder) floatKey(key reflect.Value) string {
	var room [num.MaxLen]byte
	var n int
	switch f := key.Float(); {
	case f-f != 0:
		e.fail(notFinite(key))
	case key.Kind() == reflect.Float32:
		n = num.PutFloat32(mem.View(room[:]), 0, float32(f))
	default:
		n = num.PutFloat64(mem.View(room[:]), 0, f)
	}
	return e.keepKey(append(e.scratch, room[:n]...))
}

func (e *Encoder) nonStringKey(i int) string {
	var path []string
	if e.flushed == 0 { // otherwise the way here has been sent
		path = scan.KeysTo(e.storage[:e.Byte(i, '0')], i)
	}
	e.fail(dialect.NonStringKey(path, e.flushed+i+2)) // past the brace and the key's first byte
	return ""
}

// planKeyByRule returns the KeyFunc for keys whose type has a function or a format. As in encoding/json, a number gets quotes.
func planKeyByRule(tk typeKey) KeyFunc {
	value := FuncFor(tk)
	return func(e *Encoder, i int, key reflect.Value) string {
		text, first := e.textOf(i, value, mem.RefOf(key))
		if first != '"' && first != '-' && !scan.IsDigit(first) {
			e.fail(fmt.Errorf("json: a %v is not written as a string or a number, so it cannot be the key of a map", tk.Type()))
		}
		return e.keepKey(append(e.scratch, text...))
	}
}

// textOf has a plan write v at i, where output will later take its place. It returns the first byte, and the text
// of the string or the JSON of any other value. That is valid until the next write. Only a Codec may call it, whose
// output is never sent early.
func (e *Encoder) textOf(i int, value encodeFunc, v mem.Ref) (text string, first byte) {
	i = e.Reserve(i)
	end := value(e, i, v)
	if e.deep != nil {
		e.deep.scanned = min(e.deep.scanned, i)
	}
	out := e.storage[i:end]
	if out[0] == '"' {
		return unquoted(out), '"'
	}
	return mem.String(out), out[0]
}
