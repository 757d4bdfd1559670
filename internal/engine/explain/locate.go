// Package explain finds the position in a JSON text that a decoding error is about, describes it, and
// names the likely cause. The offsets in standard errors depend on the toolchain and on the call that
// failed, so it searches the text for a token that fits the error.
//
// The failed call may have been made by an unmarshaling method, on any value within the text. So if an
// error fits several tokens, all but one of them may be valid, and no position is given.
package explain

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// Nowhere is the offset of an error that fits no position.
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
	if e := decode.AsInputError(err); isKnown && !isMismatch && (e == nil || e.Source == decode.FromRule) {
		if start, hint := search(text, matchOrigin(origin)); start != Nowhere {
			return start + offsetInValue(err, text[start:start+origin.End-origin.Start], locateByContent), hint
		}
	}
	return locateByContent(err, text)
}

// offsetInValue returns the offset of the part of a method's value that its error is about, or else 0.
func offsetInValue(err error, value []byte, locate func(error, []byte) (int, string)) int {
	if isTimeOfWrongKind(err) { // its message fits the value itself as well as any part of it
		return 0
	}
	within, _ := locate(err, value)
	return max(within, 0)
}

// locateByContent is [Locate] by what the error itself says.
func locateByContent(err error, text []byte) (offset int, hint string) {
	offset, end, isOwn := decode.OffsetOf(err)
	mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	// An invalid value is tested first, because its cause may be any of the other errors.
	switch e, isInputError := decode.InputErrorOf(err); {
	case isInputError && e.Source == decode.FromSyntax:
		return locateByContent(e.Err, text)
	case isInputError && e.Source == decode.FromMethod:
		if offset, hint = search(text, matchOwnError(err, offset, end)); offset != Nowhere {
			offset += offsetInValue(e.Err, text[offset:max(offset, scan.Skip(text, offset, scan.MaxDepth))], Locate)
		}
		return offset, hint
	case isInputError && e.Kind == decode.InvalidValue, isOwn && !isMismatch && !IsSyntax(err):
		return search(text, matchOwnError(err, offset, end))
	case IsSyntax(err):
		if offset = syntaxErrorOffset(text, isAfterValue(err)); offset == Nowhere {
			return Nowhere, ""
		}
		if strings.Contains(err.Error(), CommentHint) { // Its call has allowed comments, and has given the hint.
			return offset, ""
		}
		return offset, syntaxHint(text, offset)
	case isMismatch:
		match := matchTypeError(mismatch, text)
		if span, ok := decode.MethodSpan(mismatch); ok {
			match = matchWithin(span, match)
		}
		return search(text, match)
	}
	if fits := testFromMessage(err); fits != nil {
		return search(text, matchAnywhere(fits))
	}
	return Nowhere, ""
}

// isAfterValue reports whether a syntax error is about text that follows the only value.
func isAfterValue(err error) bool { return strings.Contains(err.Error(), "after top-level value") }

// syntaxErrorOffset returns where text stops being a series of values, or with single set, one value.
func syntaxErrorOffset(text []byte, single bool) int {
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
