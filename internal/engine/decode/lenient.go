package decode

import (
	"bytes"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// The decoder knows no comments and no trailing commas. The callers that take flags from the user turn those into space
// first, in a copy of the same length. So offsets stay right, methods get valid JSON, and other calls pay nothing.

// Leniency returns what the flags allow beside JSON.
func (f Flags) Leniency() (l scan.Leniency) {
	if f&AllowComments != 0 {
		l |= scan.Comments
	}
	if f&AllowTrailingCommas != 0 {
		l |= scan.TrailingCommas
	}
	return l
}

// Standardize returns what to decode in place of data under the flags, and the mode for that.
func Standardize(data []byte, flags Flags) ([]byte, Mode) {
	switch {
	case flags.Leniency() == 0:
		return data, 0
	case scan.Valid(data): // Checking uses vectors, and blanking does not.
		return data, Checked
	}
	return flags.Leniency().Blank(data), 0
}

// parseLeniently is [Engine.Parse] under flags that have a leniency.
func (engine *Engine) parseLeniently(b []byte, v any, flags Flags, arena Arena) (rest []byte, err error) {
	text := b
	if end := scan.Skip(b, scan.SkipSpace(b, 0), scan.MaxDepth); end == 0 || bytes.HasPrefix(b[scan.SkipSpace(b, end):], []byte("/")) {
		text = flags.Leniency().BlankFirst(b)
	}
	rest, err = engine.Parse(text, v, flags&^(AllowComments|AllowTrailingCommas), arena)
	if rest == nil {
		return nil, err
	}
	return b[len(text)-len(rest):], err
}
