package decode

import (
	"encoding/json"
	"reflect"
	"strconv"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// signedInteger is any signed integer type.
type signedInteger interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64
}

// unsignedInteger is any unsigned integer type.
type unsignedInteger interface {
	~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Bool decodes a boolean.
func (d *Decoder) Bool(i int, p *bool) int {
	i = d.skipOneSpace(i)
	switch {
	case d.text.Bytes.Has8(i, "false"):
		*p = false
		return i + len("false")
	case d.text.Bytes.Has8(i, "true"):
		*p = true
		return i + len("true")
	case scan.IsSpace(d.at(i)):
		return d.Bool(d.text.SkipSpace(i), p)
	}
	return d.mismatch(i, p)
}

// Int decodes an int.
func (d *Decoder) Int(i int, p *int) int { return signed(d, i, p) }

// Int8 decodes an int8.
func (d *Decoder) Int8(i int, p *int8) int { return signed(d, i, p) }

// Int16 decodes an int16.
func (d *Decoder) Int16(i int, p *int16) int { return signed(d, i, p) }

// Int32 decodes an int32.
func (d *Decoder) Int32(i int, p *int32) int { return signed(d, i, p) }

// Int64 decodes an int64.
func (d *Decoder) Int64(i int, p *int64) int { return signed(d, i, p) }

// Uint decodes a uint.
func (d *Decoder) Uint(i int, p *uint) int { return unsigned(d, i, p) }

// Uint8 decodes a uint8.
func (d *Decoder) Uint8(i int, p *uint8) int { return unsigned(d, i, p) }

// Uint16 decodes a uint16.
func (d *Decoder) Uint16(i int, p *uint16) int { return unsigned(d, i, p) }

// Uint32 decodes a uint32.
func (d *Decoder) Uint32(i int, p *uint32) int { return unsigned(d, i, p) }

// Uint64 decodes a uint64.
func (d *Decoder) Uint64(i int, p *uint64) int { return unsigned(d, i, p) }

// Uintptr decodes a uintptr.
func (d *Decoder) Uintptr(i int, p *uintptr) int { return unsigned(d, i, p) }

func signed[T signedInteger](d *Decoder, i int, p *T) int {
	i = d.skipOneSpace(i)
	w := d.text.Bytes.U64(i)
	if length := num.ShortLength(w); length != 0 {
		if n := num.ShortValue(w, length); mem.SizeOf[T]() >= 4 || uint64(T(n)) == n {
			*p = T(n)
			return i + length
		}
	}
	n, end := num.ParseUint(d.text.Bytes, i)
	if end != 0 && T(n) >= 0 && uint64(T(n)) == n {
		*p = T(n)
		return end
	}
	i = d.text.SkipSpace(i)
	if n, end := num.ParseInt(d.text.Bytes, i); end != 0 && int64(T(n)) == n {
		*p = T(n)
		return end
	}
	return d.notNumeric(i, p)
}

func unsigned[T unsignedInteger](d *Decoder, i int, p *T) int {
	i = d.skipOneSpace(i)
	if n, end := num.ParseUint(d.text.Bytes, i); end != 0 && uint64(T(n)) == n {
		*p = T(n)
		return end
	}
	i, text := d.numberText(i)
	if text != "" {
		if n, err := strconv.ParseUint(text, 10, 64); err == nil && uint64(T(n)) == n {
			*p = T(n)
			return i + len(text)
		}
	}
	return d.notNumeric(i, p)
}

// Float64 decodes a float64.
func (d *Decoder) Float64(i int, p *float64) int {
	i = d.skipOneSpace(i)
	f, end := num.ParseFloat(d.text.Bytes, i)
	if end == 0 {
		if f, end = d.slowFloat(i, 64); end == 0 {
			return d.notNumeric(i, p)
		}
	}
	*p = f
	return end
}

// float32 decodes a float32.
func (d *Decoder) float32(i int, p *float32) int {
	i = d.skipOneSpace(i)
	if f, end := num.ParseFloat32(d.text.Bytes, i); end != 0 {
		*p = f
		return end
	}
	f, end := d.slowFloat(i, 32)
	if end == 0 {
		return d.notNumeric(i, p)
	}
	*p = float32(f)
	return end
}

// slowFloat reads any number that is in range, and otherwise returns an end of 0.
func (d *Decoder) slowFloat(i, bitSize int) (f float64, end int) {
	i, text := d.numberText(i)
	if text == "" {
		return 0, 0
	}
	f, err := strconv.ParseFloat(text, bitSize)
	if err != nil {
		return 0, 0
	}
	return f, i + len(text)
}

// numberText returns the start and the text of the number at i. The text is empty
// if there is no valid number, and must not outlive the call.
func (d *Decoder) numberText(i int) (start int, text string) {
	if i = d.text.SkipSpace(i); startsNumber(d.at(i)) {
		if end := d.text.Skip(i, 0); end != 0 {
			return i, d.text.Bytes.String(i, end-i)
		}
	}
	return i, ""
}

func startsNumber(c byte) bool { return scan.IsDigit(c) || c == '-' }

// notNumeric handles a value that a numeric destination could not take.
func (d *Decoder) notNumeric(i int, sample any) int {
	if i = d.text.SkipSpace(i); startsNumber(d.at(i)) {
		return d.reject(i, dialect.BadNumber, sample)
	}
	return d.mismatch(i, sample)
}

// Number decodes a json.Number, from a number or from a string that holds one.
func (d *Decoder) Number(i int, p *json.Number) int {
	i, null := d.Null(i)
	if null {
		return i
	}
	if _, text := d.numberText(i); text != "" {
		*p = json.Number(d.keepText(i, len(text), DontCopyNumber))
		return i + len(text)
	}
	if d.at(i) == '"' {
		if s, end := d.text.Unquote(i); end != 0 && scan.IsNumber(s) {
			*p = json.Number(d.allocString(end, s))
			return end
		}
	}
	f := dialect.DecodeError{Problem: dialect.NotNumber, Start: i, End: d.skip(i), Type: schema.NumberType}
	if dialect.NumberStops(d.at(i)) {
		return d.stop(f)
	}
	return d.recordError(f)
}

// duration decodes a time.Duration.
func (d *Decoder) duration(i int, p *time.Duration) int {
	if d.flags&DurationStrings == 0 {
		return signed(d, i, p)
	}
	if i = d.text.SkipSpace(i); d.at(i) == '"' {
		if s, end := d.text.Unquote(i); end != 0 {
			if duration, err := time.ParseDuration(mem.String(s)); err == nil {
				*p = duration
				return end
			}
		}
	}
	return signed(d, i, p)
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
