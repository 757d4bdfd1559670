package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// skipper validates an array or object 64 bytes at a time. Strings are found as in
// Langdale and Lemire, "Parsing gigabytes of JSON per second". The grammar is then
// checked on whole masks, one bit to a byte, with no branch per token: only
// brackets, literals, exponents and escapes are visited one by one.
type skipper struct {
	p      reg.GPVirtual // the block
	stack  reg.GPVirtual // a one, then a bit for each open bracket: 1 for an object
	bad    reg.GPVirtual // bytes that break a rule
	lo, hi reg.VecVirtual

	carries   Mem // the carry of each addition that runs on into the next block, a byte each
	carryUsed int
	within    Mem // the bytes of this block up to the final bracket
	escaped   Mem
	origin    Mem // the address that offsets count from, which moves when the tail is copied

	keyFinder *keyFinder // nil in skipAVX2
}

// lookahead is how far past a block the checks of single tokens may read.
const lookahead = 16

// skip emits the routine that does the bulk of Scanner.Scan. It needs at least 16 bytes
// that begin with an opening bracket, and the stack before it. It returns the offset after
// a bracket up to which all is valid, and the stack there. That is the end of the outermost
// value, unless it meets invalid text, nesting beyond 62, or an exponent of over eight digits.
// Its last result is the length of the whole blocks in which it found nothing wrong.
// If pause is not nil, it also returns after the budget of bytes given there, and can be resumed.
func skip() {
	TEXT("skipAVX2", NOSPLIT, "func(src []byte, stack uint64, pause *[7]uint64) (end int, open uint64, valid int)")
	new(skipper).routine()
}

func (s *skipper) routine() {
	s.bad, s.lo, s.hi = GP64(), YMM(), YMM()
	s.p, s.stack = Load(Param("src").Base(), GP64()).(reg.GPVirtual), Load(Param("stack"), GP64()).(reg.GPVirtual)
	s.carries, s.within, s.escaped = AllocLocal(16), AllocLocal(8), AllocLocal(8)
	origin, limit, end := AllocLocal(8), AllocLocal(8), AllocLocal(8)
	s.origin = origin
	inString, oddBackslash := AllocLocal(8), AllocLocal(8)
	carried := []Mem{s.carries, s.carries.Offset(8), inString, oddBackslash}
	for _, m := range carried {
		MOVQ(U32(0), m)
	}
	MOVQ(I32(-1), s.within)
	MOVQ(s.p, origin)
	MOVQ(s.p, end)
	MOVQ(lastBlock(s.p), limit)
	CMPQ(pauseParam(), U8(0))
	JNE(LabelRef("resume"))

	commit := func() {
		offset := clone(end)
		SUBQ(origin, offset)
		Store(offset, Return("end"))
		Store(s.stack, Return("open"))
	}
	Label("next")
	commit()
	CMPQ(s.p, limit)
	JG(LabelRef("beyond"))
	Label("block")
	loadBlock(s.p, s.lo, s.hi)
	quotes, text, escaped := s.strings("unescaped", inString, oddBackslash)
	MOVQ(escaped, s.escaped)
	MOVQ(both(s.mask(func(x Op) reg.VecVirtual { return atMost(splat(0x1F), x) }), text), s.bad)
	Comment("A block that lies inside one string has no tokens")
	outside := clone(text)
	NOTQ(outside)
	union(outside, quotes)
	JZ(LabelRef("escapes"))
	ANDNQ(outside, quotes, outside)
	ANDQ(text, quotes)
	s.scalars(s.grammar(outside, quotes, end))

	Label("escapes")
	s.escapes()
	TESTQ(s.bad, s.within)
	JNZ(LabelRef("fail"))
	ADDQ(U8(64), s.p)
	CMPQ(s.stack, U8(1))
	JNE(LabelRef("next"))
	commit()
	Label("fail")
	SUBQ(origin, s.p)
	Store(s.p, Return("valid"))
	VZEROUPPER()
	RET()

	s.resume(carried, limit, end)
	s.pause(carried, origin, limit, end)
	s.tail(origin, limit, end)
}

// lastBlock returns the address of the last block that can be read in place.
func lastBlock(origin reg.Register) reg.GPVirtual {
	return address(Mem{Base: origin, Index: Load(Param("src").Len(), GP64()), Scale: 1, Disp: -64 - lookahead})
}

// The offsets of the words of a pause, as package scan names them.
const (
	pauseBudget = 8 * iota
	pauseNext
	pauseEnd
	pauseCarried
)

func pauseParam() reg.Register { return Load(Param("pause"), GP64()) }

