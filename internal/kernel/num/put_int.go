package num

import (
	"math/bits"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// PutInt writes n at i and returns the offset after it.
func PutInt(b mem.Bytes, i int, n int64) int { return PutInteger(b, i, uint64(n), true) }

// PutUint writes n at i and returns the offset after it.
func PutUint(b mem.Bytes, i int, n uint64) int { return PutInteger(b, i, n, false) }

// PutInteger is [PutInt] if signed is set, and otherwise [PutUint].
func PutInteger(b mem.Bytes, i int, n uint64, signed bool) int {
	// Each store starts within the text and is at most a word, and the text has at most 21 bytes. So all stay within
	// MaxLen.
	if int64(n) < 0 && signed {
		b.Put(i, '-')
		i, n = i+1, -n
	}
	switch {
	case n < 100:
		return putPair(b, i, n)
	case n < 1e8:
		return putTrimmed(b, i, Digits8(n))
	}
	high := n / 1e8
	switch {
	case high < 100:
		i = putPair(b, i, high)
	case high < 1e8:
		i = putTrimmed(b, i, Digits8(high))
	default:
		i = putTrimmed(b, i, Digits8(high/1e8))
		b.Put64(i, Digits8(high%1e8)|zeroChars)
		i += 8
	}
	b.Put64(i, Digits8(n-high*1e8)|zeroChars)
	return i + 8
}

// pairs holds the characters of each number below 100, and in the top byte their count.
var pairs = func() (table [128]uint32) {
	for n := range uint32(100) {
		table[n] = 2<<24 | ('0'+n%10)<<8 | '0' + n/10
		if n < 10 {
			table[n] = 1<<24 | '0' + n
		}
	}
	return table
}()

func putPair(b mem.Bytes, i int, n uint64) int {
	entry := pairs[n&127]
	b.Put32(i, entry)
	return i + int(entry>>24)
}

// putTrimmed writes eight digit values, not all zero, without their leading zeros.
func putTrimmed(b mem.Bytes, i int, w uint64) int {
	zeroBits := bits.TrailingZeros64(w) & 56
	b.Put64(i, (w|zeroChars)>>zeroBits)
	return i + 8 - zeroBits>>3
}
