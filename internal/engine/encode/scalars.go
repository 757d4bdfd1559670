package encode

import (
	"encoding/base64"
	"encoding/json"
	"reflect"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/rfc3339"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// Bool encodes a boolean.
func (e *Encoder) Bool(i int, p *bool) int {
	word, n := uint64('f'|'a'<<8|'l'<<16|'s'<<24|'e'<<32), len("false")
	if *p {
		word, n = 't'|'r'<<8|'u'<<16|'e'<<24, len("true")
	}
	e.buf.Put64(i, word)
	return i + n
}

// Int encodes an int.
func (e *Encoder) Int(i int, p *int) int { return num.PutInteger(e.buf, i, uint64(*p), true) }

// Int8 encodes an int8.
func (e *Encoder) Int8(i int, p *int8) int { return num.PutInteger(e.buf, i, uint64(*p), true) }

// Int16 encodes an int16.
func (e *Encoder) Int16(i int, p *int16) int { return num.PutInteger(e.buf, i, uint64(*p), true) }

// Int32 encodes an int32.
func (e *Encoder) Int32(i int, p *int32) int { return num.PutInteger(e.buf, i, uint64(*p), true) }

// Int64 encodes an int64.
func (e *Encoder) Int64(i int, p *int64) int { return num.PutInteger(e.buf, i, uint64(*p), true) }

// Uint encodes a uint.
func (e *Encoder) Uint(i int, p *uint) int { return num.PutInteger(e.buf, i, uint64(*p), false) }

// Uint8 encodes a uint8.
func (e *Encoder) Uint8(i int, p *uint8) int { return num.PutInteger(e.buf, i, uint64(*p), false) }

// Uint16 encodes a uint16.
func (e *Encoder) Uint16(i int, p *uint16) int { return num.PutInteger(e.buf, i, uint64(*p), false) }

// Uint32 encodes a uint32.
func (e *Encoder) Uint32(i int, p *uint32) int { return num.PutInteger(e.buf, i, uint64(*p), false) }

// Uint64 encodes a uint64.
func (e *Encoder) Uint64(i int, p *uint64) int { return num.PutInteger(e.buf, i, *p, false) }

// Uintptr encodes a uintptr.
func (e *Encoder) Uintptr(i int, p *uintptr) int { return num.PutInteger(e.buf, i, uint64(*p), false) }

// Float32 encodes a float32.
func (e *Encoder) Float32(i int, p *float32) int {
	if f := *p; f-f == 0 { // that fails only for NaN and the infinities
		return num.PutFloat32(e.buf, i, f)
	}
	return e.fail(notFinite(reflect.ValueOf(*p)))
}

// Float64 encodes a float64.
func (e *Encoder) Float64(i int, p *float64) int {
	if f := *p; f-f == 0 {
		return num.PutFloat64(e.buf, i, f)
	}
	return e.fail(notFinite(reflect.ValueOf(*p)))
}

func notFinite(f reflect.Value) error {
	return &json.UnsupportedValueError{Value: reflect.ValueOf(f.Interface()), Str: strconv.FormatFloat(f.Float(), 'g', -1, 64)}
}

// String encodes a string.
func (e *Encoder) String(i int, p *string) int {
	// This repeats Text, since plans cannot inline a call of it.
	if s := *p; e.quotesAtOnce(i, s) {
		if n := scan.QuoteVector(e.buf, i, s, e.marks); n >= 0 {
			return i + n
		}
	}
	return e.anyText(i, *p)
}

// quotesAtOnce reports whether one call of the vector routine may write s at i.
func (e *Encoder) quotesAtOnce(i int, s string) bool {
	// A character can take six bytes, and as much more time.
	return scan.Vectorised && len(s) <= scan.MaxPiece/6 && i+6*len(s) <= e.limit
}

// leastPiece is how much of a long string is written at once if room must be made for it.
const leastPiece = 1024

// piece returns how many bytes to write at once from i, if each may become as many as given.
func (e *Encoder) piece(i, growth int) int {
	return max(leastPiece, min(e.limit-i-scan.MaxEscapedLen(0), scan.MaxPiece)/growth)
}

func (e *Encoder) text(i int, s string) int { return Text(e, i, s) }

// Text writes a string.
func Text(e *Encoder, i int, s string) int {
	if e.quotesAtOnce(i, s) {
		if n := scan.QuoteVector(e.buf, i, s, e.marks); n >= 0 {
			return i + n
		}
	}
	return e.anyText(i, s)
}

func (e *Encoder) anyText(i int, s string) int {
	start := e.flushed + i
	for i = e.Byte(e.Reserve(i), '"'); s != ""; {
		piece := scan.EscapePiece(s, e.piece(i, 6))
		i = e.reserveBytes(i, scan.MaxEscapedLen(len(piece)))
		if i, s = scan.Escape(e.buf, i, piece, e.marks), s[len(piece):]; i < 0 {
			e.version2.badText(start - e.flushed) // no other marks refuse anything
		}
	}
	return e.Byte(i, '"')
}

// Bytes encodes a byte slice as base64.
func (e *Encoder) Bytes(i int, p *[]byte) int {
	b := *p
	if b == nil && e.flags&NilSliceAsEmpty == 0 {
		return e.null(i)
	}
	for i = e.Byte(i, '"'); len(b) > 0; {
		piece := b[:min(len(b), 3*e.piece(i, 4))]
		n := base64.StdEncoding.EncodedLen(len(piece))
		i = e.reserveBytes(i, n)
		scan.EncodeBase64(e.storage[i:], piece)
		i, b = i+n, b[len(piece):]
	}
	return e.Byte(i, '"')
}

// PlainBytes encodes a byte slice as a string of the bytes themselves.
func (e *Encoder) PlainBytes(i int, p *[]byte) int {
	if *p == nil && e.flags&NilSliceAsEmpty == 0 {
		return e.null(i)
	}
	if !utf8.Valid(*p) { // a string would have U+FFFD in place of those bytes
		return e.fail(&json.UnsupportedValueError{Value: reflect.ValueOf(*p), Str: "bytes that are not UTF-8, which -byte cannot write as a string"})
	}
	return e.text(i, mem.String(*p))
}

// Number encodes a json.Number.
func (e *Encoder) Number(i int, p *json.Number) int {
	switch n := string(*p); {
	case n == "":
		return e.Byte(i, '0')
	case scan.IsNumber(mem.ReadOnly(n)):
		return e.Put(i, n)
	}
	return e.fail(dialect.EncodeError(*p))
}

// Duration encodes a time.Duration.
func (e *Encoder) Duration(i int, p *time.Duration) int {
	if e.flags&DurationStrings != 0 {
		return e.text(i, p.String())
	}
	return num.PutInt(e.buf, i, int64(*p))
}

// Time encodes a time.Time.
func (e *Encoder) Time(i int, p *time.Time) int {
	if end := e.time(i, p); end != 0 {
		return end
	}
	return e.fail(dialect.EncodeError(*p))
}

// TimePointer encodes a *time.Time.
func (e *Encoder) TimePointer(i int, p **time.Time) int {
	if *p == nil {
		return e.null(i)
	}
	if end := e.time(i, *p); end != 0 {
		return end
	}
	return e.fail(dialect.EncodeError(*p))
}

func (e *Encoder) time(i int, t *time.Time) int {
	i = e.Byte(e.Reserve(i), '"')
	if n := rfc3339.Put((*[rfc3339.MaxLen]byte)(e.storage[i:]), *t); n != 0 {
		return e.Byte(i+n, '"')
	}
	return 0
}
