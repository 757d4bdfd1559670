package scan

import "math/bits"

// keyCandidates lists the keys of an object that may start with a given byte. The assembly depends on the order of its fields.
type keyCandidates struct {
	count int // of the blocks that have any
	short int // not 0 for a text of a few KB, in which it does not pay to skip nested blocks
	first byte
	// blocks is a ring, with the opening quotes of the candidates in each block that has any. The
	// assembly always writes the entry after the newest, so only 15 of them are valid.
	blocks [16]struct {
		quotes uint64
		offset int
	}
}

// ValidMember does in one pass what [Valid] and [Walker.Find] do in two. If it reports true, b is a valid
// object, and at is the start of the value of its last member with the key, or 0. If not, nothing is known.
func ValidMember(b []byte, key string) (at int, ok bool) {
	start := SkipSpace(b, 0)
	if start == len(b) || b[start] != '{' || key == "" || key[0] == replacementStart {
		return 0, false
	}
	s := keyCandidates{short: max(4096-len(b), 0), first: key[0]}
	if end := findKeysVector(b[start:], &s); end == 0 || SkipSpace(b, start+end) != len(b) {
		return 0, false
	}
	w, oldest := Walker{Text: b}, max(s.count-(len(s.blocks)-1), 0)
	for n := s.count - 1; n >= oldest; n-- {
		block := &s.blocks[n%len(s.blocks)]
		for quotes := block.quotes; quotes != 0; {
			last := bits.Len64(quotes) - 1
			if at = w.ValueOf(start+block.offset+last, key); at != 0 {
				return at, true
			}
			quotes &^= 1 << last
		}
	}
	// If the ring has overflowed, a match may have been overwritten, so search the slow way.
	for i, found := start+1, oldest > 0; found; {
		if i, found = w.Find(i, key); found {
			at, i = i, w.End(i)
		}
	}
	return at, true
}
