package decode

import "github.com/briskjson/briskjson/internal/kernel/mem"

// Boxes puts the strings and numbers of a series of tokens into interfaces, allocated from chunks.
type Boxes struct {
	chunk      mem.Bytes
	used, size int
}

// stringHeader is the room that mem.Bytes.BoxString takes before the text.
const stringHeader = 16

// reserve returns the aligned offset of n bytes, which a wide store may overrun.
func (b *Boxes) reserve(n int) int {
	at := (b.used + 7) &^ 7
	if at+n+32 > b.size {
		// Chunks double, so that a few tokens do not keep a large one alive that is otherwise empty.
		b.size = min(chunkSize, max(2*b.size, (n+32+15)&^15))
		b.chunk, at = mem.View(mem.Uncleared(b.size)), 0
	}
	b.used = at + n
	return at
}

// Float returns f as an interface.
func (b *Boxes) Float(f float64) any {
	if !mem.Aliases {
		return f
	}
	at := b.reserve(8)
	return b.chunk.BoxFloat(at, f)
}

// String returns a copy of the n bytes at i, which scan.Padding follows, as an interface.
func (b *Boxes) String(text mem.Bytes, i, n int) any {
	if !mem.Aliases || n == 0 || n > maxSmall-stringHeader {
		return string(text.Slice(i, n))
	}
	at := b.reserve(stringHeader + n)
	for k := 0; k < n; k += 32 {
		b.chunk.Copy32(at+stringHeader+k, text, i+k)
	}
	return b.chunk.BoxString(at, n)
}
