package scan

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// Encoding says what kind of bytes a [Text] holds.
type Encoding = uint8

// The encodings, from most to least convenient.
const (
	ASCII Encoding = iota
	UTF8
	NotUTF8 // not valid UTF-8
)

// Padding is how far a reader may look past the end of a [Text].
const Padding = 64

// MaxRun is the longest run that one load from a bitmap can measure, since that load may start at any bit of a byte.
const MaxRun = 56

// Text is a private copy of an input, made for reading without bounds checks. A
// zero byte, which JSON allows nowhere, follows it. Two bitmaps, built during the
// copy, give the length of any short run of space or plain string with no loop.
type Text struct {
	Bytes mem.Bytes
	// NonSpace has a bit for each byte that is not space.
	NonSpace mem.Bytes
	// StringSpecial has a bit for each quote, backslash and control character, and in
	// text that is [NotUTF8] also for each byte that is not ASCII.
	StringSpecial mem.Bytes
	Len           int
	Encoding      Encoding

	capacity int // the longest input that fits
	unquoted []byte
}

// Load copies src into t, replacing what it held.
func (t *Text) Load(src []byte) {
	if len(src) >= t.capacity {
		t.grow(len(src))
	}
	t.Len = len(src)
	if len(src) > MaxPiece {
		t.Encoding = t.indexInPieces(src, MaxPiece)
	} else {
		t.Encoding = index(t, 0, src)
	}
	if t.Encoding == NotUTF8 {
		for i := 0; i < t.Len; i += 8 {
			t.StringSpecial.Put(i/8, t.StringSpecial.At(i/8)|packMask(t.Bytes.U64(i)&highBits))
		}
	}
}

// indexInPieces is index for a long src. The piece must be a multiple of 64.
func (t *Text) indexInPieces(src []byte, piece int) (worst Encoding) {
	for from := 0; ; from += piece {
		to := min(from+piece, len(src))
		start, end := characterStart(src, from), characterStart(src, to)
		worst = max(worst, index(t, from, src[start:end]))
		if start != from {
			// A piece must start at a character to be checked, but at a block to get its bitmaps.
			index(t, from, src[from:end])
		}
		if to == len(src) {
			return worst
		}
		preemptionPoint()
	}
}

// characterStart returns the first offset from i on that is not inside a character.
func characterStart(src []byte, i int) int {
	for limit := min(i+utf8.UTFMax-1, len(src)); 0 < i && i < limit && !utf8.RuneStart(src[i]); {
		i++
	}
	return i
}

func (t *Text) grow(n int) {
	// Doubling spares small buffers from growing often; large ones fit closely.
	t.capacity = (n + min(n, 64<<10) + 1024) &^ 63
	size := t.capacity + Padding
	buf := make([]byte, size+size/4)
	// The copy and its two bitmaps share one allocation.
	t.Bytes = mem.View(buf[:size:size])
	t.StringSpecial = mem.View(buf[size : size+size/8 : size+size/8])
	t.NonSpace = mem.View(buf[size+size/8:])
}

// Cap returns the length below which an input needs no more memory.
func (t *Text) Cap() int { return t.capacity }

// Size returns the bytes of memory that t holds.
func (t *Text) Size() int { return t.capacity + t.capacity/4 + cap(t.unquoted) }

// indexWords copies src to t at a multiple of 64, followed by zeros up to another, and
// fills in the bitmaps as for valid UTF-8.
func indexWords(t *Text, at int, src []byte) Encoding {
	padded := t.Bytes.Slice(at, len(src)&^63+64)
	clear(padded[copy(padded, src):])
	var seen uint64
	for i := 0; i < len(padded); i += 8 {
		w := binary.LittleEndian.Uint64(padded[i:])
		seen |= w
		t.StringSpecial.Put((at+i)/8, packMask(stringSpecials(w)))
		t.NonSpace.Put((at+i)/8, ^packMask(spaces(w)))
	}
	switch {
	case seen&highBits == 0:
		return ASCII
	case utf8.Valid(src):
		return UTF8
	}
	return NotUTF8
}

// RunLength returns the number of clear bits from bit i on, up to a [MaxRun].
func RunLength(bitmap mem.Bytes, i int) int { return bits.TrailingZeros64(bitmap.Bits(i) | 1<<MaxRun) }

// SkipSpace returns the offset of the first byte from i on that is not space.
func (t *Text) SkipSpace(i int) int {
	for n := MaxRun; n == MaxRun && t.Bytes.At(i) <= ' '; i += n {
		n = RunLength(t.NonSpace, i)
	}
	return i
}

// NextSpecial returns the offset of the first quote, backslash or other byte of StringSpecial from i on.
func (t *Text) NextSpecial(i int) int {
	if w := t.StringSpecial.Bits(i); w != 0 {
		return i + bits.TrailingZeros64(w)
	}
	// Stepping by whole words makes each load independent of the one before it. The loop needs no
	// bound, because the zero after the text is a special byte.
	for i = i>>3 + 8; t.StringSpecial.U64(i) == 0; {
		i += 8
	}
	return 8*i + bits.TrailingZeros64(t.StringSpecial.U64(i))
}

// Skip returns the offset after the value that starts exactly at i and nests no
// deeper than maxDepth, or 0 if there is none.
func (t *Text) Skip(i, maxDepth int) int {
	switch c := t.Bytes.At(i); c {
	case '"':
		if end := t.NextSpecial(i + 1); t.Bytes.At(end) == '"' {
			return end + 1
		}
	case 'n':
		return t.literal(i, "null")
	case 't':
		return t.literal(i, "true")
	case 'f':
		return t.literal(i, "false")
	case '[', '{':
		if t.Bytes.At(i+1) == c+2 && maxDepth > 0 { // each closing bracket is two past its partner
			return i + 2
		}
	default:
		if end := t.skipPlainNumber(i); end != 0 {
			return end
		}
	}
	// With the padding included, the vector routine need not copy the last block to a buffer of its own.
	return Skip(t.Bytes.Slice(0, t.Len+Padding), i, maxDepth)
}

func (t *Text) literal(i int, s string) int {
	if t.Bytes.Has8(i, s) {
		return i + len(s)
	}
	return 0
}

// skipPlainNumber returns the offset after the number at i if that has no exponent, or else 0.
func (t *Text) skipPlainNumber(i int) int {
	if t.Bytes.At(i) == '-' {
		i++
	}
	end := t.skipDigits(i)
	if end == i || t.Bytes.At(i) == '0' && end > i+1 {
		return 0
	}
	if t.Bytes.At(end) == '.' {
		i = end + 1
		end = t.skipDigits(i)
	}
	if end == i || t.Bytes.At(end)|0x20 == 'e' {
		return 0
	}
	return end
}

func (t *Text) skipDigits(i int) int {
	for n := 8; n == 8; i += n {
		n = firstSetByte(^bytesBelow(t.Bytes.U64(i)^'0'*ones, 10) & highBits)
	}
	return i
}
