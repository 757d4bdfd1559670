package stream

import (
	"bytes"
	"sync"

	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// buffer holds what a Decoder has read. Most Decoders read one value and are dropped, so
// its memory is borrowed from a pool, and given back whenever no more than a line end is unread.
type buffer struct {
	buf     []byte // a zero byte and scan.Padding follow it, while it is borrowed
	pos     int    // where the unread part of buf starts
	dropped int64  // bytes of the stream before buf
	// capacity and length are those that the buffer of encoding/json would have. They
	// decide the size of each read, which shows in Buffered.
	capacity, length int

	borrowed *[]byte
	// The memory is not given back once the user has held a reader of it, nor while
	// values are being decoded from it, whose methods may call this Decoder.
	held     bool
	decoding int32
}

const leastBorrowed = 4 << 10

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func (b *buffer) offset() int64  { return b.dropped + int64(b.pos) }
func (b *buffer) unread() []byte { return b.buf[b.pos:] }

// fill reads more, and reports whether it is worth looking again. An error that
// comes with data waits until that data has proved too little.
func (d *Decoder) fill() bool {
	if d.readErr != nil {
		return false
	}
	d.makeRoom()
	for {
		n, err := d.Reader.Read(d.buf[len(d.buf):d.capacity:d.capacity])
		d.buf = d.buf[:len(d.buf)+n]
		d.length, d.buf[:len(d.buf)+1][len(d.buf)] = len(d.buf), 0
		if n == 0 || !dialect.SeparatorsGoWithTokens {
			d.readErr = err
		}
		if n > 0 || err != nil {
			return n > 0
		}
	}
}

// makeRoom moves what is unread to the start of borrowed memory that can hold the next read.
func (b *buffer) makeRoom() {
	unread, inPlace := b.unread(), b.borrowed != nil && b.pos == 0
	b.capacity = dialect.StreamCapacity(b.capacity, b.length-len(unread), len(unread), b.offset())
	b.dropped, b.pos = b.offset(), 0
	if b.borrowed == nil {
		b.borrowed, _ = buffers.Get().(*[]byte)
	}
	if size := b.capacity + scan.Padding; len(*b.borrowed) < size {
		*b.borrowed, inPlace = make([]byte, max(size, leastBorrowed)), false
	}
	if b.buf = (*b.borrowed)[:len(unread)]; !inPlace {
		copy(b.buf, unread)
	}
}

// lineEnd is buf, or its end is, while nothing is borrowed. Bytes within the buffer itself would
// force it onto the heap.
var lineEnd = []byte("\r\n")

// rest gives back the memory if it is not needed until the next read.
func (b *buffer) rest() {
	unread := b.unread()
	if b.borrowed == nil || b.held || b.decoding > 0 || !bytes.HasSuffix(lineEnd, unread) || !pool.Keeps(len(*b.borrowed)) {
		return
	}
	b.buf, b.dropped, b.pos = lineEnd[len(lineEnd)-len(unread):], b.offset(), 0
	buffers.Put(b.borrowed)
	b.borrowed = nil
}
