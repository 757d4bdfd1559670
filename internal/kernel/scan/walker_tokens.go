package scan

import (
	"bytes"
	"unicode/utf8"
)

// This file has the steps of a Walker over single tokens.

// isLiteral reports whether c stands for itself in a string, whatever is around it.
func isLiteral(c byte) bool { return c < utf8.RuneSelf && c != '"' && c != '\\' }

// spelling returns the offset after the string at b[i] if that decodes to s, or else 0.
func spelling(b []byte, i int, s string) int {
	rest, n := b[i+1:], 0
	for n < len(s) && n < len(rest) && rest[n] == s[n] && isLiteral(s[n]) {
		n++
	}
	for rest, s = rest[n:], s[n:]; len(rest) > 0; {
		switch c := rest[0]; {
		case c == '"' && s == "":
			return len(b) - len(rest) + 1
		case c == '"', s == "", isLiteral(c) && c != s[0]:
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

// pastBlanks is a quicker [SkipSpace] that takes any control character for space.
//
//go:noinline
func pastBlanks(b []byte, i int) int {
	for ; i+8 <= len(b); i += 8 {
		if marks := below(word(b, i), ' '+1) ^ tops; marks != 0 {
			return i + firstMarked(marks)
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

// scalarEnd goes on to space, a comma or a closing bracket.
func scalarEnd(b []byte, start int) int {
	i := start
	for ; i+8 <= len(b); i += 8 {
		w := word(b, i)
		if marks := below(w, ' '+1) | equal(w, ',') | equal(w|0x20*ones, '}'); marks != 0 {
			i += firstMarked(marks)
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
