package main

import (
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The routines in this file follow Muła and Lemire, "Faster Base64 encoding and decoding using AVX2 instructions".

const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

// words returns a vector with w in every 32 bits.
func words(name string, w uint32) reg.VecVirtual {
	return vector(constant(name, 32, func(i int) byte { return byte(w >> (8 * (i % 4))) }))
}

// lanes returns a vector whose two halves both have at(i) as byte i.
func lanes(name string, at func(i int) byte) reg.VecVirtual {
	return vector(constant(name, 32, func(i int) byte { return at(i % 16) }))
}

// eachGroup runs body for as long as src has need bytes left, and returns how many were taken.
func eachGroup(need, taken, given int, body func(dst, src Mem)) {
	dst, src := Load(Param("dst"), GP64()), Load(Param("src").Base(), GP64())
	last := address(Mem{Base: src, Index: Load(Param("src").Len(), GP64()), Scale: 1, Disp: -need})
	Label("next")
	CMPQ(src, last)
	JG(LabelRef("done"))
	body(Mem{Base: dst}, Mem{Base: src})
	ADDQ(U8(taken), src)
	ADDQ(U8(given), dst)
	JMP(LabelRef("next"))
	Label("done")
	SUBQ(Load(Param("src").Base(), GP64()), src)
	Store(src, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

func encodeBase64() {
	TEXT("encodeBase64AVX2", NOSPLIT, "func(dst *byte, src []byte) int")
	// Each three bytes become two 16-bit words, big-endian, that share the middle one.
	spread := lanes("base64Spread", func(i int) byte { return byte(i/4*3 + []int{1, 0, 2, 1}[i%4]) })
	evenFields, evenShifts := words("base64EvenFields", 0x0FC0FC00), words("base64EvenShifts", 1<<10<<16|1<<6)
	oddFields, oddShifts := words("base64OddFields", 0x003F03F0), words("base64OddShifts", 1<<8<<16|1<<4)
	// A value's range is 0 for capitals, 1 for small letters, and one of its own from 52 on.
	offsets := lanes("base64Offsets", func(i int) byte {
		value := min([]int{0, 26, 50 + i}[min(i, 2)], 63)
		return alphabet[value] - byte(value)
	})
	eachGroup(28, 24, 32, func(dst, src Mem) {
		x := YMM()
		VMOVDQU(src, x.AsX())
		VINSERTI128(U8(1), src.Offset(12), x, x)
		x = lookup(x, spread)
		values := or(apply(VPMULHUW, evenShifts, and(evenFields, x)), apply(VPMULLW, oddShifts, and(oddFields, x)))
		ranges := apply(VPSUBB, apply(VPCMPGTB, splat(25), values), apply(VPSUBUSB, splat(51), values))
		VMOVDQU(apply(VPADDB, lookup(offsets, ranges), values), dst)
	})
}

func decodeBase64() {
	TEXT("decodeBase64AVX2", NOSPLIT, "func(dst *byte, src []byte) int")
	// Each high nibble has a bit; those past ASCII share that of the control characters.
	highBit := lanes("base64High", func(i int) byte { return max(1, byte(1<<i)) })
	forbidden := lanes("base64Forbidden", func(low int) (highs byte) {
		for high := range 8 {
			if strings.IndexByte(alphabet, byte(high<<4|low)) < 0 {
				highs |= 1 << high
			}
		}
		return highs
	})
	// The high nibble decides a character's offset. The slash takes the one below its own.
	offsets := lanes("base64Values", func(high int) byte {
		c := "A/+0AAaa"[high%8]
		return byte(strings.IndexByte(alphabet, c)) - c
	})
	pairs, quads := words("base64Pairs", 0x01400140), words("base64Quads", 1<<16|1<<12)
	gather := lanes("base64Gather", func(i int) byte { return byte(min(i/3, 3)*4 + 2 - i%3) })
	join := vector(constant("base64Join", 32, func(i int) byte {
		return []byte{0, 4: 1, 8: 2, 12: 4, 16: 5, 20: 6, 31: 0}[i]
	}))
	eachGroup(32, 32, 24, func(dst, src Mem) {
		x := vector(src)
		high := and(splat(15), apply(VPSRLW, U8(4), x))
		VPTEST(lookup(highBit, high), lookup(forbidden, and(splat(15), x)))
		JNZ(LabelRef("done"))
		values := apply(VPADDB, lookup(offsets, apply(VPADDB, equal(splat('/'), x), high)), x)
		packed := lookup(apply(VPMADDWD, quads, apply(VPMADDUBSW, pairs, values)), gather)
		VPERMD(packed, join, packed)
		rest := XMM()
		VMOVDQU(packed.AsX(), dst)
		VEXTRACTI128(U8(1), packed, rest)
		VMOVQ(rest, dst.Offset(16))
	})
}
