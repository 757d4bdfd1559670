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
// precision: subnormal, too large, or nearly a tie.
//
// Nearly all numbers have under eight digits before any point, and no exponent. It reads those with no loop.
func ParseFloat(b mem.Bytes, i int) (f float64, end int) {
	var sign uint64
	if b.At(i) == '-' {
		sign = 1 << 63
		i++
	}

	// Every load below starts within the number or at the byte after it, since it follows only bytes that have been
	// matched. So none reaches more than eight bytes beyond its end.
	w := b.U64(i) ^ zeroChars
	mask := nonDigits(w)
	if mask&0x80 != 0 || hasLeadingZero(w, mask) {
		return 0, 0
	}
	if mask == 0 {
		return parseAnyFloat(b, i, sign)
	}
	whole := digitCount(mask)
	if c := b.At(i + whole); c|0x20 == 'e' {
		return parseAnyFloat(b, i, sign)
	} else if c != '.' {
		return withSign(float64(int64(value8(w<<(-8*whole&63)))), sign), i + whole
	}

	// Moving the integer part over the point leaves one run of digits to read.
	toPoint := mask ^ (mask - 1)
	w, mask = w&^toPoint|w<<8&toPoint, mask&^toPoint
	if mask != 0 { // All of the number is in that word.
		n := digitCount(mask)
		if n == whole+1 || b.At(i+n)|0x20 == 'e' {
			return parseAnyFloat(b, i, sign)
		}
		return withSign(float64(int64(value8(w<<(-8*n&63))))/exactPow10[(n-whole-1)&7], sign), i + n
	}
	mantissa, end := value8(w), i+8
	w = b.U64(end) ^ zeroChars
	if mask = nonDigits(w); mask == 0 {
		mantissa, end = mantissa*1e8+value8(w), end+8
		w = b.U64(end) ^ zeroChars
		if mask = nonDigits(w); mask == 0 || mantissa >= smallPow10[maxMantissaDigits-digitCount(mask)] {
			return parseAnyFloat(b, i, sign)
		}
	}
	count := digitCount(mask | 1<<63)
	mantissa, end = mantissa*smallPow10[count&7]+valueN(w, count), end+count
	switch decimals := end - i - whole - 1; {
	case decimals == 0 || b.At(end)|0x20 == 'e':
		return parseAnyFloat(b, i, sign)
	case end-i-1 <= maxExactDigits:
		return withSign(float64(int64(mantissa))/exactPow10[decimals&15], sign), end
	default:
		return nearestFloat(mantissa, -decimals, sign, end)
	}
}

// maxExactDigits is how many digits a float64 always holds exactly. If a power of ten is exact too, one division rounds
// correctly (Clinger). Testing the count, not the value, keeps the branch predictable among numbers of 16 digits.
const maxExactDigits = 15

func withSign(f float64, sign uint64) float64 {
	return math.Float64frombits(math.Float64bits(f) | sign)
}

// parseAnyFloat is [ParseFloat] for every form of number. The sign has been read, and a valid first digit is at i.
func parseAnyFloat(b mem.Bytes, i int, sign uint64) (f float64, end int) {
	w, start, fraction := b.U64(i)^zeroChars, i, 0
	// The mantissa may wrap while digits are read; their count is checked afterwards.
	var mantissa uint64
	for {
		mask := nonDigits(w)
		if mask == 0 {
			mantissa, i = mantissa*1e8+value8(w), i+8
			w = b.U64(i) ^ zeroChars
			continue
		}
		count := digitCount(mask)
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
	if digits > maxMantissaDigits {
		// Leading zeros are not significant. The loop stops at the latest at the zero byte that ends the input.
		for ; b.At(start) == '0' || b.At(start) == '.'; start++ {
			digits -= int(b.At(start) >> 4 & 1) // '0' has this bit and '.' has not
		}
	}

	if b.At(i)|0x20 == 'e' {
		i++
		negative := b.At(i) == '-'
		if negative || b.At(i) == '+' {
			i++
		}
		w = b.U64(i) ^ zeroChars
		// Package strconv stops reading an exponent that has more digits, and results must be the same.
		count := digitCount(nonDigits(w))
		if uint(count-1) >= 4 {
			return 0, 0
		}
		i += count
		if negative {
			exponent -= int(valueN(w, count))
		} else {
			exponent += int(valueN(w, count))
		}
	}

	if digits > maxMantissaDigits {
		return nearestToLong(b, start, exponent+digits-maxMantissaDigits, sign, i)
	}
	if digits <= maxExactDigits && uint(-exponent) < uint(len(exactPow10)) {
		return withSign(float64(int64(mantissa))/exactPow10[-exponent], sign), i
	}
	return nearestFloat(mantissa, exponent, sign, i)
}

// maxMantissaDigits is how many digits a uint64 always holds.
const maxMantissaDigits = 19

// nearestToLong is [nearestFloat] for too many digits, which start at i. The exponent is that for as many as fit.
// The number lies between those and their successor, so it is decided if both round to the same float.
func nearestToLong(b mem.Bytes, i, exponent int, sign uint64, end int) (float64, int) {
	var mantissa uint64
	for n := 0; n < maxMantissaDigits; i++ {
		if c := b.At(i); c != '.' {
			mantissa, n = mantissa*10+uint64(c-'0'), n+1
		}
	}
	low, end := nearestFloat(mantissa, exponent, sign, end)
	if high, end := nearestFloat(mantissa+1, exponent, sign, end); high == low {
		return low, end
	}
	return 0, 0
}

// nearestFloat returns mantissa × 10^exponent with the sign bit. It passes end on, or returns 0 if it cannot decide.
func nearestFloat(mantissa uint64, exponent int, sign uint64, end int) (float64, int) {
	if mantissa == 0 {
		return math.Float64frombits(sign), end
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
	return math.Float64frombits(uint64(biased-1)<<52 + (rounding+1)>>1 | sign), end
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
