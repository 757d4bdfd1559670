package num

import (
	"math"
	"math/bits"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// PutFloat64 writes a finite f at i as encoding/json does, and returns the offset after it.
func PutFloat64(b mem.Bytes, i int, f float64) int {
	raw := math.Float64bits(f)
	b.Put(i, '-') // overwritten unless the sign bit moves i past it
	i += int(raw >> 63)
	fraction, biased := raw&(1<<52-1), int(raw>>52&0x7FF)
	c, q := fraction|1<<52, biased-1075
	if uint(-q) <= 52 && c<<((64+q-1)&63)<<1 == 0 { // f is c×2^q, and the bits below the point are zero
		return PutUint(b, i, c>>(-q&63))
	}
	if size := math.Abs(f); size < 1e6 && size >= 1e-6 {
		// Try eight digits, which suit prices and the like. Any decimal of up to 15 digits that reads back as f is its
		// shortest form.
		scale, point := 1e6, 2
		if size >= 1e4 {
			scale, point = 1e2, 6
		} else if size >= 1e2 {
			scale, point = 1e4, 4
		}
		if n := int64(float64(size*scale) + 0.5); float64(n)/scale == size {
			return putFixed(b, i, Digits8(uint64(n)), point)
		}
	}
	if fraction == 0 || biased == 0 {
		return putGeneral(b, i, fraction, biased, 52, 1075)
	}

	// Yaoyuan Guo's shortcut through Schubfach (see shortest): scale only the value, and derive the radius of its
	// rounding interval from the power of ten. The last digit and the fraction are compared in 4.60 fixed point. Where
	// that is within 2 of a boundary, the truncated power could mislead, so putGeneral decides.
	k := log10Pow2(q, false)
	power := pow10Table[-k-minPow10]
	shift := q + log2Pow10(-k) + 1
	whole, part := mulTop(power, c<<(shift&63))
	const ten = 10 << 60
	tens := whole / 10 * 10
	offset := (whole-tens)<<60 | part>>4
	radius := power.hi >> ((5 - shift) & 63)
	if offset-radius+2 <= 4 || offset+radius-ten+2 <= 4 || part-1<<63+2 <= 4 {
		return putGeneral(b, i, fraction, biased, 52, 1075)
	}
	digits := whole + part>>63
	if offset < radius {
		digits = tens
	}
	if offset+radius > ten {
		digits = tens + 10
	}

	point := k + 17
	if digits < 1e16 {
		digits, point = digits*10, point-1
	}
	return putDecimal(b, i, digits, point)
}

// putFixed writes eight digit values with a point after the given number of them, and drops the zeros at both ends.
// Some digit after the point must not be zero. Its stores end within 14 bytes of i.
func putFixed(b mem.Bytes, i int, w uint64, point int) int {
	zeroBits := bits.TrailingZeros64(w|1<<((8*point-8)&63)) & 56
	b.Put64(i, (w|zeroChars)>>zeroBits)
	i -= zeroBits >> 3
	b.Put64(i+point, (w|zeroChars)>>(8*point&63)<<8|'.')
	return i + 1 + (bits.Len64(w)+7)>>3
}

// putGeneral writes a float of any size, without its sign. It is given the float's fraction and biased exponent, and
// the constants of its binary format.
func putGeneral(b mem.Bytes, i int, fraction uint64, biased, fractionBits, bias int) int {
	c := fraction
	if biased != 0 {
		c |= 1 << fractionBits
	} else if c == 0 {
		b.Put(i, '0')
		return i + 1
	}
	digits, k := shortest(c, max(biased, 1)-bias, fraction == 0 && biased > 1)
	count := bits.Len64(digits) * 1233 >> 12 // 1233/4096 is log10(2)
	if digits >= smallPow10[count] {
		count++
	}
	return putDecimal(b, i, digits*smallPow10[17-count], k+count)
}

// putDecimal writes 0.digits × 10^point, where digits has exactly 17 figures. It stores all 17 and returns an offset
// that leaves out the trailing zeros. With an exponent, the furthest store ends within 30 bytes of i.
func putDecimal(b mem.Bytes, i int, digits uint64, point int) int {
	high := digits / 1e9
	rest := digits - high*1e9
	middle := rest / 10
	first, second, last := Digits8(high), Digits8(middle), byte(rest-middle*10)

	// Trailing zero digits are the words' leading zero bytes.
	count := (bits.Len64(first) + 7) >> 3
	if second != 0 {
		count = 8 + (bits.Len64(second)+7)>>3
	}
	if last != 0 {
		count = 17
	}
	first, second, last = first|zeroChars, second|zeroChars, last|'0'

	switch {
	case point > 21 || point < -5:
		put17(b, i+1, first, second, last)
		b.Put64(i, withPoint(first, 1))
		if count > 1 {
			i++
		}
		return putExponent(b, i+count, point-1)
	case point <= 0:
		b.Put64(i, withPoint(zeroChars, 1))
		i += 2 - point
		put17(b, i, first, second, last)
		return i + count
	case point >= count:
		b.Put64(i+16, zeroChars)
		put17(b, i, first, second, last)
		return i + point
	}
	// Write the digits one place to the right, then again as far as the point.
	put17(b, i+1, first, second, last)
	if point < 8 {
		b.Put64(i, withPoint(first, point))
	} else {
		b.Put64(i, first)
		b.Put64(i+8, withPoint(second, point-8))
		b.Put(i+point, '.')
	}
	return i + count + 1
}

func put17(b mem.Bytes, i int, first, second uint64, last byte) {
	b.Put64(i, first)
	b.Put64(i+8, second)
	b.Put(i+16, last)
}

// withPoint inserts a decimal point after n characters of w, dropping the last.
func withPoint(w uint64, n int) uint64 {
	place := uint64(1) << uint(8*n)
	head := w & (place - 1)
	return head | '.'*place | (w^head)<<8
}

func putExponent(b mem.Bytes, i, exponent int) int {
	b.Put16(i, 'e'|'+'<<8)
	if exponent < 0 {
		return PutInt(b, i+1, int64(exponent))
	}
	return PutUint(b, i+2, uint64(exponent))
}
