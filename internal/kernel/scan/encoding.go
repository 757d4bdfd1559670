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

// ByteOrderMark is what some editors put at the start of a UTF-8 file.
const ByteOrderMark = "\ufeff"

// WideEncoding returns "UTF-16" or "UTF-32" if JSON that starts with b is in that
// encoding. Without a byte-order mark it relies on the first character being ASCII.
func WideEncoding(b []byte) string {
	if len(b) < 2 {
		return ""
	}
	little := b[0] == 0xFF && b[1] == 0xFE || b[0] != 0 && b[1] == 0
	switch {
	case len(b) >= 4 && (little && b[2]|b[3] == 0 || b[0]|b[1] == 0 && b[3] != 0):
		return "UTF-32"
	case little, b[0] == 0xFE && b[1] == 0xFF, b[0] == 0 && b[1] != 0:
		return "UTF-16"
	}
	return ""
}

// InvalidUTF8 returns the offset of the first byte of b that is not UTF-8, or -1.
func InvalidUTF8(b []byte) int {
	for i := 0; i < len(b); {
		r, size := utf8.DecodeRune(b[i:])
		if r == utf8.RuneError && size == 1 {
			return i
		}
		i += size
	}
	return -1
}
