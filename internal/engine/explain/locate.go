// Package explain finds the place in a JSON text that a decoding error is about, and
// describes it. The offsets in standard errors depend on the toolchain and on the call
// that failed, so it searches the text for a place that fits the error.
//
// That call may have been made by a method, on any value within the text. So where an
// error fits several places, any but one may be valid, and none is given.
package explain

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// Nowhere is the offset of an error that fits no place.
const Nowhere = -1

// IsSyntax reports whether err says that a text is not JSON.
func IsSyntax(err error) bool {
	_, ok := errors.AsType[*json.SyntaxError](err)
	return ok || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
}

// Locate returns the offset in text that err is about, and perhaps a likely cause.
func Locate(err error, text []byte) (offset int, hint string) {
	origin, isKnown := decode.OriginOf(err)
	_, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	if isKnown && !isMismatch {
		if start, hint := search(text, startOf(origin, text)); start != Nowhere {
			if isTimeOfWrongKind(err) { // that fits the value itself as well as any part
				return start, hint
			}
			// What the error says may point to a part of the method's value.
			within, _ := locateByContent(err, text[start:start+origin.End-origin.Start])
			return start + max(within, 0), hint
		}
	}
	return locateByContent(err, text)
}

// locateByContent is [Locate] by what the error itself says.
func locateByContent(err error, text []byte) (offset int, hint string) {
	if e, ok := decode.InputErrorOf(err); ok && e.Kind == decode.InvalidValue { // its cause may be any error
		offset, end, _ := decode.OffsetOf(err)
		return search(text, placed(err, text, offset, end))
	}
	if IsSyntax(err) {
		if offset = badSyntax(text, strings.Contains(err.Error(), "after top-level value")); offset == Nowhere {
			return Nowhere, ""
		}
		return offset, syntaxHint(text, offset)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if span, ok := decode.MethodSpan(e); ok {
			return search(text, inside(span, text, misfit(e, text)))
		}
		return search(text, misfit(e, text))
	}
	if offset, end, ok := decode.OffsetOf(err); ok {
		return search(text, placed(err, text, offset, end))
	}
	if fits := fitsWords(err); fits != nil {
		return search(text, anywhere(fits))
	}
	return Nowhere, ""
}

// WithoutMark returns text with space in place of a byte-order mark, as Read takes it,
// unless err is about that mark.
func WithoutMark(err error, text []byte) []byte {
	const size = len(scan.ByteOrderMark)
	e, isSyntax := errors.AsType[*json.SyntaxError](err)
	if !bytes.HasPrefix(text, []byte(scan.ByteOrderMark)) || isSyntax && e.Offset <= int64(size) && len(text) > size {
		return text
	}
	return append([]byte("   "), text[size:]...)
}

// badSyntax returns where text stops being a series of values, or just one.
func badSyntax(text []byte, single bool) int {
	for i := scan.SkipSpace(text, 0); ; {
		s := scan.Scanner{MaxDepth: scan.MaxDepth}
		end, status := s.Scan(text, i, true)
		switch i = scan.SkipSpace(text, end); {
		case status == scan.Invalid:
			return end
		case status == scan.More:
			return len(text)
		case i == len(text):
			return Nowhere
		case single:
			return i
		}
	}
}
