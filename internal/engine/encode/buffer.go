package encode

import (
	"sync"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// An Encoder's own buffer grows to largestOwnBuffer, and for more it borrows one. Methods
// that call Marshal again have an Encoder at every level, but write their output one after
// the other, so they then share one large buffer.
const firstBuffer, largestOwnBuffer = 2 * slack, 16 << 10

var (
	largeBuffers    = sync.Pool{New: func() any { return new([]byte) }}
	oversizedBuffer pool.Oversized[[]byte]
)

func (e *Encoder) adopt(storage []byte) {
	e.storage, e.buf, e.limit = storage, mem.View(storage), len(storage)-slack
}

// reserveBytes makes room for n bytes and the slack after them.
func (e *Encoder) reserveBytes(i, n int) int {
	if i+n > e.limit {
		return e.grow(i, n)
	}
	return i
}

// grow makes room for n bytes and the slack after them, by flushing or by moving.
//
//go:noinline
func (e *Encoder) grow(i, n int) int {
	if e.err != nil {
		i = 0
	}
	if e.sink != nil && i > 0 {
		if _, err := e.sink.Write(e.storage[:i]); err != nil {
			e.fail(err)
		}
		e.flushed, i = e.flushed+i, 0
	}
	if e.drains {
		i = e.version2.drain(i)
		e.limit = max(e.limit, min(i+n, len(e.storage)-slack)) // draining lowers it
	}
	if i+n > e.limit {
		e.enlarge(i, i+n+slack)
	}
	return i
}

// enlarge moves the first i bytes to a buffer of at least the given size.
func (e *Encoder) enlarge(i, size int) {
	var larger []byte
	doubled := max(size, 2*len(e.storage))
	if doubled > largestOwnBuffer && e.own == nil {
		e.own, _ = largeBuffers.Get().(*[]byte)
		larger, *e.own = *e.own, e.storage
	}
	if len(larger) < size {
		larger = e.obtain(doubled)
	}
	copy(larger, e.storage[:i])
	e.adopt(larger)
}

// obtain returns a buffer of at least the given size.
func (e *Encoder) obtain(size int) []byte {
	// From a few doublings below the limit on, the output may well be another that exceeds it.
	const fewDoublings = 16
	if size > largestOwnBuffer && !pool.Keeps(fewDoublings*size) {
		if spare := oversizedBuffer.Take(); spare != nil && len(*spare) >= size {
			return *spare
		}
		if !pool.Keeps(e.lastSize) {
			size = max(size, e.lastSize+e.lastSize/32+scan.MaxEscapedLen(leastPiece)+slack)
		}
	}
	return make([]byte, size)
}

func (e *Encoder) returnBuffer() {
	borrowed, storage := e.own, e.storage
	e.adopt(*borrowed)
	*borrowed, e.own = storage, nil
	if pool.Keeps(len(storage)) {
		largeBuffers.Put(borrowed)
	} else {
		oversizedBuffer.Put(borrowed, len(storage), e.lastSize)
	}
}
