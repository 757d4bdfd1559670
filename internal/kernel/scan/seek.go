package scan

import "math/bits"

// A seeker passes over the inside of an array or object, 64 bytes at a time, and checks nothing.
// Its masks have a bit for the closing bracket, and for each target that is neither in a string nor in
// a nested value. The assembly depends on the order of its fields.
type seeker struct {
	next    int       // the offset of the next block
	depth   int       // the nested brackets that are open, or -1 past the end
	carried [2]uint64 // by findStrings
	// keyCarries say that the next block starts with the first byte of a string, or with the second
	// byte of a string whose first one has matched.
	keyCarries [2]uint64
	// target is a comma, a quote, or 0 for none. For a quote, the bit is on the second byte of each
	// string that starts with the bytes first and second, or has an escape in their place.
	target, first, second byte
}

type seekClasses struct{ quote, backslash, open, close, comma uint64 }

// nextMask returns the next mask that is not empty, or 0 if src has no more. The mask is for the 64 bytes before s.next.
func (s *seeker) nextMask(src []byte) uint64 {
	for s.next < len(src) {
		if mask := seek(s, src[:s.next+min(len(src)-s.next, MaxPiece)]); mask != 0 {
			return mask
		}
		preemptionPoint()
	}
	return 0
}

// offset returns the offset in the text of the lowest bit of the latest mask.
func (s *seeker) offset(mask uint64) int { return s.next - 64 + bits.TrailingZeros64(mask) }

// seekByBlocks goes on to the end of the first block whose mask is not empty, or to the end of src.
func seekByBlocks(s *seeker, src []byte) (mask uint64) {
	var last [64]byte
	for ; mask == 0 && s.next < len(src); s.next += 64 {
		block := &last
		if rest := src[s.next:]; len(rest) >= 64 {
			block = (*[64]byte)(rest)
		} else {
			copy(last[:], rest)
		}
		var c seekClasses
		seekClassesOf(block, &c)
		escaped, quotes, text := findStrings(c.quote, c.backslash, &s.carried)
		opens, closes := c.open&^text, c.close&^text
		// If the block cannot reach depth 0 even with all its closing brackets first, it is enough to count.
		if lowest := s.depth - bits.OnesCount64(closes); lowest > 0 {
			s.depth, s.keyCarries = lowest+bits.OnesCount64(opens), [2]uint64{}
			continue
		}
		switch s.target {
		case ',':
			mask = c.comma &^ text
		case '"':
			mask = s.matchKeyStart(block, quotes&text, c.backslash|escaped)
		}
		mask = s.outermost(opens, closes, mask)
	}
	return mask
}

func seekClassesWords(block *[64]byte, c *seekClasses) {
	*c = seekClasses{}
	for i := 0; i < 64; i += 8 {
		w := load64(block[:], i)
		c.quote |= uint64(packMask(bytesEqual(w, '"'))) << i
		c.backslash |= uint64(packMask(bytesEqual(w, '\\'))) << i
		c.open |= uint64(packMask(bytesEqual(w|0x20*ones, '{'))) << i
		c.close |= uint64(packMask(bytesEqual(w|0x20*ones, '}'))) << i
		c.comma |= uint64(packMask(bytesEqual(w, ','))) << i
	}
}

// matchKeyStart returns the mask for the strings that open at the quotes and may start with the two wanted bytes.
func (s *seeker) matchKeyStart(block *[64]byte, quotes, escapes uint64) uint64 {
	mask := quotes
	for n, wanted := range [...]byte{s.first, s.second} {
		mask, s.keyCarries[n] = mask<<1|s.keyCarries[n], mask>>63
		for set := mask &^ escapes; set != 0; set &= set - 1 {
			if block[bits.TrailingZeros64(set)] != wanted {
				mask &^= set & -set
			}
		}
	}
	return mask
}

// outermost follows the depth through the brackets of a block. It keeps the bits of mask that are at
// depth 0, and adds the bracket that ends the search.
func (s *seeker) outermost(opens, closes, mask uint64) uint64 {
	var top uint64 // the bytes at depth 0
	if s.depth == 0 {
		top = ^top
	}
	for set := opens | closes; set != 0; set &= set - 1 {
		bit, before := set&-set, s.depth
		s.depth--
		if opens&bit != 0 {
			s.depth += 2
		}
		switch min(before, s.depth) {
		case -1:
			return mask&top&(bit-1) | bit
		case 0:
			top ^= -bit // this bit and all above it
		}
	}
	return mask & top
}
