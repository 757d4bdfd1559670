//go:build (amd64 || arm64 || 386 || ppc64le || loong64 || wasm) && !(nounsafe || easyjson_nounsafe || appengine)

package mem

import (
	"math/bits"
	"strings"
	"unsafe"
)

// Bytes is a view of a buffer, with no bounds checks. The caller must know that every byte which a method touches lies
// within the capacity of the slice given to [View]. The decoder does so by padding its input, and the encoder by
// reserving space ahead.
//
// Words are little-endian and need no alignment. Processors for which that does not hold get the safe twin.
type Bytes struct{ p unsafe.Pointer }

// Aliases reports whether strings, slices and boxes made from [Bytes] use its memory.
const Aliases = true

// View returns a view of b, up to its capacity.
func View(b []byte) Bytes { return Bytes{unsafe.Pointer(unsafe.SliceData(b))} }

// Ptr returns the address of the byte at i, for assembly.
func (b Bytes) Ptr(i int) *byte { return (*byte)(unsafe.Add(b.p, i)) }

// At returns the byte at i.
func (b Bytes) At(i int) byte { return *(*byte)(unsafe.Add(b.p, i)) }

// U16 returns the two bytes at i.
func (b Bytes) U16(i int) uint16 { return *(*uint16)(unsafe.Add(b.p, i)) }

// U32 returns the four bytes at i.
func (b Bytes) U32(i int) uint32 { return *(*uint32)(unsafe.Add(b.p, i)) }

// U64 returns the eight bytes at i.
func (b Bytes) U64(i int) uint64 { return *(*uint64)(unsafe.Add(b.p, i)) }

// Bits treats b as a bitmap and returns at least 57 bits, starting with bit i. It reads the eight bytes from i/8 on.
func (b Bytes) Bits(i int) uint64 { return *(*uint64)(unsafe.Add(b.p, i>>3)) >> (i & 7) }

// Put stores one byte at i.
func (b Bytes) Put(i int, x byte) { *(*byte)(unsafe.Add(b.p, i)) = x }

// Put16 stores two bytes at i.
func (b Bytes) Put16(i int, x uint16) { *(*uint16)(unsafe.Add(b.p, i)) = x }

// Put32 stores four bytes at i.
func (b Bytes) Put32(i int, x uint32) { *(*uint32)(unsafe.Add(b.p, i)) = x }

// Put64 stores eight bytes at i.
func (b Bytes) Put64(i int, x uint64) { *(*uint64)(unsafe.Add(b.p, i)) = x }

// Copy32 copies the 32 bytes at j in src to i.
func (b Bytes) Copy32(i int, src Bytes, j int) {
	*(*[16]byte)(unsafe.Add(b.p, i)) = *(*[16]byte)(unsafe.Add(src.p, j))
	*(*[16]byte)(unsafe.Add(b.p, i+16)) = *(*[16]byte)(unsafe.Add(src.p, j+16))
}

// Put16Max stores s, of at most 16 bytes, at i. There must be space for 16. A constant s becomes immediate stores.
func (b Bytes) Put16Max(i int, s string) { copy((*[16]byte)(unsafe.Add(b.p, i))[:], s) }

// PutKey8 stores the byte c at i, and then s, of 4 to 8 bytes. It copies the first and the last four bytes of s, which
// overlap, so it touches nothing outside s or past i+1+len(s). For a constant s those are immediate operands. The
// PutKey and Has methods call no helper, since inlining that would slow the compiling of generated code.
func (b Bytes) PutKey8(i int, c byte, s string) {
	*(*byte)(unsafe.Add(b.p, i)) = c
	*(*uint32)(unsafe.Add(b.p, i+1)) = *(*uint32)(unsafe.Pointer(unsafe.StringData(s)))
	*(*uint32)(unsafe.Add(b.p, i+1+len(s)-4)) = *(*uint32)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), len(s)-4))
}

// PutKey16 is [Bytes.PutKey8] for an s of 8 to 16 bytes.
func (b Bytes) PutKey16(i int, c byte, s string) {
	*(*byte)(unsafe.Add(b.p, i)) = c
	*(*uint64)(unsafe.Add(b.p, i+1)) = *(*uint64)(unsafe.Pointer(unsafe.StringData(s)))
	*(*uint64)(unsafe.Add(b.p, i+1+len(s)-8)) = *(*uint64)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), len(s)-8))
}

// PutKey32 is [Bytes.PutKey8] for an s of 16 to 32 bytes.
func (b Bytes) PutKey32(i int, c byte, s string) {
	*(*byte)(unsafe.Add(b.p, i)) = c
	*(*[16]byte)(unsafe.Add(b.p, i+1)) = *(*[16]byte)(unsafe.Pointer(unsafe.StringData(s)))
	*(*[16]byte)(unsafe.Add(b.p, i+1+len(s)-16)) = *(*[16]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), len(s)-16))
}

