package encode

import (
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// Most maps with string keys have the keys of one that was encoded shortly before.
// A shape remembers those keys in order and ready to write, so that such a map needs
// only a lookup for each: no iterating, sorting or escaping.
type shape struct {
	// text has `,"name":` for each key, and room after. It is the shape's own copy, so
	// that the pool keeps nothing of the user's.
	text  []byte
	names []string
	// users counts the maps being written with it, which may be nested.
	users int
}

const (
	maxShapeKeys, maxShapeText = 64, 2048
	shapeOverhead              = len(`,"":`)
)

// recentShapes holds two shapes, the last used first.
type recentShapes struct {
	pair [2]*shape
	// misses counts the maps that have had neither, since one last did.
	misses uint
}

// shapes has the recentShapes for each hash of a map's size and level.
type shapes [64]recentShapes

// shapesFor returns where to look for a map of n keys, or nil if that is not worth it. Where
// keys keep varying, looking and remembering cost a third more, so they are done only now and
// then: twice in a row, since it takes one map to remember and another to recall.
func (e *Encoder) shapesFor(n int) *recentShapes {
	const patience, retryEvery = 4, 64
	if n > maxShapeKeys {
		return nil
	}
	if e.shapes == nil {
		e.shapes = new(shapes)
	}
	recent := &e.shapes[(n+11*e.level)&(len(e.shapes)-1)]
	if recent.misses++; recent.misses > patience && recent.misses%retryEvery > 1 {
		return nil
	}
	return recent
}

// recall returns a known shape of n keys for which fetch finds all the values, or nil.
func (recent *recentShapes) recall(n int, fetch func(names []string) bool) *shape {
	pair := &recent.pair
	for way, s := range pair {
		if s == nil || len(s.names) != n || !fetch(s.names) {
			continue
		}
		if way > 0 {
			pair[0], pair[1] = pair[1], pair[0]
		}
		recent.misses = 0
		return s
	}
	return nil
}

// remember records names in the given order, unless one of them may need escaping.
func (recent *recentShapes) remember(names []string, order []uint64) {
	pair, size := &recent.pair, 32
	for _, name := range names {
		if size += len(name) + shapeOverhead; size > maxShapeText || !scan.IsPlain(name) {
			return
		}
	}
	if pair[1] == nil {
		pair[1] = new(shape)
	}
	s := pair[1]
	if s.users > 0 {
		return
	}
	if cap(s.text) < size {
		s.text = make([]byte, min(2*size, maxShapeText))
	}
	s.text, s.names = s.text[:0], s.names[:0]
	for _, n := range order {
		start := len(s.text) + len(`,"`)
		s.text = append(append(append(s.text, `,"`...), names[n]...), `":`...)
		s.names = append(s.names, mem.String(s.text[start:start+len(names[n])]))
	}
}

// writeShaped writes the members of a map of a known shape.
func (e *Encoder) writeShaped(i int, s *shape, values mem.Ref, valueSize int, value encodeFunc) int {
	s.users++
	text, at, separator := mem.View(s.text), 0, byte('{')
	for n, name := range s.names {
		size := len(name) + shapeOverhead
		if i = e.reserveBytes(i, size); size <= 32 {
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
