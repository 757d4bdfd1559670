package num

import "math/bits"

// log10Pow2 returns floor(log10(2^q)), or that of three quarters of 2^q for a power of two. The factor is
// log10(2)×2^22.
func log10Pow2(q int, isPowerOfTwo bool) int {
	if isPowerOfTwo {
		return (q*1262611 - 524031) >> 22
	}
	return q * 1262611 >> 22
}

// shortest returns the decimal digits×10^k with the fewest digits, trailing zeros aside, that reads back as c×2^q, and
// of those the nearest. A power of two is special, since its lower neighbour is twice as close as its upper one.
//
// This is Raffaello Giulietti's Schubfach. The rounding interval, scaled so that it is between 1 and 10 wide, holds at
// most one multiple of ten and at least one integer.
func shortest(c uint64, q int, isPowerOfTwo bool) (digits uint64, k int) {
	k = log10Pow2(q, isPowerOfTwo)
	power := pow10Table[-k-minPow10]
	if k > 0 || k < -55 { // only these entries were rounded down
		power.lo++
	}
	shift := q + log2Pow10(-k) + 1

	// In quarters, so that the ends of the interval are integers.
	below := 4*c - 2
	if isPowerOfTwo {
		below++
	}
	open := c & 1 // an odd value does not own the ends of its interval
	lower := mulToOdd(power, below<<shift) + open
	value := mulToOdd(power, 4*c<<shift)
	upper := mulToOdd(power, (4*c+2)<<shift) - open

	floor := value / 4
	if tens := floor / 10 * 10; floor >= 10 {
		if down, up := lower <= 4*tens, 4*tens+40 <= upper; down != up {
			return roundUpIf(up, tens, 10), k
		}
	}
	if down, up := lower <= 4*floor, 4*floor+4 <= upper; down != up {
		return roundUpIf(up, floor, 1), k
	}
	half := 4*floor + 2
	return roundUpIf(value > half || value == half && floor&1 == 1, floor, 1), k
}

func roundUpIf(up bool, n, step uint64) uint64 {
	if up {
		return n + step
	}
	return n
}

// mulToOdd returns the top 64 bits of power×x, made odd if a fraction was dropped.
func mulToOdd(power uint128, x uint64) uint64 {
	whole, fraction := mulTop(power, x)
	if fraction > 1 {
		whole |= 1
	}
	return whole
}

// mulTop returns the top 128 bits of power×x.
func mulTop(power uint128, x uint64) (whole, fraction uint64) {
	extra, _ := bits.Mul64(power.lo, x)
	whole, fraction = bits.Mul64(power.hi, x)
	fraction, carry := bits.Add64(fraction, extra, 0)
	return whole + carry, fraction
}
