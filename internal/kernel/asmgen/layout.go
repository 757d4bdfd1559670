package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// layout emits the twin of scan.layOutWords. It finds strings as the skipper does.
func layout() {
	TEXT("layOutAVX2", NOSPLIT, "func(text *byte, blocks *[3]uint64, carried *[2]uint64, src []byte)")
	text, blocks := Load(Param("text"), GP64()), Load(Param("blocks"), GP64())
	carried := Mem{Base: Load(Param("carried"), GP64())}
	src, left := Load(Param("src").Base(), GP64()), Load(Param("src").Len(), GP64())
	s := &skipper{lo: YMM(), hi: YMM()}
	lastBlockCopy := AllocLocal(64)
	spaces, scripts := vector(byLowNibble("spaces", " \t\n\r")), vector(byLowNibble("scripts", "<>&"))
	brackets, separators := vector(byLowNibble("brackets", "{}")), vector(byLowNibble("separators", ",:"))

	loadNext(src, left, s.lo, s.hi)
	VMOVDQU(s.lo, Mem{Base: text})
	VMOVDQU(s.hi, Mem{Base: text, Disp: 32})
	_, inside, _ := s.strings("unescaped", carried, carried.Offset(8))
	MOVQ(without(s.mask(func(x Op) reg.VecVirtual { return inTable(spaces, x) }), inside), Mem{Base: blocks})
	punctuation := s.mask(func(x Op) reg.VecVirtual { return or(inTable(brackets, or(splat(0x20), x)), inTable(separators, x)) })
	MOVQ(without(punctuation, inside), Mem{Base: blocks, Disp: 8})
	MOVQ(s.mask(func(x Op) reg.VecVirtual { return or(inTable(scripts, x), equal(splat(0xE2), x)) }), Mem{Base: blocks, Disp: 16})
	ADDQ(U8(64), src)
	ADDQ(U8(64), text)
	ADDQ(U8(24), blocks)
	SUBQ(U8(64), left)
	JG(LabelRef("next"))
	VZEROUPPER()
	RET()

	loadLast(src, left, lastBlockCopy, s.lo, s.hi)
}
