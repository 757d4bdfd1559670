package encode

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// sortKeys returns the positions of the names pushed since mark, in the order to write them.
//
// It sorts integers, not strings: each holds a name's first bytes in its high bits, and the name's
// position in its low bits. Names that tie are then sorted in the same way by their next bytes.
func (e *Encoder) sortKeys(mark keyStackMark, sorts bool) []uint64 {
	names := e.maps.names[mark.names:]
	if len(e.maps.order) < len(e.maps.names)+len(names) {
		e.maps.order = make([]uint64, 2*cap(e.maps.names)) // enclosing maps keep the old one
	}
	order, spare := e.maps.order[mark.names:len(e.maps.names)], e.maps.order[len(e.maps.names):]
	for n := range order {
		order[n] = uint64(n)
	}
	if len(names) > 1 && sorts {
		sortNames(order, spare, names, 0, uint64(1)<<bits.Len(uint(len(names)))-1)
	}
	return order
}

// sortNames sorts positions in names, which agree on their first skip bytes.
func sortNames(order, spare []uint64, names []string, skip int, positionMask uint64) {
	spare = spare[:len(order)]
	for n, position := range order {
		spare[n] = leadingBytes(names[position], skip)&^positionMask | position
	}
	sortInto(order, spare)
	compared := bits.LeadingZeros64(positionMask) / 8 // the bytes that the position has not overwritten
	for start := 0; start < len(order); {
		end := start + 1
		for end < len(order) && order[end]^order[start] <= positionMask {
			order[end] &= positionMask
			end++
		}
		order[start] &= positionMask
		switch ties := order[start:end]; {
		case len(ties) < 2:
		case skip < 64:
			sortNames(ties, spare, names, skip+compared, positionMask)
		default: // the prefix is long, or the names differ only in trailing zero bytes
			slices.SortFunc(ties, func(a, b uint64) int { return strings.Compare(names[a], names[b]) })
		}
		start = end
	}
}

// sortInto writes the numbers of src, which all differ, to dst in order. It overwrites src.
//
// Keys come in no order, so a branch on a comparison would be mispredicted half the time.
// This merge sort has no such branch, and places a few numbers by counting the smaller ones.
func sortInto(dst, src []uint64) {
	const few = 12 // from here on, counting costs more than merging
	dst = dst[:len(src)]
	if len(src) <= few {
		for _, x := range src {
			var smaller uint64
			for _, y := range src {
				_, borrow := bits.Sub64(y, x, 0)
				smaller, _ = bits.Add64(smaller, 0, borrow)
			}
			dst[smaller] = x
		}
		return
	}
	half := len(src) / 2
	sortInto(dst[:half], src[:half])
	sortInto(dst[half:], src[half:])
	copy(src, dst)
	merge(dst, src, half)
}

// merge writes to dst the two sorted halves of src, from both ends at once. Neither end can
// use up a half before they meet, so there is nothing to check.
func merge(dst, src []uint64, half int) {
	left, right, lastLeft, lastRight := 0, half, half-1, len(src)-1
	for n := range half {
		a, b := src[left], src[right]
		_, isLeft := bits.Sub64(a, b, 0)
		dst[n], left, right = min(a, b), left+int(isLeft), right+1-int(isLeft)

		a, b = src[lastLeft], src[lastRight]
		_, isRight := bits.Sub64(a, b, 0)
		dst[len(src)-1-n], lastLeft, lastRight = max(a, b), lastLeft-1+int(isRight), lastRight-int(isRight)
	}
	if len(src) > 2*half {
		if left > lastLeft {
			left = right
		}
		dst[half] = src[left]
	}
}

// leadingBytes returns the eight bytes of s from skip on, padded with zeros, as a big-endian number.
func leadingBytes(s string, skip int) uint64 {
	b := mem.ReadOnly(s)[min(skip, len(s)):]
	switch n := len(b); {
	case n >= 8:
		return binary.BigEndian.Uint64(b)
	case n >= 4: // two halves that overlap
		return uint64(binary.BigEndian.Uint32(b))<<32 | uint64(binary.BigEndian.Uint32(b[n-4:]))<<((64-8*n)&63)
	case n > 0: // the first, middle and last bytes cover all of one to three
		return uint64(b[0])<<56 | uint64(b[n/2])<<((56-8*(n/2))&63) | uint64(b[n-1])<<((64-8*n)&63)
	}
	return 0
}
