//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"cmp"
	"encoding/json"
	"encoding/json/jsontext"
	"reflect"
	"time"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

//go:noinline
func planV2Scalar(t *mem.Type) encodeFunc {
	switch t.Kind() {
	case reflect.Float32:
		return func(e *Encoder, i int, v mem.Ref) int {
			if f := *mem.As[float32](v); f-f == 0 {
				return num.PutFloat32(e.buf, i, f)
			}
			return e.call().notFinite(i, v.Value(t))
		}
	case reflect.Float64:
		return func(e *Encoder, i int, v mem.Ref) int {
			if f := *mem.As[float64](v); f-f == 0 {
				return num.PutFloat64(e.buf, i, f)
			}
			return e.call().notFinite(i, v.Value(t))
		}
	}
	return ScalarFunc(t.Kind())
}

func (c *v2Call) notFinite(i int, f reflect.Value) int {
	if c.isLegacy() {
		c.standInAt(i)
		return c.fail(notFinite(f))
	}
	return c.refuse(i, f.Type(), v2err.OfMarshaling(f.Float()))
}

// planV2Quoted writes a scalar inside a string.
func planV2Quoted(t *mem.Type) encodeFunc {
	plain := planV2Scalar(t)
	if t.Kind() == reflect.String {
		plain = planQuoted(mem.TypeOf(reflect.TypeFor[string]()))
		return func(e *Encoder, i int, v mem.Ref) int {
			if c := e.call(); c.check.RejectInvalidUTF8 && !utf8.ValidString(*mem.As[string](v)) {
				return c.refuse(i, t.Type, &jsontext.SyntacticError{Err: v2err.InvalidUTF8()})
			}
			return plain(e, i, v)
		}
	}
	isFloat := t.Kind() == reflect.Float32 || t.Kind() == reflect.Float64
	return func(e *Encoder, i int, v mem.Ref) int {
		if isFloat && v.Value(t).Float()*0 != 0 { // only NaN and the infinities
			return plain(e, i, v)
		}
		return e.Byte(plain(e, e.Byte(e.Reserve(i), '"'), v), '"')
	}
}

// planV2Number spares a plain json.Number the call of its MarshalJSONTo.
func planV2Number(tk typeKey) encodeFunc {
	method := planV2Hook(tk)
	return func(e *Encoder, i int, v mem.Ref) int {
		const changes = schema.StringifyNumbers | schema.CanonicalizeRawInts | schema.CanonicalizeRawFloats
		if n := string(cmp.Or(*mem.As[json.Number](v), "0")); scan.IsNumber(mem.ReadOnly(n)) && !e.call().rules.Has(changes) {
			return e.Put(i, n)
		}
		return method(e, i, v)
	}
}

func v2Time(e *Encoder, i int, v mem.Ref) int {
	i = e.Reserve(i)
	if end := e.time(i, mem.As[time.Time](v)); end != 0 {
		return end
	}
	c := e.call()
	return c.fail(method{schema.TimeType, "MarshalJSON"}.blame(c.standInAt(i), v2err.OfMarshaling(*mem.As[time.Time](v))))
}

func planV2Bytes(t *mem.Type) encodeFunc {
	if t.Kind() == reflect.Slice {
		return planBytes(t)
	}
	return func(e *Encoder, i int, v mem.Ref) int {
		b := v.Value(t).Bytes()
		return e.Bytes(i, &b)
	}
}
