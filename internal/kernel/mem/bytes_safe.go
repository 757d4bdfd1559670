//go:build !(amd64 || arm64 || 386 || ppc64le || loong64 || wasm) || nounsafe || easyjson_nounsafe || appengine

package mem

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// Bytes is a view of memory whose words are little-endian.
type Bytes struct{ b []byte }

// Aliases reports whether strings, slices and boxes made from [Bytes] use its memory.
const Aliases = false

// View returns a view of b, up to its capacity.
func View(b []byte) Bytes { return Bytes{b[:cap(b)]} }

// At returns the byte at i.
func (b Bytes) At(i int) byte { return b.b[i] }

// U16 returns the two bytes at i.
func (b Bytes) U16(i int) uint16 { return binary.LittleEndian.Uint16(b.b[i:]) }

// U32 returns the four bytes at i.
func (b Bytes) U32(i int) uint32 { return binary.LittleEndian.Uint32(b.b[i:]) }

// U64 returns the eight bytes at i.
func (b Bytes) U64(i int) uint64 { return binary.LittleEndian.Uint64(b.b[i:]) }

// Bits treats b as a bitmap and returns at least 57 bits, starting with bit i.
func (b Bytes) Bits(i int) uint64 { return b.U64(i>>3) >> (i & 7) }

// Put stores one byte at i.
func (b Bytes) Put(i int, x byte) { b.b[i] = x }

// Put16 stores two bytes at i.
func (b Bytes) Put16(i int, x uint16) { binary.LittleEndian.PutUint16(b.b[i:], x) }

// Put32 stores four bytes at i.
func (b Bytes) Put32(i int, x uint32) { binary.LittleEndian.PutUint32(b.b[i:], x) }

// Put64 stores eight bytes at i.
func (b Bytes) Put64(i int, x uint64) { binary.LittleEndian.PutUint64(b.b[i:], x) }

// Copy32 copies the 32 bytes at j in src to i.
func (b Bytes) Copy32(i int, src Bytes, j int) { copy(b.b[i:i+32], src.b[j:j+32]) }

// Put16Max stores s, of at most 16 bytes, at i.
func (b Bytes) Put16Max(i int, s string) { copy(b.b[i : i+16][:len(s):16], s) }

// PutKey8 stores the byte c at i, and then s.
func (b Bytes) PutKey8(i int, c byte, s string) {
	b.Put(i, c)
	copy(b.Slice(i+1, len(s)), s)
}

// PutKey16 is PutKey8.
func (b Bytes) PutKey16(i int, c byte, s string) { b.PutKey8(i, c, s) }

// PutKey32 is PutKey8.
func (b Bytes) PutKey32(i int, c byte, s string) { b.PutKey8(i, c, s) }

// SkipBeforeKey returns 0 unless the byte c is at i, and otherwise the offset after it and up to 56 bytes of space.
func (b Bytes) SkipBeforeKey(i int, c byte, nonSpace Bytes) int {
	if b.At(i) != c {
		return 0
	}
	return i + 1 + bits.TrailingZeros64(nonSpace.Bits(i+1)|1<<56)
}

// Has8 reports whether s, of 4 to 8 bytes, is at i.
func (b Bytes) Has8(i int, s string) bool { return string(b.b[i:i+len(s)]) == s }

// Has16 reports whether s, of 8 to 16 bytes, is at i.
func (b Bytes) Has16(i int, s string) bool { return b.Has8(i, s) }

// Has32 reports whether s, of 16 to 32 bytes, is at i.
func (b Bytes) Has32(i int, s string) bool { return b.Has8(i, s) }

// Slice returns the n bytes at i.
func (b Bytes) Slice(i, n int) []byte { return b.b[i : i+n : i+n] }

// String returns the n bytes at i.
func (b Bytes) String(i, n int) string { return string(b.b[i : i+n]) }

// Reinterpret returns n new elements.
func Reinterpret[E any](_ Bytes, _, n int) []E { return make([]E, n) }

// BoxFloat returns f as an interface.
func (Bytes) BoxFloat(_ int, f float64) any { return f }

// Box returns *p as an interface.
func Box[T any](p *T) any { return *p }

// BoxString returns as an interface the n bytes that follow the 16 at i.
func (b Bytes) BoxString(i, n int) any { return b.String(i+16, n) }

// Uncleared returns n bytes, with the capacity that append would give them, whose content must not be relied on.
func Uncleared(n int) []byte { return slices.Grow([]byte{}, n)[:n] }

// Bytes is only for a build that [Aliases].
func (Ref) Bytes(int) []byte { return nil }

// SetElements is only for a build that [Aliases].
func (Ref) SetElements([]byte, int) {}
