package encode

import (
	"bytes"
	"encoding/json"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// Text writes a string.
func (e *Encoder) Text(i int, s string) int {
	if e.canQuoteAtOnce(i, s) {
		if n := scan.QuoteVector(e.buf, i, s, e.escapes); n >= 0 {
			return i + n
		}
	}
	return e.textInPieces(i, s)
}

// encodeString repeats [Encoder.Text], which is too large to inline, to save a call for each string.
func encodeString(e *Encoder, i int, p *string) int {
	if s := *p; e.canQuoteAtOnce(i, s) {
		if n := scan.QuoteVector(e.buf, i, s, e.escapes); n >= 0 {
			return i + n
		}
	}
	return e.textInPieces(i, *p)
}

// key writes a member's name, which may need escaping, and its colon.
func (e *Encoder) key(i int, name string) int { return e.Byte(e.Text(i, name), ':') }

// canQuoteAtOnce reports whether one call of the vector routine may write s at i. That routine does
// not check the capacity and cannot be preempted, and an escape takes six times the space and the time.
func (e *Encoder) canQuoteAtOnce(i int, s string) bool {
	return scan.Vectorised && len(s) <= scan.MaxPiece/6 && i+6*len(s) <= e.limit
}

// minPieceLen is how much of a long string is written at once if the buffer must grow or flush for it.
const minPieceLen = 1024

// pieceLen returns how many bytes of a long value to write at once at i, if each may become growth bytes.
func (e *Encoder) pieceLen(i, growth int) int {
	return max(minPieceLen, min(e.limit-i-scan.MaxEscapedLen(0), scan.MaxPiece)/growth)
}

// textInPieces is the slow path of Text, for a string that is long or that the vector routine has refused.
func (e *Encoder) textInPieces(i int, s string) int {
	start := e.stream.flushed + i
	i = e.Byte(e.Reserve(i), '"')
	for s != "" {
		piece := scan.EscapePiece(s, e.pieceLen(i, 6))
		i = e.reserveBytes(i, scan.MaxEscapedLen(len(piece)))
		i, s = scan.Escape(e.buf, i, piece, e.escapes), s[len(piece):]
		if i < 0 {
			e.v2.invalidUTF8(start - e.stream.flushed) // only v2 has an EscapeSet that refuses anything
		}
	}
	return e.Byte(i, '"')
}

// unquoted returns the text of a valid JSON string. The result may share the memory of s.
func unquoted(s []byte) string {
	if bytes.IndexByte(s, '\\') < 0 {
		return mem.String(s[1 : len(s)-1])
	}
	text, _ := scan.UnquoteString(s)
	return text
}

// newQuotedFunc returns the Func for a scalar under the string option, which writes it inside a string.
func newQuotedFunc(t *mem.Type) Func {
	plain := newScalarFunc(t)
	switch {
	case t.Type == schema.DurationType:
		plain = mem.Typed((*Encoder).Int64)
	case t.Type == schema.NumberType:
		number := plain
		plain = func(e *Encoder, i int, v mem.Ref) int {
			if n := *mem.As[json.Number](v); n != "" && !scan.IsNumber(mem.ReadOnly(string(n))) {
				return e.fail(dialect.EncodeError(struct {
					N json.Number `json:",string"`
				}{n}))
			}
			return number(e, i, v)
		}
	case t.Kind() == reflect.String:
		return func(e *Encoder, i int, v mem.Ref) int {
			base, escapes := len(e.scratch), e.escapes
			if e.forStandard {
				escapes = scan.HTMLEscapes
			}
			i = e.Text(i, e.pushKey(scan.AppendQuoted(e.scratch, *mem.As[string](v), escapes)))
			e.scratch = e.scratch[:base]
			return i
		}
	}
	return InQuotes(t, plain)
}

// InQuotes returns the Func that puts quotes around the boolean or number of type t that plain writes.
//
//go:noinline
func InQuotes(t *mem.Type, plain Func) Func {
	isFloat := t.Kind() == reflect.Float32 || t.Kind() == reflect.Float64
	return func(e *Encoder, i int, v mem.Ref) int {
		if i = e.Reserve(i); isFloat && e.flags&NaNAsNull != 0 && !isFinite(v.Value(t).Float()) {
			return e.null(i)
		}
		return e.Byte(plain(e, e.Byte(i, '"'), v), '"')
	}
}
