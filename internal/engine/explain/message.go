package explain

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// valuePrefixes has the phrases after which errors of the standard library quote the value that they refuse.
var valuePrefixes = []string{
	", trying to unmarshal ",
	"time: invalid duration ",
	" in duration ",
	"math/big: cannot unmarshal ",
	"netip.ParsePrefix(",
	"ParseAddr(",
	"slog: level string ",
}

// testFromMessage returns the test of whether an error that has no offset could be about a token.
// It returns nil if the error says nothing to tell by.
func testFromMessage(err error) func(token) bool {
	if e, ok := errors.AsType[*time.ParseError](err); ok {
		return isValue(e.Value)
	}
	message := err.Error()
	if key, ok := quotedAfter(message, "json: unknown field "); ok {
		return func(t token) bool { return t.isKey && t.content() == key }
	}
	for _, prefix := range valuePrefixes {
		if value, ok := quotedAfter(message, prefix); ok {
			return isValue(value)
		}
	}
	if e, ok := errors.AsType[*strconv.NumError](err); ok {
		return isValue(e.Num)
	}
	if _, address, ok := strings.Cut(message, "invalid IP address: "); ok {
		return isValue(address)
	}
	if isTimeOfWrongKind(err) {
		// A whole input that is an array or object is taken to hold the time, and not to be one.
		return func(t token) bool {
			c := t.text()[0]
			return c != '"' && c != 'n' && (t.parents.Depth() > 0 || !scan.IsOpener(c))
		}
	}
	return nil
}

func isTimeOfWrongKind(err error) bool {
	return strings.Contains(err.Error(), "Time.UnmarshalJSON: input is not a JSON string")
}

// isValue returns the test for a token with the given text. Keys pass too, since those of a map go to the same methods.
func isValue(value string) func(token) bool {
	return func(t token) bool { return t.spells(value) }
}

// quotedAfter returns the Go string that follows prefix in a message.
func quotedAfter(message, prefix string) (string, bool) {
	_, rest, _ := strings.Cut(message, prefix)
	quoted, _ := strconv.QuotedPrefix(rest)
	s, err := strconv.Unquote(quoted)
	return s, err == nil
}
