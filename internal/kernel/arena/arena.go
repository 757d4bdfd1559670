// Package arena hands out memory that is used again after a reset.
//
// Each type has memory of its own. So whatever a program does with a value that it should have dropped, it finds only valid
// values of that type, and the collector finds only pointers where it expects them.
package arena

import (
	"math"
	"weak"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/pool"
)

// An Arena is for one goroutine at a time. The zero value is ready.
type Arena struct {
	current *memory
	// oversized holds memory that is over the pool's limit, from a reset until the next garbage collection.
	oversized weak.Pointer[memory]
	// firstDestination is the address of the first value that was decoded into after a reset. It does not keep that alive.
	firstDestination uintptr
	// expired is the memory of the last round, in a build that uses none again.
	expired *memory
}

// Holder is embedded in the public Arena, so that package codec can get at it with no exported name.
type Holder struct{ arena Arena }

func (h *Holder) held() *Arena { return &h.arena }

// Of returns the Arena of a value that embeds a [Holder].
func Of(holder interface{ held() *Arena }) *Arena { return holder.held() }

// memory is all that an Arena has allocated.
type memory struct {
	text slab[[]byte]
	// byType has a *typedSlab for each type of value, and byMapType the *mapPools of each type of map.
	byType, byMapType pool.Scratch
	// inUse lists those that the next reset must clear.
	inUse []part
	// size is the number of bytes that the Arena holds, and used those that it has handed out since the last reset.
	size, used int
	// input is the length of the text since the last reset, and largestInput the most that it has been.
	input, largestInput int
	isRetired           bool
}

// part is the memory for one type.
type part interface {
	// reset clears what has been handed out, and makes it free.
	reset(m *memory)
	// expire returns functions that write to what has been handed out, for the race detector to see.
	expire() (writes []func())
}

func (a *Arena) memory() *memory {
	if a.current == nil {
		a.acquire()
	}
	return a.current
}

func (a *Arena) acquire() {
	if a.current = a.oversized.Value(); a.current == nil {
		a.current = new(memory)
	}
	a.oversized = weak.Pointer[memory]{}
}

// Expect tells the Arena of a text that is to be decoded.
func (a *Arena) Expect(length int) { a.memory().input += length }

// Retire leaves all that has been handed out to the garbage collector, so that it stays valid after the next reset.
func (a *Arena) Retire() { a.memory().isRetired = true }

// Reset ends the life of all that the Arena has handed out.
func (a *Arena) Reset() {
	switch m := a.current; {
	case m == nil:
	case m.isRetired:
		a.current = nil
	case detectsRaces && m.used > 0:
		a.current, a.expired = nil, m
		m.expireUnseen()
	case m.isOversized() && atLeast(m.used, m.input) < atLeast(m.size, m.largestInput)/4:
		// Each use carries the memory through a collection, so smaller documents could otherwise keep it for ever.
		a.current = nil
	default:
		if m.reset(); m.isOversized() {
			a.current, a.oversized = nil, weak.Make(m)
		}
	}
}

func (m *memory) isOversized() bool { return !pool.Keeps(atLeast(m.size, m.largestInput)) }

// atLeast returns a count of bytes, or what maps may take for an input of the given length if that is more. A map that
// has grown, and that the program has emptied again, does not show its size.
func atLeast(bytes, input int) int {
	const mapBytesPerInput = 4
	return max(bytes, mapBytesPerInput*min(input, math.MaxInt/mapBytesPerInput))
}

func (m *memory) reset() {
	for _, p := range m.inUse {
		p.reset(m)
	}
	m.text.rewind(nil)
	m.inUse, m.used = m.inUse[:0], 0
	m.input, m.largestInput = 0, max(m.input, m.largestInput)
}

// Bytes returns n bytes that are not cleared, aligned for any scalar.
func (a *Arena) Bytes(n int) []byte {
	if n == 0 {
		return []byte{}
	}
	m, rounded := a.memory(), (n+7)&^7
	m.used += rounded
	if !m.text.hasRoom(rounded) {
		m.size += m.text.advance(rounded, 1, mem.Uncleared)
	}
	block, at := m.text.take(rounded)
	return block[at : at+n : at+n]
}

// Values returns the [mem.Ref.Elements] of n zero values of type t, where n is at least 1.
func (a *Arena) Values(t *mem.Type, n int) mem.Ref {
	m, id := a.memory(), mem.TypeID(t.NilPointer())
	s, ok := m.byType.Get(id).(*typedSlab)
	if !ok {
		s = &typedSlab{typ: t, list: t.ListType()}
		m.byType.Add(id, s)
	}
	if !s.isInUse {
		s.isInUse, m.inUse = true, append(m.inUse, s)
	}
	m.used += n * t.Size
	if !s.hasRoom(n) {
		m.size += s.advance(n, t.Size, t.NewList)
	}
	block, at := s.take(n)
	return block.From(at, t.Size)
}
