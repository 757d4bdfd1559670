package num

import (
	"math"
	"math/bits"
	"strconv"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// PutFloat32 is [PutFloat64] for the shortest text that reads back as a float32. It takes the same shortcut with only
// the high word of the power of ten, since a float32 has at most nine digits.
func PutFloat32(b mem.Bytes, i int, f float32) int {
	raw := math.Float32bits(f)
	b.Put(i, '-')
	i += int(raw >> 31)
	fraction, biased := uint64(raw&(1<<23-1)), int(raw>>23&0xFF)
	if fraction == 0 || biased == 0 {
		return putSpecialFloat32(b, i, fraction, biased)
	}
	c, q := fraction|1<<23, biased-150
	k := log10Pow2(q, false)
	power := pow10Table[-k-minPow10].hi
	shift := q + log2Pow10(-k) + 1
	whole, part := bits.Mul64(power, c<<(shift&63))

	// The dropped half of the power would add less than its multiplier, which has 28 bits.
	const ten, margin = 10 << 60, 1 << 30
	tens := uint64(uint32(whole) / 10 * 10)
	offset := (whole-tens)<<60 | part>>4
	radius := power >> ((5 - shift) & 63)
	if offset-radius+margin <= 2*margin || offset+radius-ten+margin <= 2*margin || part-1<<63+margin <= 2*margin {
		return putGeneral(b, i, fraction, biased, 23, 150)
	}
	digits := whole + part>>63
	digits = choose(offset, radius, tens, digits)
	digits = choose(ten, offset+radius, tens+10, digits)

	// Seven to nine digits become nine.
	short := choose(digits, 1e8, 1, 0) + choose(digits, 1e7, 1, 0)
	return putNineDigits(b, i, digits*smallPow10[short&3], k+9-int(short))
}

// choose returns ifLess if x is less than y, and otherwise the other, with no branch.
func choose(x, y, ifLess, otherwise uint64) uint64 {
	_, less := bits.Sub64(x, y, 0)
	return otherwise ^ (otherwise^ifLess)&-less
}

// putSpecialFloat32 writes zero, a subnormal or a power of two.
func putSpecialFloat32(b mem.Bytes, i int, fraction uint64, biased int) int {
	if biased == 127-12 { // the one tie that Go releases round differently
		return i + len(strconv.AppendFloat(b.Slice(i, MaxLen-1)[:0], 0x1p-12, 'f', -1, 32))
	}
	return putGeneral(b, i, fraction, biased, 23, 150)
}

// putNineDigits is putDecimal for exactly nine figures. Its own stores end within 16 bytes of i.
func putNineDigits(b mem.Bytes, i int, digits uint64, point int) int {
	if point < -5 || point > 7 {
		return putDecimal(b, i, digits*1e8, point)
	}
	first := uint64(uint32(digits) / 1e8)
	rest := Digits8(digits - first*1e8)
	count := 1 + (bits.Len64(rest)+7)>>3 // trailing zero digits are the word's leading zero bytes
	first, rest = first|'0', rest|zeroChars
	if point <= 0 {
		b.Put64(i, withPoint(zeroChars, 1))
		i += 2 - point
		b.Put(i, byte(first))
		b.Put64(i+1, rest)
		return i + count
	}
	// Write the digits one place to the right, then again as far as the point.
	b.Put64(i+2, rest)
	b.Put64(i, withPoint(rest<<8|first, point))
	if point >= count {
		return i + point
	}
	return i + count + 1
}
