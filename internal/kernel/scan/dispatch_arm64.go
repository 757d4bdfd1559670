//go:build !purego && !nounsafe && !easyjson_nounsafe && !appengine

package scan

import (
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// Vectorised reports whether this processor runs the vector routines. Every arm64 has NEON.
const Vectorised = true

// indexNEON fills in the bitmaps for n bytes, a multiple of 64, and reports whether all are ASCII.
//
//go:noescape
func indexNEON(text, special, nonSpace *byte, n int) (ascii bool)

// validNEON reports whether n bytes, a multiple of 16, are UTF-8 as far as they go.
//
//go:noescape
func validNEON(text *byte, n int) bool

// copyPlainNEON copies s, 16 bytes at a time, and returns the offset of the first
// control character, backslash, byte of the set or byte from low to high, or of the last part
// that is too short.
//
//go:noescape
func copyPlainNEON(dst *byte, s string, set *[16]byte, low, high byte) int

// classifyNEON finds the classes of a block.
//
//go:noescape
func classifyNEON(block *[64]byte, c *classes)

// layOutNEON finds the classes of a block that a [Layout] is made from.
//
//go:noescape
func layOutNEON(block *[64]byte, c *layoutClasses)

// seekClassesOf finds the classes of a block that a seeker goes by.
//
//go:noescape
func seekClassesOf(block *[64]byte, c *seekClasses)

// encodeBase64NEON encodes 48 bytes at a time, and returns how many it took.
//
//go:noescape
func encodeBase64NEON(dst *byte, src []byte, alphabet *[64]byte) int

// decodeBase64NEON decodes 64 characters at a time while they are in the alphabet, and returns how many it took.
//
//go:noescape
func decodeBase64NEON(dst *byte, src []byte, values *[128]byte) int

var (
	base64Alphabet = [64]byte([]byte("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"))
	// base64Values has one more than each character's value, and 0 for all others.
	base64Values = func() (table [128]byte) {
		for value, c := range base64Alphabet {
			table[c] = byte(value + 1)
		}
		return table
	}()
)

func encodeBase64Vector(dst, src []byte) int { return encodeBase64NEON(&dst[0], src, &base64Alphabet) }
func decodeBase64Vector(dst, src []byte) int { return decodeBase64NEON(&dst[0], src, &base64Values) }

func seek(s *seeker, src []byte) uint64 { return seekByBlocks(s, src) }

func layOut(l *Layout, src []byte) {
	for n := range l.load(src) {
		var c layoutClasses
		layOutNEON((*[64]byte)(l.text[64*n:]), &c)
		l.blocks[n] = l.block(&c)
	}
}

func index(t *Text, at int, src []byte) Encoding {
	padded := t.Bytes.Slice(at, len(src)&^63+64)
	clear(padded[copy(padded, src):])
	switch {
	case indexNEON(&padded[0], t.StringSpecial.Ptr(at>>3), t.NonSpace.Ptr(at>>3), len(padded)):
		return ASCII
	case validNEON(&padded[0], len(padded)):
		return UTF8
	}
	return NotUTF8
}

// isUTF8 is utf8.ValidString. The vectors stop short, so the last character is checked again.
func isUTF8(s string) bool {
	whole := len(s) &^ 15
	if whole == 0 {
		return utf8.ValidString(s)
	}
	return validNEON(&mem.ReadOnly(s)[0], whole) && utf8.ValidString(s[len(EscapePiece(s, whole-1)):])
}

// QuoteVector writes s at i as a JSON string, in [MaxEscapedLen], and returns the length
// written. It may return -1 for invalid UTF-8.
func QuoteVector(out mem.Bytes, i int, s string, set *EscapeSet) int {
	out.Put(i, '"')
	end := i + 1
	// Until the text is known to be UTF-8 all other bytes stop the copy, and after
	// that only the first of U+2028 and U+2029.
	low, high := byte(utf8.RuneSelf), byte(0xFF)
	for len(s) >= 16 {
		n := copyPlainNEON(out.Ptr(end), s, &set.ascii, low, high)
		for n > 0 && n < len(s) && low == high && !utf8.RuneStart(s[n]) {
			n--
		}
		if end, s = end+n, s[n:]; len(s) < 16 {
			break
		}
		if s[0] >= utf8.RuneSelf && low != high {
			if !isUTF8(s) {
				return -1
			}
			low, high = separatorStart, separatorStart
		}
		_, size := utf8.DecodeRuneInString(s)
		end, s = escapeWords(out, end, s[:size], set), s[size:]
	}
	if end = escapeWords(out, end, s, set); end < 0 {
		return -1
	}
	out.Put(end, '"')
	return end + 1 - i
}

func skipVector(src []byte, stack uint64) (end int, open uint64, valid int) {
	s := maskSkipper{stack: stack}
	for open = stack; s.base < len(src); s.base += 64 {
		var c classes
		if s.base+64 <= len(src) {
			classifyNEON((*[64]byte)(src[s.base:]), &c)
		} else {
			var last [64]byte
			copy(last[:], src[s.base:])
			classifyNEON(&last, &c)
		}
		if !s.block(src, &c) {
			break
		}
		if end, open = s.end, s.stack; open == 1 {
			break
		}
	}
	return end, open, s.base
}

func findKeysVector([]byte, *keyCandidates) (end int) { return 0 }
