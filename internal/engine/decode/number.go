package decode

import (
	"encoding/json"
	"strconv"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// integer is any integer type.
type integer interface {
	int | int8 | int16 | int32 | ~int64 | uint | uint8 | uint16 | uint32 | uint64 | uintptr
}

// fits reports whether a T can hold n.
func fits[T integer](n uint64) bool { return T(n) >= 0 && uint64(T(n)) == n }

// newIntegerFunc returns the function for the integers of one type. It must not be inlined, or the calls within its closure would not be.
//
//go:noinline
func newIntegerFunc[T integer]() typedFunc[T] {
	// This is a closure because the value of a generic function is called through a wrapper.
	return func(d *Decoder, i int, p *T) int {
		i = d.skipOneSpace(i)
		if w := d.text.Bytes.U64(i); num.IsShort(w) {
			if n, length := num.Short(w); mem.SizeOf[T]() >= 4 || fits[T](n) {
				*p = T(n)
				return i + length
			}
		}
		if n, end := num.ParseUint(d.text.Bytes, i); end != 0 && fits[T](n) {
			*p = T(n)
			return end
		}
		return slowInteger(d, i, p)
	}
}

// decodeInteger decodes an integer, for the callers that need no fast path for short ones.
func decodeInteger[T integer](d *Decoder, i int, p *T) int {
	if n, end := num.ParseUint(d.text.Bytes, d.skipOneSpace(i)); end != 0 && fits[T](n) {
		*p = T(n)
		return end
	}
	return slowInteger(d, i, p)
}

// slowInteger handles space, signs, the largest numbers, quotes and errors.
func slowInteger[T integer](d *Decoder, i int, p *T) int {
	i = d.skipSpace(i)
	if isSigned := ^T(0) < 0; isSigned {
		start := i
		if d.quotedNumber(i) != "" {
			start++
		}
		if n, end := num.ParseInt(d.text.Bytes, start); end != 0 && int64(T(n)) == n {
			*p = T(n)
			return end + (start - i) // An opening quote has a closing one.
		}
	} else if text, end := d.numberOrQuoted(i); text != "" {
		if n, err := strconv.ParseUint(text, 10, 64); err == nil && fits[T](n) {
			*p = T(n)
			return end
		}
	}
	return d.notNumeric(i, p)
}

// notNumeric handles the value at exactly i, which a numeric destination could not take.
func (d *Decoder) notNumeric(i int, p any) int {
	switch {
	case startsNumber(d.at(i)) && !d.isV2():
		return d.reject(i, dialect.BadNumber, p)
	case d.quotedNumber(i) != "":
		return d.reject(i, dialect.BadQuotedNumber, p)
	}
	return d.mismatch(i, p)
}

// Float64 decodes a float64.
func (d *Decoder) Float64(i int, p *float64) int {
	i = d.skipOneSpace(i)
	f, end := num.ParseFloat(d.text.Bytes, i)
	if end == 0 {
		i = d.skipSpace(i)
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
	i = d.skipSpace(i)
	f, end := d.slowFloat(i, 32)
	if end == 0 {
		return d.notNumeric(i, p)
	}
	*p = float32(f)
	return end
}

// slowFloat reads any number that is in range, and otherwise returns an end of 0.
func (d *Decoder) slowFloat(i, bitSize int) (f float64, end int) {
	text, end := d.numberOrQuoted(i)
	if text == "" {
		return 0, 0
	}
	f, err := strconv.ParseFloat(text, bitSize)
	if err != nil {
		return 0, 0
	}
	return f, end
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

// quotedNumber returns the text of the string at exactly i, if that is a JSON number and [AllowQuotedNumbers] is set.
// Otherwise the text is empty. It must not outlive the call.
func (d *Decoder) quotedNumber(i int) string {
	if d.flags&AllowQuotedNumbers == 0 || d.at(i) != '"' {
		return ""
	}
	end := d.text.NextSpecial(i + 1)
	if text := d.text.Bytes.Slice(i+1, end-i-1); d.at(end) == '"' && scan.IsNumber(text) {
		return mem.String(text)
	}
	return ""
}

// numberOrQuoted returns the text of the number at exactly i, with or without quotes, and the offset after it.
func (d *Decoder) numberOrQuoted(i int) (text string, end int) {
	if text = d.quotedNumber(i); text != "" {
		return text, i + len(text) + len(`""`)
	}
	i, text = d.numberText(i)
	return text, i + len(text)
}

// isAllowedBare reports whether the value at i is a number, and [AllowQuotedNumbers] lets it do without the quotes of the string option.
func (d *Decoder) isAllowedBare(i int) bool {
	return d.flags&AllowQuotedNumbers != 0 && startsNumber(d.at(d.text.SkipSpace(i)))
}

func startsNumber(c byte) bool { return scan.IsDigit(c) || c == '-' }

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
	if d.rules().NumberStops(d.at(i)) {
		return d.stop(f)
	}
	return d.recordError(f)
}
