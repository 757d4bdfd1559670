package main

import (
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	classDigit = 1 << iota
	classHex
	classShortEscape
	classTerminator
)

func classes() reg.GPVirtual {
	return address(constant("classes", 256, func(c int) (class byte) {
		for bit, chars := range []string{"0123456789", "0123456789abcdefABCDEF", `"\/bfnrt`, " \t\r\n,]}"} {
			if strings.IndexByte(chars, byte(c)) >= 0 {
				class |= 1 << bit
			}
		}
		return class
	}))
}

func (s *skipper) testClass(table, i reg.Register, offset int, class uint8) {
	TESTB(U8(class), Mem{Base: table, Index: s.byteAt(i, offset), Scale: 1})
}

func (s *skipper) requireClass(table, i reg.Register, offset int, class uint8) {
	s.testClass(table, i, offset, class)
	JZ(LabelRef("fail"))
}

// scalars checks the spelling of literals and numbers. Most blocks have none, or only
// plain integers, and skip the rest. That is safe unless a scalar ran to the end of
// the last block, which continued marks, since only then can a sum be carrying.
func (s *skipper) scalars(scalars, starts, continued reg.GPVirtual) {
	union(scalars, continued)
	JZ(LabelRef("escapes"))
	digits := both(s.mask(func(x Op) reg.VecVirtual { return atMost(splat(9), xor(splat('0'), x)) }), scalars)
	ORQ(without(scalars, digits), continued)
	JZ(LabelRef("integers"))

	literals := both(s.mask(func(x Op) reg.VecVirtual { return apply(VPCMPGTB, splat('a'-1), x) }), starts)
	Comment("Adding its first bit clears the run of a literal")
	numbers := both(s.add(literals, clone(scalars)), scalars)
	ANDQ(s.within, literals)
	s.literals(literals)
	signs, points := both(s.char('-'), starts), both(s.char('.'), numbers)
	Comment("A digit follows a sign, digits surround a point, and no point follows a fraction")
	s.forbid(without(s.after(union(signs, points)), digits))
	s.forbid(both(points, starts))
	s.forbid(both(s.across(points, digits), points))
	ORQ(s.after(signs), starts)
	s.exponents(both(without(numbers, union(digits, signs, points)), s.within))

	Label("integers")
	Comment("No digit follows a leading zero")
	s.forbid(both(s.after(both(starts, s.char('0'))), digits))
}

func (s *skipper) literals(set reg.GPVirtual) {
	endings := constant("literalEndings", 32*4, func(i int) byte {
		if ending, ok := map[int]string{'t': "true", 'f': "false"[1:], 'n': "null"}['a'-1+i/4]; ok {
			return ending[i%4]
		}
		return 0
	})
	each("literal", set, func(i reg.GPVirtual) {
		first, longer, word := s.byteAt(i, 0), zero(), GP32()
		CMPB(first.As8(), U8('f'))
		SETEQ(longer.As8())
		ADDQ(longer, i)
		MOVL(s.at(i, 0), word)
		CMPL(word, Mem{Base: address(endings), Index: first, Scale: 4, Disp: -4 * ('a' - 1)})
		JNE(LabelRef("fail"))
		s.requireClass(classes(), i, 4, classTerminator)
	})
}

// exponents visits the bytes of numbers that the masks have not explained.
func (s *skipper) exponents(set reg.GPVirtual) {
	each("exponent", set, func(i reg.GPVirtual) {
		compareToE := func(offset int) {
			c := s.byteAt(i, offset)
			ORL(U8(0x20), c.As32())
			CMPB(c.As8(), U8('e'))
		}
		Comment("A sign was checked with the e before it")
		compareToE(-1)
		JEQ(LabelRef("exponentNext"))
		compareToE(0)
		JNE(LabelRef("fail"))
		table := classes()
		s.requireClass(table, i, -1, classDigit)
		sign := s.byteAt(i, 1)
		SUBL(U8('+'), sign.As32())
		TESTB(U8(0xFD), sign.As8()) // '-' is two more than '+'
		JNZ(LabelRef("unsigned"))
		INCQ(i)
		Label("unsigned")
		s.requireClass(table, i, 1, classDigit)
		allowance := clone(U32(9))
		Label("exponentDigit")
		INCQ(i)
		DECQ(allowance)
		JZ(LabelRef("fail"))
		s.testClass(table, i, 1, classDigit)
		JNZ(LabelRef("exponentDigit"))
		s.requireClass(table, i, 1, classTerminator)
	})
}

func (s *skipper) escapes() {
	each("escape", both(s.escaped, s.within), func(i reg.GPVirtual) {
		table := classes()
		s.testClass(table, i, 0, classShortEscape)
		JNZ(LabelRef("escapeNext"))
		CMPB(s.at(i, 0), U8('u'))
		JNE(LabelRef("fail"))
		for digit := 1; digit <= 4; digit++ {
			s.requireClass(table, i, digit, classHex)
		}
	})
}
