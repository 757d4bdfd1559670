package more

import "github.com/briskjson/briskjson/compat/easyjson/jlexer"

// Easy has the JSON that easyjson gave it.
type Easy struct {
	List    List
	Anchors []Anchor
	Code    [2]byte
}

// List is not a struct, and has generated easyjson methods.
//
//briskjson:json
type List []int

// Anchor keeps the address at which it was decoded.
//
//briskjson:skip
type Anchor struct {
	N, Other int
	at       *Anchor
}

// UnmarshalEasyJSON reads N alone.
func (a *Anchor) UnmarshalEasyJSON(l *jlexer.Lexer) { a.N, a.at = l.Int(), a }

// EasyLabel has text methods, which its generated methods overrule.
type EasyLabel struct{ Name string }

// MarshalText writes a fixed word.
func (EasyLabel) MarshalText() ([]byte, error) { return []byte("text"), nil }

// UnmarshalText marks the name as having come from text.
func (l *EasyLabel) UnmarshalText([]byte) error {
	l.Name = "from text"
	return nil
}
