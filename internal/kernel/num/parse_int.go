package num

import (
	"math"
	"math/bits"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// IsShort reports whether the word w starts with a JSON integer of at most seven digits and no sign. With [Short] it is
// a form of [ParseUint] that inlines.
func IsShort(w uint64) bool {
	mask := nonDigits(w ^ zeroChars)
	// Five bits tell '.', 'e' and 'E' from all that may follow an integer. The shift brings them down from the first other character.
	const floatParts = 1<<('.'&31) | 1<<('e'&31)
	return mask != 0 && mask&0x80 == 0 && !hasLeadingZero(w^zeroChars, mask) && uint32(floatParts)>>(w>>(bits.TrailingZeros64(mask)&56)&31)&1 == 0
}

// Short returns the value and the length of an integer for which [IsShort] holds.
func Short(w uint64) (n uint64, length int) {
	size := bits.TrailingZeros64(nonDigits(w^zeroChars)) & 56
	return value8((w ^ zeroChars) << (-size & 63)), size >> 3
}

// startsFloatPart reports whether c, after digits, makes them part of a float.
func startsFloatPart(c byte) bool { return c == '.' || c|0x20 == 'e' }

// ParseUint reads a JSON number at i that is an integer that fits, with
// no sign, and returns the offset after it. For any other text, end is 0.
func ParseUint(b mem.Bytes, i int) (n uint64, end int) {
	// A further word is loaded only after eight digits, so no load starts beyond the byte that ends the number.
	w := b.U64(i) ^ zeroChars
	mask := nonDigits(w)
	if mask == 0 && byte(w) != 0 {
		n, i = value8(w), i+8
		w = b.U64(i) ^ zeroChars
		if mask = nonDigits(w); mask == 0 {
			n, i = n*1e8+value8(w), i+8
			w = b.U64(i) ^ zeroChars
			// Four more digits make twenty, which may overflow.
			mask = nonDigits(w)
			if mask&(1<<40-1) == 0 || uint32(mask) == 0 && (n > math.MaxUint64/10000 || n*1e4 > math.MaxUint64-valueN(w, 4)) {
				return 0, 0
			}
		}
	} else if mask&0x80 != 0 || hasLeadingZero(w, mask) {
		return 0, 0
	}
	count := digitCount(mask | 1<<63)
	if startsFloatPart(b.At(i + count)) {
		return 0, 0
	}
	return n*smallPow10[count&7] + valueN(w, count), i + count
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
