package scan

import "math/bits"

// vectorDepth bounds the nesting that the vector routine accepts, since it keeps the open brackets in one word.
const vectorDepth = 62

// Skip returns the offset after the value that starts at b[i] and nests no deeper
// than maxDepth, or 0 if there is none.
func Skip(b []byte, i, maxDepth int) int {
	s := Scanner{MaxDepth: maxDepth}
	if s.canSkipBlocks(b, i) {
		i = s.skipBlocks(b, i)
		if s.state == afterValue && s.depth == 0 {
			return i
		}
	}
	if end, status := s.scan(b, i, true, false); status == Done {
		return end
	}
	return 0
}

// canSkipBlocks reports whether the vector routine can take over at b[i], where a value is due.
func (s *Scanner) canSkipBlocks(b []byte, i int) bool {
	return Vectorised && len(b)-i >= 16 && IsOpener(b[i]) && s.depth < vectorDepth && s.MaxDepth >= vectorDepth
}

// skipBlocks lets the vector routine validate as much as it can, and returns the offset at which to go on.
func (s *Scanner) skipBlocks(b []byte, i int) int {
	// The routine takes the open brackets as one word: a leading one, and then their kinds.
	top := uint64(1) << s.depth
	n, open, _ := skipVector(b[i:], top|s.kinds&(top-1))
	if n > 0 {
		s.kinds, s.depth, s.state = open, bits.Len64(open)-1, afterValue
		if last := b[i+n-1]; IsOpener(last) {
			s.state = atFirstElement + state(last>>5&1)
		}
	}
	return i + n
}

// Unfinished reports whether b is surely the valid start of an array or object that has not ended, and that
// may nest depthLeft deep. It can tell only if b is a whole number of 64-byte blocks.
func Unfinished(b []byte, depthLeft int) bool {
	if s := (Scanner{MaxDepth: depthLeft}); len(b)%64 != 0 || !s.canSkipBlocks(b, 0) {
		return false
	}
	_, open, valid := skipVector(b, 1)
	return valid == len(b) && open > 1
}

// Valid reports whether b is one JSON value, with only space around it.
func Valid(b []byte) bool { return ValidWithin(b, MaxDepth) }

// ValidWithin is [Valid] with another limit on nesting.
func ValidWithin(b []byte, maxDepth int) bool {
	end := Skip(b, SkipSpace(b, 0), maxDepth)
	return end != 0 && SkipSpace(b, end) == len(b)
}

// IsNumber reports whether b is exactly one JSON number.
func IsNumber(b []byte) bool {
	return IsPlainNumber(b) || len(b) > 0 && (b[0] == '-' || IsDigit(b[0])) && Skip(b, 0, 0) == len(b)
}

// IsPlainNumber reports whether b is exactly one JSON number with no exponent.
func IsPlainNumber(b []byte) bool {
	start := 0
	if len(b) > 0 && b[0] == '-' {
		start++
	}
	point := skipDigits(b, start)
	if point == start || b[start] == '0' && point > start+1 {
		return false
	}
	return point == len(b) || b[point] == '.' && point+1 < len(b) && skipDigits(b, point+1) == len(b)
}

// StringEnd returns the offset after the valid string whose opening quote is at b[i].
func StringEnd(b []byte, i int) int {
	end, _ := scanString(b, i+1)
	return end
}

// IsPlainlyInvalid reports whether its two ends show that b is no JSON, as they do for most text that is cut off or of another format.
func IsPlainlyInvalid(b []byte) bool {
	// Each closing bracket is two past its partner.
	return len(b) == 0 || (b[len(b)-1]-b[0] != 2 || !IsOpener(b[0])) && endsDiffer(b)
}

func endsDiffer(b []byte) bool {
	start, last := SkipSpace(b, 0), len(b)-1
	for last > start && b[last] <= ' ' {
		last--
	}
	switch {
	case start > last:
		return true
	case IsOpener(b[start]):
		return b[last] != b[start]+2
	}
	return KindOf(b[start]) == NoKind
}
