package encode

import (
	"sync"
	"sync/atomic"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

const (
	// slack is the capacity that is left after each check. It covers the 48 writes of 32 bytes that
	// generated code is promised, the few writes of its caller, and stores that are wider than their text.
	slack = 2048
	// An Encoder's own buffer grows to maxOwnBuffer, and for more it borrows one. Methods that call
	// Marshal again have an Encoder at every level, but write their output one after the other, so
	// they then share one large buffer.
	initialBuffer, maxOwnBuffer = 2 * slack, 16 << 10
)

// endRoom is what a buffer needs beyond its output, so that the last writes do not enlarge it.
var endRoom = scan.MaxEscapedLen(minPieceLen) + slack

var (
	largeBuffers    = sync.Pool{New: func() any { return new(largeBuffer) }}
	oversizedBuffer pool.Oversized[largeBuffer]
)

// largeBuffer is a buffer that Encoders borrow. While one does, it holds that Encoder's own buffer.
type largeBuffer struct {
	bytes []byte
	// outputLen is like [lastCall.outputLen].
	outputLen int
	// isResult says that the borrowed buffer is not from the pool, but was made to become the result.
	isResult bool
}

// Reserve makes space for 48 of the calls that do not check for themselves: Byte, Put16, and those
// for booleans, numbers and pointers. It returns the offset to go on at, which a flush may have moved.
func (e *Encoder) Reserve(i int) int {
	if i > e.limit {
		return e.grow(i, 0)
	}
	return i
}

// reserveBytes is Reserve for n bytes and the slack after them.
func (e *Encoder) reserveBytes(i, n int) int {
	if i+n > e.limit {
		return e.grow(i, n)
	}
	return i
}

// Buffer returns the output buffer, for writes that [Encoder.Reserve] has made space for.
func Buffer(e *Encoder) mem.Bytes { return e.buf }

// Byte writes c.
func (e *Encoder) Byte(i int, c byte) int {
	e.buf.Put(i, c)
	return i + 1
}

// Put16 writes s, of at most 16 bytes, as it is.
func (e *Encoder) Put16(i int, s string) int {
	e.buf.Put16Max(i, s)
	return i + len(s)
}

// Put writes s, of any length, as it is.
func (e *Encoder) Put(i int, s string) int {
	for e.stream.w != nil && len(s) > streamChunk {
		i, s = e.Put(i, s[:streamChunk]), s[streamChunk:]
	}
	i = e.reserveBytes(i, len(s))
	return i + copy(e.storage[i:], s)
}

func (e *Encoder) null(i int) int { return e.Put16(i, "null") }

// grow is the slow path of reserveBytes. It flushes the buffer or moves to a larger one.
//
//go:noinline
func (e *Encoder) grow(i, n int) int {
	if e.err != nil {
		i = 0 // a MarshalWire method is running to its end, and its output is dropped
	}
	if e.stream.w != nil {
		i = e.flush(i)
		e.limit = max(e.limit, min(i+n, len(e.storage)-slack)) // a stream's limit may be below the capacity
	}
	if i+n > e.limit {
		e.enlarge(i, i+n+slack)
	}
	return i
}

func (e *Encoder) setBuffer(storage []byte) {
	e.storage, e.buf, e.limit = storage, mem.View(storage), len(storage)-slack
}

// enlarge moves the first i bytes to a buffer of at least the given size.
func (e *Encoder) enlarge(i, size int) {
	var larger []byte
	doubled := max(size, 2*len(e.storage))
	if doubled > maxOwnBuffer && e.ownBuffer == nil {
		e.ownBuffer = largeBuffers.Get().(*largeBuffer)
		larger, *e.ownBuffer = e.ownBuffer.bytes, largeBuffer{bytes: e.storage}
	}
	if len(larger) < size {
		larger = e.newBuffer(doubled)
	}
	copy(larger, e.storage[:i])
	e.setBuffer(larger)
}

// newBuffer returns a buffer of at least the given size.
func (e *Encoder) newBuffer(size int) []byte {
	// An output that is within a few doublings of the pool's limit may well go on to exceed it. It then
	// gets the buffer of the last such output, or one of that size, which saves the copies on the way.
	const fewDoublings = 16
	if size > maxOwnBuffer && !pool.Keeps(fewDoublings*size) {
		if spare := oversizedBuffer.Take(); spare != nil && len(spare.bytes) >= size {
			return spare.bytes
		}
		if !pool.Keeps(e.last.size) {
			size = max(size, e.last.size+e.last.size/32+endRoom)
		}
	}
	return make([]byte, size)
}

// minExpectedSize is the size from which on the room to spare in a result costs less than copying the output.
const minExpectedSize = 128 << 10

// methodsReturnLarge is set once a MarshalJSON has returned that much. See [Encoder.isLastOutput], which needs such output in a pooled buffer.
var methodsReturnLarge atomic.Bool

// expectSameSize has v written straight into its result, if the last two outputs were of about one size, as pages and
// snapshots are. Each byte to spare costs several times as much as a byte copied, so the guess must be close.
func (e *Encoder) expectSameSize(v any) {
	size := e.last.size
	margin := size / 64
	if mem.TypeID(v) == e.last.typeID && max(size-e.last.sizeBefore, e.last.sizeBefore-size) <= margin/2 && !methodsReturnLarge.Load() {
		e.ownBuffer = &largeBuffer{bytes: e.storage, isResult: true}
		e.setBuffer(mem.Uncleared(size + margin + endRoom))
	}
}

// returnBuffer gives back the borrowed buffer.
func (e *Encoder) returnBuffer() {
	borrowed, storage := e.ownBuffer, e.storage
	e.setBuffer(borrowed.bytes)
	borrowed.bytes, e.ownBuffer = storage, nil
	if pool.Keeps(len(storage)) {
		largeBuffers.Put(borrowed)
	} else {
		oversizedBuffer.Put(borrowed, len(storage), e.last.size)
	}
}

// takeOutput releases e, and returns its output in memory that the caller owns.
func (e *Encoder) takeOutput(out []byte) []byte {
	if e.ownBuffer != nil && len(out) >= len(e.storage)/8*7 && (e.ownBuffer.isResult || !pool.Keeps(len(e.storage))) {
		// The buffer is not meant for the pool, and wastes at most an eighth, so it is the result.
		e.setBuffer(e.ownBuffer.bytes)
		e.ownBuffer = nil
		Release(e)
		return out[:len(out):len(out)]
	}
	// In this form the compiler does not clear what it is about to fill.
	result := make([]byte, len(out))
	copy(result, out)
	Release(e)
	return result
}

// spareScratch returns an empty slice with capacity for a short text. The text is valid until the scratch is next used.
func (e *Encoder) spareScratch() []byte {
	base := len(e.scratch)
	if cap(e.scratch)-base < 128 {
		e.scratch = append(e.scratch, make([]byte, 1024)...)[:base]
	}
	return e.scratch[base:base]
}

// valueStack is scratch for values of one type, such as those that are copied out of a map.
type valueStack struct {
	elements       mem.Ref
	typ, list      *mem.Type
	used, capacity int
}

// pushValues pushes n zero values of type t. Growing leaves the earlier values in the old array,
// where their users still read them.
func (e *Encoder) pushValues(t *mem.Type, n int) *valueStack {
	id := mem.TypeID(t.NilPointer())
	s, ok := e.values.Get(id).(*valueStack)
	if !ok {
		s = &valueStack{typ: t, list: t.ListType()}
		e.values.Add(id, s)
	}
	s.used += n
	if s.used > s.capacity {
		e.values.Size += (2*s.used - s.capacity) * t.Size
		s.elements, s.capacity = t.NewList(2*s.used), 2*s.used
	}
	return s
}

// top returns the last n values.
func (s *valueStack) top(n int) mem.Ref { return s.elements.From(s.used-n, s.typ.Size) }

// drop pops n values, and makes them zero.
func (s *valueStack) drop(n int) {
	s.top(n).ClearList(s.list, n)
	s.used -= n
}
