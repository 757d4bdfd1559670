package encode

import (
	"bytes"
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// Marshaler encodes by calling MarshalJSON. An error names the type that declared points to.
func (e *Encoder) Marshaler(i int, m json.Marshaler, declared any) int {
	out, err := m.MarshalJSON()
	if err != nil {
		return e.methodFailed(declared, "MarshalJSON", dialect.FromUser(err, "MarshalJSON"))
	}
	if len(out) > 2 && out[0]|0x20 == '{' && e.deep == nil && e.isEcho(out) {
		return e.Put(i, mem.String(out))
	}
	return e.raw(i, out, declared)
}

// TextMarshaler encodes by calling MarshalText. An error names the type that declared points to.
func (e *Encoder) TextMarshaler(i int, m encoding.TextMarshaler, declared any) int {
	out, err := m.MarshalText()
	if err != nil {
		return e.methodFailed(declared, "MarshalText", dialect.FromUser(err, "MarshalText"))
	}
	return e.text(i, mem.String(out))
}

// spareScratch returns room for a short text that is written at once.
func (e *Encoder) spareScratch() []byte {
	base := len(e.scratch)
	if cap(e.scratch)-base < 128 {
		e.scratch = append(e.scratch, make([]byte, 1024)...)[:base]
	}
	return e.scratch[base:base]
}

func (e *Encoder) appendText(m encoding.TextAppender) ([]byte, error) {
	return m.AppendText(e.spareScratch())
}

func (e *Encoder) textAppender(i int, m encoding.TextAppender, declared any) int {
	out, err := e.appendText(m)
	if err != nil {
		return e.methodFailed(declared, "AppendText", dialect.FromUser(err, "AppendText"))
	}
	return e.text(i, mem.String(out))
}

func (e *Encoder) methodFailed(declared any, method string, err error) int {
	return e.fail(dialect.MarshalerError(reflect.TypeOf(declared).Elem(), method, err))
}

// Raw encodes a json.RawMessage.
func (e *Encoder) Raw(i int, p *json.RawMessage) int {
	switch {
	case *p == nil:
		return e.null(i)
	case e.flags&TrustRawMessage != 0 && len(*p) > 0:
		return e.trusted(i, *p)
	}
	return e.raw(i, *p, p)
}

// rawScalar writes out if it is a number or a string that needs no change, as most of what
// methods give is. Otherwise it returns 0.
func (e *Encoder) rawScalar(i int, out []byte) int {
	switch n := len(out); {
	case n == 0:
	case out[0] != '"':
		if scan.IsPlainNumber(out) {
			return e.Put(i, mem.String(out))
		}
	case n >= 2 && out[n-1] == '"' && e.quotesAtOnce(i, mem.String(out)):
		// Any escape would make the string longer.
		if scan.QuoteVector(e.buf, i, mem.String(out[1:n-1]), e.marks) == n {
			return i + n
		}
	}
	return 0
}

// raw checks the JSON that a value supplied for itself, and writes it.
func (e *Encoder) raw(i int, out []byte, declared any) int {
	if end := e.rawScalar(i, out); end != 0 {
		return end
	}
	// Unless the output is deep already, half the limit is surely within it.
	if e.deep != nil || !scan.ValidWithin(out, scan.MaxDepth/2) {
		depth := 0
		if dialect.LimitsOutputDepth {
			depth = e.track(i)
		}
		if !scan.ValidWithin(out, scan.MaxDepth-depth) {
			return e.methodFailed(declared, "MarshalJSON", dialect.BadOutput(out, e.flushed+i, depth))
		}
	}
	return e.trusted(i, out)
}

// Unknown writes the members of the object in p, if it has any, after separator. It
// also returns the separator for what follows.
func (e *Encoder) Unknown(i int, p *json.RawMessage, separator byte) (int, byte) {
	b := *p
	if start := scan.SkipSpace(b, 0); start < len(b) && (b[start] != '{' || !scan.Valid(b)) {
		e.fail(&json.UnsupportedValueError{Value: reflect.ValueOf(b), Str: "unknown members must be held as a JSON object"})
	}
	return e.writeMembers(i, b, separator)
}

// writeMembers is [Encoder.Unknown] for a valid object, or for nothing but space.
func (e *Encoder) writeMembers(i int, object []byte, separator byte) (int, byte) {
	start, end := scan.SkipSpace(object, bytes.IndexByte(object, '{')+1), bytes.LastIndexByte(object, '}')
	if start >= end {
		return i, separator
	}
	return e.trusted(e.Byte(e.Reserve(i), separator), object[start:end]), ','
}
