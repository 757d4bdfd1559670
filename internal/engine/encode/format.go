package encode

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// This file rewrites valid JSON, from the masks of a scan.Layout. Runs of text are copied
// with wide stores, which the slack allows for.

// escaping says which characters in strings are to be written as escapes.
type escaping uint8

const (
	noEscapes      escaping = iota
	lineSeparators          // U+2028 and U+2029
	scriptUnsafe            // those, and '<', '>' and '&'
)

// trusted writes valid JSON, or members of it, compactly and escaped as the flags ask.
func (e *Encoder) trusted(i int, src []byte) int {
	switch {
	case e.flags&EscapeHTML != 0:
		return e.compact(i, src, scriptUnsafe)
	case dialect.AlwaysEscapesSeparators:
		return e.compact(i, src, lineSeparators)
	}
	return e.compact(i, src, noEscapes)
}

// firstBits returns a mask for n bytes, or for a whole block if there are more.
func firstBits(n int) uint64 { return ^uint64(0) >> (uint(64-min(n, 64)) & 63) }

func (e *Encoder) compact(i int, src []byte, escapes escaping) int {
	var replaced uint64 // the rest of a character that the last block has escaped
	for start := 0; start < len(src); start += scan.LayoutPiece {
		blocks, text := e.layout.Next(src, start)
		if replaced == 0 && isTidy(blocks) {
			i = e.Put(i, mem.String(src[start:min(len(src), start+scan.LayoutPiece)]))
			continue
		}
		for n := range blocks {
			at := 64 * n
			keep := firstBits(len(src)-start-at) &^ (blocks[n].Space() | replaced)
			i, replaced = e.Reserve(i), 0
			for marks := blocks[n].Script(); marks != 0 && escapes != noEscapes; marks &= marks - 1 {
				place := bits.TrailingZeros64(marks)
				r, size := scan.ScriptUnsafe(src[start+at+place:], escapes == scriptUnsafe)
				if size == 0 {
					continue
				}
				before, character := uint64(1)<<place-1, uint64(1)<<size-1
				i = scan.PutEscape(e.buf, e.copyRuns(i, text, at, keep&before), r)
				keep, replaced = keep&^(before|character<<place), character>>(64-place)
			}
			i = e.copyRuns(i, text, at, keep)
		}
	}
	return e.Reserve(i)
}

// isTidy reports whether there is nothing to remove or to escape, as is usual.
func isTidy(blocks []scan.Block) bool {
	var marks uint64
	for n := range blocks {
		marks |= blocks[n].Space() | blocks[n].Script()
	}
	return marks == 0
}

// copyRuns writes the marked bytes of the block at the given offset of text.
func (e *Encoder) copyRuns(i int, text mem.Bytes, at int, marks uint64) int {
	for out := e.buf; marks != 0; {
		// Adding a run's lowest bit clears the run, and sets the bit after it.
		start, past := bits.TrailingZeros64(marks), marks+marks&-marks
		n := bits.TrailingZeros64(past) - start
		if out.Copy32(i, text, at+start); n > 32 {
			out.Copy32(i+32, text, at+start+32)
		}
		i, marks = i+n, marks&past
	}
	return i
}

// spacing says where space is to go.
type spacing struct {
	// afterColon and afterComma count spaces, of which there is at most one.
	afterColon, afterComma int
	// newline is empty if all stays on one line. Otherwise the prefix and indents follow it.
	newline, prefix, indent string
	// isUnlimited says that the nesting has been checked.
	isUnlimited bool
}

// indent writes the value in src with each element on a line of its own. It returns -1 if
// that nests beyond the limit.
func (e *Encoder) indent(i int, src []byte, prefix, indent string) int {
	return e.space(i, src, &spacing{afterColon: 1, newline: "\n", prefix: prefix, indent: indent}, 0)
}

