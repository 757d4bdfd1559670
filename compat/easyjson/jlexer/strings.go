package jlexer

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"unicode/utf16"
	"unicode/utf8"
	"unique"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// This file scans and unescapes strings itself, because the functions of package scan that work without a padded
// copy of the input take half as many instructions again, and nearly three times as many for a long string.

// scanString reads the string at start. Only one that has escapes or is malformed needs the full scanner.
func (l *Lexer) scanString() {
	data, first := l.Data, l.start+1
	n := plainLength(data[first:])
	end, escaped := first+n+1, false
	if end > len(data) || data[end-1] != '"' {
		if end = scan.Skip(data, l.start, 0); end == 0 {
			l.failString()
			return
		}
		escaped = bytes.IndexByte(data[first+n:end], '\\') >= 0
	}
	l.kind, l.text, l.escaped, l.pos = TokenString, data[first:end-1:end-1], escaped, end
}

const (
	ones = 0x0101010101010101 // times a byte, it repeats that byte in a word
	tops = 0x80 * ones
)

// below is non-zero if w has a byte under limit. Its lowest set bit is in the first such byte, which
// borrows in the subtraction. Later bytes may be set wrongly by that borrow.
func below(w, limit uint64) uint64 { return (w - limit*ones) &^ w & tops }

// plainLength returns the length of a prefix of b with no quote, backslash or control
// character. If the first of those is a quote, the prefix reaches it.
func plainLength(b []byte) int {
	const short = 48 // beyond this length the calls of longPlainLength pay for themselves
	i := 0
	for ; i+8 <= len(b); i += 8 {
		if i == short {
			return i + longPlainLength(b[i:])
		}
		// Flipping bit 1 turns a quote into a space, and leaves control characters below that, so one test finds both.
		w := binary.LittleEndian.Uint64(b[i:])
		if stops := below(w^2*ones, ' '+1) | below(w^'\\'*ones, 1); stops != 0 {
			return i + bits.TrailingZeros64(stops)/8
		}
	}
	for i < len(b) && b[i] >= ' ' && b[i] != '"' && b[i] != '\\' {
		i++
	}
	return i
}

// longPlainLength is plainLength by vector searches, which cost more to start.
func longPlainLength(b []byte) int {
	n := bytes.IndexByte(b, '"')
	if n < 0 || bytes.IndexByte(b[:n], '\\') >= 0 || hasControl(b[:n]) {
		return 0
	}
	return n
}

// hasControl reports whether b has a byte below a space. The first loop is [below] for four words at a time.
func hasControl(b []byte) bool {
	const spaces = ' ' * ones
	var found uint64
	for le := binary.LittleEndian; len(b) > 32; b = b[32:] {
		w, x, y, z := le.Uint64(b), le.Uint64(b[8:]), le.Uint64(b[16:]), le.Uint64(b[24:])
		found |= (w-spaces)&^w | (x-spaces)&^x | (y-spaces)&^y | (z-spaces)&^z
	}
	for ; len(b) >= 8; b = b[8:] {
		found |= below(binary.LittleEndian.Uint64(b), ' ')
	}
	for _, c := range b {
		if c < ' ' {
			return true
		}
	}
	return found&tops != 0
}

// failString says what is wrong with the malformed string at start.
func (l *Lexer) failString() {
	data, end := l.Data, l.start+1
	for ; end < len(data) && data[end] != '"'; end++ {
		if data[end] == '\\' {
			end++
		}
	}
	if end >= len(data) {
		l.pos = len(data)
		l.fail("unterminated string literal")
		return
	}
	switch bad := scan.StringEnd(data, l.start); {
	case data[bad] != '\\':
		l.pos = bad
		l.fail("control character in string literal")
	case data[bad+1] == 'u':
		l.pos = end + 1
		l.fail(`incorrectly escaped \uXXXX sequence`)
	default:
		l.pos = end + 1
		l.fail("incorrectly escaped bytes")
	}
}

var shortEscapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// unescape decodes the inside of a valid string into a new slice. Unlike package scan,
// and like easyjson, it keeps bytes that are not UTF-8.
func unescape(text []byte) []byte {
	const unit = len(`\u0000`)
	out := make([]byte, 0, len(text))
	for len(text) > 0 {
		switch {
		case text[0] != '\\':
			n := bytes.IndexByte(text, '\\')
			if n < 0 {
				n = len(text)
			}
			out, text = append(out, text[:n]...), text[n:]
		case text[1] != 'u':
			out, text = append(out, shortEscapes[text[1]]), text[2:]
		default:
			r := codeUnit(text)
			text = text[unit:]
			if utf16.IsSurrogate(r) && bytes.HasPrefix(text, []byte(`\u`)) {
				if r = utf16.DecodeRune(r, codeUnit(text)); r != utf8.RuneError {
					text = text[unit:]
				}
			}
			out = utf8.AppendRune(out, r) // a lone surrogate becomes U+FFFD
		}
	}
	return out
}

// codeUnit returns the value of the valid \u escape that text starts with.
func codeUnit(text []byte) (r rune) {
	for _, c := range text[2:6] {
		r = r<<4 | rune(c&15+c>>6*9) // only letters have bit 6, and the low bits of a and A are 1
	}
	return r
}

// UnsafeBytes reads a string. The result is part of Data unless it had escapes.
func (l *Lexer) UnsafeBytes() []byte {
	if !l.take(TokenString, "string") {
		return nil
	}
	if l.escaped {
		l.text = unescape(l.text)
	}
	return l.text
}

// UnsafeString reads a string that may point into Data, and changes if Data does.
func (l *Lexer) UnsafeString() string { return mem.String(l.UnsafeBytes()) }

// UnsafeFieldName is [Lexer.UnsafeString], but can leave escapes as they are written.
func (l *Lexer) UnsafeFieldName(skipUnescape bool) string {
	if !skipUnescape {
		return l.UnsafeString()
	}
	if !l.take(TokenString, "string") {
		return ""
	}
	return mem.String(l.text)
}

// String reads a string.
func (l *Lexer) String() string {
	text := l.UnsafeBytes()
	if l.escaped {
		return mem.String(text)
	}
	return string(text)
}

// StringIntern reads a string, which shares its memory with equal ones read lately.
func (l *Lexer) StringIntern() string { return unique.Make(l.UnsafeString()).Value() }

// Bytes reads a string of base64 and decodes it.
func (l *Lexer) Bytes() []byte {
	text := l.UnsafeBytes()
	if text == nil {
		return nil
	}
	decoded, err := scan.AppendBase64Decoded([]byte{}, text)
	if err != nil {
		l.fatal = &LexerError{Reason: err.Error()}
		return nil
	}
	return decoded
}
