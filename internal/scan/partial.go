package scan

import "unicode/utf8"

// WholeCharacters returns b without the first bytes of a character that is cut off at its end.
// A piece of a stream that is cut there would otherwise count as invalid UTF-8.
func WholeCharacters(b []byte) []byte {
	for i := len(b) - 1; i >= max(len(b)-(utf8.UTFMax-1), 0) && b[i] >= utf8.RuneSelf; i-- {
		if !utf8.FullRune(b[i:]) {
			return b[:i]
		}
	}
	return b
}