// resume takes up the state in the pause, which is zero at first, and lowers limit to its budget.
func (s *skipper) resume(carried []Mem, limit, end Mem) {
	Label("resume")
	pause := Mem{Base: pauseParam()}
	for i, m := range carried {
		MOVQ(clone(pause.Offset(pauseCarried+8*i)), m)
	}
	ADDQ(clone(pause.Offset(pauseEnd)), end)
	ADDQ(pause.Offset(pauseNext), s.p)
	MOVQ(U32(0), pause.Offset(pauseNext))
	stop := clone(s.p)
	ADDQ(pause.Offset(pauseBudget), stop)
	CMPQ(stop, limit)
	JGE(LabelRef("next"))
	MOVQ(stop, limit)
	JMP(LabelRef("next"))
}

// pause saves the state and returns, if it was the budget that ran out and not the input.
func (s *skipper) pause(carried []Mem, origin, limit, end Mem) {
	Label("beyond")
	MOVQ(lastBlock(clone(origin)), limit)
	CMPQ(s.p, limit)
	JG(LabelRef("tail"))
	pause := Mem{Base: pauseParam()}
	for i, m := range carried {
		MOVQ(clone(m), pause.Offset(pauseCarried+8*i))
	}
	save := func(pointer Op, at int) {
		offset := clone(pointer)
		SUBQ(origin, offset)
		MOVQ(offset, pause.Offset(at))
	}
	save(s.p, pauseNext)
	save(end, pauseEnd)
	VZEROUPPER()
	RET()
}

// tail moves the last bytes, and some before them, to a buffer of zeros. A zero is
// an error anywhere, so the loop ends there without another test.
func (s *skipper) tail(origin, limit, end Mem) {
	const size = 16 + 128 + lookahead
	buffer := AllocLocal(size)
	Label("tail")
	blank := YMM()
	VPXOR(blank, blank, blank)
	for i := 0; i < size; i += 32 {
		VMOVDQU(blank, buffer.Offset(i))
	}
	from, last := address(Mem{Base: s.p, Disp: -16}), clone(limit)
	CMPQ(from, origin)
	CMOVQLT(origin, from)
	ADDQ(U8(64+lookahead-16), last)
	distance, chunk := address(buffer), XMM()
	SUBQ(from, distance)
	Label("tailCopy")
	CMPQ(from, last)
	CMOVQGT(last, from)
	VMOVDQU(Mem{Base: from}, chunk)
	VMOVDQU(chunk, Mem{Base: from, Index: distance, Scale: 1})
	LEAQ(Mem{Base: from, Disp: 16}, from)
	JL(LabelRef("tailCopy"))
	ADDQ(distance, s.p)
	ADDQ(distance, origin)
	ADDQ(distance, end)
	MOVQ(address(buffer.Offset(size)), limit)
	JMP(LabelRef("block"))
}

// mask returns a bit for each byte of the block that test marks.
func (s *skipper) mask(test func(x Op) reg.VecVirtual) reg.GPVirtual {
	return mask64(test(s.lo), test(s.hi))
}

func (s *skipper) char(c byte) reg.GPVirtual {
	return s.mask(func(x Op) reg.VecVirtual { return equal(splat(c), x) })
}

// forbid records that the bytes of x break the grammar.
func (s *skipper) forbid(x Op) { ORQ(x, s.bad) }

// add adds x to sum as if the masks of all blocks were one long number, by keeping the carry for the next block.
func (s *skipper) add(x Op, sum reg.GPVirtual) reg.GPVirtual {
	carry := s.carries.Offset(s.carryUsed)
	s.carryUsed++
	ADDB(U8(0xFF), carry)
	ADCQ(x, sum)
	SETCS(carry)
	return sum
}

// after marks the byte that follows each of x.
func (s *skipper) after(x Op) reg.GPVirtual {
	r := clone(x)
	return s.add(r, r)
}

// across sends a carry from each of x through the run of filler that follows it.
// In the result, a bit outside filler is set where such a carry lands.
func (s *skipper) across(x, filler Op) reg.GPVirtual { return s.add(x, union(filler, x)) }

