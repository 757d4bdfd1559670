package encode

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/bits"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// This file writes JSON that comes from elsewhere: a RawMessage, or the result of a method.

// Raw encodes a json.RawMessage.
func (e *Encoder) Raw(i int, p *json.RawMessage) int {
	switch {
	case *p == nil:
		return e.null(i)
	case e.flags&TrustRawMessage != 0 && len(*p) > 0:
		return e.writeValid(i, *p)
	}
	return e.raw(i, *p, schema.RawType)
}

// raw checks the JSON that a value has supplied for itself, and writes it. An error names the type declared.
func (e *Encoder) raw(i int, out []byte, declared reflect.Type) int {
	if end := e.rawScalar(i, out); end != 0 {
		return end
	}
	// Unless the output is deep already, half the limit is surely within it.
	if e.depth.deep != nil || !scan.ValidWithin(out, scan.MaxDepth/2) {
		depth := 0
		if dialect.LimitsOutputDepth {
			depth = e.checkNesting(i)
		}
		if !scan.ValidWithin(out, scan.MaxDepth-depth) {
			return e.fail(dialect.MarshalerError(declared, "MarshalJSON", dialect.BadOutput(out, e.stream.flushed+i, depth)))
		}
	}
	return e.writeValid(i, out)
}

// rawScalar writes out if it is a literal, a number, an empty object or a string that needs no change, as most results
// of methods are. Otherwise it returns 0.
func (e *Encoder) rawScalar(i int, out []byte) int {
	switch n := len(out); {
	case n == 0:
	case mem.String(out) == "{}" && e.depth.deep == nil:
		return e.Put(i, "{}")
	case out[0] != '"':
		if text := mem.String(out); text == "null" || text == "true" || text == "false" || scan.IsPlainNumber(out) {
			return e.Put(i, text)
		}
	case n >= 2 && out[n-1] == '"' && e.canQuoteAtOnce(i, mem.String(out)):
		// Quoting the inside again checks it: any character that needs an escape makes the result longer.
		if scan.QuoteVector(e.buf, i, mem.String(out[1:n-1]), e.escapes) == n {
			return i + n
		}
	}
	return 0
}

// Checked writes the JSON that an easyjson or ffjson method of v has returned, and fails if it is not valid.
func Checked(e *Encoder, i int, out []byte, v any, method string) int {
	if !scan.Valid(out) {
		return e.fail(fmt.Errorf("json: error calling %s for type %v: %w", method, reflect.TypeOf(v), dialect.SyntaxError(out)))
	}
	return e.writeValid(i, out)
}

// escaping says which characters in strings are to be written as escapes.
type escaping uint8

const (
	noEscapes        escaping = iota
	separatorEscapes          // U+2028 and U+2029
	htmlEscapes               // those, and '<', '>' and '&'
)

// writeValid writes valid JSON, or some members of it, compactly and escaped as the flags ask.
func (e *Encoder) writeValid(i int, src []byte) int {
	switch {
	case e.flags&EscapeHTML != 0:
		return e.compact(i, src, htmlEscapes)
	case dialect.AlwaysEscapesSeparators:
		return e.compact(i, src, separatorEscapes)
	}
	return e.compact(i, src, noEscapes)
}

// Compact appends the valid JSON in src to dst, without its insignificant space.
func Compact(dst *bytes.Buffer, src []byte) {
	dst.Grow(len(src))
	_ = stream(dst, 0, func(e *Encoder) int { return e.compact(0, src, noEscapes) }) // a Buffer never fails
}

// compact writes valid JSON without its space. It takes 64 bytes at a time, with the masks of a [scan.Layout], which have
// a bit for each byte. Runs of text are copied with wide stores, which the slack after each Reserve allows.
func (e *Encoder) compact(i int, src []byte, escapes escaping) int {
	var replaced uint64 // the bytes of a character that began in the last block, and was escaped there
	for start := 0; start < len(src); start += scan.LayoutPiece {
		blocks, text := e.layout.Next(src, start)
		if replaced == 0 && needsNoChange(blocks) {
			i = e.Put(i, mem.String(src[start:min(len(src), start+scan.LayoutPiece)]))
			continue
		}
		for n := range blocks {
			at := 64 * n
			keep := firstBits(len(src)-start-at) &^ (blocks[n].Space() | replaced)
			i, replaced = e.Reserve(i), 0
			for mask := blocks[n].Script(); mask != 0 && escapes != noEscapes; mask &= mask - 1 {
				bit := bits.TrailingZeros64(mask)
				r, size := scan.ScriptUnsafe(src[start+at+bit:], escapes == htmlEscapes)
				if size == 0 {
					continue
				}
				before, character := uint64(1)<<bit-1, uint64(1)<<size-1
				i = scan.PutEscape(e.buf, e.copyRuns(i, text, at, keep&before), r)
				keep, replaced = keep&^(before|character<<bit), character>>(64-bit)
			}
			i = e.copyRuns(i, text, at, keep)
		}
	}
	return e.Reserve(i)
}

// firstBits returns a mask for n bytes, or for a whole block if there are more.
func firstBits(n int) uint64 { return ^uint64(0) >> (uint(64-min(n, 64)) & 63) }

// needsNoChange reports whether there is nothing to remove or to escape, as is usual.
func needsNoChange(blocks []scan.Block) bool {
	var mask uint64
	for n := range blocks {
		mask |= blocks[n].Space() | blocks[n].Script()
	}
	return mask == 0
}

// copyRuns writes the bytes that the mask selects, from the block at the given offset of text.
func (e *Encoder) copyRuns(i int, text mem.Bytes, at int, mask uint64) int {
	for out := e.buf; mask != 0; {
		// Adding a run's lowest bit clears the run, and sets the bit after it.
		start, past := bits.TrailingZeros64(mask), mask+mask&-mask
		n := bits.TrailingZeros64(past) - start
		out.Copy32(i, text, at+start)
		if n > 32 {
			out.Copy32(i+32, text, at+start+32)
		}
		i, mask = i+n, mask&past
	}
	return i
}
