package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The offsets of the fields of a scan.seeker.
const (
	seekNext = 8 * iota
	seekDepth
	seekInString
	seekOddBackslash
	seekAnchor
	seekFirst  = seekAnchor + 1
	seekSecond = seekAnchor + 2
)

// seek is the twin of seekByBlocks. Counting brackets, and not pairing them, is from JSONSki (Jiang and Zhao).
func seek() {
	TEXT("seekAVX2", NOSPLIT, "func(state *int, src []byte) (marks uint64)")
	state := Mem{Base: Load(Param("state"), GP64())}
	src, left := Load(Param("src").Base(), GP64()), Load(Param("src").Len(), GP64())
	ADDQ(state.Offset(seekNext), src)
	SUBQ(state.Offset(seekNext), left)
	depth, inString := clone(state.Offset(seekDepth)), clone(state.Offset(seekInString))
	s, spare, marks := &skipper{lo: YMM(), hi: YMM()}, AllocLocal(64), GP64()
	curly, opener, closer := vector(splat(0x20)), vector(splat('{')), vector(splat('}'))

	Label("next")
	CMPQ(left, U8(64))
	JL(LabelRef("last"))
	VMOVDQU(Mem{Base: src}, s.lo)
	VMOVDQU(Mem{Base: src, Disp: 32}, s.hi)
	Label("block")
	ADDQ(U8(64), src)
	SUBQ(U8(64), left)
	quotes, text, _ := s.strings(inString, state.Offset(seekOddBackslash))
	folded := &skipper{lo: or(curly, s.lo), hi: or(curly, s.hi)}
	opens := without(folded.mask(func(x Op) reg.VecVirtual { return equal(opener, x) }), text)
	closes := without(folded.mask(func(x Op) reg.VecVirtual { return equal(closer, x) }), text)
	lowest := clone(depth)
	SUBQ(count(closes), lowest)
	JLE(LabelRef("shallow"))
	Label("pass")
	LEAQ(Mem{Base: lowest, Index: count(opens), Scale: 1}, depth)
	Label("unmarked")
	TESTQ(left, left)
	JG(LabelRef("next"))
	XORL(marks.As32(), marks.As32())
	Label("done")
	next := Load(Param("src").Len(), GP64())
	SUBQ(left, next)
	MOVQ(next, state.Offset(seekNext))
	MOVQ(depth, state.Offset(seekDepth))
	MOVQ(inString, state.Offset(seekInString))
	Store(marks, Return("marks"))
	VZEROUPPER()
	RET()

	Label("shallow")
	XORQ(quotes, text)
	s.candidates(state, text, marks)
	union(marks, lowest)
	JZ(LabelRef("pass"))
	outermost(opens, closes, depth, marks)

	loadLast(src, left, spare, s.lo, s.hi)
}

func count(set Op) reg.GPVirtual {
	n := GP64()
	POPCNTQ(set, n)
	return n
}

// candidates sets marks to what the seeker looks for, at any depth.
func (s *skipper) candidates(state Mem, inside, marks reg.GPVirtual) {
	wanted := func(offset int) reg.GPVirtual {
		c := YMM()
		VPBROADCASTB(state.Offset(offset), c)
		return s.mask(func(x Op) reg.VecVirtual { return equal(c, x) })
	}
	XORL(marks.As32(), marks.As32())
	CMPB(state.Offset(seekAnchor), U8('"'))
	JB(LabelRef("chosen"))
	ANDNQ(wanted(seekAnchor), inside, marks)
	CMPB(state.Offset(seekAnchor), U8('"'))
	JNE(LabelRef("chosen"))
	backslashes := s.char('\\')
	alike := union(wanted(seekSecond), backslashes)
	SHRQ(U8(1), alike)
	ANDQ(wanted(seekFirst), alike)
	ORQ(backslashes, alike)
	SHRQ(U8(1), alike)
	ORQ(clone(U64(3<<62)), alike)
	ANDQ(alike, marks)
	Label("chosen")
}

// outermost follows the depth through the brackets, and keeps the marks at depth 0.
func outermost(opens, closes, depth, marks reg.GPVirtual) {
	top, set := GP64(), union(opens, closes)
	CMPQ(depth, U8(1))
	SBBQ(top, top)
	each("bracket", set, func(i reg.GPVirtual) {
		isOpen := GP64()
		SHRXQ(i, opens, isOpen)
		ANDL(U8(1), isOpen.As32())
		Comment("The lesser of the depths on the two sides of the bracket")
		lesser := address(Mem{Base: depth, Index: isOpen, Scale: 1, Disp: -1})
		LEAQ(Mem{Base: lesser, Index: isOpen, Scale: 1}, depth)
		TESTQ(lesser, lesser)
		JS(LabelRef("closed"))
		CMPQ(lesser, U8(1))
		SBBQ(lesser, lesser)
		SHLXQ(i, lesser, lesser)
		XORQ(lesser, top)
	})
	ANDQ(top, marks)
	JZ(LabelRef("unmarked"))
	JMP(LabelRef("done"))
	Label("closed")
	ANDQ(top, marks)
	BLSMSKQ(set, top)
	ANDQ(top, marks)
	BLSIQ(set, set)
	ORQ(set, marks)
	JMP(LabelRef("done"))
}
