package encode

import (
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// Most maps with string keys have the same keys as one that was encoded shortly before. The key cache
// remembers such keys, sorted and ready to write. A map that has them then needs only a lookup for
// each, and no iterating, sorting or escaping.

// keyCache has a slot for each hash of a map's length and level.
type keyCache [64]keyCacheSlot

// keyCacheSlot holds two sets of keys, the last used first.
type keyCacheSlot struct {
	pair [2]*sortedKeys
	// misses counts the maps that have had neither, since one last did.
	misses uint
}

// sortedKeys is the keys of one map.
type sortedKeys struct {
	// text has `,"name":` for each key, and capacity for a wide load after it. The names point into
	// it, so that the pool keeps nothing of the user's.
	text  []byte
	names []string
	// users counts the maps being written with it, which may be nested. It is not replaced meanwhile.
	users int
}

const (
	maxCachedKeys, maxCachedText = 64, 2048
	keyOverhead                  = len(`,"":`)
)

// keyCacheSlot returns where to look for a map of n keys, or nil if that is not worth it. Where
// keys keep varying, finding and storing cost a third more, so they are tried only now and
// then: twice in a row, since it takes one map to store the keys and another to find them.
func (e *Encoder) keyCacheSlot(n int) *keyCacheSlot {
	const patience, retryEvery = 4, 64
	if n > maxCachedKeys {
		return nil
	}
	if e.maps.cache == nil {
		e.maps.cache = new(keyCache)
	}
	slot := &e.maps.cache[(n+11*e.depth.level)&(len(e.maps.cache)-1)]
	slot.misses++
	if slot.misses > patience && slot.misses%retryEvery > 1 {
		return nil
	}
	return slot
}

// find returns a set of n keys for which fetch finds all the values, or nil. A map of n entries then has no other key.
func (slot *keyCacheSlot) find(n int, fetch func(names []string) bool) *sortedKeys {
	pair := &slot.pair
	for way, s := range pair {
		if s == nil || len(s.names) != n || !fetch(s.names) {
			continue
		}
		if way > 0 {
			pair[0], pair[1] = pair[1], pair[0]
		}
		slot.misses = 0
		return s
	}
	return nil
}

// store replaces the older set by names in the given order, unless one of them may need escaping.
func (slot *keyCacheSlot) store(names []string, order []uint64) {
	pair, size := &slot.pair, 32 // writeCached loads 32 bytes at a time
	for _, name := range names {
		size += len(name) + keyOverhead
		if size > maxCachedText || !scan.IsPlain(name) {
			return
		}
	}
	if pair[1] == nil {
		pair[1] = new(sortedKeys)
	}
	s := pair[1]
	if s.users > 0 {
		return
	}
	if cap(s.text) < size {
		s.text = make([]byte, min(2*size, maxCachedText))
	}
	s.text, s.names = s.text[:0], s.names[:0]
	for _, n := range order {
		start := len(s.text) + len(`,"`)
		s.text = append(append(append(s.text, `,"`...), names[n]...), `":`...)
		s.names = append(s.names, mem.String(s.text[start:start+len(names[n])]))
	}
}

// writeCached writes the opening brace and the members of a map that has the keys s.
func (e *Encoder) writeCached(i int, s *sortedKeys, values mem.Ref, valueSize int, value Func) int {
	s.users++
	text, at, separator := mem.View(s.text), 0, byte('{')
	for n, name := range s.names {
		size := len(name) + keyOverhead
		i = e.reserveBytes(i, size)
		if size <= 32 {
			e.buf.Copy32(i, text, at)
		} else {
			copy(e.storage[i:], s.text[at:at+size])
		}
		e.buf.Put(i, separator)
		i, at, separator = value(e, i+size, values.Index(n, valueSize)), at+size, ','
	}
	s.users--
	return i
}
