package decode

import (
	"fmt"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/scan"
)

// strict are the flags that refuse some valid JSON. They are checked in a pass of
// their own, so that they cost nothing when they are not set.
const strict = RejectDuplicateKeys | RejectInvalidUTF8

// checkStrictly applies the strict flags to valid JSON.
func checkStrictly(data []byte, flags Flags) error {
	if flags&RejectInvalidUTF8 != 0 && !utf8.Valid(data) {
		return &Refusal{scan.InvalidUTF8(data), ErrInvalidUTF8, valueEnd(data)}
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
				return &Refusal{start, fmt.Errorf("%w %q", ErrDuplicateKey, key), valueEnd(data)}
			}
			if *seen == nil {
				*seen = map[string]struct{}{}
			}
			(*seen)[key] = struct{}{}
		}
	}
	return nil
}
