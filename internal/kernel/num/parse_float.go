package num

import (
	"math"
	"math/bits"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

type uint128 struct{ hi, lo uint64 }

// log2Pow10 returns floor(log2(10^e)) for every e of the table. The factor is log2(10)×2^16.
func log2Pow10(e int) int { return e * 217706 >> 16 }

var exactPow10 = [23]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

// ParseFloat reads the JSON number at i and returns the offset after it. It gives
// up, with end 0, on malformed text and on the rare numbers that need arbitrary
// precision: over 19 significant digits, subnormal, too large, or nearly a tie.
func ParseFloat(b mem.Bytes, i int) (f float64, end int) {
	var sign uint64
	if b.At(i) == '-' {
		sign = 1 << 63
		i++
	}

	// Every load below starts within the number or at the byte after it, since i only moves past bytes that have been
	// matched. So none reaches more than eight bytes beyond its end.
	w := b.U64(i) ^ zeroChars
	start, count, fraction := i, digitCount(nonDigits(w)), 0
	if count == 0 || byte(w) == 0 && count > 1 {
		return 0, 0
	}
	if count < 7 && b.At(i+count) == '.' {
		// Moving the integer part over the point leaves one run of digits to read.
		head := uint64(256)<<(8*count&63) - 1
		w, fraction = w&^head|w<<8&head, i+count+1
		if n := digitCount(nonDigits(w)); uint(n-count-2) < uint(6-count) && b.At(i+n)|0x20 != 'e' {
			// The whole number was in that word: n is below 8, a digit follows the point, and no exponent does.
			f = float64(int64(value8(w<<(-8*n&63)))) / exactPow10[(n-count-1)&7]
			return math.Float64frombits(math.Float64bits(f) | sign), i + n
		}
	}
	// The mantissa may wrap while digits are read; their count is checked afterwards.
	var mantissa uint64
	for {
		mask := nonDigits(w)
		if mask == 0 {
			mantissa, i = mantissa*1e8+value8(w), i+8
			w = b.U64(i) ^ zeroChars
			continue
		}
		count = digitCount(mask)
		mantissa, i = mantissa*smallPow10[count&7]+valueN(w, count), i+count
		if fraction != 0 || b.At(i) != '.' {
			break
		}
		i++
		w, fraction = b.U64(i)^zeroChars, i
	}
	digits, exponent := i-start, 0
	if fraction != 0 {
		digits, exponent = digits-1, fraction-i
		if exponent == 0 {
			return 0, 0 // no digit follows the point
		}
	}
	if digits > 19 {
		// Leading zeros are not significant. The loop stops at the latest at the zero byte that ends the input.
		for ; b.At(start) == '0' || b.At(start) == '.'; start++ {
			digits -= int(b.At(start) >> 4 & 1) // '0' has this bit and '.' has not
		}
		if digits > 19 {
			return 0, 0
		}
	}

	if b.At(i)|0x20 == 'e' {
		i++
		negative := b.At(i) == '-'
		if negative || b.At(i) == '+' {
			i++
		}
		w = b.U64(i) ^ zeroChars
		if count = digitCount(nonDigits(w)); uint(count-1) >= 7 {
			return 0, 0
		}
		i += count
		if negative {
			exponent -= int(valueN(w, count))
		} else {
			exponent += int(valueN(w, count))
		}
	}

	// Clinger: when both operands are exact, one division rounds correctly. Testing the
	// count, not the value, keeps the branch predictable among numbers of 16 digits.
	if digits <= 15 && uint(-exponent) < uint(len(exactPow10)) {
		f = float64(int64(mantissa)) / exactPow10[-exponent]
		return math.Float64frombits(math.Float64bits(f) | sign), i
	}
	if mantissa == 0 {
		return math.Float64frombits(sign), i
	}
	if exponent < minPow10 || exponent > maxPow10 {
		return 0, 0
	}

	// Eisel and Lemire: the product with a truncated power of ten is short of the
	// truth by less than two in the last place of hi. That decides the rounding
	// unless the discarded bits lie at the halfway point or just under it.
	shift := bits.LeadingZeros64(mantissa)
	mantissa <<= shift & 63
	power := &pow10Table[exponent-minPow10]
	hi, lo := bits.Mul64(mantissa, power.hi)
	if hi&0x1FF == 0x1FF {
		extra, _ := bits.Mul64(mantissa, power.lo)
		var carry uint64
		lo, carry = bits.Add64(lo, extra, 0)
		hi += carry
		if lo == math.MaxUint64 && hi&0x1FF == 0x1FF {
			return 0, 0
		}
	}
	top := hi >> 63
	rounding := hi >> ((top + 9) & 63) // 53 bits, and one to round by
	if lo == 0 && hi&0x1FF == 0 && rounding&1 == 1 {
		return 0, 0
	}
	biased := log2Pow10(exponent) + 1023 + 63 + int(top) - shift
	if uint(biased-1) >= 0x7FD { // subnormal, or so large that rounding could overflow
		return 0, 0
	}
	// Adding lets the mantissa's leading one, and any carry, flow into the exponent.
	return math.Float64frombits(uint64(biased-1)<<52 + (rounding+1)>>1 | sign), i
}

// ParseFloat32 is [ParseFloat] for the float32 nearest the text. Rounding twice errs only if the
// first rounding landed on a tie of the second, so it gives up there, and outside the normal range.
func ParseFloat32(b mem.Bytes, i int) (f float32, end int) {
	// Signs are often random, as in a model's weights, so this avoids a branch: subtracting 1 sets the top bit only if
	// the XOR gave 0.
	negative := (uint32(b.At(i)^'-') - 1) >> 31
	size, end := ParseFloat(b, i+int(negative))
	const discarded, sign = 1<<29 - 1, 1 << 63
	raw := math.Float64bits(size)
	if raw&discarded == 1<<28 || raw&sign != 0 || size > math.MaxFloat32 || size < 0x1p-126 && size != 0 {
		return 0, 0
	}
	return math.Float32frombits(math.Float32bits(float32(size)) | negative<<31), end
}
