package iso8601

import (
	"encoding/binary"
	"math/bits"
)

// Text is checked eight characters at a time, the first in the lowest byte. A shape has
// '0' for each digit, so an exclusive or with it leaves the digits' values, and zero for
// the right separators. A mask of digits says which bytes are which.
const (
	monthShape, monthDigits   = 0x2D30302D30303030, 0x00FFFF00FFFFFFFF // 0000-00-
	dateShape, tripleDigits   = 0x30302D30302D3030, 0xFFFF00FFFF00FFFF // 00-00-00
	clockShape                = 0x30303A30303A3030                     // 00:00:00
	millisShape, millisDigits = 0x5A3030302E30303A, 0x00FFFFFF00FFFF00 // :00.000Z
	offsetShape, offsetDigits = 0x30303A3030, 0xFFFF00FFFF             // 00:00
	numberShape, numberDigits = 0x3030303030303030, 1<<64 - 1          // 00000000
)

func word(s string) uint64 { return binary.LittleEndian.Uint64([]byte(s[:8])) }

// misfits is zero if w has at most 9 in each of the digits and 0 elsewhere. Otherwise its
// lowest bit is in the first byte that does not.
func misfits(w, digits uint64) uint64 {
	return (w + 0x7676767676767676&digits | w) & (0x8080808080808080 | ^digits)
}

// pairs returns in each byte the two-digit number that starts there.
func pairs(w uint64) uint64 { return w*10 + w>>8 }

// afterPoint returns the eight characters after the decimal point, less [numberShape].
// At least one must exist, and those that do not are no digits.
func afterPoint(s string) uint64 {
	if len(s) > clockEnd+8 {
		return word(s[clockEnd+1:]) ^ numberShape
	}
	return word(s[len(s)-8:])>>(uint(clockEnd+9-len(s))*8&63) ^ numberShape
}

func leadingDigits(w uint64) int { return bits.TrailingZeros64(misfits(w, numberDigits)) >> 3 }

// number returns the value of eight digits, by the method in Lemire's "Number Parsing at
// a Gigabyte per Second".
func number(w uint64) int {
	const even = 0x000000FF000000FF
	w = pairs(w)
	return int((w&even*(100+1e6<<32) + w>>16&even*(1+1e4<<32)) >> 32)
}

func isDigit(c byte) bool { return c-'0' <= 9 }
func isSign(c byte) bool  { return c == '+' || c == '-' }
