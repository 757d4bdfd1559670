package main

import (
	"math/bits"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// crowdedMarks is the number of escapes in 32 bytes from which on it is quicker to expand the whole block.
const crowdedMarks = 3

// The characters whose escape is a backslash and a letter, as far as their low nibbles differ.
const escapedCharacters, escapeLetters = "\"\\\t\n\r", `"\tnr`

func shortEscaped() Mem { return byLowNibble("shortEscaped", escapedCharacters) }

// letterChanges has, by low nibble, the bits in which each such character differs from its letter.
func letterChanges() Mem {
	return constant("letterChanges", 32, func(i int) byte {
		if n := strings.IndexFunc(escapedCharacters, func(c rune) bool { return int(c&15) == i&15 }); n >= 0 {
			return escapedCharacters[n] ^ escapeLetters[n]
		}
		return 0
	})
}

// expansions has a shuffle for each mask of eight bytes. It puts byte 8, a backslash, before each byte of the mask.
func expansions() Mem {
	return constant("expansions", 256*16, func(i int) byte {
		mask, place := uint8(i/16), i%16
		for from := range 8 {
			// Each earlier byte of the mask, and this one, moves it one place on.
			if to := from + bits.OnesCount8(mask<<(7-from)); to == place {
				return byte(from)
			}
		}
		return 8
	})
}

// crowded takes 32 bytes at a time with no branch for each escape, for as long as all escapes are short and some are there.
func (e *escaper) crowded() {
	marked, wasMarked, x := e.marked, GP64(), YMM()
	Label("crowded")
	MOVL(U32(1), wasMarked.As32())
	Label("crowdedNext")
	CMPQ(e.left, U8(32))
	JLE(LabelRef("ascii"))
	VMOVDQU(Mem{Base: e.src}, x)
	e.markASCII(x)
	Comment("Two blocks with no escape end this loop")
	ORL(marked.As32(), wasMarked.As32())
	JZ(LabelRef("ascii"))
	JMP(LabelRef("crowdedBlock"))

	Label("crowdedStart")
	VMOVDQU(Mem{Base: e.src}, x)
	Label("crowdedBlock")
	MOVL(marked.As32(), wasMarked.As32())
	isShort := inTable(vector(shortEscaped()), x)
	other := mask32(isShort)
	ANDNL(marked.As32(), other.As32(), other.As32())
	JNZ(LabelRef("crowdedEnd"))
	e.expand(xor(x, and(isShort, lookup(vector(letterChanges()), x))), clone(marked))
	Comment("That has moved dst past the backslashes only")
	CMPQ(e.left, U8(32))
	JLE(LabelRef("asciiDone"))
	e.advance(U8(32))
	JMP(LabelRef("crowdedNext"))

	Label("crowdedEnd")
	VMOVDQU(x, Mem{Base: e.dst})
	JMP(LabelRef("asciiFirstMark"))
}

// expand writes the block with a backslash before each marked byte, eight bytes at a time.
func (e *escaper) expand(block reg.VecVirtual, marked reg.GPVirtual) {
	even, odd := apply(VPUNPCKLQDQ, splat('\\'), block), apply(VPUNPCKHQDQ, splat('\\'), block)
	table := address(expansions())
	for n := range 4 {
		source, expanded, mask := []reg.VecVirtual{even, odd}[n%2], XMM(), GP64()
		group := source.AsX()
		if n >= 2 {
			group = XMM()
			VEXTRACTI128(U8(1), source, group)
		}
		MOVBLZX(marked.As8(), mask.As32())
		SHRL(U8(8), marked.As32())
		ADDL(mask.As32(), mask.As32())
		VPSHUFB(Mem{Base: table, Index: mask, Scale: 8}, group, expanded)
		VMOVDQU(expanded, Mem{Base: e.dst, Disp: 8 * n})
		POPCNTL(mask.As32(), mask.As32())
		ADDQ(mask, e.dst)
	}
}