// strings returns the quotes that are not escaped, the bytes from each opening
// quote up to, but without, its closing quote, and the bytes that are escaped.
func (s *skipper) strings(label string, inString, oddBackslash Op) (quotes, text, escaped reg.GPVirtual) {
	quotes = s.char('"')
	low, high := equal(splat('\\'), s.lo), equal(splat('\\'), s.hi)
	escaped = clone(oddBackslash)
	ORQ(escaped, mask32(or(low, high)))
	JZ(LabelRef(label))
	backslashes := mask64(low, high)
	Comment("Subtracting a run of backslashes from alternating bits shows its parity")
	leading, odd := without(backslashes, escaped), clone(U64(0xAAAAAAAAAAAAAAAA))
	code := address(Mem{Base: leading, Index: leading, Scale: 1})
	ORQ(odd, code)
	SUBQ(leading, code)
	XORQ(odd, code)
	ORQ(backslashes, escaped)
	XORQ(code, escaped)
	ANDQ(backslashes, code)
	SHRQ(U8(63), code)
	MOVQ(code, oddBackslash)
	ANDNQ(quotes, escaped, quotes)
	Label(label)

	Comment("Carry-less multiplication by ones is a running XOR")
	product := XMM()
	text = GP64()
	VMOVQ(quotes, product)
	VPCLMULQDQ(U8(0), splat(0xFF), product, product)
	VMOVQ(product, text)
	XORQ(inString, text)
	sign := clone(text)
	SARQ(U8(63), sign)
	MOVQ(sign, inString)
	return quotes, text, escaped
}

// grammar checks the order of tokens. It returns the bytes of numbers and literals,
// the first byte of each, and 1 if the last block ended in one.
func (s *skipper) grammar(outside, strings reg.GPVirtual, end Mem) (scalars, starts, continued reg.GPVirtual) {
	bracket := func(c byte) reg.GPVirtual {
		// Square and curly brackets differ in one bit.
		return both(s.mask(func(x Op) reg.VecVirtual { return equal(splat(c), or(splat(0x20), x)) }), outside)
	}
	opens, closes := bracket('{'), bracket('}')
	inObject := s.brackets(union(opens, closes), end)
	commas, colons := both(s.char(','), outside), both(s.char(':'), outside)
	filler := union(opens, closes, commas, colons)
	ANDQ(union(opens, commas), inObject)
	separators := union(commas, colons)
	spaces := vector(byLowNibble("spaces", " \t\n\r"))
	scalars = without(outside, union(s.mask(func(x Op) reg.VecVirtual { return inTable(spaces, x) }), filler))
	continued = s.after(scalars)
	starts = without(scalars, continued)
	ANDQ(U8(1), continued)
	ORQ(strings, filler)
	ORQ(starts, filler)
	NOTQ(filler)
	next := func(x Op) reg.GPVirtual { return without(s.across(x, filler), filler) }

	Comment("A key follows { or an object's comma, is a string, and alone precedes a colon")
	keys := without(next(inObject), closes)
	s.forbid(without(keys, strings))
	s.noteKeys(keys)
	XORQ(next(keys), colons)
	s.forbid(colons)
	Comment("A separator comes only after a value, and never before a closing bracket")
	s.forbid(both(next(separators), closes))
	XORQ(next(union(closes, strings, starts)), separators)
	s.forbid(without(separators, closes))
	return scalars, starts, continued
}

func (s *skipper) at(i reg.Register, offset int) Mem {
	return Mem{Base: s.p, Index: i, Scale: 1, Disp: offset}
}

func (s *skipper) byteAt(i reg.Register, offset int) reg.GPVirtual {
	c := GP64()
	MOVBLZX(s.at(i, offset), c.As32())
	return c
}

// brackets pairs the brackets, and returns the bytes whose innermost one is curly.
func (s *skipper) brackets(set reg.GPVirtual, end Mem) reg.GPVirtual {
	inObject, mismatch := both(s.stack, U8(1)), zero()
	NEGQ(inObject)
	s.beginOutermost()
	each("bracket", set, func(i reg.GPVirtual) {
		c := s.byteAt(i, 0)
		curly := clone(c)
		SHRL(U8(5), curly.As32())
		ANDL(U8(1), curly.As32())
		changed, pushed := clone(s.stack), address(Mem{Base: curly, Index: s.stack, Scale: 2})
		XORL(changed.As32(), curly.As32())
		SHRQ(U8(1), s.stack)
		SHRL(U8(1), c.As32()) // the low bit is now set for an opening bracket
		TESTB(U8(1), c.As8())
		CMOVQNE(pushed, s.stack)
		ORQ(without(curly, c), mismatch)
		s.crossOutermost(changed, i)
		XORL(s.stack.As32(), changed.As32())
		ANDL(U8(1), changed.As32())
		NEGQ(changed)
		SHLXQ(i, changed, changed)
		XORQ(changed, inObject)
		MOVQ(address(s.at(i, 1)), end)
		CMPQ(s.stack, U8(1))
		JLE(LabelRef("outermost"))
	})
	JMP(LabelRef("paired"))
	Label("outermost")
	JL(LabelRef("fail"))
	BLSMSKQ(set, set)
	MOVQ(set, s.within)
	Label("paired")
	TESTB(U8(1), mismatch.As8())
	JNZ(LabelRef("fail"))
	return inObject
}
