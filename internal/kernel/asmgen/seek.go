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
	seekAfterQuote
	seekAfterFirst
	seekTarget
	seekFirst  = seekTarget + 1
	seekSecond = seekTarget + 2
)

// seeker has what both loops of seek know of a block.
type seeker struct {
	skipper
	state                 Mem
	left, depth, inString reg.GPVirtual
}

// seek emits the twin of scan.seekByBlocks. Counting brackets, and not pairing them, is from JSONSki (Jiang and Zhao).
// It has a loop for any block, and a shorter one for deep within a nested value. Changing
// between them is hard to predict, so it stays in the first until several blocks have been deep.
func seek() {
	const minDeepBlocks = 6
	TEXT("seekAVX2", NOSPLIT, "func(state *int, src []byte) (mask uint64)")
	s := &seeker{skipper: skipper{p: GP64(), lo: YMM(), hi: YMM()}, state: Mem{Base: Load(Param("state"), GP64())}, left: GP64()}
	Load(Param("src").Base(), s.p)
	Load(Param("src").Len(), s.left)
	ADDQ(s.state.Offset(seekNext), s.p)
	SUBQ(s.state.Offset(seekNext), s.left)
	s.depth, s.inString = clone(s.state.Offset(seekDepth)), clone(s.state.Offset(seekInString))
	lastBlockCopy, deepBlocks, mask := AllocLocal(64), AllocLocal(8), GP64()
	MOVQ(U32(0), deepBlocks)

	loadNext(s.p, s.left, s.lo, s.hi)
	block := s.classify("unescaped")
	Label("classified")
	s.candidates(block, mask)
	opens, closes := block[0], block[1]
	least := leastDepth(opens, closes, s.depth)
	Comment("The brackets matter if the depth falls below 0, or to 0 in a block with a candidate")
	sum := clone(least)
	CMPQ(mask, U8(1))
	ADCQ(I8(-1), sum)
	JS(LabelRef("shallow"))
	ADDQ(count(opens), s.depth)
	SUBQ(count(closes), s.depth)
	Label("unmarked")
	run := clone(deepBlocks)
	INCQ(run)
	TESTQ(least, least)
	CMOVQEQ(least, run)
	MOVQ(run, deepBlocks)
	CMPQ(run, U8(minDeepBlocks))
	JG(LabelRef("enterDeep"))
	Label("more")
	TESTQ(s.left, s.left)
	JG(LabelRef("next"))
	XORL(mask.As32(), mask.As32())
	Label("done")
	next := Load(Param("src").Len(), GP64())
	SUBQ(s.left, next)
	MOVQ(next, s.state.Offset(seekNext))
	MOVQ(s.depth, s.state.Offset(seekDepth))
	MOVQ(s.inString, s.state.Offset(seekInString))
	Store(mask, Return("mask"))
	VZEROUPPER()
	RET()

	Label("shallow")
	XORL(least.As32(), least.As32())
	outermost(opens, closes, s.depth, mask)
	s.deepLoop(block)
	loadLast(s.p, s.left, lastBlockCopy, s.lo, s.hi)
}

// classify moves past the block. It returns its opening and closing brackets, and what [skipper.strings] does.
func (s *seeker) classify(label string) [5]reg.GPVirtual {
	ADDQ(U8(64), s.p)
	SUBQ(U8(64), s.left)
	quotes, text, escaped := s.strings(label, s.inString, s.state.Offset(seekOddBackslash))
	folded := &skipper{lo: or(splat(0x20), s.lo), hi: or(splat(0x20), s.hi)}
	return [...]reg.GPVirtual{without(folded.char('{'), text), without(folded.char('}'), text), quotes, text, escaped}
}

// deepLoop skips whole blocks that have too few closing brackets to reach depth 0. It leaves the masks
// of the first other block in the registers of the general loop.
func (s *seeker) deepLoop(general [5]reg.GPVirtual) {
	Label("enterDeep")
	MOVQ(U32(0), s.state.Offset(seekAfterQuote))
	MOVQ(U32(0), s.state.Offset(seekAfterFirst))
	CMPQ(s.left, U8(64))
	JL(LabelRef("more"))
	Label("deep")
	loadBlock(s.p, s.lo, s.hi)
	block := s.classify("deepUnescaped")
	closed := count(block[1])
	CMPQ(closed, s.depth)
	JGE(LabelRef("leaveDeep"))
	SUBQ(closed, s.depth)
	ADDQ(count(block[0]), s.depth)
	CMPQ(s.left, U8(64))
	JGE(LabelRef("deep"))
	JMP(LabelRef("more"))
	Label("leaveDeep")
	for n := range block {
		MOVQ(block[n], general[n])
	}
	JMP(LabelRef("classified"))
}

// leastDepth returns a lower bound for the depth within a block. A table gives the exact dip over the first
// eight brackets. Of any further ones, it assumes that the closing ones come first.
func leastDepth(opens, closes, depth reg.GPVirtual) reg.GPVirtual {
	dips := constant("dips", 256, func(closing int) byte {
		dip, deepest := 0, 0
		for n := range 8 {
			dip += 2*(closing>>n&1) - 1
			deepest = max(deepest, dip)
		}
		return byte(deepest)
	})
	order, dip := union(opens, closes), GP64()
	PEXTQ(order, closes, order)
	MOVBLZX(order.As8(), dip.As32())
	MOVBLZX(Mem{Base: address(dips), Index: dip, Scale: 1}, dip.As32())
	SHRQ(U8(8), order)
	ADDQ(count(order), dip)
	NEGQ(dip)
	ADDQ(depth, dip)
	return dip
}

// candidates sets mask to the bytes that the seeker looks for, at any depth.
func (s *seeker) candidates(block [5]reg.GPVirtual, mask reg.GPVirtual) {
	quotes, text, escaped := block[2], block[3], block[4]
	wanted := func(offset int) reg.VecVirtual {
		c := YMM()
		VPBROADCASTB(s.state.Offset(offset), c)
		return c
	}
	// follow shifts the mask by one byte, also in from the last block, and keeps the bits at the wanted byte or an escape.
	follow := func(carry, offset int) {
		out, c := clone(mask), wanted(offset)
		SHRQ(U8(63), out)
		ADDQ(mask, mask)
		ORQ(s.state.Offset(carry), mask)
		MOVQ(out, s.state.Offset(carry))
		alike := s.mask(func(x Op) reg.VecVirtual { return or(equal(c, x), equal(splat('\\'), x)) })
		ORQ(escaped, alike)
		ANDQ(alike, mask)
	}
	XORL(mask.As32(), mask.As32())
	CMPB(s.state.Offset(seekTarget), U8('"'))
	JB(LabelRef("chosen"))
	JE(LabelRef("keys"))
	ANDNQ(s.char(','), text, mask)
	JMP(LabelRef("chosen"))
	Label("keys")
	MOVQ(both(quotes, text), mask)
	follow(seekAfterQuote, seekFirst)
	follow(seekAfterFirst, seekSecond)
	Label("chosen")
}

// outermost follows the depth through the brackets, and keeps the bits of mask that are at depth 0.
func outermost(opens, closes, depth, mask reg.GPVirtual) {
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
	ANDQ(top, mask)
	JZ(LabelRef("unmarked"))
	JMP(LabelRef("done"))
	Label("closed")
	ANDQ(top, mask)
	BLSMSKQ(set, top)
	ANDQ(top, mask)
	BLSIQ(set, set)
	ORQ(set, mask)
	JMP(LabelRef("done"))
}
