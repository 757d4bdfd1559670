package scan

import (
	"encoding/binary"
	"math/bits"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// Tests on the eight bytes of a word. Each sets the top bit of exactly the bytes
// that pass: masking to seven bits first keeps carries from crossing bytes.
const (
	ones = 0x0101010101010101
	tops = 0x80 * ones
)

// below marks the bytes less than limit, which is at most 0x80.
func below(w uint64, limit byte) uint64 {
	return ^(w&^tops + (0x80-uint64(limit))*ones | w) & tops
}

func equal(w uint64, c byte) uint64 { return below(w^uint64(c)*ones, 1) }

// stringStops marks quotes, backslashes and control characters. Flipping one bit
// moves the quote to just above the control characters.
func stringStops(w uint64) uint64 { return below(w^2*ones, 0x21) | equal(w, '\\') }

func spaces(w uint64) uint64 {
	if below(w, ' ') == 0 {
		return equal(w, ' ')
	}
	return equal(w, ' ') | equal(w, '\n') | equal(w|4*ones, '\r') // a tab is a return less one bit
}

// LetterCases returns the bit that gives the case of each ASCII letter in w.
func LetterCases(w uint64) uint64 {
	lower := w | 0x20*ones
	return below(lower, 'z'+1) &^ below(lower, 'a') >> 2
}

// gather packs the marks into one byte; the multiplier has a bit for each move.
func gather(marks uint64) byte { return byte(marks * 0x0002040810204081 >> 56) }

func firstMarked(marks uint64) int { return bits.TrailingZeros64(marks) >> 3 }

func word(b []byte, i int) uint64 { return binary.LittleEndian.Uint64(b[i:]) }

// IsSpace reports whether c is one of JSON's four space characters.
func IsSpace(c byte) bool { return c <= ' ' && uint64(1<<' '|1<<'\t'|1<<'\n'|1<<'\r')>>c&1 != 0 }

// IsDigit reports whether c is a decimal digit.
func IsDigit(c byte) bool { return c-'0' <= 9 }

// SkipSpace returns the offset of the first byte from i on that is not space.
func SkipSpace(b []byte, i int) int {
	for i < len(b) && IsSpace(b[i]) {
		i++
		for b[i-1] == ' ' && i+8 <= len(b) && word(b, i) == ' '*ones {
			i += 8
		}
	}
	return i
}

// skipPlain returns the offset of the first string stop from i on, or len(b).
func skipPlain(b []byte, i int) int {
	for ; i+8 <= len(b); i += 8 {
		if marks := stringStops(word(b, i)); marks != 0 {
			return i + firstMarked(marks)
		}
	}
	for i < len(b) && b[i] >= ' ' && b[i] != '"' && b[i] != '\\' {
		i++
	}
	return i
}

// SkipASCII returns the offset of the first string stop or byte past ASCII from i on. There
// must be one, with [Padding] after it.
func SkipASCII(b mem.Bytes, i int) int {
	for ; ; i += 8 {
		w := b.U64(i)
		if marks := stringStops(w) | w&tops; marks != 0 {
			return i + firstMarked(marks)
		}
	}
}

func skipDigits(b []byte, i int) int {
	for i < len(b) && IsDigit(b[i]) {
		i++
	}
	return i
}
