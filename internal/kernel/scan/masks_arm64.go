//go:build !purego && !nounsafe && !easyjson_nounsafe && !appengine

package scan

import "math/bits"

// classes has, for each kind of byte, a bit for each such byte in a block of 64.
type classes struct {
	quote, backslash, control, space uint64
	open, close, comma, colon        uint64
	digit, zero, minus, point        uint64
}

// maskSkipper validates an array or object a block at a time, by the method that
// asmgen/skip.go explains. Here only the classifying is in assembly: arm64 has
// registers enough for the compiler to do the rest well.
type maskSkipper struct {
	base  int    // the block's offset
	end   int    // the offset after the last bracket
	stack uint64 // a one, then a bit for each open bracket: 1 for an object

	carried [2]uint64 // by findStrings
	carries [10]uint64
}

// across sends a carry from each of x through the run of filler that follows it, also
// into the next block. In the result, a bit outside filler is set where one lands.
func across(x, filler uint64, carry *uint64) (sum uint64) {
	sum, *carry = bits.Add64(x|filler, x, *carry)
	return sum
}

// after marks the byte that follows each of x.
func after(x uint64, carry *uint64) uint64 { return across(x, 0, carry) }

// block reports whether the next block is valid, as far as the outermost value goes.
func (s *maskSkipper) block(src []byte, c *classes) bool {
	escaped, quotes, text := findStrings(c.quote, c.backslash, &s.carried)
	bad, outside, strings := c.control&text, ^(text | quotes), quotes&text

	opens, closes, commas, colons := c.open&outside, c.close&outside, c.comma&outside, c.colon&outside
	inObject, within, ok := s.brackets(src, opens|closes)
	separators := commas | colons
	scalars := outside &^ (c.space | opens | closes | separators)
	starts := scalars &^ after(scalars, &s.carries[0])
	filler := ^(opens | closes | separators | strings | starts)

	keys := across((opens|commas)&inObject, filler, &s.carries[1]) &^ (filler | closes)
	bad |= keys&^strings | (across(keys, filler, &s.carries[2])&^filler ^ colons)
	bad |= across(separators, filler, &s.carries[3]) & closes
	bad |= (across(closes|strings|starts, filler, &s.carries[4])&^filler ^ separators) &^ closes

	signs, points, digits := c.minus&starts, c.point&scalars, c.digit&scalars
	bad |= after(signs|points, &s.carries[5])&^digits | points&starts
	bad |= after((after(signs, &s.carries[6])|starts)&c.zero, &s.carries[7]) & digits
	bad |= across(points, digits, &s.carries[8]) & points
	// Check one by one each scalar that has any other byte, at the first such byte.
	others := scalars &^ (digits | signs | points)
	others &^= across(others, scalars, &s.carries[9]) & others
	return ok && bad&within == 0 && s.each(src, others&within, isScalarTail) && s.each(src, escaped&within, isEscape)
}

func (s *maskSkipper) each(src []byte, set uint64, valid func([]byte, int) bool) bool {
	for ; set != 0; set &= set - 1 {
		if i := s.base + bits.TrailingZeros64(set); i >= len(src) || !valid(src, i) {
			return false
		}
	}
	return true
}

// brackets pairs the brackets. It returns the bytes whose innermost one is curly, and
// those up to the end of the outermost.
func (s *maskSkipper) brackets(src []byte, set uint64) (inObject, within uint64, ok bool) {
	for inObject = -(s.stack & 1); set != 0; set &= set - 1 {
		i := bits.TrailingZeros64(set)
		c, before := src[s.base+i], s.stack
		switch curly := uint64(c >> 5 & 1); {
		case c&2 != 0 && before < 1<<vectorDepth:
			s.stack = before<<1 | curly
		case c&2 == 0 && before&1 == curly:
			s.stack = before >> 1
		default:
			return 0, 0, false
		}
		inObject ^= -((before ^ s.stack) & 1) << i
		s.end = s.base + i + 1
		if s.stack == 1 {
			return inObject, set ^ (set - 1), true
		}
	}
	return inObject, ^uint64(0), true
}

// isScalarTail reports whether a literal or an exponent starts at b[i] and ends its scalar.
func isScalarTail(b []byte, i int) bool {
	var end int
	if IsDigit(b[i-1]) {
		var status Status
		if end, _, status = scanNumber(b, i, inFraction, false); status != Done {
			return false
		}
	} else if c := b[i-1]; c != '-' && c != '.' {
		for _, literal := range [...]string{"true", "null", "false"} {
			if len(b)-i > len(literal) && string(b[i:i+len(literal)]) == literal {
				end = i + len(literal)
			}
		}
	}
	return end > i && (IsSpace(b[end]) || b[end] == ',' || b[end]|0x20 == '}')
}

// isEscape reports whether b[i] and what follows can come after a backslash.
func isEscape(b []byte, i int) bool {
	return shortEscapes[b[i]] != 0 || b[i] == 'u' && i+4 < len(b) &&
		hexValues[0][b[i+1]]|hexValues[0][b[i+2]]|hexValues[0][b[i+3]]|hexValues[0][b[i+4]] >= 0
}
