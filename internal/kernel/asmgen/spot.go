package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layout of a scan.spots.
const (
	spotCount = 8 * iota
	spotShort
	spotFirst
	spotBlocks

	maxSpots = 15
)

// spotter adds to a skipper. The methods in this file emit nothing for one that has none.
type spotter struct {
	outermost Mem // the bytes of the block that are in no nested value
}

// spot is skip for an object, and also notes those of its keys that may start with a given byte.
func spot() {
	TEXT("spotAVX2", NOSPLIT, "func(src []byte, stack uint64, pause *[7]uint64, spots *int) (end int, open uint64, valid int)")
	(&skipper{spotter: &spotter{AllocLocal(8)}}).routine()
}

// isOutermost turns a stack into all ones if it has at most one open bracket, or else into zero.
func isOutermost(stack reg.GPVirtual) reg.GPVirtual {
	CMPQ(stack, U8(4))
	SBBQ(stack, stack)
	return stack
}

func (s *skipper) beginOutermost() {
	if s.spotter != nil {
		MOVQ(isOutermost(clone(s.stack)), s.spotter.outermost)
	}
}

// crossOutermost flips the mask from the bracket at i on, if the stack is outermost on just one side of it.
func (s *skipper) crossOutermost(before, i reg.GPVirtual) {
	if s.spotter == nil {
		return
	}
	flip := isOutermost(clone(before))
	XORQ(isOutermost(clone(s.stack)), flip)
	SHLXQ(i, flip, flip)
	XORQ(flip, s.spotter.outermost)
}

// noteKeys writes the block's entry in any case, and counts it if it has marks. That needs no branch.
// Only in a long text does it pay to test for a block that is all within a nested value.
func (s *skipper) noteKeys(keys reg.GPVirtual) {
	if s.spotter == nil {
		return
	}
	spots, first := Mem{Base: Load(Param("spots"), GP64())}, YMM()
	union(spots.Offset(spotShort), s.spotter.outermost)
	JZ(LabelRef("noted"))
	VPBROADCASTB(spots.Offset(spotFirst), first)
	marks := s.mask(func(x Op) reg.VecVirtual { return or(equal(first, x), equal(splat('\\'), x)) })
	Comment("The key of a quote at the end of the block starts in the next")
	SHRQ(U8(1), marks)
	BTSQ(U8(63), marks)
	ANDQ(keys, marks)
	ANDQ(s.spotter.outermost, marks)
	entry := clone(spots.Offset(spotCount))
	ANDL(U8(maxSpots), entry.As32())
	SHLL(U8(4), entry.As32())
	MOVQ(marks, Mem{Base: spots.Base, Index: entry, Scale: 1, Disp: spotBlocks})
	CMPQ(marks, U8(1))
	SBBQ(I8(-1), spots.Offset(spotCount))
	MOVQ(s.p, marks)
	SUBQ(s.origin, marks)
	MOVQ(marks, Mem{Base: spots.Base, Index: entry, Scale: 1, Disp: spotBlocks + 8})
	Label("noted")
}
