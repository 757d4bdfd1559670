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

func three(instruction func(a, b, out Op)) func(...Op) {
	return func(ops ...Op) { instruction(ops[0], ops[1], ops[2]) }
}

func or(a, b Op) reg.VecVirtual         { return apply(three(VPOR), a, b) }
func and(a, b Op) reg.VecVirtual        { return apply(three(VPAND), a, b) }
func xor(a, b Op) reg.VecVirtual        { return apply(three(VPXOR), a, b) }
func equal(a, b Op) reg.VecVirtual      { return apply(VPCMPEQB, a, b) }
func lookup(table, x Op) reg.VecVirtual { return apply(VPSHUFB, x, table) }

// among marks the bytes of x that a byLowNibble table lists.
func among(table, x Op) reg.VecVirtual { return equal(lookup(table, x), x) }

// atMost marks the bytes of x that are, unsigned, no greater than those of limit.
func atMost(limit, x Op) reg.VecVirtual { return equal(apply(VPMINUB, limit, x), x) }

// mask32 gathers the top bit of each byte.
func mask32(v Op) reg.GPVirtual {
	r := GP64()
	VPMOVMSKB(v, r.As32())
	return r
}

// firstBytes returns 64 bytes of memory of which the first n are ones.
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
