package scan

import "math/bits"

// A seeker passes over the inside of an array or object, 64 bytes at a time, and checks nothing.
// It marks the closing bracket, and each anchor that is neither in a string nor in a nested value.
// Assembly knows its layout.
type seeker struct {
	next    int       // the offset of the next block
	depth   int       // the nested brackets that are open, or -1 past the end
	carried [2]uint64 // by findStrings
	// following says that the next block starts with the first byte of a string, or with the second of a likely one.
	following [2]uint64
	// anchor is a comma, a quote, or 0 for none. For a quote, the mark is on the second byte after it,
	// in each string that starts with the bytes first and second, or has an escape in their place.
	anchor, first, second byte
}

type seekClasses struct{ quote, backslash, open, shut, comma uint64 }

// more returns the next marks, which are those of the 64 bytes before s.next, or 0 if src has no more.
func (s *seeker) more(src []byte) uint64 {
	for s.next < len(src) {
		if marks := seek(s, src[:s.next+min(len(src)-s.next, MaxPiece)]); marks != 0 {
			return marks
		}
		preemptionPoint()
	}
	return 0
}

// offset returns that of the lowest of the marks.
func (s *seeker) offset(marks uint64) int { return s.next - 64 + bits.TrailingZeros64(marks) }

// seekByBlocks goes on to the end of the first block that has any marks, or of src.
func seekByBlocks(s *seeker, src []byte) (marks uint64) {
	var last [64]byte
	for ; marks == 0 && s.next < len(src); s.next += 64 {
		block := &last
		if rest := src[s.next:]; len(rest) >= 64 {
			block = (*[64]byte)(rest)
		} else {
			copy(last[:], rest)
		}
		var c seekClasses
		seekClassesOf(block, &c)
		escaped, quotes, text := findStrings(c.quote, c.backslash, &s.carried)
		opens, closes := c.open&^text, c.shut&^text
		if lowest := s.depth - bits.OnesCount64(closes); lowest > 0 {
			s.depth, s.following = lowest+bits.OnesCount64(opens), [2]uint64{}
			continue
		}
		switch s.anchor {
		case ',':
			marks = c.comma &^ text
		case '"':
			marks = s.likely(block, quotes&text, c.backslash|escaped)
		}
		marks = s.outermost(opens, closes, marks)
	}
	return marks
}

func seekClassesWords(block *[64]byte, c *seekClasses) {
	*c = seekClasses{}
	for i := 0; i < 64; i += 8 {
		w := word(block[:], i)
		c.quote |= uint64(gather(equal(w, '"'))) << i
		c.backslash |= uint64(gather(equal(w, '\\'))) << i
		c.open |= uint64(gather(equal(w|0x20*ones, '{'))) << i
		c.shut |= uint64(gather(equal(w|0x20*ones, '}'))) << i
		c.comma |= uint64(gather(equal(w, ','))) << i
	}
}

// likely returns the marks for the strings that open at the quotes.
func (s *seeker) likely(block *[64]byte, quotes, escapes uint64) uint64 {
	marks := quotes
	for n, wanted := range [...]byte{s.first, s.second} {
		marks, s.following[n] = marks<<1|s.following[n], marks>>63
		for set := marks &^ escapes; set != 0; set &= set - 1 {
			if block[bits.TrailingZeros64(set)] != wanted {
				marks &^= set & -set
			}
		}
	}
	return marks
}

// outermost follows the depth through a block's brackets, and keeps the marks at depth 0.
func (s *seeker) outermost(opens, closes, marks uint64) uint64 {
	var top uint64
	if s.depth == 0 {
		top = ^top
	}
	for set := opens | closes; set != 0; set &= set - 1 {
		bit, before := set&-set, s.depth
		if s.depth--; opens&bit != 0 {
			s.depth += 2
		}
		switch min(before, s.depth) {
		case -1:
			return marks&top&(bit-1) | bit
		case 0:
			top ^= -bit // this bit and all above it
		}
	}
	return marks & top
}
