// Package compatcode is what generated code calls to behave as easyjson or ffjson did,
// and to run methods that were written for them. Nothing else should call it.
//
// Like package briskcode, it only grows.
package compatcode

import (
	"github.com/briskjson/briskjson/compat/easyjson/jlexer"
	"github.com/briskjson/briskjson/compat/easyjson/jwriter"
	fflib "github.com/briskjson/briskjson/compat/ffjson/fflib/v1"
	"github.com/briskjson/briskjson/compat/internal/bridge"
	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/schema"
)

// EasyJSON is the briskcode.Library of a file that was written with -compat easyjson.
func EasyJSON() any { return bridge.Library{Base: schema.EasyJSON} }

// FFJSON is the briskcode.Library of a file that was written with -compat ffjson.
func FFJSON() any { return bridge.Library{Base: schema.FFJSON} }

// Methods is the briskcode.Library of any other file whose types have methods for those libraries.
func Methods() any { return bridge.Library{Base: schema.Generated} }

// Marshal is the body of a generated MarshalJSON. Both libraries escape HTML there.
func Marshal(p any) ([]byte, error) { return encode.Marshal(p, encode.Standard) }

// Unmarshal is the body of a generated UnmarshalJSON that gives easyjson's errors.
func Unmarshal(data []byte, p any) error {
	return bridge.LexerError(decode.UnmarshalGenerated(data, p, decode.Transient, nil), data, 0)
}

// MarshalEasyJSON is the body of that generated method.
func MarshalEasyJSON(w *jwriter.Writer, p any) {
	bridge.MarshalTo(w, func(e *encode.Encoder) int { return encode.Generated(e, 0, p) })
}

// UnmarshalEasyJSON is the body of that generated method.
func UnmarshalEasyJSON(l *jlexer.Lexer, p any) {
	bridge.UnmarshalFrom(l, func(data []byte, mode decode.Mode, misfits *[]decode.TypeMismatch) error {
		return decode.UnmarshalGenerated(data, p, mode, misfits)
	})
}

// MarshalJSONBuf is the body of that generated method.
func MarshalJSONBuf(buf fflib.EncodingBuffer, p any) error { return buf.Encode(p) }
