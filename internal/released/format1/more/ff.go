package more

// FastLabel has a text method, which its generated methods overrule only on a pointer.
type FastLabel struct{ Name string }

// MarshalText writes a fixed word.
func (FastLabel) MarshalText() ([]byte, error) { return []byte("text"), nil }
