//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"reflect"
	"strconv"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/rfc3339"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// This file has the types with a form of their own: bytes, times, numbers as text and raw values.

// stringValue unquotes the string at i into temporary memory. If there is another kind of value, it does what
// that means for a t that only strings and null fit; then start is negative, and end the offset to go on at.
func (c *v2Call) stringValue(i int, v mem.Ref, t *mem.Type, cause v2err.Cause) (text []byte, start, end int) {
	switch i = c.space(i); {
	case c.isNull(i):
		c.clearForNull(v, t)
		return nil, -1, i + len("null")
	case c.at(i) != '"':
		return nil, -1, c.wrongKind(i, t.Type, byValue, cause)
	}
	if text, end = c.strict.validator.Unquote(&c.text, i); end == 0 {
		return nil, -1, c.syntaxError(i, byValue)
	}
	return text, i, end
}

func newV2BytesFunc(tk typeKey, shape schema.Shape) Func {
	t := tk.Mem()
	var numbers Func
	switch {
	case !tk.Profile().V2Options.Has(schema.LegacyBytes):
	case t.Kind() == reflect.Slice:
		numbers = planV2Slice(tk, shape)
	default:
		numbers = planV2Array(tk, shape)
	}
	return func(d *Decoder, i int, v mem.Ref) int {
		c := d.v2Call()
		switch i = c.space(i); {
		case numbers != nil && d.at(i) == '[':
			return numbers(d, i, v)
		case t.Kind() == reflect.Slice && d.isNull(i):
			v.SetNil()
		}
		text, start, end := c.stringValue(i, v, t, v2err.None)
		if start >= 0 && !c.decodeBase64(text, end, v.Value(t)) {
			return c.typeError(start, end, t.Type, func() error { return c.causeOfBytes(start, end, t.Type) })
		}
		return end
	}
}

// decodeBase64 reports whether text, of the string that ends at end, fits a slice or array of bytes.
func (c *v2Call) decodeBase64(text []byte, end int, v reflect.Value) bool {
	old := v.Bytes()
	b, err := scan.AppendBase64Decoded(c.bytesBuffer(end, scan.Base64Len(text), old), text)
	switch {
	case err != nil, len(text) != base64.StdEncoding.EncodedLen(len(b)) && !c.options.Has(schema.LooseBase64):
		return false
	case v.Kind() == reflect.Array:
		clear(old[copy(old, b):])
		return len(b) == len(old) || c.options.Has(schema.ArrayFromAnyLength)
	case cap(old) == 0:
		clear(b[len(b):cap(b)]) // what lies beyond a new slice may not be zero
	}
	v.SetBytes(b)
	return true
}

func (c *v2Call) causeOfBytes(start, end int, t reflect.Type) error {
	var p any = new([]byte)
	if t.Kind() == reflect.Array {
		p = reflect.New(reflect.ArrayOf(t.Len(), reflect.TypeFor[byte]())).Interface()
	}
	return v2err.OfUnmarshaling(c.text.Bytes.String(start, end-start), p, c.options.Options, json.ReportErrorsWithLegacySemantics(false))
}

func planV2Time(t *mem.Type) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.skipOneSpace(i); d.at(i) == '"' {
			if when, n := rfc3339.Parse(d.text.Bytes.Slice(i+1, d.text.Len-i)); n != 0 && d.at(i+1+n) == '"' {
				*mem.As[time.Time](v) = when
				return i + n + 2
			}
		}
		c := d.v2Call()
		text, start, end := c.stringValue(i, v, t, v2err.None)
		if start < 0 {
			return end
		}
		when, n := rfc3339.Parse(text)
		if n == 0 || n != len(text) { // it is outside RFC 3339, if it is a time at all
			err := jsonv2.Unmarshal(c.text.Bytes.Slice(start, end-start), &when, c.options.Options, json.ReportErrorsWithLegacySemantics(false))
			if err != nil {
				return c.methodError(start, end, t.Type, errors.Unwrap(err))
			}
		}
		*mem.As[time.Time](v) = when
		return end
	}
}

// newV2NumberFunc does what the UnmarshalJSONFrom of a json.Number does.
func newV2NumberFunc(t *mem.Type) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		c := d.v2Call()
		start, end := c.wholeValue(i, byValue)
		if end == 0 {
			return d.text.Len
		}
		text := d.text.Bytes.Slice(start, end-start)
		isString := text[0] == '"'
		if isString {
			text, _ = d.text.Unquote(start)
		}
		switch {
		case d.isNull(start):
			c.clearForNull(v, t)
			return end
		case isString && scan.IsNumber(text), startsNumber(d.at(start)) && !c.options.Has(schema.StringifyNumbers):
			*mem.As[json.Number](v) = json.Number(d.allocString(end, text))
			return end
		case !c.wantsError():
			return c.report(nil, end)
		}
		e := c.errorAfter(start, end, t.Type, nil)
		if isString {
			e.JSONValue, e.Err = bytes.Clone(d.text.Bytes.Slice(start, end-start)), strconv.ErrSyntax
		}
		if c.isLegacy() { // a method's error then gets no place
			e.ByteOffset, e.JSONPointer = 0, ""
		}
		return c.report(e, end)
	}
}

func v2Raw(d *Decoder, i int, v mem.Ref) int {
	start, end := d.v2Call().wholeValue(i, byValue)
	if end == 0 {
		return d.text.Len
	}
	if p, value := mem.As[jsontext.Value](v), d.text.Bytes.Slice(start, end-start); cap(*p) == 0 && len(value) <= maxSmall {
		*p = d.allocBytes(end, value)
	} else {
		*p = append((*p)[:0], value...)
	}
	return end
}
