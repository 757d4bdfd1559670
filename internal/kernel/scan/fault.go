package scan

import (
	"strings"
	"unicode/utf8"
)

// A SyntaxFault is the place of the first syntax error in a text.
type SyntaxFault struct {
	// Offset is where the token starts that has the error, or the end of the text.
	Offset int
	// Prefix is a short text after which that token has the same error.
	Prefix string
	// Class is the same for all faults whose errors differ only in their offsets. It is 0 if more than one byte decides the error.
	Class uintptr
}

// FindFault returns the place of the first syntax error in b, which must have one.
func FindFault(b []byte) SyntaxFault {
	s := Scanner{MaxDepth: MaxDepth}
	i, status := s.Scan(b, 0, true)
	switch {
	case status == Done:
		i = SkipSpace(b, i)
	case status == More && s.InString():
		// The error is at the start of a character that is cut off, so the last bytes that are not ASCII stay with it.
		for i > len(b)-utf8.UTFMax && b[i-1] >= utf8.RuneSelf {
			i--
		}
	case status == More:
	// Within a number, the offset is past the sign, point or exponent that lacks its digit.
	case s.state <= atFirstElement && i > 0 && b[i-1] == '-':
		i--
	case s.state == inInteger, s.state == inFraction:
		for !IsDigit(b[i-1]) {
			i--
		}
	}
	if s.depth == 0 || s.depth == MaxDepth { // Otherwise only the innermost bracket matters.
		return SyntaxFault{i, string(s.SyntheticPrefix()), s.faultClass(b[i:])}
	}
	return SyntaxFault{i, syntheticPrefixes[s.state][s.kinds&1], s.faultClass(b[i:])}
}

func (s *Scanner) faultClass(rest []byte) uintptr {
	const startsLongerToken = `tfn-.eE\`
	next := uintptr(utf8.RuneSelf) // stands for the end of the text
	if len(rest) > 0 {
		if next = uintptr(rest[0]); next >= utf8.RuneSelf || strings.IndexByte(startsLongerToken, rest[0]) >= 0 {
			return 0
		}
	}
	if s.depth == MaxDepth {
		return 0
	}
	// These are packed side by side, above the eight bits of next. Adding 1 keeps the result from being 0.
	return uintptr(s.state+1)<<10 | uintptr(min(s.depth, 1))<<9 | uintptr(s.kinds&1)<<8 | next
}

// SyntaxErrorOffset returns where b stops being one JSON value, or its length if it never does.
func SyntaxErrorOffset(b []byte) int {
	s := Scanner{MaxDepth: MaxDepth}
	switch end, status := s.Scan(b, SkipSpace(b, 0), true); status {
	case Invalid:
		return end
	case Done:
		return SkipSpace(b, end)
	}
	return len(b)
}
