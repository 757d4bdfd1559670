package stream

import (
	"bytes"
	"io"
	"math/bits"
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
	class    uint8 // the index of the pool that borrowed has come from
	// The memory must not go back to the pool once Buffered or a failed read has exposed it, nor while a value is
	// being decoded from it, because that value's methods may call this Decoder.
	exposed       bool
	activeDecodes int32
}

// A Decoder that waits for input should hold about as much as that of encoding/json, so buffers are pooled by the power of two
// that their capacity rounds up to. A value that outgrows maxStepped is still arriving, and gets whatever an earlier
// such value has left in the class outgrown, which saves the copies of growing in steps.
const (
	minCapacity, maxStepped = 512, 4 << 10
	outgrown                = 0
)

var buffers [bits.UintSize]sync.Pool // of *[]byte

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
		// A reader that gives up on a read, as at a deadline, may still write to the memory. No other stream must have it then.
		d.exposed = d.exposed || err != nil && err != io.EOF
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
	switch {
	case b.borrowed == nil || len(*b.borrowed) < b.stdCap+scan.Padding:
		b.borrow(max(b.stdCap, minCapacity))
	case b.Pos > 0:
		b.MoveTo(*b.borrowed)
	}
}

// borrow moves the unread bytes to other memory, of at least the given capacity.
func (b *buffer) borrow(capacity int) {
	class := uint8(bits.Len(uint(capacity - 1)))
	if b.borrowed != nil && capacity > maxStepped {
		class = outgrown
	}
	memory, ok := buffers[class].Get().(*[]byte)
	if !ok {
		memory = new([]byte)
	}
	if len(*memory) < capacity+scan.Padding {
		*memory = make([]byte, capacity+scan.Padding)
	}
	b.MoveTo(*memory)
	// Memory of the class outgrown that has proved too small would only be in the way there.
	if b.class != outgrown && b.mayGiveBack() {
		buffers[b.class].Put(b.borrowed)
	}
	b.borrowed, b.class = memory, class
}

func (b *buffer) mayGiveBack() bool {
	return b.borrowed != nil && !b.exposed && b.activeDecodes == 0 && pool.Keeps(len(*b.borrowed))
}

// lineEnd supplies the unread bytes while nothing is borrowed. If Buf pointed to an array within
// the Decoder instead, the Decoder would escape to the heap.
var lineEnd = []byte("\r\n")

// release returns the memory to the pool if it is not needed until the next read.
func (b *buffer) release() {
	unread := b.Unread()
	if len(unread) > len(lineEnd) || !b.mayGiveBack() || !bytes.HasSuffix(lineEnd, unread) {
		return
	}
	b.Buf, b.dropped, b.Pos = lineEnd[len(lineEnd)-len(unread):], b.Offset(), 0
	buffers[b.class].Put(b.borrowed)
	b.borrowed = nil
}

// takeUnread removes the unread bytes, and returns a copy of them.
func (b *buffer) takeUnread() []byte {
	unread := bytes.Clone(b.Unread())
	b.Buf, b.stdLen = b.Buf[:b.Pos], b.stdLen-len(unread)
	if b.borrowed != nil {
		(*b.borrowed)[b.Pos] = 0
	}
	return unread
}
