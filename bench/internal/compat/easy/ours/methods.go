package ours

import (
	"github.com/briskjson/briskjson/compat/easyjson"
	"github.com/briskjson/briskjson/compat/easyjson/jlexer"
	"github.com/briskjson/briskjson/compat/easyjson/jwriter"
	"github.com/briskjson/briskjson/compat/easyjson/opt"
)

// The library's own types.
//
//nolint:revive // one comment serves them all
type (
	Unknown        = easyjson.UnknownFieldsProxy
	Raw            = easyjson.RawMessage
	OptionalInt    = opt.Int
	OptionalString = opt.String
)

// Point has hand-written methods, which call generated ones.
type Point struct {
	X    int
	Leaf Leaf
}

// MarshalEasyJSON writes an array.
func (p *Point) MarshalEasyJSON(w *jwriter.Writer) {
	w.RawByte('[')
	p.Leaf.MarshalEasyJSON(w)
	w.RawByte(',')
	w.Int(p.X)
	w.RawByte(']')
}

// UnmarshalEasyJSON reads what MarshalEasyJSON writes.
func (p *Point) UnmarshalEasyJSON(l *jlexer.Lexer) {
	l.Delim('[')
	p.Leaf.UnmarshalEasyJSON(l)
	l.WantComma()
	p.X = l.Int()
	l.WantComma()
	l.Delim(']')
}
