package main

import (
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const anyNibble = "0123456789ABCDEF"

// badPairs describes, one rule to a bit, the pairs of bytes that UTF-8 forbids, by
// the first byte's high and low nibble and the second byte's high nibble.
var badPairs = [8][3]string{
	{"CDEF", anyNibble, "01234567CDEF"}, // a lead byte with no continuation
	{"01234567", anyNibble, "89AB"},     // a continuation with no lead byte
	{"C", "01", "89AB"},                 // two bytes where one would do
	{"E", "0", "89"},                    // three where two would do
	{"E", "D", "AB"},                    // a surrogate
	{"F", "056789ABCDEF", "8"},          // four where three would do, or too large
	{"F", "456789ABCDEF", "9AB"},        // too large
	{"89AB", anyNibble, "89AB"},         // two continuations: right only late in a long character
}

// utf8Checker implements Keiser and Lemire, "Validating UTF-8 in less than one
// instruction per byte".
type utf8Checker struct {
	tables           [3]reg.VecVirtual
	previous, errors reg.VecVirtual
}

func newUTF8Checker() *utf8Checker {
	return &utf8Checker{tables: [3]reg.VecVirtual{YMM(), YMM(), YMM()}, previous: YMM(), errors: YMM()}
}

// start must come before the first check.
func (u *utf8Checker) start() {
	for part, name := range []string{"utf8FirstHigh", "utf8FirstLow", "utf8SecondHigh"} {
		VMOVDQU(constant(name, 32, func(i int) (rules byte) {
			for bit, rule := range badPairs {
				if strings.IndexByte(rule[part], anyNibble[i&15]) >= 0 {
					rules |= 1 << bit
				}
			}
			return rules
		}), u.tables[part])
	}
	u.restart()
	VPXOR(u.errors, u.errors, u.errors)
}

// restart says that the next vector begins a character.
func (u *utf8Checker) restart() { VPXOR(u.previous, u.previous, u.previous) }

// check accumulates the errors of the next 32 bytes. It returns the bytes that come
// one and two places before each.
func (u *utf8Checker) check(x reg.VecVirtual) (first, second reg.VecVirtual) {
	straddle := YMM()
	VPERM2I128(U8(0x21), x, u.previous, straddle)
	back := func(n int) reg.VecVirtual {
		v := YMM()
		VPALIGNR(U8(16-n), straddle, x, v)
		return v
	}
	high := func(v Op) Op { return and(splat(15), apply(VPSRLW, U8(4), v)) }
	first, second = back(1), back(2)
	broken := and(lookup(u.tables[0], high(first)), lookup(u.tables[1], and(splat(15), first)))
	broken = and(broken, lookup(u.tables[2], high(x)))

	// Subtracting leaves the top bit set only after a lead byte of three or four.
	late := or(apply(VPSUBUSB, splat(0xE0-0x80), second), apply(VPSUBUSB, splat(0xF0-0x80), back(3)))
	VPOR(xor(and(splat(0x80), late), broken), u.errors, u.errors)
	VMOVDQA(x, u.previous)
	return first, second
}
