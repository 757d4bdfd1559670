package num

import "math/bits"

const zeroChars = 0x3030303030303030 // eight '0' characters

var smallPow10 = [20]uint64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9,
	1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
}

// nonDigits takes eight characters XORed with zeroChars, so that digits are 0 to 9.
// The lowest set bit of the result is the top bit of the first other character:
// adding 0x76 carries 10 and above into that bit.
func nonDigits(w uint64) uint64 { return (w + 0x7676767676767676 | w) & 0x8080808080808080 }

// digitCount returns how many digits start a word, given its mask from nonDigits.
func digitCount(mask uint64) int { return bits.TrailingZeros64(mask) >> 3 }

// value8 returns the number spelt by eight digit values, the first in the lowest
// byte. Each multiplication joins neighbours: into pairs, fours, then all eight.
func value8(w uint64) uint64 {
	w = (w * (10<<8 + 1) >> 8) & 0x00FF00FF00FF00FF
	w = (w * (100<<16 + 1) >> 16) & 0x0000FFFF0000FFFF
	return w * (10000<<32 + 1) >> 32
}

// valueN returns the number spelt by the first n digit values of w, for n below 8.
// Shifting in two steps keeps the count under 64 when n is 0.
func valueN(w uint64, n int) uint64 { return value8(w << ((56 - 8*n) & 63) << 8) }

// Digits8 is the inverse of value8 for x below 1e8. Each step splits every lane in
// two at once, dividing by a multiplication that is exact in the lane's range.
func Digits8(x uint64) uint64 {
	high := x * 109951163 >> 40 // x / 10000
	w := x<<32 - high*(10000<<32-1)
	high = w * 10486 >> 20 & 0x0000007F0000007F // each half / 100
	w = w<<16 - high*(100<<16-1)
	high = w * 103 >> 10 & 0x000F000F000F000F // each quarter / 10
	return w<<8 - high*(10<<8-1)
}

// Decimals reads the digits that start the word w as the first eight places after a point.
// It returns their value, in hundred-millionths, and their count.
func Decimals(w uint64) (value uint64, count int) {
	w ^= zeroChars
	mask := nonDigits(w)
	return value8(w & ((mask&-mask)>>7 - 1)), digitCount(mask)
}

// hasLeadingZero reports whether the digit values in w, with their mask from nonDigits, start with a zero and another
// digit. It has no branch, since the number 0 comes and goes at random in real data.
func hasLeadingZero(w, mask uint64) bool { return w&0xFF|mask&0x8000 == 0 }
