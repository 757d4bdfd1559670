package records

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/explain"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// ErrTooLarge is the cause of every refusal for size.
var ErrTooLarge = errors.New("value too large")

func tooLarge(limit int) error {
	return fmt.Errorf("json: %w: the limit is %d bytes", ErrTooLarge, limit)
}

// diagnose sets the hint for r.Err, which is about text. The text continues the given prefix of JSON.
//
//nolint:errorlint // a wrapped error comes from a user's method, and is about other text
func (r *Record) diagnose(prefix, text []byte, flags decode.Flags) {
	if e, ok := r.Err.(*decode.StrictError); ok && e.Err == decode.ErrInvalidUTF8 {
		r.Hint = explain.EncodingHint
	}
	if _, ok := r.Err.(*json.SyntaxError); !ok {
		return
	}
	s := scan.Scanner{MaxDepth: scan.MaxDepth}
	s.Scan(prefix, 0, false)
	end, _ := s.Scan(text, 0, false)
	end = scan.SkipSpace(text, end)

	// Invalid UTF-8 at or before a syntax error is its likely cause. Curly quotes in Windows-1252 have that
	// effect, and so do the characters of Shift JIS whose second byte is a backslash. But a text that
	// stops within a character is just cut off, and may well be UTF-8.
	at := scan.InvalidUTF8(text[:min(end+utf8.UTFMax, len(text))])
	switch {
	case flags&decode.RejectInvalidUTF8 != 0 && 0 <= at && at <= end && utf8.FullRune(text[at:]):
		r.Err, r.Hint = fmt.Errorf("%w, and %w at offset %d", r.Err, decode.ErrInvalidUTF8, at), explain.EncodingHint
	case flags&decode.AllowComments != 0 && bytes.HasPrefix(text[end:], []byte("/*")):
		r.Hint = explain.UnclosedCommentHint
	case flags&decode.AllowComments != 0 && end < len(text) && (text[end] == '/' || text[end] == '#'):
		r.Hint = explain.CommentHint
	default:
		r.Hint = explain.TokenHint(slices.Concat(prefix, text[:end]), text[end:])
	}
}

// CheckEncoding returns an error if a stream with the given start is in UTF-16 or UTF-32.
func CheckEncoding(start []byte) error {
	if name := scan.WideEncoding(start); name != "" {
		return wideEncodingError(name)
	}
	return nil
}

// wideEncodingError is the name of the encoding.
type wideEncodingError string

func (e wideEncodingError) Error() string {
	return "json: the input is " + string(e) + "; convert it to UTF-8"
}

func (wideEncodingError) Unwrap() error { return decode.ErrInvalidUTF8 }
