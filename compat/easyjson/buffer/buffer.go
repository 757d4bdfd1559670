// Package buffer stands in for github.com/mailru/easyjson/buffer. Its Buffer is one
// contiguous slice in pooled memory, where the original is a chain of chunks.
package buffer

import (
	"bytes"
	"io"
	"sync"

	"github.com/briskjson/briskjson/compat/internal/recycle"
	"github.com/briskjson/briskjson/internal/kernel/pool"
)

// PoolConfig is the argument of [Init].
type PoolConfig struct {
	StartSize  int // the least capacity that is allocated
	PooledSize int // has no effect: there are no chunks
	MaxSize    int // has no effect: there are no chunks
}

var startSize = 512

// Init sets the least capacity of new buffers. Call it before any buffer is in use.
func Init(cfg PoolConfig) { startSize = cfg.StartSize }

var storages = sync.Pool{New: func() any { return new([]byte) }}

// Buffer gathers output. The zero value is empty and ready.
type Buffer struct {
	// Buf is everything written so far. Callers may append to it.
	Buf []byte

	// storage is from the pool. Buf lies in it, unless a caller has replaced Buf or appended past its capacity.
	storage *[]byte
}

// EnsureSpace makes room for n more bytes in Buf.
func (b *Buffer) EnsureSpace(n int) {
	if cap(b.Buf)-len(b.Buf) < n {
		b.grow(n)
	}
}

func (b *Buffer) grow(n int) {
	// If Buf has left the old storage, a caller may still hold that, so it is not used again.
	if !b.isPooled() {
		b.storage = storages.Get().(*[]byte)
	}
	if need := len(b.Buf) + n; len(*b.storage) < need {
		*b.storage = make([]byte, max(need+need/4, 2*len(b.Buf), startSize))
	}
	b.Buf = (*b.storage)[:copy(*b.storage, b.Buf)]
}

// isPooled reports whether Buf still starts where the storage does.
func (b *Buffer) isPooled() bool {
	return b.storage != nil && cap(b.Buf) > 0 && &b.Buf[:1][0] == &(*b.storage)[0]
}

func (b *Buffer) reset() {
	if b.isPooled() && pool.Keeps(len(*b.storage)) {
		storages.Put(b.storage)
	}
	*b = Buffer{}
}

// AppendByte appends c.
func (b *Buffer) AppendByte(c byte) {
	if len(b.Buf) == cap(b.Buf) {
		b.grow(1)
	}
	b.Buf = append(b.Buf, c)
}

// AppendBytes appends data.
func (b *Buffer) AppendBytes(data []byte) {
	b.EnsureSpace(len(data))
	b.Buf = append(b.Buf, data...)
}

// AppendString appends s.
func (b *Buffer) AppendString(s string) {
	b.EnsureSpace(len(s))
	b.Buf = append(b.Buf, s...)
}

// Size returns the number of bytes written.
func (b *Buffer) Size() int { return len(b.Buf) }

// DumpTo writes the contents to w in one call, and empties the buffer.
func (b *Buffer) DumpTo(w io.Writer) (written int, err error) {
	if len(b.Buf) > 0 {
		written, err = w.Write(b.Buf)
	}
	b.reset()
	return written, err
}

// BuildBytes returns the contents, which the caller then owns, and empties the buffer.
// If one slice is given and is large enough, it spares the allocation.
func (b *Buffer) BuildBytes(reuse ...[]byte) []byte {
	contents := b.Buf
	switch {
	case !b.isPooled():
	case len(reuse) == 1 && cap(reuse[0]) >= len(contents):
		contents = append(reuse[0][:0], contents...)
	default:
		contents = recycle.Copy(contents)
	}
	b.reset()
	return contents
}

// ReadCloser moves the contents into a reader, and leaves the buffer empty.
func (b *Buffer) ReadCloser() io.ReadCloser {
	r := &reader{source: *b}
	r.unread.Reset(b.Buf)
	*b = Buffer{}
	return r
}

type reader struct {
	// An HTTP transport may close a request's body while it is still being read.
	mu     sync.Mutex
	unread bytes.Reader
	source Buffer
}

func (r *reader) Read(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.unread.Read(p)
}

func (r *reader) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unread.Reset(nil)
	r.source.reset()
	return nil
}
