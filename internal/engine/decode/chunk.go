package decode

import "github.com/briskjson/briskjson/internal/kernel/mem"

// Allocating each short string by itself would dominate decoding, so small values share chunks.
const (
	// chunkSize bounds the memory that one small value can keep alive.
	chunkSize = 512
	// maxSmall is the size of the largest value that is allocated from a chunk.
	maxSmall = 192
)

// chunk is memory from which one call allocates short strings and other small values that hold
// no pointers. Its free part is not zero.
type chunk struct {
	bytes      mem.Bytes
	used, size int
	// fastLimit is how far strings may fill it with no further test: it leaves room for
	// wide stores, and is negative if strings are not to be copied.
	fastLimit int
	// maxFastLen is the length of the longest string that goes straight into it, with no look at the [stringCache].
	maxFastLen int
	earlier    int // what this call allocated from its earlier chunks
}

// reset sets each field by itself. Copying a whole chunk would wait for all earlier stores.
func (b *chunk) reset() { b.bytes, b.used, b.size, b.fastLimit, b.earlier = mem.Bytes{}, 0, 0, -1, 0 }

// allocAligned returns the offset in the chunk of n bytes, at most maxSmall, aligned for any
// scalar. The value that needs them is at i, which shows how much more may follow.
func (d *Decoder) allocAligned(i, n int) int {
	const align = 8
	b := &d.chunk
	at := (b.used + align - 1) &^ (align - 1)
	if at+n > b.size {
		at = d.newChunk(i, n)
	}
	b.used = at + n
	return at
}

func (d *Decoder) newChunk(i, n int) int {
	b, more := &d.chunk, d.text.Len-i
	if cut := b.earlier + b.used; cut < chunkSize {
		// One small value must not keep a large chunk alive that is otherwise empty. A quarter to spare
		// saves most second chunks, and where the forecast is wrong they double.
		expected := d.forecast.expected(d.text.Len)
		more = min(more, max(expected+expected/4-cut, 2*cut))
	}
	// Rounding to 16 also keeps the allocator from placing a tiny chunk unaligned.
	buf := d.uncleared(min(chunkSize, (n+more+15)&^15))
	b.bytes, b.size, b.earlier, b.used = mem.View(buf), cap(buf), b.earlier+b.used, 0
	if d.flags&DontCopyString == 0 {
		b.fastLimit = b.size - 32
	}
	return 0
}

// allocString returns a string equal to s, for the value that ends at i. That offset bounds how much more the call may need.
func (d *Decoder) allocString(i int, s []byte) string {
	if d.strings == nil || len(s) < minCachedLen {
		return d.copyString(i, s)
	}
	slot := d.strings.slot(s)
	if *slot != string(s) {
		*slot = d.copyString(i, s)
	}
	return *slot
}

// copyString is [Decoder.allocString] without the cache.
func (d *Decoder) copyString(i int, s []byte) string {
	const tiny = 16 // the allocator packs anything smaller by itself
	b := &d.chunk
	if !mem.Aliases || uint(len(s)-1) >= maxSmall {
		if d.arena != nil && len(s) > 0 {
			return mem.String(d.allocBytes(i, s))
		}
		return string(s)
	}
	if b.used+len(s) > b.size {
		if b.earlier+len(s) < tiny && d.forecast.expected(d.text.Len) < tiny && d.arena == nil {
			b.earlier += len(s)
			return string(s)
		}
		d.newChunk(i, len(s))
	}
	at := b.used
	b.used += copy(b.bytes.Slice(at, len(s)), s)
	return b.bytes.String(at, len(s))
}

// allocBytes returns a copy of b with no spare capacity, for the value that ends at i.
func (d *Decoder) allocBytes(i int, b []byte) []byte {
	if uint(len(b)-1) < maxSmall {
		return append(alloc[byte](d, i, len(b))[:0], b...)
	}
	if d.arena != nil {
		return append(d.arena.Bytes(len(b))[:0], b...)
	}
	result := make([]byte, len(b))
	copy(result, b)
	return result
}

// copyToChunk copies s, which has scan.Padding after it, to the end of the chunk's used part.
func (d *Decoder) copyToChunk(at int, s []byte) {
	if len(s) <= 32 && at+32 <= d.chunk.size {
		d.chunk.bytes.Copy32(at, mem.View(s), 0)
		return
	}
	copy(d.chunk.bytes.Slice(at, len(s)), s)
}

// alloc returns n elements, not cleared, for the value at i. They must hold no pointers, and take at most maxSmall bytes in all.
func alloc[E any](d *Decoder, i, n int) []E {
	if !mem.Aliases {
		return make([]E, n)
	}
	at := d.allocAligned(i, n*mem.SizeOf[E]())
	return mem.Reinterpret[E](d.chunk.bytes, at, n)
}
