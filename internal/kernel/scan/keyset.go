package scan

import (
	"bytes"
	"hash/maphash"
	"math/bits"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// KeyWords returns the first and last eight of the n bytes at i. For a short key both are all of it, padded with zeros.
// It has no branch, since keys that must be looked up come in no order.
func KeyWords(b mem.Bytes, i, n int) (head, tail uint64) {
	mask, beyond := uint64(1)<<uint(8*n)-1, n-8 // A shift by 64 or more gives 0.
	return b.U64(i) & mask, b.U64(i+beyond&^(beyond>>(bits.UintSize-1))) & mask
}

// KeyStack holds the keys of the open objects, innermost last, in order to find one that is repeated.
type KeyStack struct {
	entries []keyEntry
	// middles has what lies between the head and the tail of each long key.
	middles []byte
	seed    maphash.Seed
}

// keyEntry is a key by its [KeyWords], its length, and the offset of the rest of it in middles.
type keyEntry struct {
	head, tail     uint64
	length, middle int
}

// KeySet is one object's part of [KeyStack]. The zero value is empty.
type KeySet struct {
	// filter has a bit for the hash of each key, so that most need no search.
	filter [4]uint64
	count  int
	// table takes over once a search could be long. It is a hash table of positions, counted from 1.
	table *[]uint32
}

// IsEmpty reports whether the set has no keys, and so need not be closed.
func (set *KeySet) IsEmpty() bool { return set.count == 0 }

// maxSearched is how many keys fill a quarter of the filter.
const maxSearched = 64

// Add puts the n bytes at i, which have [Padding] after them, in the set of the innermost open object.
// It reports whether they were new.
func (s *KeyStack) Add(set *KeySet, b mem.Bytes, i, n int) bool {
	head, tail := KeyWords(b, i, n)
	added := keyEntry{head, tail, n, len(s.middles)}
	if n > 16 {
		s.middles = append(s.middles, b.Slice(i+8, n-16)...)
	}
	// The top byte of a multiplicative hash picks one of the 256 bits of the filter.
	hash := (head + bits.RotateLeft64(tail, 29) + uint64(n)) * 0x9E3779B97F4A7C15 >> 56
	word, bit := &set.filter[hash>>6], uint64(1)<<(hash&63)
	if (*word&bit != 0 || set.count >= maxSearched) && s.contains(set, added) {
		s.middles = s.middles[:added.middle]
		return false
	}
	*word |= bit
	set.count++
	s.entries = append(s.entries, added)
	return true
}

// AddString is [KeyStack.Add] for text that has no padding.
func (s *KeyStack) AddString(set *KeySet, text string) bool {
	var buf [64]byte
	return s.Add(set, mem.View(append(append(buf[:0], text...), "padding."...)), 0, len(text))
}

func (s *KeyStack) middle(of *keyEntry) []byte { return s.middles[of.middle:][:max(of.length-16, 0)] }

func (s *KeyStack) equal(a, b *keyEntry) bool {
	return a.head == b.head && a.tail == b.tail && a.length == b.length && bytes.Equal(s.middle(a), s.middle(b))
}

// contains searches a set. If the key is not there, the caller must add it next, because the table already has its slot.
func (s *KeyStack) contains(set *KeySet, wanted keyEntry) bool {
	own := s.entries[len(s.entries)-set.count:]
	if set.count < maxSearched {
		for n := range own {
			if own[n].head == wanted.head && s.equal(&own[n], &wanted) {
				return true
			}
		}
		return false
	}
	if set.table == nil || 2*set.count > len(*set.table) {
		set.table = new(make([]uint32, 2<<bits.Len(uint(set.count))))
		for n := range own {
			*s.slot(*set.table, own, &own[n]) = uint32(n + 1)
		}
	}
	slot := s.slot(*set.table, own, &wanted)
	if *slot != 0 {
		return true
	}
	*slot = uint32(set.count + 1)
	return false
}

// slot returns where a key is in the table of the given ones, or where it belongs.
// The hash has a secret seed, so that no input can make the search long.
func (s *KeyStack) slot(table []uint32, own []keyEntry, wanted *keyEntry) *uint32 {
	if s.seed == (maphash.Seed{}) {
		s.seed = maphash.MakeSeed()
	}
	hash := maphash.Comparable(s.seed, [3]uint64{wanted.head, wanted.tail, maphash.Bytes(s.seed, s.middle(wanted))})
	for ; ; hash++ {
		if at := &table[hash&uint64(len(table)-1)]; *at == 0 || s.equal(&own[*at-1], wanted) {
			return at
		}
	}
}

// Close forgets the keys of the innermost object, which must be done with.
func (s *KeyStack) Close(set *KeySet) { s.Truncate(len(s.entries) - set.count) }

// Len returns the number of keys in all open objects.
func (s *KeyStack) Len() int { return len(s.entries) }

// Truncate forgets all keys but the first n.
func (s *KeyStack) Truncate(n int) {
	if n < len(s.entries) {
		s.entries, s.middles = s.entries[:n], s.middles[:s.entries[n].middle]
	}
}

// Reset forgets the keys of all objects.
func (s *KeyStack) Reset() { s.entries, s.middles = s.entries[:0], s.middles[:0] }

// Size returns the bytes of memory that s holds.
func (s *KeyStack) Size() int { return cap(s.entries)*mem.SizeOf[keyEntry]() + cap(s.middles) }
