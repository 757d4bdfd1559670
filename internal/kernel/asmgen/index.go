package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// index emits the twin of scan.indexWords, which copies a text, fills in its two bitmaps and checks its UTF-8.
func index() {
	TEXT("indexAVX2", NOSPLIT, "func(dst, special, nonSpace *byte, src []byte) uint8")
	dst, special, nonSpace := Load(Param("dst"), GP64()), Load(Param("special"), GP64()), Load(Param("nonSpace"), GP64())
	src, left := Load(Param("src").Base(), GP64()), Load(Param("src").Len(), GP64())
	lastBlockCopy := AllocLocal(64)
	spaces := vector(byLowNibble("spaces", " \t\n\r"))
	utf8 := newUTF8Checker()
	utf8.start()
	encoding := zero()
	lo, hi := YMM(), YMM()

	loadNext(src, left, lo, hi)
	store := func(to reg.Register, first, second reg.GPVirtual) {
		SHLQ(U8(32), second)
		ORQ(second, first)
		if to == nonSpace {
			NOTQ(first)
		}
		MOVQ(first, Mem{Base: to})
		ADDQ(U8(8), to)
	}
	stop := func(x Op) reg.GPVirtual {
		// Flipping one bit moves the quote to just above the control characters.
		return mask32(or(atMost(splat(0x20), xor(splat(2), x)), equal(splat('\\'), x)))
	}
	VMOVDQU(lo, Mem{Base: dst})
	VMOVDQU(hi, Mem{Base: dst, Disp: 32})
	store(special, stop(lo), stop(hi))
	store(nonSpace, mask32(inTable(spaces, lo)), mask32(inTable(spaces, hi)))
	high := mask32(or(or(lo, hi), utf8.previous))
	TESTL(high.As32(), high.As32())
	JZ(LabelRef("checked"))
	utf8.check(lo)
	utf8.check(hi)
	MOVL(U32(1), encoding.As32())
	Label("checked")
	ADDQ(U8(64), src)
	ADDQ(U8(64), dst)
	SUBQ(U8(64), left)
	JGE(LabelRef("next"))

	VPTEST(utf8.errors, utf8.errors)
	JZ(LabelRef("done"))
	MOVL(U32(2), encoding.As32())
	Label("done")
	Store(encoding.As8(), ReturnIndex(0))
	VZEROUPPER()
	RET()

	loadLast(src, left, lastBlockCopy, lo, hi)
}
