package stream

import (
	"bytes"
	"sync"

	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// buffer holds what a Decoder has read. Most Decoders read one value and are then dropped, so the memory
// is borrowed from a pool, and goes back whenever no more than a line end is unread. While it is borrowed,
// Buf is followed by a zero byte and [scan.Padding], which the unchecked loads of fastToken rely on.
type buffer struct {
	Window
	// stdCap and stdLen are the capacity and the length that the buffer of encoding/json would have.
	// They decide the size of each read, which a user can observe through Buffered.
	stdCap, stdLen int

	borrowed *[]byte
	// The memory must not go back to the pool once Buffered has exposed it, nor while a value is
	// being decoded from it, because that value's methods may call this Decoder.
	exposed       bool
	activeDecodes int32
}

const minBufferSize = 4 << 10

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// fill reads until it gets bytes or an error, and reports whether it got bytes.
func (d *Decoder) fill() bool {
	if d.ReadErr != nil {
		return false
	}
	d.reserve()
	for {
		n, err := d.Reader.Read(d.Buf[len(d.Buf):d.stdCap:d.stdCap])
		d.Buf = d.Buf[:len(d.Buf)+n]
		d.stdLen = len(d.Buf)
		(*d.borrowed)[len(d.Buf)] = 0
		// The newer encoding/json ignores an error that comes with bytes. The original one keeps it for later.
		if n == 0 || !dialect.SeparatorsGoWithTokens {
			d.ReadErr = err
		}
		if n > 0 || err != nil {
			return n > 0
		}
	}
}

// reserve moves the unread bytes to the start of borrowed memory that is large enough for the next read.
func (b *buffer) reserve() {
	unread := len(b.Unread())
	b.stdCap = dialect.StreamCapacity(b.stdCap, b.stdLen-unread, unread, b.Offset())
	size := b.stdCap + scan.Padding
	if b.borrowed == nil {
		b.borrowed = buffers.Get().(*[]byte)
	} else if b.Pos == 0 && len(*b.borrowed) >= size {
		return
	}
	if len(*b.borrowed) < size {
		*b.borrowed = make([]byte, max(size, minBufferSize))
	}
	b.MoveTo(*b.borrowed)
}

// lineEnd supplies the unread bytes while nothing is borrowed. If Buf pointed to an array within
// the Decoder instead, the Decoder would escape to the heap.
var lineEnd = []byte("\r\n")

// release returns the memory to the pool if it is not needed until the next read.
func (b *buffer) release() {
	unread := b.Unread()
	if b.borrowed == nil || b.exposed || b.activeDecodes > 0 || !bytes.HasSuffix(lineEnd, unread) || !pool.Keeps(len(*b.borrowed)) {
		return
	}
	b.Buf, b.dropped, b.Pos = lineEnd[len(lineEnd)-len(unread):], b.Offset(), 0
	buffers.Put(b.borrowed)
	b.borrowed = nil
}
