package explain

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// AsDecoded returns text as the failed call has seen it, with spaces in place of what that has passed over: a byte-order
// mark, comments and trailing commas. An error does not show the flags of its call. So ever more is blanked,
// until the first thing that is left is either none of those or the error itself. The offset in a syntax error counts from base.
func AsDecoded(err error, text []byte, base int64) []byte {
	e, _ := errors.AsType[*json.SyntaxError](err)
	if isFromMethod(err) {
		e = nil
	}
	if size := len(scan.ByteOrderMark); bytes.HasPrefix(text, []byte(scan.ByteOrderMark)) {
		if e != nil && base+e.Offset <= int64(size) && len(text) > size {
			return text
		}
		text = append([]byte("   "), text[size:]...)
	}
	blanked := text
	for _, more := range []scan.Leniency{scan.Comments, scan.TrailingCommas, scan.Comments | scan.TrailingCommas} {
		at := syntaxErrorOffset(blanked, e != nil && isAfterValue(e))
		if at == Nowhere || !couldBeAllowed(blanked, at) || e != nil && isAbout(e, blanked[at], int64(at)-base) {
			break
		}
		blanked = more.Blank(text)
	}
	return blanked
}

func isFromMethod(err error) bool {
	_, hasOrigin := decode.OriginOf(err)
	e, isInputError := decode.InputErrorOf(err)
	return hasOrigin || isInputError && e.Source != decode.FromSyntax
}

// couldBeAllowed reports whether the bad syntax at an offset is a comment, or the bracket after a trailing comma.
func couldBeAllowed(text []byte, at int) bool {
	return startsWithAny(text[at:], "//", "/*") || startsWithAny(text[at:], "]", "}") && bytes.HasSuffix(bytes.TrimRight(text[:at], " \t\r\n"), []byte(","))
}

// isAbout reports whether e may be about the byte c at an offset. The offset in the error of a Decoder can be too small, but
// not too large, so a character in the message must agree too. For a trailing comma, that may be the comma.
func isAbout(e *json.SyntaxError, c byte, offset int64) bool {
	named, hasCharacter := strings.CutPrefix(e.Error(), "invalid character '")
	return e.Offset <= offset+1 && (!hasCharacter || named[0] == c || named[0] == ',' && c != '/')
}
