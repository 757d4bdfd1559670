package p

import (
	"github.com/briskjson/briskjson/compat/easyjson"
	"github.com/briskjson/briskjson/compat/easyjson/jlexer"
	"github.com/briskjson/briskjson/compat/easyjson/jwriter"
	"github.com/briskjson/briskjson/compat/easyjson/opt"
	fflib "github.com/briskjson/briskjson/compat/ffjson/fflib/v1"
)

//go:generate briskjson

//briskjson:json
type Plain struct {
	easyjson.UnknownFieldsProxy
	Echo  Echo
	Buf   *Buf    `json:",omitempty"`
	Count opt.Int `json:",omitempty"`
	Array [1]byte
}

// Echo is JSON text, which its standard method would hide.
type Echo string

func (e *Echo) MarshalEasyJSON(w *jwriter.Writer) { w.RawString(string(*e)) }
func (e *Echo) UnmarshalEasyJSON(l *jlexer.Lexer) { *e = Echo(l.Raw()) }
func (Echo) MarshalJSON() ([]byte, error)         { return []byte("0"), nil }

type Buf string

func (b Buf) MarshalJSONBuf(buf fflib.EncodingBuffer) error {
	_, err := buf.WriteString(string(b))
	return err
}
