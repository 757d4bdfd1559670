package scan

// The kinds of value, as packages wire and query number them.
const (
	NoKind = iota
	NullKind
	BoolKind
	NumberKind
	StringKind
	ArrayKind
	ObjectKind
)

// KindOf returns the kind of a value that starts with c.
func KindOf(c byte) uint8 {
	switch {
	case c == 'n':
		return NullKind
	case c == 't', c == 'f':
		return BoolKind
	case c == '-', IsDigit(c):
		return NumberKind
	case c == '"':
		return StringKind
	case c == '[':
		return ArrayKind
	case c == '{':
		return ObjectKind
	}
	return NoKind
}

// KindName returns what a type error calls a value that starts with c, or "" if none does.
func KindName(c byte) string { return NameOfKind(KindOf(c)) }

// NameOfKind returns what a type error calls a kind of value.
func NameOfKind(kind uint8) string {
	return [...]string{"", "null", "bool", "number", "string", "array", "object"}[kind]
}

// IsOpener reports whether c is an opening bracket. The square and the curly one differ only in the bit 0x20.
func IsOpener(c byte) bool { return c|0x20 == '{' }

// IsCloser reports whether c is a closing bracket.
func IsCloser(c byte) bool { return c|0x20 == '}' }
