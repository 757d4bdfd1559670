package records

import (
	"fmt"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// EncodingHint is the advice that goes with invalid UTF-8.
const EncodingHint = "if the input is in another encoding, such as Windows-1252, convert it to UTF-8"

// withDefaults adds the flag that streams have unless they are told otherwise. If both
// flags for UTF-8 are given the refusal stays, so that no option weakens a Codec's rules.
func withDefaults(flags decode.Flags) decode.Flags {
	if flags&decode.AllowInvalidUTF8 == 0 {
		flags |= decode.RejectInvalidUTF8
	}
	return flags
}

// blameEncoding adds invalid UTF-8 as a cause to a syntax error in text, if such bytes are at
// the error or before it. Curly quotes in Windows-1252 do that, and so do the characters of
// Shift JIS whose second byte is a backslash. The text continues the given JSON.
func blameEncoding(err error, context, text []byte, flags decode.Flags) error {
	if !isSyntax(err) || flags&decode.RejectInvalidUTF8 == 0 {
		return err
	}
	end := validPart(context, text)
	at := scan.InvalidUTF8(text[:min(end+utf8.UTFMax, len(text))])
	// A text that stops within a character is cut off, and may well be UTF-8.
	if at < 0 || at > end || !utf8.FullRune(text[at:]) {
		return err
	}
	return encodingError{fmt.Errorf("%w, and %w at offset %d", err, decode.ErrInvalidUTF8, at)}
}

func checkEncoding(start []byte) error {
	if name := scan.WideEncoding(start); name != "" {
		return wideEncodingError(name)
	}
	return nil
}

// wideEncodingError is the name of an encoding that a stream has from its start.
type wideEncodingError string

func (e wideEncodingError) Error() string {
	return "json: the input is " + string(e) + "; convert it to UTF-8"
}

func (wideEncodingError) Unwrap() error { return decode.ErrInvalidUTF8 }

// encodingError marks invalid UTF-8 that this package has found, and not the engine.
type encodingError struct{ error }

func (e encodingError) Unwrap() error { return e.error }

// needsEncodingHint reports whether err is about bytes of the input that are in an unknown encoding.
//
//nolint:errorlint // what is wrapped is from a method, and about other text
func needsEncodingHint(err error) bool {
	switch err := err.(type) {
	case encodingError:
		return true
	case *decode.StrictError:
		return err.Err == decode.ErrInvalidUTF8
	}
	return false
}
