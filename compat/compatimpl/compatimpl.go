// Package compatimpl is what generated code calls to behave as easyjson or ffjson did,
// and to run methods that were written for them. Nothing else should call it.
//
// Like package briskimpl, it only grows.
package compatimpl

import (
	"encoding/json"
	"strings"

	"github.com/briskjson/briskjson/compat/easyjson/jlexer"
	"github.com/briskjson/briskjson/compat/easyjson/jwriter"
	"github.com/briskjson/briskjson/compat/internal/lexing"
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
	if w.Error != nil {
		return
	}
	flags := encode.Standard
	if w.NoEscapeHTML {
		flags &^= encode.EscapeHTML
	}
	if w.Flags&jwriter.NilMapAsEmpty != 0 {
		flags |= encode.NilMapAsEmpty
	}
	if w.Flags&jwriter.NilSliceAsEmpty != 0 {
		flags |= encode.NilSliceAsEmpty
	}
	e := encode.Get()
	out, err := encode.RunFunc(e, flags, value)
	switch {
	case err != nil:
		w.Error = err
	case w.Buffer.Buf != nil && cap(w.Buffer.Buf) == 0:
		// The caller will keep the bytes, so pooled memory would only add a copy.
		result := make([]byte, len(out))
		copy(result, out)
		w.Buffer.Buf = result
	default:
		w.Buffer.AppendBytes(out)
	}
	encode.Release(e)
}

// Unmarshal is the body of a generated UnmarshalJSON that gives easyjson's errors.
func Unmarshal[T any](data []byte, p *T, file *generated.File, value decode.Func[T]) error {
	if err := generated.Stale(file); err != nil {
		return err
	}
	if err := decode.Run(data, p, decode.Transient, nil, value); err != nil {
		return lexerError(err, data, 0)
	}
	return nil
}

// UnmarshalEasyJSON is the body of that generated method.
func UnmarshalEasyJSON[T any](l *jlexer.Lexer, p *T, file *generated.File, value decode.Func[T]) {
	if l.AddError(generated.Stale(file)); !l.Ok() {
		return
	}
	// At the start the value must be the whole input, so no pass need find its end.
	data := l.Data
	if l.IsStart() {
		lexing.Finish(l)
	} else if data = l.Raw(); !l.Ok() {
		return
	}
	base := l.GetPos() - len(data)
	var misfits *[]decode.Misfit
	if l.UseMultipleErrors {
		misfits = new([]decode.Misfit)
	}
	var flags decode.Flags
	if *lexing.Transient(l) {
		flags = decode.Transient
	}
	err := decode.Run(data, p, flags, misfits, value)
	if misfits != nil {
		for _, m := range *misfits {
			lexing.Report(l, base+m.Start, base+m.End, m.Reason)
		}
	}
	if err != nil {
		l.AddError(lexerError(err, data, base))
	}
}

// lexerError gives an error the type that it had in easyjson. The data began at base.
func lexerError(err error, data []byte, base int) error {
	const excerpt = 13
	reason := strings.TrimPrefix(err.Error(), "json: ")
	at := func(offset int64) error {
		end := int(max(0, min(offset, int64(len(data)))))
		return &jlexer.LexerError{Reason: reason, Offset: base + end, Data: string(data[max(0, end-excerpt):end])}
	}
	switch err := err.(type) { //nolint:errorlint // what a user's method has wrapped stays as it is
	case *json.SyntaxError:
		return at(err.Offset)
	case *json.UnmarshalTypeError:
		return at(err.Offset)
	case *jlexer.LexerError:
		return shifted(err, base)
	case *decode.UnknownFieldError:
		return &jlexer.LexerError{Reason: "unknown field", Offset: base, Data: err.Key}
	case *decode.MissingKeyError:
		return missingKey{err}
	}
	return err
}

// missingKey has easyjson's words, which lack the prefix.
type missingKey struct{ cause *decode.MissingKeyError }

func (e missingKey) Error() string { return "key '" + e.cause.Key + "' is required" }
func (e missingKey) Unwrap() error { return e.cause }

// shifted returns err for input that began at base. A user's error may be shared, so it is copied.
func shifted(err *jlexer.LexerError, base int) error {
	if base == 0 {
		return err
	}
	return &jlexer.LexerError{Reason: err.Reason, Offset: base + err.Offset, Data: err.Data}
}
