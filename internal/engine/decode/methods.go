package decode

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/rfc3339"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// Unmarshaler decodes by calling UnmarshalJSON.
func (d *Decoder) Unmarshaler(i int, u json.Unmarshaler) int {
	value, start, end := d.rawForMethod(i)
	if value == nil {
		return end
	}
	err := u.UnmarshalJSON(value)
	d.resume()
	return d.afterMethod(start, end, err, "UnmarshalJSON")
}

func (d *Decoder) afterMethod(start, end int, err error, method string) int {
	if err != nil {
		return d.methodFailed(start, end, dialect.FromUser(err, method))
	}
	return end
}

// TextUnmarshaler decodes by calling UnmarshalText.
func (d *Decoder) TextUnmarshaler(i int, u encoding.TextUnmarshaler) int {
	i, null := d.Null(i)
	if null {
		if v := reflect.ValueOf(u).Elem(); dialect.NullClearsText && (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) {
			v.SetZero()
		}
		return i
	}
	if !d.mayCallMethod() {
		return d.text.Len
	}
	s, end, ok := d.unquote(i)
	if !ok {
		return d.reject(end, dialect.NotText, u)
	}
	// The method may keep its argument, so it never sees memory that is reused.
	if d.text.NextSpecial(i+1) == end-1 && d.mode&Pooled == 0 {
		s = d.input.bytes[i+1 : end-1 : end-1]
	} else {
		s = d.allocBytes(end, s)
	}
	return d.afterMethod(i, end, u.UnmarshalText(s), "UnmarshalText")
}

// rawMessage decodes a json.RawMessage.
func (d *Decoder) rawMessage(i int, p *json.RawMessage) int {
	value, _, end := d.raw(i)
	switch {
	case value == nil:
	case d.flags&DontCopyRawMessage != 0 && d.mode&Transient == 0:
		*p = slices.Clip(value)
	case cap(*p) == 0 && len(value) <= maxSmall:
		*p = d.allocBytes(end, value)
	default:
		*p = append((*p)[:0], value...)
	}
	return end
}

// time decodes a time.Time.
func (d *Decoder) time(i int, p *time.Time) int {
	if i = d.skipOneSpace(i); d.at(i) == '"' {
		if t, n := rfc3339.Parse(d.text.Bytes.Slice(i+1, d.text.Len-i)); n != 0 && d.at(i+1+n) == '"' {
			*p = t
			return i + n + 2
		}
	}
	if !dialect.UnescapesTimes {
		return d.Unmarshaler(i, p)
	}
	s, end, ok := d.unquote(i)
	if !ok {
		return d.mismatch(end, p)
	}
	var t time.Time
	if err := t.UnmarshalText(s); err != nil {
		return d.methodFailed(i, end, err)
	}
	*p = t
	return end
}
