// Package bridge joins the engines to the writers, lexers and methods of easyjson and ffjson, for
// generated code.
package bridge

import (
	"encoding/json"
	"strings"

	"github.com/briskjson/briskjson/compat/easyjson/jlexer"
	"github.com/briskjson/briskjson/compat/easyjson/jwriter"
	"github.com/briskjson/briskjson/compat/internal/lexing"
	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
)

// MarshalTo has a function write one value, at offset 0, for an easyjson writer.
func MarshalTo(w *jwriter.Writer, value func(*encode.Encoder) int) {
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

// UnmarshalFrom has run decode the next value of an easyjson lexer.
func UnmarshalFrom(l *jlexer.Lexer, run func(data []byte, mode decode.Mode, misfits *[]decode.TypeMismatch) error) {
	if !l.Ok() {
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
	var misfits *[]decode.TypeMismatch
	if l.UseMultipleErrors {
		misfits = new([]decode.TypeMismatch)
	}
	mode := decode.ForLexer
	if *lexing.Transient(l) {
		mode = decode.Transient
	}
	err := run(data, mode, misfits)
	if misfits != nil {
		for _, m := range *misfits {
			lexing.Report(l, base+m.Start, base+m.End, m.Reason)
		}
	}
	if err != nil {
		l.AddError(LexerError(err, data, base))
	}
}

// LexerError gives an error the type that it had in easyjson. The data began at base.
func LexerError(err error, data []byte, base int) error {
	if err == nil {
		return nil
	}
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
	}
	switch e := decode.AsInputError(err); {
	case e == nil:
	case e.Kind == decode.UnknownField:
		return &jlexer.LexerError{Reason: "unknown field", Offset: base, Data: e.Key}
	case e.Kind == decode.MissingKey:
		return missingKey{e.Key, err}
	}
	return err
}

// missingKey has easyjson's words, which lack the prefix.
type missingKey struct {
	key   string
	cause error
}

func (e missingKey) Error() string { return "key '" + e.key + "' is required" }
func (e missingKey) Unwrap() error { return e.cause }

// shifted returns err for input that began at base. A user's error may be shared, so it is copied.
func shifted(err *jlexer.LexerError, base int) error {
	if base == 0 {
		return err
	}
	return &jlexer.LexerError{Reason: err.Reason, Offset: base + err.Offset, Data: err.Data}
}
