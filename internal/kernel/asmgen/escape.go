package main

import (
	"encoding/binary"
	"fmt"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// escapes has eight bytes for each ASCII character: its escape, and last its length. The
// space stands for no character.
func escapes() Mem {
	return constant("escapes", 128*8, func(i int) byte {
		text := fmt.Sprintf(`\u%04x`, i/8)
		if short := strings.IndexByte("\"\\\b\f\n\r\t", byte(i/8)); short >= 0 {
			text = `\` + `"\bfnrt`[short:short+1]
		}
		if i/8 == ' ' {
			text = " "
		}
		var entry [8]byte
		entry[7] = byte(copy(entry[:], text))
		return entry[i%8]
	})
}

// escaper copies 32 bytes at a time, then steps back to the first that needs work.
type escaper struct {
	dst, src, left reg.Register
	set            reg.VecVirtual
	lastBlockCopy  Mem
	utf8           *utf8Checker
	// marked has the bytes of an ASCII block that need work.
	marked reg.GPVirtual
}

// escape emits the twin of scan.escapeWords, with quotes, for valid UTF-8; for the rest it returns -1.
// It runs a short loop until it meets a byte that is not ASCII, and from there one
// that also validates. After an escape in a long text, a third loop expects more of them. A fourth takes
// ASCII that is full of short escapes, as JSON within a string is.
func escape() {
	TEXT("quoteAVX2", NOSPLIT, "func(dst *byte, s string, set *byte) int")
	e := escaper{dst: Load(Param("dst"), GP64()), set: YMM(), marked: GP64(), lastBlockCopy: AllocLocal(32)}
	e.src, e.left = Load(Param("s").Base(), GP64()), Load(Param("s").Len(), GP64())
	VBROADCASTI128(Mem{Base: Load(Param("set"), GP64())}, e.set)
	MOVB(U8('"'), Mem{Base: e.dst})
	INCQ(e.dst)
	TESTQ(e.left, e.left)
	JZ(LabelRef("asciiDone"))
	e.utf8 = newUTF8Checker()
	e.ascii()
	e.unicode()
	e.dense()
	e.crowded()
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
	marked := e.marked
	block := func() {
		x := vector(Mem{Base: e.src})
		VMOVDQU(x, Mem{Base: e.dst})
		e.markASCII(x)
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
	copyBytes(e.src, e.left, e.lastBlockCopy, "asciiLast")

	Label("asciiWhole")
	block()
	TESTL(marked.As32(), marked.As32())
	JNZ(LabelRef("asciiMarked"))
	e.advance(U8(32))
	JMP(LabelRef("ascii"))

	Label("asciiMarked")
	CMPL(count(marked).As32(), U8(crowdedMarks))
	JAE(LabelRef("crowdedStart"))
	Label("asciiFirstMark")
	c := e.stopAtFirst(marked)
	TESTB(c.As8(), c.As8())
	JS(LabelRef("unicodeStart"))
	e.replace(c)
	JZ(LabelRef("asciiDone"))
	CMPQ(e.left, U32(denseReach))
	JL(LabelRef("ascii"))
	e.utf8.start()
	JMP(LabelRef("dense"))
}

// markASCII sets e.marked for the bytes of x that need an escape or are not ASCII.
func (e *escaper) markASCII(x Op) {
	// As signed bytes, those that are not ASCII are below the space too.
	below := apply(VPCMPGTB, x, vector(splat(' ')))
	VPMOVMSKB(or(or(inTable(e.set, x), equal(splat('\\'), x)), below), e.marked.As32())
}

func (e *escaper) unicode() {
	Label("unicodeStart")
	utf8 := e.utf8
	utf8.start()
	x, marked := YMM(), GP64()
	block := func() {
		VMOVDQU(x, Mem{Base: e.dst})
		first, second := utf8.check(x)
		separator := e.lineSeparators(second, first, x)
		VPMOVMSKB(or(e.needsEscape(x), separator), marked.As32())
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
	copyBytes(e.src, e.left, e.lastBlockCopy, "unicodeLast")

	Label("unicodeMarked")
	c := e.stopAtFirst(marked)
	utf8.restart()
	TESTB(c.As8(), c.As8())
	JS(LabelRef("separator"))
	e.replace(c)
	JMP(LabelRef("dense"))

	Label("separator")
	MOVL(U32(binary.LittleEndian.Uint32([]byte(`\u20`))), Mem{Base: e.dst, Disp: -2})
	MOVB(U8('2'), Mem{Base: e.dst, Disp: 2})
	SUBL(U8(0xA8-'8'), c.As32())
	MOVB(c.As8(), Mem{Base: e.dst, Disp: 3})
	ADDQ(U8(3), e.dst)
	e.advance(U8(1))
	JMP(LabelRef("unicode"))
}

// needsEscape marks the ASCII characters that must be replaced.
func (e *escaper) needsEscape(x Op) reg.VecVirtual {
	return or(or(inTable(e.set, x), equal(splat('\\'), x)), atMost(splat(0x1F), x))
}

// lineSeparators marks where three bytes spell U+2028 or U+2029, which JavaScript takes for line ends.
// The first of the bytes comes from the escape set, which can thereby turn this test off.
func (e *escaper) lineSeparators(first, second, third Op) reg.VecVirtual {
	start := Mem{Base: Load(Param("set"), GP64()), Disp: 16}
	return and(and(equal(start, first), equal(splat(0x80), second)), equal(splat(0xA9), or(splat(1), third)))
}

// denseReach is how far one step of dense reads: a block, and another from just past its end.
const denseReach = 64 + 1 + 64

// dense takes 64 bytes at a time whatever they hold. Escapes come at random in running text,
// so a branch on them would be mispredicted. It therefore always makes one replacement,
// which does nothing where there is none to make, and branches only for further ones.
func (e *escaper) dense() {
	Label("dense")
	CMPQ(e.left, U32(denseReach))
	JL(LabelRef("unicode"))
	at := func(offset int) reg.VecVirtual { return vector(Mem{Base: e.src, Disp: offset}) }
	lo, hi := at(0), at(32)
	high := mask32(or(or(lo, hi), e.utf8.previous))
	TESTL(high.As32(), high.As32())
	JZ(LabelRef("denseChecked"))
	separators := or(e.lineSeparators(lo, at(1), at(2)), e.lineSeparators(hi, at(33), at(34)))
	VPTEST(separators, separators)
	JNZ(LabelRef("unicode"))
	e.utf8.check(lo)
	e.utf8.check(hi)

	Label("denseChecked")
	VMOVDQU(lo, Mem{Base: e.dst})
	VMOVDQU(hi, Mem{Base: e.dst, Disp: 32})
	marked, second := mask32(e.needsEscape(lo)), mask32(e.needsEscape(hi))
	SHLQ(U8(32), second)
	ORQ(second, marked)
	CMPL(count(marked).As32(), U8(2*crowdedMarks))
	JAE(LabelRef("denseCrowded"))
	Label("denseSparse")
	table, none := address(escapes()), clone(U32(' '))
	Label("denseMarked")
	e.replaceInBlock(marked, table, none)
	JNZ(LabelRef("denseMarked"))
	e.advance(U8(64))
	JMP(LabelRef("dense"))

	Label("denseCrowded")
	Comment("The other loop forgets the state of UTF-8, and needs a block that it can take")
	other := without(marked, mask64(inTable(vector(shortEscaped()), lo), inTable(vector(shortEscaped()), hi)))
	ORQ(high, other)
	JNZ(LabelRef("denseSparse"))
	VPTEST(e.utf8.errors, e.utf8.errors)
	JNZ(LabelRef("denseSparse"))
	JMP(LabelRef("crowded"))
}

// replaceInBlock escapes the first of the marked bytes, and moves the rest of the block to follow it.
// It sets the zero flag if no marked byte is left.
func (e *escaper) replaceInBlock(marked, table, none reg.GPVirtual) {
	i, c := GP64(), GP64()
	TZCNTQ(marked, i)
	MOVBLZX(Mem{Base: e.src, Index: i, Scale: 1}, c.As32())
	CMOVQCS(none, c)
	entry := clone(Mem{Base: table, Index: c, Scale: 8})
	MOVQ(entry, Mem{Base: e.dst, Index: i, Scale: 1})
	SHRQ(U8(56), entry)
	LEAQ(Mem{Base: e.dst, Index: entry, Scale: 1, Disp: -1}, e.dst)
	for offset := 1; offset <= 64; offset += 32 {
		VMOVDQU(vector(Mem{Base: e.src, Index: i, Scale: 1, Disp: offset}), Mem{Base: e.dst, Index: i, Scale: 1, Disp: offset})
	}
	BLSRQ(marked, marked)
}
