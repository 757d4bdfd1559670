package scan

import (
	"bytes"
	"unicode/utf8"
)

// This file has the steps of a Walker over single tokens. Like the Walker, they check no syntax.

// isPlainASCII reports whether c stands for itself in a string, whatever is around it.
func isPlainASCII(c byte) bool { return c < utf8.RuneSelf && c != '"' && c != '\\' }

// matchString returns the offset after the string at b[i] if that decodes to s, or else 0.
func matchString(b []byte, i int, s string) int {
	rest, n := b[i+1:], 0
	for n < len(s) && n < len(rest) && rest[n] == s[n] && isPlainASCII(s[n]) {
		n++
	}
	for rest, s = rest[n:], s[n:]; len(rest) > 0; {
		switch c := rest[0]; {
		case c == '"' && s == "":
			return len(b) - len(rest) + 1
		case c == '"', s == "", isPlainASCII(c) && c != s[0]:
			return 0
		}
		got, length := decodeCharacter(rest)
		want, size := utf8.DecodeRuneInString(s)
		if got != want {
			return 0
		}
		rest, s = rest[length:], s[size:]
	}
	return 0
}

// skipSpaceLoosely is a faster [SkipSpace] that may take any control character for space.
//
//go:noinline
func skipSpaceLoosely(b []byte, i int) int {
	for ; i+8 <= len(b); i += 8 {
		if mask := bytesBelow(load64(b, i), ' '+1) ^ highBits; mask != 0 {
			return i + firstSetByte(mask)
		}
	}
	return SkipSpace(b, i)
}

// quoteEnd returns the offset after the first quote past b[start] that is not escaped.
func quoteEnd(b []byte, start int) int {
	for i := start + 1; ; i++ {
		n := bytes.IndexByte(b[i:], '"')
		if n < 0 {
			return 0
		}
		i += n
		backslashes := 0
		for b[i-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return i + 1
		}
	}
}

// scalarEnd returns the offset of the first space, comma or closing bracket after start, or 0 if one is at start.
func scalarEnd(b []byte, start int) int {
	i := start
	for ; i+8 <= len(b); i += 8 {
		w := load64(b, i)
		if mask := bytesBelow(w, ' '+1) | bytesEqual(w, ',') | bytesEqual(w|0x20*ones, '}'); mask != 0 {
			i += firstSetByte(mask)
			break
		}
	}
	for i < len(b) && b[i] > ' ' && b[i] != ',' && !IsCloser(b[i]) {
		i++
	}
	if i == start {
		return 0
	}
	return i
}
