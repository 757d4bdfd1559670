package main

import (
	"encoding/binary"
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var constants = map[string]Mem{}

// constant returns read-only data whose byte i is at(i).
func constant(name string, size int, at func(i int) byte) Mem {
	if m, ok := constants[name]; ok {
		return m
	}
	data := make([]byte, size)
	for i := range data {
		data[i] = at(i)
	}
	constants[name] = GLOBL(name, RODATA|NOPTR)
	for i := 0; i < size; i += 8 {
		DATA(i, U64(binary.LittleEndian.Uint64(data[i:])))
	}
	return constants[name]
}

// splat returns a vector in memory with c in every byte.
func splat(c byte) Mem {
	return constant(fmt.Sprintf("all%02X", c), 32, func(int) byte { return c })
}

// byLowNibble returns a VPSHUFB table that maps each of chars to itself and no
// other byte to itself. Their low nibbles must differ.
func byLowNibble(name, chars string) Mem {
	return constant(name, 32, func(i int) byte {
		for _, c := range []byte(chars) {
			if int(c&15) == i&15 {
				return c
			}
		}
		return 0xFF
	})
}

func vector(m Mem) reg.VecVirtual {
	v := YMM()
	VMOVDQU(m, v)
	return v
}

func address(m Mem) reg.GPVirtual {
	r := GP64()
	LEAQ(m, r)
	return r
}

func clone(x Op) reg.GPVirtual {
	r := GP64()
	MOVQ(x, r)
	return r
}

func zero() reg.GPVirtual {
	r := GP64()
	XORL(r.As32(), r.As32())
	return r
}

// apply runs a three-operand vector instruction into a new register.
func apply(instruction func(...Op), a, b Op) reg.VecVirtual {
	v := YMM()
	instruction(a, b, v)
	return v
}

// variadic adapts an instruction with three fixed operands to apply.
func variadic(instruction func(a, b, out Op)) func(...Op) {
	return func(ops ...Op) { instruction(ops[0], ops[1], ops[2]) }
}

func or(a, b Op) reg.VecVirtual         { return apply(variadic(VPOR), a, b) }
func and(a, b Op) reg.VecVirtual        { return apply(variadic(VPAND), a, b) }
func xor(a, b Op) reg.VecVirtual        { return apply(variadic(VPXOR), a, b) }
func equal(a, b Op) reg.VecVirtual      { return apply(VPCMPEQB, a, b) }
func lookup(table, x Op) reg.VecVirtual { return apply(VPSHUFB, x, table) }

// inTable marks the bytes of x that a byLowNibble table lists.
func inTable(table, x Op) reg.VecVirtual { return equal(lookup(table, x), x) }

// atMost marks the bytes of x that are, unsigned, no greater than those of limit.
func atMost(limit, x Op) reg.VecVirtual { return equal(apply(VPMINUB, limit, x), x) }

// mask32 gathers the top bit of each byte.
func mask32(v Op) reg.GPVirtual {
	r := GP64()
	VPMOVMSKB(v, r.As32())
	return r
}

// firstBytes returns a mask in memory of 64 bytes, of which the first n are all ones.
func firstBytes(n reg.Register) Mem {
	window := address(constant("window", 128, func(i int) byte {
		if i < 64 {
			return 0xFF
		}
		return 0
	}))
	SUBQ(n, window)
	return Mem{Base: window, Disp: 64}
}

// jumpIfNearPageEnd jumps if reading size bytes at p could touch the next page.
func jumpIfNearPageEnd(p reg.Register, size int, label string) {
	offset := clone(p)
	ANDL(U32(4095), offset.As32())
	CMPL(offset.As32(), U32(4096-size))
	JA(LabelRef(label))
}

// copyBytes copies n bytes, perhaps none, from p to local, points p there and jumps
// to then. It goes forwards, since p may already point into local.
func copyBytes(p, n reg.Register, local Mem, then string) {
	i, c, from := zero(), GP64(), clone(p)
	LEAQ(local, p)
	loop := then + "Copy"
	Label(loop)
	CMPQ(i, n)
	JEQ(LabelRef(then))
	MOVB(Mem{Base: from, Index: i, Scale: 1}, c.As8())
	MOVB(c.As8(), Mem{Base: p, Index: i, Scale: 1})
	INCQ(i)
	JMP(LabelRef(loop))
}

// loadBlock loads the 64 bytes at src.
func loadBlock(src reg.Register, lo, hi reg.VecVirtual) {
	VMOVDQU(Mem{Base: src}, lo)
	VMOVDQU(Mem{Base: src, Disp: 32}, hi)
}

// loadNext begins a loop over blocks. It loads a whole block, or jumps to the code of loadLast.
func loadNext(src, left reg.Register, lo, hi reg.VecVirtual) {
	Label("next")
	CMPQ(left, U8(64))
	JL(LabelRef("last"))
	loadBlock(src, lo, hi)
	Label("block")
}

// loadLast loads the final bytes, fewer than 64, with zeros after them, and jumps to block.
func loadLast(src, left reg.Register, lastBlockCopy Mem, lo, hi reg.VecVirtual) {
	Label("last")
	Comment("Read past the end, within the page, and zero the excess")
	TESTQ(left, left)
	JZ(LabelRef("careful"))
	jumpIfNearPageEnd(src, 64, "careful")
	Label("partial")
	loadBlock(src, lo, hi)
	keep := firstBytes(left)
	VPAND(keep, lo, lo)
	VPAND(keep.Offset(32), hi, hi)
	JMP(LabelRef("block"))
	Label("careful")
	copyBytes(src, left, lastBlockCopy, "partial")
}

func mask64(low, high Op) reg.GPVirtual {
	first, second := mask32(low), mask32(high)
	SHLQ(U8(32), second)
	ORQ(second, first)
	return first
}

// union returns the OR of its operands, and sets the zero flag by that result.
func union(first Op, rest ...Op) reg.GPVirtual {
	r := clone(first)
	for _, x := range rest {
		ORQ(x, r)
	}
	return r
}

// both returns a AND b.
func both(a, b Op) reg.GPVirtual {
	r := clone(a)
	ANDQ(b, r)
	return r
}

// without returns a AND NOT b.
func without(a Op, b reg.GPVirtual) reg.GPVirtual {
	r := GP64()
	ANDNQ(a, b, r)
	return r
}

// each runs body with the index of every bit of set, which it consumes.
func each(name string, set reg.GPVirtual, body func(i reg.GPVirtual)) {
	TESTQ(set, set)
	JZ(LabelRef(name + "Done"))
	Label(name)
	i := GP64()
	TZCNTQ(set, i)
	body(i)
	Label(name + "Next")
	BLSRQ(set, set)
	JNZ(LabelRef(name))
	Label(name + "Done")
}

func count(set Op) reg.GPVirtual {
	n := GP64()
	POPCNTQ(set, n)
	return n
}
