package decode

import "github.com/briskjson/briskjson/internal/kernel/mem"

const (
	// blockSize bounds the memory that one small value can keep alive.
	blockSize = 512
	// maxShared is the size of the largest value that is cut from a block.
	maxShared = 192
)

// block is memory from which one call cuts short strings and other small values
// that hold no pointers, instead of allocating each. Its free part is not zero.
type block struct {
	bytes      mem.Bytes
	used, size int
	// quick is how far strings may fill it with no further test: it leaves room for
	// wide stores, and is negative if strings are not to be copied.
	quick int
	spent int // what this call cut from its earlier blocks
}

// reset sets each field by itself. Copying a whole block would wait for all earlier stores.
func (b *block) reset() { b.bytes, b.used, b.size, b.quick, b.spent = mem.Bytes{}, 0, 0, -1, 0 }

// reserve returns the offset in the block of n bytes, at most maxShared, aligned for any
// scalar. The value that needs them is at i, which shows how much more may follow.
func (d *Decoder) reserve(i, n int) int {
	const align = 8
	b := &d.block
	at := (b.used + align - 1) &^ (align - 1)
	if at+n > b.size {
		at = d.newBlock(i, n)
	}
	b.used = at + n
	return at
}

func (d *Decoder) newBlock(i, n int) int {
	b, more := &d.block, d.text.Len-i
	if cut := b.spent + b.used; cut < blockSize {
		// One small value must not keep a large block alive that is otherwise empty. A quarter to spare
		// saves most second blocks, and where the forecast is wrong they double.
		expected := d.forecast.expected(d.text.Len)
		more = min(more, max(expected+expected/4-cut, 2*cut))
	}
	// Rounding to 16 also keeps the allocator from placing a tiny block unaligned.
	room := mem.Uncleared(min(blockSize, (n+more+15)&^15))
	b.bytes, b.size, b.spent, b.used = mem.View(room), cap(room), b.spent+b.used, 0
	if d.flags&DontCopyString == 0 {
		b.quick = b.size - 32
	}
	return 0
}

// own returns a copy of s, for the value that ends at i.
func (d *Decoder) own(i int, s []byte) string {
	const tiny = 16 // the allocator packs anything smaller by itself
	b := &d.block
	if !mem.Aliases || uint(len(s)-1) >= maxShared {
		return string(s)
	}
	if b.used+len(s) > b.size {
		if b.spent+len(s) < tiny && d.forecast.expected(d.text.Len) < tiny {
			b.spent += len(s)
			return string(s)
		}
		d.newBlock(i, len(s))
	}
	at := b.used
	b.used += copy(b.bytes.Slice(at, len(s)), s)
	return b.bytes.String(at, len(s))
}

// clone returns a copy of b with no spare capacity, for the value that ends at i.
func (d *Decoder) clone(i int, b []byte) []byte {
	if uint(len(b)-1) < maxShared {
		return append(carve[byte](d, i, len(b))[:0], b...)
	}
	result := make([]byte, len(b))
	copy(result, b)
	return result
}

// fill copies s, which has scan.Padding after it, to the end of the block's used part.
func (d *Decoder) fill(at int, s []byte) {
	if len(s) <= 32 && at+32 <= d.block.size {
		d.block.bytes.Copy32(at, mem.View(s), 0)
		return
	}
	copy(d.block.bytes.Slice(at, len(s)), s)
}

// carve returns room, not cleared, for n pointer-free elements of at most maxShared bytes in all.
func carve[E any](d *Decoder, i, n int) []E {
	if !mem.Aliases {
		return make([]E, n)
	}
	at := d.reserve(i, n*mem.SizeOf[E]())
	return mem.Reinterpret[E](d.block.bytes, at, n)
}
