package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layout of a scan.keyCandidates.
const (
	candidatesCount = 8 * iota
	candidatesShort
	candidatesFirst
	candidatesBlocks

	ringMask = 15
)

// keyFinder is the state that findKeys adds to a skipper. The methods in this file emit nothing for a skipper without one.
type keyFinder struct {
	outermost Mem // the bytes of the block that are in no nested value
}

// findKeys emits a variant of skip for an object, which also lists the outermost keys that may start with a given byte.
func findKeys() {
	TEXT("findKeysAVX2", NOSPLIT, "func(src []byte, stack uint64, pause *[7]uint64, candidates *int) (end int, open uint64, valid int)")
	(&skipper{keyFinder: &keyFinder{AllocLocal(8)}}).routine()
}

// isOutermost turns a stack into all ones if it has at most one open bracket, or else into zero.
func isOutermost(stack reg.GPVirtual) reg.GPVirtual {
	CMPQ(stack, U8(4))
	SBBQ(stack, stack)
	return stack
}

func (s *skipper) beginOutermost() {
	if s.keyFinder != nil {
		MOVQ(isOutermost(clone(s.stack)), s.keyFinder.outermost)
	}
}

// crossOutermost flips the mask from the bracket at i on, if the stack is outermost on just one side of it.
func (s *skipper) crossOutermost(before, i reg.GPVirtual) {
	if s.keyFinder == nil {
		return
	}
	flip := isOutermost(clone(before))
	XORQ(isOutermost(clone(s.stack)), flip)
	SHLXQ(i, flip, flip)
	XORQ(flip, s.keyFinder.outermost)
}

// noteKeys always writes the entry for the block, and counts it only if it has candidates, which needs
// no branch. Only in a long text does it pay to skip a block that is wholly within a nested value.
func (s *skipper) noteKeys(keys reg.GPVirtual) {
	if s.keyFinder == nil {
		return
	}
	candidates, first := Mem{Base: Load(Param("candidates"), GP64())}, YMM()
	union(candidates.Offset(candidatesShort), s.keyFinder.outermost)
	JZ(LabelRef("noted"))
	VPBROADCASTB(candidates.Offset(candidatesFirst), first)
	mask := s.mask(func(x Op) reg.VecVirtual { return or(equal(first, x), equal(splat('\\'), x)) })
	Comment("The key of a quote at the end of the block starts in the next")
	SHRQ(U8(1), mask)
	BTSQ(U8(63), mask)
	ANDQ(keys, mask)
	ANDQ(s.keyFinder.outermost, mask)
	entry := clone(candidates.Offset(candidatesCount))
	ANDL(U8(ringMask), entry.As32())
	SHLL(U8(4), entry.As32())
	MOVQ(mask, Mem{Base: candidates.Base, Index: entry, Scale: 1, Disp: candidatesBlocks})
	CMPQ(mask, U8(1))
	SBBQ(I8(-1), candidates.Offset(candidatesCount))
	MOVQ(s.p, mask)
	SUBQ(s.origin, mask)
	MOVQ(mask, Mem{Base: candidates.Base, Index: entry, Scale: 1, Disp: candidatesBlocks + 8})
	Label("noted")
}
