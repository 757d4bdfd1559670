package decode

import (
	"reflect"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/rfc3339"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// time decodes a time.Time.
func (d *Decoder) time(i int, p *time.Time) int {
	if i = d.skipOneSpace(i); d.at(i) == '"' {
		// Whatever Parse accepts has no escape, so the string needs no check of its own.
		if t, n := rfc3339.Parse(d.text.Bytes.Slice(i+1, d.text.Len-i)); n != 0 && d.at(i+1+n) == '"' {
			*p = t
			return i + n + 2
		}
	}
	if d.isV2() {
		return d.v2.slowTime(i, p)
	}
	if !d.rules().UnescapesTimes() {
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

// duration decodes a time.Duration.
func (d *Decoder) duration(i int, p *time.Duration) int {
	if d.flags&DurationStrings != 0 {
		if s, end, ok := d.unquote(i); ok {
			if duration, err := time.ParseDuration(mem.String(s)); err == nil {
				*p = duration
				return end
			}
		}
	}
	return decodeInteger(d, i, p)
}

// quotedDuration reads a duration that is quoted twice, as segmentio/encoding writes
// one in a map key and under the string option. It returns end 0 for anything else.
func (d *Decoder) quotedDuration(i int, t reflect.Type) (n int64, end int) {
	if d.flags&DurationStrings == 0 || t != reflect.TypeFor[time.Duration]() || d.at(i) != '"' {
		return 0, 0
	}
	inner, end := d.text.Unquote(i)
	text, ok := scan.UnquoteString(inner)
	duration, err := time.ParseDuration(text)
	if !ok || err != nil {
		return 0, 0
	}
	return int64(duration), end
}
