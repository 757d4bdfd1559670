package encode

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// spacing says where space is added to compact JSON.
type spacing struct {
	afterColon, afterComma bool
	// multiline puts each element on a line of its own, which starts with the prefix and an indent for each level.
	multiline      bool
	prefix, indent string
	// depthChecked says that the nesting is known to be within the limit.
	depthChecked bool
}

// MarshalIndent is [Engine.Marshal], with the result indented.
func (engine *Engine) MarshalIndent(v any, flags Flags, prefix, indent string) ([]byte, error) {
	e := engine.Get()
	out, err := runIndented(e, v, flags, prefix, indent)
	if err != nil {
		return nil, err
	}
	return e.takeOutput(out), nil
}

// runIndented is [Run], with the result indented. A second Encoder holds the compact text.
func runIndented(e *Encoder, v any, flags Flags, prefix, indent string) ([]byte, error) {
	first := e.engine.Get()
	compact, err := Run(first, v, flags)
	if err != nil {
		return nil, err
	}
	defer Release(first)
	// Indenting needs valid JSON, which a trusted RawMessage may not be.
	if flags&TrustRawMessage == 0 || scan.Valid(compact) {
		if end := e.indent(0, compact, prefix, indent); end >= 0 {
			return e.output(end), nil
		}
	}
	return nil, dialect.IndentError(compact)
}

// Indent appends the valid JSON in src to dst, indented. Space after the value is kept.
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) {
	dst.Grow(2 * len(src))
	value := bytes.TrimRight(src, " \t\r\n")
	_ = stream(dst, 0, func(e *Encoder) int { return e.indent(0, value, prefix, indent) }) // a Buffer never fails
	dst.Write(src[len(value):])
	dialect.MarkTrailingSpace(dst.Bytes()[dst.Len()-len(src)+len(value):], prefix, indent)
}

// indent writes the value in src as json.Indent does. It returns -1 if that nests beyond the limit.
func (e *Encoder) indent(i int, src []byte, prefix, indent string) int {
	return e.addSpace(i, src, &spacing{afterColon: true, multiline: true, prefix: prefix, indent: indent}, 0)
}

// addSpace is indent for any spacing, and for a part of a value that starts within depth brackets.
// It visits only the punctuation, and copies the token before each as one run; see [Encoder.compact].
func (e *Encoder) addSpace(i int, src []byte, style *spacing, depth int) int {
	// The first width bytes of lineBreak follow a comma. The first lead of them do not follow a bracket.
	lineBreak, indent, colon := slices.Grow(e.scratch[:0], 64), style.indent, len(":")
	if style.afterColon {
		colon = len(": ")
	}
	if style.afterComma {
		lineBreak = append(lineBreak, ' ')
	}
	lead := len(lineBreak)
	if style.multiline {
		lineBreak = append(lineBreak, '\n')
	}
	lineBreak = append(lineBreak, style.prefix...)
	for range depth {
		lineBreak = append(lineBreak, indent...)
	}
	width, empty := len(lineBreak), false
	for start := 0; start < len(src); start += scan.LayoutPiece {
		blocks, text := e.layout.Next(src, start)
		for n := range blocks {
			at, mask := 64*n, blocks[n].Punctuation()
			tokens := firstBits(len(src)-start-at) &^ blocks[n].Space()
			for ; mask != 0; mask &= mask - 1 {
				bit, before := bits.TrailingZeros64(mask), mask&-mask-1
				i = e.copyRun(e.Reserve(i), text, at, tokens&before)
				tokens &^= before<<1 | 1
				switch c := text.At(at + bit); {
				case c == ':':
					e.Put16(i, ": ")
					i += colon
				case c == ',' && width <= 32: // putLineBreak does not inline
					e.buf.Put(i, c)
					e.buf.Copy32(i+1, mem.View(lineBreak), 0)
					i += 1 + width
				case c == ',':
					i = e.putLineBreak(e.Byte(i, c), lineBreak, width)
				case empty:
					i, empty = e.Byte(i, c), false
				case c|0x20 == '}': // either closing bracket
					width, depth = width-len(indent), depth-1
					i = e.Byte(e.putLineBreak(i, lineBreak[lead:], width-lead), c)
				case depth == scan.MaxDepth && !style.depthChecked:
					return -1
				case isEmptyContainer(src, start+at+bit):
					i, empty = e.Byte(i, c), true
				default:
					width, depth = width+len(indent), depth+1
					if width > len(lineBreak) {
						lineBreak = append(lineBreak, indent...)
					}
					i = e.putLineBreak(e.Byte(i, c), lineBreak[lead:], width-lead)
				}
			}
			i = e.copyRun(e.Reserve(i), text, at, tokens)
		}
	}
	e.scratch = lineBreak[:0]
	return e.Reserve(i)
}

// isEmptyContainer reports whether the bracket at i closes at once, or ends a text that was cut short.
func isEmptyContainer(src []byte, i int) bool {
	next := scan.SkipSpace(src, i+1)
	return next == len(src) || src[next] == src[i]+2 // each closing bracket is two past its partner
}

// copyRun is copyRuns for a mask of at most one run, with no branch.
func (e *Encoder) copyRun(i int, text mem.Bytes, at int, mask uint64) int {
	at += bits.TrailingZeros64(mask)
	e.buf.Copy32(i, text, at)
	e.buf.Copy32(i+32, text, at+32)
	return i + bits.OnesCount64(mask)
}

// putLineBreak writes the first width bytes of lineBreak, which has the capacity for a wide load.
func (e *Encoder) putLineBreak(i int, lineBreak []byte, width int) int {
	if width > 32 {
		return e.Put(i, mem.String(lineBreak[:width]))
	}
	e.buf.Copy32(i, mem.View(lineBreak), 0)
	return i + width
}
