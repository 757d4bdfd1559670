package scan

import (
	"bytes"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// shortEscapes maps the character after a backslash to its meaning, or to 0.
var shortEscapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// hexValues has the value of a hexadecimal digit at each of four places. It is -1 for other characters, which makes any
// number built with it negative.
var hexValues = func() (table [4][256]rune) {
	for place := range table {
		for c := range table[place] {
			table[place][c] = -1
		}
		for value, c := range []byte("0123456789abcdefABCDEF") {
			table[place][c] = rune(value-value/16*6) << (4 * place)
		}
	}
	return table
}()

const backslashU = '\\' | 'u'<<8

func hex4(b mem.Bytes, i int) rune {
	return hexValues[3][b.At(i)] | hexValues[2][b.At(i+1)] | hexValues[1][b.At(i+2)] | hexValues[0][b.At(i+3)]
}

// Unquote decodes the string whose opening quote is at i, and returns the offset
// after it, or 0 if it is malformed. Lone surrogates and invalid UTF-8 become
// U+FFFD. The result has [Padding] after it, and is valid until the next call.
func (t *Text) Unquote(i int) (s []byte, end int) {
	if end = t.NextSpecial(i + 1); t.Bytes.At(end) == '"' {
		return t.Bytes.Slice(i+1, end-i-1+Padding)[:end-i-1], end + 1
	}
	for {
		n, end := t.unescape(i + 1)
		if n >= 0 {
			return t.unquoted[:n], end
		}
		// The buffer was too small. Unquoting lengthens a string only where a bad byte becomes U+FFFD.
		if end = t.Skip(i, 0); end == 0 {
			return nil, 0
		}
		size := end - i
		if t.Encoding == NotUTF8 {
			size *= 3
		}
		t.unquoted = make([]byte, max(size, min(2*len(t.unquoted), 64<<10), 512)+2*Padding)
	}
}

// unescape decodes into t.unquoted, and returns a negative length if that is too small.
func (t *Text) unescape(i int) (n, end int) {
	in, out, limit := t.Bytes, mem.View(t.unquoted), len(t.unquoted)-2*Padding
	for n <= limit {
		// Copy 64 bytes without a check, and keep those before the next special one. That is safe
		// because Padding follows the input, and twice as much follows limit in the output.
		run := RunLength(t.StringSpecial, i)
		out.Copy32(n, in, i)
		out.Copy32(n+32, in, i+32)
		n, i = n+run, i+run
		switch c := in.At(i); {
		case run == MaxRun:
		case c == '"':
			return n, i + 1
		case in.U16(i) == backslashU:
			if n, i = unescapeRunes(out, n, limit, in, i); i == 0 {
				return 0, 0
			}
		case c == '\\' && shortEscapes[in.At(i+1)] != 0:
			out.Put(n, shortEscapes[in.At(i+1)])
			n, i = n+1, i+2
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRune(in.Slice(i, utf8.UTFMax))
			n, i = n+utf8.EncodeRune(out.Slice(n, utf8.UTFMax), r), i+size
		default:
			return 0, 0
		}
	}
	return -1, 0
}

// unescapeRunes decodes a run of \u escapes, and returns the new offsets in out and in.
func unescapeRunes(out mem.Bytes, n, limit int, in mem.Bytes, i int) (int, int) {
	for {
		r := hex4(in, i+2)
		i += 6
		// Each case builds the UTF-8 bytes of the character in one little-endian word.
		switch u := uint32(r); {
		case u < 0x80:
			out.Put(n, byte(u))
			n++
		case u < 0x800:
			out.Put16(n, uint16(0x80C0|u>>6|u&0x3F<<8))
			n += 2
		case r < 0:
			return 0, 0
		case !utf16.IsSurrogate(r):
			out.Put32(n, 0x8080E0|u>>12|u<<2&0x3F00|u&0x3F<<16)
			n += 3
		default:
			low := uint32(hex4(in, i+2)) - 0xDC00
			if u >= 0xDC00 || in.U16(i) != backslashU || low >= 0x400 {
				out.Put32(n, 0xBDBFEF) // U+FFFD
				n += 3
				break
			}
			u = 0x10000 + (u-0xD800)<<10 + low
			out.Put32(n, 0x808080F0|u>>18|u>>4&0x3F00|u<<10&0x3F0000|u&0x3F<<24)
			n, i = n+4, i+6
		}
		if in.U16(i) != backslashU || n > limit {
			return n, i
		}
	}
}

// UnquoteString decodes a whole JSON string, and reports whether it is valid. It is not meant for hot paths.
func UnquoteString(quoted []byte) (s string, ok bool) {
	if len(quoted) == 0 || quoted[0] != '"' {
		return "", false
	}
	if end := skipPlain(quoted, 1); end == len(quoted)-1 && quoted[end] == '"' && utf8.Valid(quoted) {
		return string(quoted[1:end]), true
	}
	if end, status := scanString(quoted, 1); status != Done || end != len(quoted) {
		return "", false
	}
	return mem.String(AppendUnquoted(make([]byte, 0, len(quoted)-2), quoted)), true
}

// decodeCharacter returns the first character inside a string and its size there, or -1 for a bad escape.
func decodeCharacter(b []byte) (r rune, size int) {
	const escape = len(`\u0000`)
	switch {
	case b[0] != '\\':
		return utf8.DecodeRune(b)
	case len(b) > 1 && shortEscapes[b[1]] != 0:
		return rune(shortEscapes[b[1]]), 2
	case len(b) < escape || b[1] != 'u':
		return -1, 1
	}
	if r = hex4(mem.View(b), 2); !utf16.IsSurrogate(r) {
		return r, escape
	}
	if len(b) >= 2*escape && mem.View(b).U16(escape) == backslashU {
		if r = utf16.DecodeRune(r, hex4(mem.View(b), escape+2)); r != utf8.RuneError {
			return r, 2 * escape
		}
	}
	return utf8.RuneError, escape
}

// AppendUnquoted appends what a valid string decodes to. Unlike [Text.Unquote] it needs no copy, and is slower.
func AppendUnquoted(dst, quoted []byte) []byte {
	for b := quoted[1 : len(quoted)-1]; len(b) > 0; {
		plain := b[:skipPlain(b, 0)]
		if utf8.Valid(plain) {
			dst, b = append(dst, plain...), b[len(plain):]
			plain = nil
		}
		// Decode one escape, or else each character of a run that has invalid UTF-8.
		for stop := len(b) - max(len(plain), 1); len(b) > max(stop, 0); {
			r, size := decodeCharacter(b)
			dst, b = utf8.AppendRune(dst, r), b[size:]
		}
	}
	return dst
}

// HasLoneSurrogate reports whether valid JSON has an escape for half a character.
func HasLoneSurrogate(text []byte) bool {
	for {
		at := bytes.IndexByte(text, '\\')
		if at < 0 {
			return false
		}
		text = text[at:]
		r, size := decodeCharacter(text)
		if r == utf8.RuneError && hex4(mem.View(text), 2) != utf8.RuneError {
			return true
		}
		text = text[size:]
	}
}
