package decode

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/scan"
)

// strict are the flags that refuse some valid JSON. They are checked in a pass of
// their own, so that they cost nothing when they are not set.
const strict = RejectDuplicateKeys | RejectInvalidUTF8

// The causes of a [Refusal].
var (
	ErrDuplicateKey = errors.New("duplicate key")
	ErrInvalidUTF8  = errors.New("invalid UTF-8")
)

// Refusal is an error that knows its place in the input.
type Refusal struct {
	Offset int
	Err    error
}

// Error gives the cause and its offset.
func (r *Refusal) Error() string { return fmt.Sprintf("json: %v at offset %d", r.Err, r.Offset) }

// Unwrap returns the cause.
func (r *Refusal) Unwrap() error { return r.Err }

// checkStrictly applies the strict flags to valid JSON.
func checkStrictly(data []byte, flags Flags) error {
	if flags&RejectInvalidUTF8 != 0 && !utf8.Valid(data) {
		for i := 0; ; {
			r, size := utf8.DecodeRune(data[i:])
			if r == utf8.RuneError && size == 1 {
				return &Refusal{i, ErrInvalidUTF8}
			}
			i += size
		}
	}
	if flags&RejectDuplicateKeys != 0 {
		return checkKeys(data)
	}
	return nil
}

func checkKeys(data []byte) error {
	var open []map[string]struct{}
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case '{':
			open = append(open, nil)
		case '}':
			open = open[:len(open)-1]
		case '"':
			start, end := i, scan.StringEnd(data, i)
			i = end - 1
			if next := scan.SkipSpace(data, end); next == len(data) || data[next] != ':' {
				continue
			}
			key, _ := scan.UnquoteString(data[start:end])
			seen := &open[len(open)-1]
			if _, repeated := (*seen)[key]; repeated {
				return &Refusal{start, fmt.Errorf("%w %q", ErrDuplicateKey, key)}
			}
			if *seen == nil {
				*seen = map[string]struct{}{}
			}
			(*seen)[key] = struct{}{}
		}
	}
	return nil
}
