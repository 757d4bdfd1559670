package scan

import (
	"encoding/binary"
	"math/bits"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// The functions below test the eight bytes of a word at once. Each sets the high bit of exactly
// those bytes that pass its test.
const (
	ones     = 0x0101010101010101
	highBits = 0x80 * ones
)

// bytesBelow tests for bytes less than limit, which is at most 0x80. Adding 0x80-limit sets the high bit
// of any other byte, and clearing the high bits first keeps a carry from crossing into the next byte.
func bytesBelow(w uint64, limit byte) uint64 {
	return ^(w&^highBits + (0x80-uint64(limit))*ones | w) & highBits
}

func bytesEqual(w uint64, c byte) uint64 { return bytesBelow(w^uint64(c)*ones, 1) }

// stringSpecials tests for quotes, backslashes and control characters. Flipping one bit moves the quote
// to just above the control characters, so that one comparison finds both.
func stringSpecials(w uint64) uint64 { return bytesBelow(w^2*ones, 0x21) | bytesEqual(w, '\\') }

func spaces(w uint64) uint64 {
	if bytesBelow(w, ' ') == 0 {
		return bytesEqual(w, ' ')
	}
	return bytesEqual(w, ' ') | bytesEqual(w, '\n') | bytesEqual(w|4*ones, '\r') // a tab is a return less one bit
}

// LetterCases returns the bit that gives the case of each ASCII letter in w.
func LetterCases(w uint64) uint64 {
	lower := w | 0x20*ones
	return bytesBelow(lower, 'z'+1) &^ bytesBelow(lower, 'a') >> 2
}

// packMask packs the eight high bits of a test's result into one byte. The multiplier has
// one bit for each byte, which shifts that byte's high bit to its place in the top byte.
func packMask(mask uint64) byte { return byte(mask * 0x0002040810204081 >> 56) }

// firstSetByte returns the index of the first byte that passed a test, or 8 if none did.
func firstSetByte(mask uint64) int { return bits.TrailingZeros64(mask) >> 3 }

func load64(b []byte, i int) uint64 { return binary.LittleEndian.Uint64(b[i:]) }

// IsSpace reports whether c is one of JSON's four space characters.
func IsSpace(c byte) bool { return c <= ' ' && uint64(1<<' '|1<<'\t'|1<<'\n'|1<<'\r')>>c&1 != 0 }

// IsDigit reports whether c is a decimal digit.
func IsDigit(c byte) bool { return c-'0' <= 9 }

// SkipSpace returns the offset of the first byte from i on that is not space.
func SkipSpace(b []byte, i int) int {
	for i < len(b) && IsSpace(b[i]) {
		i++
		for b[i-1] == ' ' && i+8 <= len(b) && load64(b, i) == ' '*ones {
			i += 8
		}
	}
	return i
}

// skipPlain returns the offset of the first quote, backslash or control character from i on, or len(b).
func skipPlain(b []byte, i int) int {
	for ; i+8 <= len(b); i += 8 {
		if mask := stringSpecials(load64(b, i)); mask != 0 {
			return i + firstSetByte(mask)
		}
	}
	for i < len(b) && b[i] >= ' ' && b[i] != '"' && b[i] != '\\' {
		i++
	}
	return i
}

// SkipASCII returns the offset of the first quote, backslash, control character or non-ASCII byte from i on.
// It checks no bounds, so there must be such a byte, with [Padding] after it.
func SkipASCII(b mem.Bytes, i int) int {
	for ; ; i += 8 {
		w := b.U64(i)
		if mask := stringSpecials(w) | w&highBits; mask != 0 {
			return i + firstSetByte(mask)
		}
	}
}

func skipDigits(b []byte, i int) int {
	for i < len(b) && IsDigit(b[i]) {
		i++
	}
	return i
}
