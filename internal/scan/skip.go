package scan

// vectorDepth bounds the nesting that the vector routine accepts.
const vectorDepth = 64

// Skip returns the offset after the value that starts at b[i] and nests no deeper
// than maxDepth, or 0 if there is none.
func Skip(b []byte, i, maxDepth int) int {
	if end := SkipQuickly(b, i, maxDepth); end != 0 {
		return end
	}
	s := Scanner{Room: maxDepth}
	if end, status := s.Scan(b, i, true); status == Done {
		return end
	}
	return 0
}

// SkipQuickly is [Skip] for the arrays and objects that the vector routine takes.
// A result of 0 is no verdict.
func SkipQuickly(b []byte, i, maxDepth int) int {
	if len(b)-i >= 16 && b[i]|0x20 == '{' && maxDepth >= vectorDepth {
		if n := skipVector(b[i:]); n != 0 {
			return i + n
		}
	}
	return 0
}

// Valid reports whether b is one JSON value, with only space around it.
func Valid(b []byte) bool {
	end := Skip(b, SkipSpace(b, 0), MaxDepth)
	return end != 0 && SkipSpace(b, end) == len(b)
}

// IsNumber reports whether b is exactly one JSON number.
func IsNumber(b []byte) bool {
	return len(b) > 0 && (b[0] == '-' || IsDigit(b[0])) && Skip(b, 0, 0) == len(b)
}

// StringEnd returns the offset after the valid string whose opening quote is at b[i].
func StringEnd(b []byte, i int) int {
	end, _ := scanString(b, i+1)
	return end
}
