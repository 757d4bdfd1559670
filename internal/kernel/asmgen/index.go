package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// index is the twin of indexWords.
func index() {
	TEXT("indexAVX2", NOSPLIT, "func(dst, stops, solid *byte, src []byte) uint8")
	dst, stops, solid := Load(Param("dst"), GP64()), Load(Param("stops"), GP64()), Load(Param("solid"), GP64())
	src, left := Load(Param("src").Base(), GP64()), Load(Param("src").Len(), GP64())
	spare := AllocLocal(64)
	spaces := vector(byLowNibble("spaces", " \t\n\r"))
	utf8 := newUTF8Checker()
	utf8.start()
	encoding := zero()
	lo, hi := YMM(), YMM()

	Label("next")
	CMPQ(left, U8(64))
	JL(LabelRef("last"))
	VMOVDQU(Mem{Base: src}, lo)
	VMOVDQU(Mem{Base: src, Disp: 32}, hi)

	Label("block")
	store := func(to reg.Register, first, second reg.GPVirtual) {
		SHLQ(U8(32), second)
		ORQ(second, first)
		if to == solid {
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
	store(stops, stop(lo), stop(hi))
	store(solid, mask32(among(spaces, lo)), mask32(among(spaces, hi)))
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

	loadLast(src, left, spare, lo, hi)
}

// loadLast loads the final bytes, fewer than 64, with zeros after them, and jumps to block.
func loadLast(src, left reg.Register, spare Mem, lo, hi reg.VecVirtual) {
	Label("last")
	Comment("Read past the end, within the page, and zero the excess")
	TESTQ(left, left)
	JZ(LabelRef("careful"))
	jumpIfNearPageEnd(src, 64, "careful")
	Label("partial")
	VMOVDQU(Mem{Base: src}, lo)
	VMOVDQU(Mem{Base: src, Disp: 32}, hi)
	keep := firstBytes(left)
	VPAND(keep, lo, lo)
	VPAND(keep.Offset(32), hi, hi)
	JMP(LabelRef("block"))
	Label("careful")
	copyBytes(src, left, spare, "partial")
}
