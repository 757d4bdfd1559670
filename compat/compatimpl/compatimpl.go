// Package compatimpl is what generated code of format 1 calls to behave as easyjson or ffjson did,
// and to run methods that were written for them. Nothing else should call it.
//
// Like package briskimpl, it stays as it is. New files call package compatcode.
package compatimpl

import (
	"github.com/briskjson/briskjson/compat/easyjson/jlexer"
	"github.com/briskjson/briskjson/compat/easyjson/jwriter"
	"github.com/briskjson/briskjson/compat/internal/bridge"
	"github.com/briskjson/briskjson/internal/decode"
	"github.com/briskjson/briskjson/internal/encode"
	"github.com/briskjson/briskjson/internal/generated"
)

// Marshal is the body of a generated MarshalJSON. Both libraries escape HTML there.
func Marshal(p any) ([]byte, error) { return encode.Marshal(p, encode.Standard) }

// MarshalEasyJSON is the body of that generated method. The function writes at offset 0.
func MarshalEasyJSON(w *jwriter.Writer, file *generated.File, value func(*encode.Encoder) int) {
	if w.Error == nil {
		w.Error = generated.Stale(file)
	}
	bridge.MarshalTo(w, value)
}

// Unmarshal is the body of a generated UnmarshalJSON that gives easyjson's errors.
func Unmarshal[T any](data []byte, p *T, file *generated.File, value decode.Func[T]) error {
	if err := generated.Stale(file); err != nil {
		return err
	}
	return bridge.LexerError(decode.Run(data, p, decode.Transient, nil, value), data, 0)
}

// UnmarshalEasyJSON is the body of that generated method.
func UnmarshalEasyJSON[T any](l *jlexer.Lexer, p *T, file *generated.File, value decode.Func[T]) {
	l.AddError(generated.Stale(file))
	bridge.UnmarshalFrom(l, func(data []byte, flags decode.Flags, misfits *[]decode.Misfit) error {
		return decode.Run(data, p, flags, misfits, value)
	})
}
