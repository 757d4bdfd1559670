package other

import (
	"encoding/json"

	"github.com/briskjson/briskjson/compat/easyjson"
	"github.com/briskjson/briskjson/compat/easyjson/jlexer"
	"github.com/briskjson/briskjson/compat/easyjson/jwriter"
)

// Easy has the JSON that easyjson gave it.
type Easy struct {
	easyjson.UnknownFieldsProxy
	Digest [3]byte
	Number json.Number
	IDs    []int `json:",string"`
	Labels map[string]int
	Twice  Twice
	Echo   Echo
	Raw    json.RawMessage
	Any    any
	Shout  Shout
	Ratios map[float64]int
}

// Twice has hand-written easyjson methods.
type Twice int

// MarshalEasyJSON writes twice the value.
func (t Twice) MarshalEasyJSON(w *jwriter.Writer) { w.Int(2 * int(t)) }

// UnmarshalEasyJSON reads twice the value.
func (t *Twice) UnmarshalEasyJSON(l *jlexer.Lexer) { *t = Twice(l.Int() / 2) }
