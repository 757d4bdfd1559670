//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"encoding/base64"
	"encoding/json"
	"encoding/json/jsontext"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

func newV2BytesFunc(tk typeKey, shape schema.Shape) Func {
	t := tk.Mem()
	var numbers Func
	switch {
	case !tk.Profile().V2Options.Has(schema.LegacyBytes):
	case t.Kind() == reflect.Slice:
		numbers = newSliceFunc(tk, shape)
	default:
		numbers = newArrayFunc(tk, shape)
	}
	return func(d *Decoder, i int, v mem.Ref) int {
		c := d.v2Call()
		switch i = c.skipSpace(i); {
		case numbers != nil && d.at(i) == '[':
			return numbers(d, i, v)
		case t.Kind() == reflect.Slice && d.isNull(i):
			v.SetNil()
		}
		text, start, end := c.stringValue(i, v.Value(t), v2err.None)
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

func v2RawValue(d *Decoder, i int, p *jsontext.Value) int {
	start, end := d.v2Call().wholeValue(i, byValue)
	if end == 0 {
		return d.text.Len
	}
	*p = d.copyInto(*p, end, d.text.Bytes.Slice(start, end-start))
	return end
}
