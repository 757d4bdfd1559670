package num

import (
	"math/bits"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// ShortLength returns the length of the JSON number that starts the word w, if that is
// an integer of at most seven digits with no sign, and otherwise 0. With [ShortValue]
// it is a form of [ParseUint] that inlines.
func ShortLength(w uint64) int {
	n := digitCount(nonDigits(w ^ zeroChars))
	if n == 8 || byte(w) == '0' && n > 1 || startsFloatPart(byte(w>>(8*n&63))) {
		return 0
	}
	return n
}

// ShortValue returns the value of the n digits that [ShortLength] found.
func ShortValue(w uint64, n int) uint64 { return value8((w ^ zeroChars) << (-8 * n & 63)) }

// startsFloatPart reports whether c, after digits, makes them part of a float.
func startsFloatPart(c byte) bool { return c == '.' || c|0x20 == 'e' }

// ParseUint reads a JSON number at i that is an integer that fits, with
// no sign, and returns the offset after it. For any other text, end is 0.
func ParseUint(b mem.Bytes, i int) (n uint64, end int) {
	// A further word is loaded only after eight digits, so no load starts beyond the byte that ends the number.
	w := b.U64(i) ^ zeroChars
	leadingZero := byte(w) == 0
	if mask := nonDigits(w); mask != 0 {
		count := digitCount(mask)
		if count == 0 || leadingZero && count > 1 {
			return 0, 0
		}
		n, end = value8(w<<((64-8*count)&63)), i+count
	} else {
		n, end = value8(w), i+8
		w = b.U64(end) ^ zeroChars
		if mask = nonDigits(w); mask == 0 {
			n, end = n*1e8+value8(w), end+8
			w = b.U64(end) ^ zeroChars
			if mask = nonDigits(w); uint32(mask) == 0 {
				return twentyDigits(b, n, end, leadingZero)
			}
		}
		if leadingZero {
			return 0, 0
		}
		count := digitCount(mask)
		n, end = n*smallPow10[count&7]+valueN(w, count), end+count
	}
	if startsFloatPart(b.At(end)) {
		return 0, 0
	}
	return n, end
}

// twentyDigits goes on from the first 16 digits, of value n. The caller has seen four more at i, so both loads start
// within the number or at its end.
func twentyDigits(b mem.Bytes, n uint64, i int, leadingZero bool) (uint64, int) {
	over, high := bits.Mul64(n, 1e4)
	n, carry := bits.Add64(high, valueN(b.U64(i)^zeroChars, 4), 0)
	if c := b.At(i + 4); over|carry != 0 || leadingZero || c-'0' <= 9 || startsFloatPart(c) {
		return 0, 0
	}
	return n, i + 4
}

// ParseInt is like [ParseUint] for a number that may have a sign and fits an int64.
func ParseInt(b mem.Bytes, i int) (n int64, end int) {
	if b.At(i) == '-' {
		u, end := ParseUint(b, i+1)
		if u > 1<<63 {
			return 0, 0
		}
		return -int64(u), end
	}
	u, end := ParseUint(b, i)
	if u >= 1<<63 {
		return 0, 0
	}
	return int64(u), end
}