// SkipBeforeKey returns 0 unless the byte c is at i. Otherwise it returns the offset after that and up to 56 bytes of
// space. NonSpace has a bit for each byte that is not space. The input must end in a zero, and the bitmap must be padded as
// for [Bytes.Bits].
func (b Bytes) SkipBeforeKey(i int, c byte, nonSpace Bytes) int {
	two := *(*uint16)(unsafe.Add(b.p, i))
	if i++; two == uint16(c)|'"'<<8 {
		return i
	}
	if byte(two) != c {
		return 0
	}
	return i + bits.TrailingZeros64(*(*uint64)(unsafe.Add(nonSpace.p, i>>3))>>(i&7)|1<<56)
}

// Has8 reports whether s, of 4 to 8 bytes, is at i. It compares two overlapping halves, as [Bytes.PutKey8] stores
// them, and reads len(s) bytes at i even if the text ends sooner.
func (b Bytes) Has8(i int, s string) bool {
	return *(*uint32)(unsafe.Add(b.p, i)) == *(*uint32)(unsafe.Pointer(unsafe.StringData(s))) &&
		*(*uint32)(unsafe.Add(b.p, i+len(s)-4)) == *(*uint32)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), len(s)-4))
}

// Has16 reports whether s, of 8 to 16 bytes, is at i.
func (b Bytes) Has16(i int, s string) bool {
	return *(*uint64)(unsafe.Add(b.p, i)) == *(*uint64)(unsafe.Pointer(unsafe.StringData(s))) &&
		*(*uint64)(unsafe.Add(b.p, i+len(s)-8)) == *(*uint64)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), len(s)-8))
}

// Has32 reports whether s, of 16 to 32 bytes, is at i.
func (b Bytes) Has32(i int, s string) bool {
	return *(*[2]uint64)(unsafe.Add(b.p, i)) == *(*[2]uint64)(unsafe.Pointer(unsafe.StringData(s))) &&
		*(*[2]uint64)(unsafe.Add(b.p, i+len(s)-16)) == *(*[2]uint64)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), len(s)-16))
}

// Slice returns the n bytes at i.
func (b Bytes) Slice(i, n int) []byte { return unsafe.Slice((*byte)(unsafe.Add(b.p, i)), n) }

// String returns the n bytes at i, which must never change afterwards. Unlike unsafe.String, it does not check n.
func (b Bytes) String(i, n int) string {
	return *(*string)(unsafe.Pointer(&struct {
		data unsafe.Pointer
		len  int
	}{unsafe.Add(b.p, i), n}))
}

// Reinterpret returns the memory at i as n elements, without clearing it. E must have no pointers, since the collector
// does not scan a buffer of bytes, and i must be aligned for E.
func Reinterpret[E any](b Bytes, i, n int) []E { return unsafe.Slice((*E)(unsafe.Add(b.p, i)), n) }

// Bytes returns the n bytes at r, which hold no pointers.
func (r Ref) Bytes(n int) []byte { return unsafe.Slice((*byte)(r.p), n) }

// SetElements makes the slice at r hold the n pointer-free elements in b, which is aligned for them.
func (r Ref) SetElements(b []byte, n int) {
	h := (*sliceHeader)(r.p)
	h.data, h.len, h.cap = View(b).p, n, n
}

// eface is the layout of an empty interface.
type eface struct{ typ, data unsafe.Pointer }

// rebox returns an interface with the dynamic type of sample, whose value is at data. That type must satisfy
// [IsBoxed].
func rebox(sample any, data unsafe.Pointer) any {
	(*eface)(unsafe.Pointer(&sample)).data = data
	return sample
}

// BoxFloat returns f as an interface, using the 8 bytes at the aligned offset i in place of an allocation. They must
// never change afterwards.
func (b Bytes) BoxFloat(i int, f float64) any {
	*(*float64)(unsafe.Add(b.p, i)) = f
	return rebox(0.0, unsafe.Add(b.p, i))
}

// Box returns *p as an interface without copying it. T must satisfy [IsBoxed], and the value must not change while the interface is in use.
func Box[T any](p *T) any {
	var zero T
	return rebox(zero, unsafe.Pointer(p))
}

// BoxString returns as an interface the n bytes that follow the 16 at the aligned
// offset i, where it puts their header. The collector does not scan that header
// and need not: it points into the allocation that holds it.
func (b Bytes) BoxString(i, n int) any {
	*(*[2]uintptr)(unsafe.Add(b.p, i)) = [2]uintptr{uintptr(unsafe.Add(b.p, i+16)), uintptr(n)}
	return rebox("", unsafe.Add(b.p, i))
}

// Uncleared returns n bytes of arbitrary content, with the capacity that append would give them. It saves clearing
// memory that is about to be written. Only strings.Builder can allocate in that way. Writing to its string is safe,
// since the Builder is dropped and nobody else has seen the string.
func Uncleared(n int) []byte {
	var b strings.Builder
	b.Grow(max(n, 1))
	b.WriteByte(0) // an empty string need not point anywhere
	return unsafe.Slice(unsafe.StringData(b.String()), b.Cap())[:n]
}
