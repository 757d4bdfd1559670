package encode

import (
	"encoding"
	"encoding/base64"
	"encoding/json"
	"errors"
	"reflect"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/rfc3339"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// KeyFunc returns the name for a key of the map that is to be written at i. The name may be in the Encoder's scratch.
type KeyFunc = func(e *Encoder, i int, key reflect.Value) string

// newKeyFunc returns the KeyFunc of encoding/json for the map type t, or nil if that refuses such keys.
func newKeyFunc(t *mem.Type) KeyFunc {
	keyType := t.Type.Key()
	switch kind := keyType.Kind(); {
	case kind == reflect.String:
		// The methods of a string type are never called, but having any changes how invalid UTF-8 sorts.
		if dialect.SortsRepairedKeys && schema.MethodsOf(reflect.PointerTo(keyType))&^(schema.Wire|schema.IsZero) != 0 {
			return func(_ *Encoder, _ int, key reflect.Value) string { return toValidUTF8(key.String()) }
		}
		return stringKey
	case dialect.AnyKeys && (kind == reflect.Pointer || kind == reflect.Interface || keyType == schema.TimeType):
	case schema.MethodsOf(keyType).Has(textMethods):
		return newTextKeyFunc(t)
	case schema.IsInt(kind):
		return intKey
	case schema.IsUint(kind):
		return uintKey
	case !dialect.AnyKeys:
		return nil
	}
	return anyKey
}

// newTextKeyFunc returns the KeyFunc for the map type t, whose keys have a text method.
func newTextKeyFunc(t *mem.Type) KeyFunc {
	keyType := t.Type.Key()
	if kind := keyType.Kind(); kind == reflect.Pointer || kind == reflect.Interface {
		return func(e *Encoder, _ int, key reflect.Value) string {
			if kind == reflect.Pointer && key.IsNil() {
				return ""
			}
			return e.textKey(key.Interface(), t.NilPointer())
		}
	}
	// The method has a value receiver, so calling it through the key's address is the same, and saves a copy on the heap.
	appends := dialect.CallsAppendText && schema.MethodsOf(keyType).Has(schema.AppendText) || prefersAppendText(keyType)
	return func(e *Encoder, _ int, key reflect.Value) string {
		return e.keyByMethod(key.Addr().Interface(), appends, keyType, t.NilPointer())
	}
}

func stringKey(_ *Encoder, _ int, key reflect.Value) string { return key.String() }

func intKey(e *Encoder, _ int, key reflect.Value) string {
	return e.pushKey(strconv.AppendInt(e.scratch, key.Int(), 10))
}

func uintKey(e *Encoder, _ int, key reflect.Value) string {
	return e.pushKey(strconv.AppendUint(e.scratch, key.Uint(), 10))
}

// pushKey takes the scratch with one more key appended, and returns that key.
func (e *Encoder) pushKey(extended []byte) string {
	key := mem.String(extended[len(e.scratch):])
	e.scratch = extended
	return key
}

// toValidUTF8 returns s with U+FFFD for each invalid byte. strings.ToValidUTF8 would put one for a whole run.
func toValidUTF8(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return string([]rune(s))
}

// textKey calls MarshalText, or AppendText where encoding/json prefers that. An error names the map type that m points to.
func (e *Encoder) textKey(key, m any) string {
	_, canAppend := key.(encoding.TextAppender)
	return e.keyByMethod(key, dialect.CallsAppendText && canAppend, reflect.TypeOf(key), m)
}

func (e *Encoder) keyByMethod(receiver any, appends bool, keyType reflect.Type, m any) string {
	text, err := []byte(nil), errNilKey
	if receiver != nil {
		text, err = e.callTextMethod(receiver, appends)
	}
	if err != nil {
		e.fail(dialect.KeyError(reflect.TypeOf(m), keyType, textMethodName(appends), err))
	}
	if dialect.SortsRepairedKeys && !utf8.Valid(text) {
		return toValidUTF8(string(text))
	}
	return e.pushKey(append(e.scratch, text...))
}

var errNilKey = errors.New("the key is a nil interface")

// anyKey is the KeyFunc for the other types that the newer encoding/json accepts. It follows pointers and interfaces.
// The name is what the key would be written as, if that is a string or a number, and if it had only its text methods.
func anyKey(e *Encoder, i int, key reflect.Value) string {
	if key.Kind() == reflect.Pointer && key.IsNil() && hasTextMethod(key.Type()) {
		return ""
	}
	receiver := key
	for steps := 0; key.Kind() == reflect.Pointer || key.Kind() == reflect.Interface; steps++ {
		content := key.Elem()
		switch {
		case steps > scan.MaxDepth:
			e.fail(dialect.CycleError(key))
		case key.IsNil(), isBareFloat(key):
			return e.nonStringKey(i)
		case content.Kind() == reflect.Pointer && content.IsNil() && key.Kind() == reflect.Interface && hasTextMethod(key.Type()):
			return e.textKey(content.Interface(), nil)
		}
		key, receiver = content, content
		if content.CanAddr() { // only the target of a pointer is
			receiver = content.Addr()
		}
	}
	switch t, kind := key.Type(), key.Kind(); {
	case kind == reflect.String:
		return toValidUTF8(key.String())
	case t == schema.TimeType:
		when, _ := reflect.TypeAssert[time.Time](key)
		return e.timeKey(when)
	case hasTextMethod(receiver.Type()):
		return e.textKey(receiver.Interface(), nil)
	case key.CanInt():
		return intKey(e, i, key)
	case key.CanUint():
		return uintKey(e, i, key)
	case key.CanFloat():
		return e.floatKey(key)
	case kind == reflect.Slice && !key.IsNil() && typeinfo.StandardKey(t, schema.IgnoreMethods).Shape(schema.Encoding).Form == schema.Bytes:
		return e.pushKey(base64.StdEncoding.AppendEncode(e.scratch, key.Bytes()))
	case kind == reflect.Chan, kind == reflect.Func, kind == reflect.UnsafePointer, key.CanComplex():
		e.fail(&json.UnsupportedTypeError{Type: t})
	}
	return e.nonStringKey(i)
}

// isBareFloat reports whether key is an any that holds a finite float64, the one number
// that encoding/json does not put in quotes.
func isBareFloat(key reflect.Value) bool {
	f, ok := reflect.TypeAssert[float64](key)
	return ok && isFinite(f) && key.Type() == reflect.TypeFor[any]()
}

func hasTextMethod(t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) || t.Implements(reflect.TypeFor[encoding.TextAppender]())
}

func (e *Encoder) timeKey(t time.Time) string {
	var buf [rfc3339.MaxLen]byte
	n := rfc3339.Put(&buf, t)
	if n == 0 {
		e.fail(dialect.EncodeError(t))
	}
	return e.pushKey(append(e.scratch, buf[:n]...))
}

func (e *Encoder) floatKey(key reflect.Value) string {
	var buf [num.MaxLen]byte
	var n int
	switch f := key.Float(); {
	case !isFinite(f):
		e.fail(floatError(key))
	case key.Kind() == reflect.Float32:
		n = num.PutFloat32(mem.View(buf[:]), 0, float32(f))
	default:
		n = num.PutFloat64(mem.View(buf[:]), 0, f)
	}
	return e.pushKey(append(e.scratch, buf[:n]...))
}

// nonStringKey fails for a key of the map at i that would not be written as a string.
func (e *Encoder) nonStringKey(i int) string {
	var path []string
	if e.stream.flushed == 0 { // otherwise the enclosing keys are no longer in the buffer
		path = scan.Keys(scan.PathTo(e.storage[:e.Byte(i, '0')], i))
	}
	e.fail(dialect.NonStringKey(path, e.stream.flushed+i+2)) // past the brace and the key's first byte
	return ""
}
