package scan

// Status is the outcome of [Scanner.Scan].
type Status uint8

// The outcomes.
const (
	Done    Status = iota // the value is complete
	More                  // the text is valid as far as it goes
	Invalid               // no continuation could be valid
)

// state says where in the grammar a Scanner stopped.
type state uint8

// The order matters: scan compares states, and push adds to one.
const (
	atValue state = iota
	atFirstElement
	atFirstKey
	atKey
	inKey
	atColon
	inString
	inInteger
	inFraction
	inExponent
	afterValue
)

// Scanner validates one JSON value that may arrive in pieces, in time linear in
// its length however small the pieces are. The zero value is ready, but allows
// no nesting until MaxDepth is set.
type Scanner struct {
	// MaxDepth is how many brackets may be open at once.
	MaxDepth int

	state      state
	depth      int
	kinds      uint64   // a bit for each open bracket, the innermost lowest: 1 for an object
	outerKinds []uint64 // the outer bits, once there are over 64
}

// push opens the bracket c, and returns the state after it.
func (s *Scanner) push(c byte) state {
	if s.depth%64 == 0 && s.depth > 0 {
		s.outerKinds = append(s.outerKinds, s.kinds)
	}
	isObject := c >> 5 & 1 // the bit in which { differs from [
	s.kinds = s.kinds<<1 | uint64(isObject)
	s.depth++
	return atFirstElement + state(isObject)
}

// closer returns the bracket that closes the innermost open one.
func (s *Scanner) closer() byte { return ']' + byte(s.kinds&1)<<5 }

func (s *Scanner) pop() {
	s.kinds >>= 1
	s.depth--
	if s.depth%64 == 0 && s.depth > 0 {
		last := len(s.outerKinds) - 1
		s.kinds, s.outerKinds = s.outerKinds[last], s.outerKinds[:last]
	}
}

// Scan reads on from b[i]. With Done it returns the offset after the value. With
// More it returns the offset at which to go on, which may be a few bytes before the
// end of b. A number is Done only once another byte follows it, unless final is set.
func (s *Scanner) Scan(b []byte, i int, final bool) (int, Status) { return s.scan(b, i, final, true) }

// scan is Scan. It calls the vector routine at most once, since what stopped that would stop it again.
func (s *Scanner) scan(b []byte, i int, final, mayUseVectors bool) (int, Status) {
	at, status := s.state, Done
	for status == Done && (at != afterValue || s.depth > 0) {
		switch at {
		case inKey, inString:
			if i, status = scanString(b, i); status == Done {
				at = [...]state{inKey: atColon, inString: afterValue}[at]
			}
			continue
		case inInteger, inFraction, inExponent:
			i, at, status = scanNumber(b, i, at, final)
			continue
		}
		if i < len(b) && b[i] <= ' ' {
			i = SkipSpace(b, i)
		}
		if i == len(b) {
			status = More
			break
		}
		switch c := b[i]; {
		case at == afterValue && c == ',':
			i, at = i+1, [...]state{atValue, atKey}[s.kinds&1]
		case c == s.closer() && (at == afterValue || at == atFirstElement || at == atFirstKey):
			s.pop()
			i, at = i+1, afterValue
		case at <= atFirstElement && mayUseVectors && s.canSkipBlocks(b, i):
			s.state, mayUseVectors = at, false
			i = s.skipBlocks(b, i)
			at = s.state
		case at <= atFirstElement:
			i, at, status = s.beginValue(b, i, at, final)
		case at <= atKey && c == '"':
			i, at = i+1, inKey
		case at == atColon && c == ':':
			i, at = i+1, atValue
		default:
			status = Invalid
		}
	}
	s.state = at
	return i, status
}

func (s *Scanner) beginValue(b []byte, i int, at state, final bool) (int, state, Status) {
	var literal string
	switch b[i] {
	case '"':
		return i + 1, inString, Done
	case '[', '{':
		if s.depth >= s.MaxDepth {
			return i, at, Invalid
		}
		return i + 1, s.push(b[i]), Done
	case 't':
		literal = "true"
	case 'f':
		literal = "false"
	case 'n':
		literal = "null"
	default:
		return beginNumber(b, i, at, final)
	}
	switch n := min(len(literal), len(b)-i); {
	case string(b[i:i+n]) != literal[:n]:
		return i, at, Invalid
	case n < len(literal):
		return i, at, More
	}
	return i + len(literal), afterValue, Done
}

// InString reports whether Scan has stopped inside a string, which may be a key.
func (s *Scanner) InString() bool { return s.state == inKey || s.state == inString }

func beginNumber(b []byte, i int, at state, final bool) (int, state, Status) {
	first := i
	if b[i] == '-' {
		first++
	}
	switch {
	case first == len(b), b[first] == '0' && first+1 == len(b) && !final:
		return i, at, More
	case !IsDigit(b[first]):
		return first, at, Invalid
	case b[first] == '0' && first+1 < len(b) && IsDigit(b[first+1]):
		return first + 1, afterValue, Done // the number is 0, and the caller meets the next digit as a stray token
	}
	return first + 1, inInteger, Done
}

// scanNumber reads on from within a run of digits.
func scanNumber(b []byte, i int, at state, final bool) (int, state, Status) {
	for {
		if i = skipDigits(b, i); i == len(b) && !final {
			return i, at, More
		}
		digit, next := i+1, inFraction
		switch {
		case i == len(b):
			return i, afterValue, Done
		case b[i] == '.' && at == inInteger:
		case b[i]|0x20 == 'e' && at != inExponent:
			next = inExponent
			if digit < len(b) && (b[digit] == '+' || b[digit] == '-') {
				digit++
			}
		default:
			return i, afterValue, Done
		}
		if digit == len(b) {
			return i, at, More
		}
		if !IsDigit(b[digit]) {
			return digit, at, Invalid
		}
		i, at = digit+1, next
	}
}

// scanString reads on from within a string, to just after its closing quote.
func scanString(b []byte, i int) (int, Status) {
	for {
		switch i = skipPlain(b, i); {
		case i == len(b):
			return i, More
		case b[i] == '"':
			return i + 1, Done
		case b[i] != '\\':
			return i, Invalid
		case i+1 == len(b):
			return i, More
		case shortEscapes[b[i+1]] != 0:
			i += 2
			continue
		case b[i+1] != 'u':
			return i, Invalid
		}
		for _, c := range b[i+2 : min(i+6, len(b))] {
			if hexValues[0][c] < 0 {
				return i, Invalid
			}
		}
		if i+6 > len(b) {
			return i, More
		}
		i += 6
	}
}