// space is indent for any spacing, and for a part of a value that starts within depth brackets.
func (e *Encoder) space(i int, src []byte, style *spacing, depth int) int {
	// The margin is what follows a comma, with the indent as often as has been needed.
	margins := append(append(append(slices.Grow(e.scratch[:0], 64), " "[:style.afterComma]...), style.newline...), style.prefix...)
	indent, colon, lead := style.indent, 1+style.afterColon, style.afterComma
	for range depth {
		margins = append(margins, indent...)
	}
	width, empty := len(margins), false
	for start := 0; start < len(src); start += scan.LayoutPiece {
		blocks, text := e.layout.Next(src, start)
		for n := range blocks {
			at, marks := 64*n, blocks[n].Punctuation()
			tokens := firstBits(len(src)-start-at) &^ blocks[n].Space()
			for ; marks != 0; marks &= marks - 1 {
				place, before := bits.TrailingZeros64(marks), marks&-marks-1
				i = e.copyRun(e.Reserve(i), text, at, tokens&before)
				tokens &^= before<<1 | 1
				switch c := text.At(at + place); {
				case c == ':':
					e.Put16(i, ": ")
					i += colon
				case c == ',' && width <= 32: // margin does not inline
					e.buf.Put(i, c)
					e.buf.Copy32(i+1, mem.View(margins), 0)
					i += 1 + width
				case c == ',':
					i = e.margin(e.Byte(i, c), margins, width)
				case empty:
					i, empty = e.Byte(i, c), false
				case c|0x20 == '}':
					width, depth = width-len(indent), depth-1
					i = e.Byte(e.margin(i, margins[lead:], width-lead), c)
				case depth == scan.MaxDepth && !style.isUnlimited:
					return -1
				case holdsNothing(src, start+at+place):
					i, empty = e.Byte(i, c), true
				default:
					width, depth = width+len(indent), depth+1
					if width > len(margins) {
						margins = append(margins, indent...)
					}
					i = e.margin(e.Byte(i, c), margins[lead:], width-lead)
				}
			}
			i = e.copyRun(e.Reserve(i), text, at, tokens)
		}
	}
	e.scratch = margins[:0]
	return e.Reserve(i)
}

// holdsNothing reports whether the bracket at i closes at once, or ends a text that was cut short.
func holdsNothing(src []byte, i int) bool {
	next := scan.SkipSpace(src, i+1)
	return next == len(src) || src[next] == src[i]+2 // each closing bracket is two past its partner
}

// copyRun is copyRuns for at most one run, with no branch.
func (e *Encoder) copyRun(i int, text mem.Bytes, at int, marks uint64) int {
	at += bits.TrailingZeros64(marks)
	e.buf.Copy32(i, text, at)
	e.buf.Copy32(i+32, text, at+32)
	return i + bits.OnesCount64(marks)
}

// margin writes the first width bytes of margins, which has room for a wide load.
func (e *Encoder) margin(i int, margins []byte, width int) int {
	if width > 32 {
		return e.Put(i, mem.String(margins[:width]))
	}
	e.buf.Copy32(i, mem.View(margins), 0)
	return i + width
}

// Compact appends the valid JSON in src to dst, without its insignificant space.
func Compact(dst *bytes.Buffer, src []byte) {
	dst.Grow(len(src))
	_ = stream(dst, 0, func(e *Encoder) int { return e.compact(0, src, noEscapes) }) // a Buffer never fails
}

// Indent appends the valid JSON in src to dst, indented. Space after the value is kept.
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) {
	dst.Grow(2 * len(src))
	value := bytes.TrimRight(src, " \t\r\n")
	_ = stream(dst, 0, func(e *Encoder) int { return e.indent(0, value, prefix, indent) }) // a Buffer never fails
	dst.Write(src[len(value):])
	dialect.MarkTrailingSpace(dst.Bytes()[dst.Len()-len(src)+len(value):], prefix, indent)
}

// RunIndented is [Run], with the result indented.
func RunIndented(e *Encoder, v any, flags Flags, prefix, indent string) ([]byte, error) {
	first := e.engine.Get()
	out, err := Run(first, v, flags)
	if err == nil {
		out, err = e.reindent(out, flags, prefix, indent)
	}
	Release(first)
	return out, err
}

func (e *Encoder) reindent(compact []byte, flags Flags, prefix, indent string) ([]byte, error) {
	if flags&TrustRawMessage != 0 && !scan.Valid(compact) {
		return nil, dialect.IndentError(compact)
	}
	end := e.indent(0, compact, prefix, indent)
	if end < 0 {
		return nil, dialect.IndentError(compact)
	}
	return e.output(end), nil
}

// MarshalIndent is [Marshal], with the result indented.
func (engine *Engine) MarshalIndent(v any, flags Flags, prefix, indent string) ([]byte, error) {
	e := engine.Get()
	out, err := RunIndented(e, v, flags, prefix, indent)
	if err != nil {
		return nil, err
	}
	return e.detach(out), nil
}
