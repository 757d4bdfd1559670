package main

import (
	"encoding/binary"
	"fmt"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// escapes has eight bytes for each ASCII character: its escape, and last its length.
func escapes() Mem {
	return constant("escapes", 128*8, func(i int) byte {
		text := fmt.Sprintf(`\u%04x`, i/8)
		if short := strings.IndexByte("\"\\\b\f\n\r\t", byte(i/8)); short >= 0 {
			text = `\` + `"\bfnrt`[short:short+1]
		}
		var entry [8]byte
		entry[7] = byte(copy(entry[:], text))
		return entry[i%8]
	})
}

// escaper copies 32 bytes at a time, then steps back to the first that needs work.
type escaper struct {
	dst, src, left reg.Register
	marks          reg.VecVirtual
	spare          Mem
}

// escape is the twin of escapeWords, with quotes, for valid UTF-8; for the rest it returns -1.
// It runs a short loop until it meets a byte that is not ASCII, and from there one
// that also validates.
func escape() {
	TEXT("quoteAVX2", NOSPLIT, "func(dst *byte, s string, marks *[16]byte) int")
	e := escaper{dst: Load(Param("dst"), GP64()), marks: YMM(), spare: AllocLocal(32)}
	e.src, e.left = Load(Param("s").Base(), GP64()), Load(Param("s").Len(), GP64())
	VBROADCASTI128(Mem{Base: Load(Param("marks"), GP64())}, e.marks)
	MOVB(U8('"'), Mem{Base: e.dst})
	INCQ(e.dst)
	TESTQ(e.left, e.left)
	JZ(LabelRef("asciiDone"))
	e.ascii()
	e.unicode()
}

func (e *escaper) advance(n Op) {
	ADDQ(n, e.src)
	ADDQ(n, e.dst)
	SUBQ(n, e.left)
}

func (e *escaper) finish() {
	MOVB(U8('"'), Mem{Base: e.dst, Index: e.left, Scale: 1})
	LEAQ(Mem{Base: e.dst, Index: e.left, Scale: 1, Disp: 1}, e.dst)
	SUBQ(Load(Param("dst"), GP64()), e.dst)
	Store(e.dst, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

// stopAtFirst moves to the first marked byte and returns it.
func (e *escaper) stopAtFirst(marked reg.GPVirtual) reg.GPVirtual {
	TZCNTL(marked.As32(), marked.As32())
	e.advance(marked)
	c := GP64()
	MOVBLZX(Mem{Base: e.src}, c.As32())
	return c
}

// replace writes the escape of the ASCII character c.
func (e *escaper) replace(c reg.GPVirtual) {
	entry := clone(Mem{Base: address(escapes()), Index: c, Scale: 8})
	MOVQ(entry, Mem{Base: e.dst})
	SHRQ(U8(56), entry)
	ADDQ(entry, e.dst)
	INCQ(e.src)
	DECQ(e.left)
}

func (e *escaper) ascii() {
	marked := GP64()
	block := func() {
		x := vector(Mem{Base: e.src})
		VMOVDQU(x, Mem{Base: e.dst})
		// As signed bytes, those that are not ASCII are below the space too.
		below := apply(VPCMPGTB, x, vector(splat(' ')))
		VPMOVMSKB(or(or(among(e.marks, x), equal(splat('\\'), x)), below), marked.As32())
	}
	Label("ascii")
	CMPQ(e.left, U8(32))
	JG(LabelRef("asciiWhole"))
	jumpIfNearPageEnd(e.src, 32, "asciiCareful")
	Label("asciiLast")
	block()
	BZHIL(e.left.(reg.GPVirtual).As32(), marked.As32(), marked.As32())
	JNZ(LabelRef("asciiMarked"))
	Label("asciiDone")
	e.finish()

	Label("asciiCareful")
	copyBytes(e.src, e.left, e.spare, "asciiLast")

	Label("asciiWhole")
	block()
	TESTL(marked.As32(), marked.As32())
	JNZ(LabelRef("asciiMarked"))
	e.advance(U8(32))
	JMP(LabelRef("ascii"))

	Label("asciiMarked")
	c := e.stopAtFirst(marked)
	TESTB(c.As8(), c.As8())
	JS(LabelRef("unicodeStart"))
	e.replace(c)
	JNZ(LabelRef("ascii"))
	JMP(LabelRef("asciiDone"))
}

func (e *escaper) unicode() {
	Label("unicodeStart")
	utf8 := newUTF8Checker()
	x, marked := YMM(), GP64()
	block := func() {
		VMOVDQU(x, Mem{Base: e.dst})
		first, second := utf8.check(x)
		// Mark the last byte of U+2028 and U+2029, which JavaScript takes for line ends.
		separator := and(and(equal(splat(0xE2), second), equal(splat(0x80), first)), equal(splat(0xA9), or(splat(1), x)))
		ascii := or(or(among(e.marks, x), equal(splat('\\'), x)), atMost(splat(0x1F), x))
		VPMOVMSKB(or(ascii, separator), marked.As32())
	}
	Label("unicode")
	CMPQ(e.left, U8(32))
	JL(LabelRef("unicodeTail"))
	VMOVDQU(Mem{Base: e.src}, x)
	block()
	TESTL(marked.As32(), marked.As32())
	JNZ(LabelRef("unicodeMarked"))
	e.advance(U8(32))
	JMP(LabelRef("unicode"))

	Label("unicodeTail")
	Comment("At least one zero follows the text, which exposes a cut character")
	TESTQ(e.left, e.left)
	JZ(LabelRef("unicodeCareful"))
	jumpIfNearPageEnd(e.src, 32, "unicodeCareful")
	Label("unicodeLast")
	VPAND(firstBytes(e.left), vector(Mem{Base: e.src}), x)
	block()
	BZHIL(e.left.(reg.GPVirtual).As32(), marked.As32(), marked.As32())
	JNZ(LabelRef("unicodeMarked"))
	VPTEST(utf8.errors, utf8.errors)
	JZ(LabelRef("asciiDone"))
	Store(clone(I32(-1)), ReturnIndex(0))
	VZEROUPPER()
	RET()
	Label("unicodeCareful")
	copyBytes(e.src, e.left, e.spare, "unicodeLast")

	Label("unicodeMarked")
	c := e.stopAtFirst(marked)
	utf8.restart()
	TESTB(c.As8(), c.As8())
	JS(LabelRef("separator"))
	e.replace(c)
	JMP(LabelRef("unicode"))

	Label("separator")
	MOVL(U32(binary.LittleEndian.Uint32([]byte(`\u20`))), Mem{Base: e.dst, Disp: -2})
	MOVB(U8('2'), Mem{Base: e.dst, Disp: 2})
	SUBL(U8(0xA8-'8'), c.As32())
	MOVB(c.As8(), Mem{Base: e.dst, Disp: 3})
	ADDQ(U8(3), e.dst)
	e.advance(U8(1))
	JMP(LabelRef("unicode"))
}
