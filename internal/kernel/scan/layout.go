package scan

import "github.com/briskjson/briskjson/internal/kernel/mem"

// Block has three masks for 64 bytes of text.
type Block [3]uint64

// Space returns the mask of the space outside strings.
func (b *Block) Space() uint64 { return b[0] }

// Punctuation returns the mask of the brackets, commas and colons outside strings.
func (b *Block) Punctuation() uint64 { return b[1] }

// Script returns the mask of '<', '>', '&' and each byte that might start U+2028 or U+2029.
func (b *Block) Script() uint64 { return b[2] }

// LayoutPiece is how many bytes a [Layout] takes at once.
const LayoutPiece = 16 * 64

// Layout finds the space, the punctuation and the characters to escape in valid JSON, one piece at a time.
type Layout struct {
	text    [LayoutPiece + 2*Padding]byte
	blocks  [LayoutPiece / 64]Block
	carried [2]uint64
}

// Next lays out the piece of src that starts at the given offset. That is 0, or follows the
// last piece. It returns the blocks, and a copy of their text that may be read well past its end.
func (l *Layout) Next(src []byte, at int) ([]Block, mem.Bytes) {
	if at == 0 {
		l.carried = [2]uint64{}
	}
	piece := src[at:min(at+LayoutPiece, len(src))]
	layOut(l, piece)
	return l.blocks[:(len(piece)+63)/64], mem.View(l.text[:])
}

// layoutClasses has a bit for each byte of a kind, in strings or not.
type layoutClasses struct{ quote, backslash, space, punctuation, script uint64 }

// layOutWords fills in l for src, which is not empty.
func layOutWords(l *Layout, src []byte) {
	for n := range l.load(src) {
		var c layoutClasses
		for i := 0; i < 64; i += 8 {
			w := load64(l.text[:], 64*n+i)
			add := func(mask *uint64, bytes uint64) { *mask |= uint64(packMask(bytes)) << i }
			add(&c.quote, bytesEqual(w, '"'))
			add(&c.backslash, bytesEqual(w, '\\'))
			add(&c.space, spaces(w))
			add(&c.punctuation, bytesEqual(w|0x20*ones, '{')|bytesEqual(w|0x20*ones, '}')|bytesEqual(w, ',')|bytesEqual(w, ':'))
			add(&c.script, scriptMask(w))
		}
		l.blocks[n] = l.block(&c)
	}
}

// load copies src, fills its last block with zeros, and returns the number of blocks.
func (l *Layout) load(src []byte) int {
	n := (len(src) + 63) / 64
	clear(l.text[copy(l.text[:], src) : 64*n])
	return n
}

func (l *Layout) block(c *layoutClasses) Block {
	_, _, text := findStrings(c.quote, c.backslash, &l.carried)
	return Block{c.space &^ text, c.punctuation &^ text, c.script}
}

// findStrings returns the bytes of a block that follow an escaping backslash, the quotes
// that do not, and the bytes from each opening quote up to its closing one. It carries into
// the next block whether that starts inside a string, and whether just after a backslash.
func findStrings(quote, backslash uint64, carried *[2]uint64) (escaped, quotes, text uint64) {
	// Subtracting a run of backslashes from alternating bits shows its parity.
	const odd = 0xAAAAAAAAAAAAAAAA
	inString, afterBackslash := carried[0], carried[1]
	leading := backslash &^ afterBackslash
	code := (leading<<1 | odd) - leading ^ odd
	escaped = code ^ (backslash | afterBackslash)

	quotes = quote &^ escaped
	text = quotes
	for shift := 1; shift < 64; shift *= 2 {
		text ^= text << shift
	}
	text ^= inString
	*carried = [2]uint64{uint64(int64(text) >> 63), code & backslash >> 63}
	return escaped, quotes, text
}
