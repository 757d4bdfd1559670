// Package compatcode is what generated code calls to behave as easyjson or ffjson did,
// and to run methods that were written for them. Nothing else should call it.
//
// Like package briskcode, it only grows.
package compatcode

import (
	"encoding/json"
	"strings"

	"github.com/briskjson/briskjson/compat/internal/recycle"

	"github.com/briskjson/briskjson/compat/easyjson/jlexer"
	"github.com/briskjson/briskjson/compat/easyjson/jwriter"
	fflib "github.com/briskjson/briskjson/compat/ffjson/fflib/v1"
	"github.com/briskjson/briskjson/compat/internal/lexing"
	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/schema"
)

// EasyJSON is the briskcode.Library of a file that was written with -compat easyjson.
func EasyJSON() any { return library{schema.EasyJSON} }

// FFJSON is the briskcode.Library of a file that was written with -compat ffjson.
func FFJSON() any { return library{schema.FFJSON} }

// Methods is the briskcode.Library of any other file whose types have methods for those libraries.
func Methods() any { return library{schema.Generated} }

// Marshal is the body of a generated MarshalJSON. Both libraries escape HTML there.
func Marshal(p any) ([]byte, error) { return encode.Marshal(p, encode.Standard) }

// Unmarshal is the body of a generated UnmarshalJSON that gives easyjson's errors.
func Unmarshal(data []byte, p any) error {
	return toLexerError(decode.UnmarshalGenerated(data, p, decode.Transient, nil), data, 0)
}

// MarshalJSONBuf is the body of that generated method.
func MarshalJSONBuf(buf fflib.EncodingBuffer, p any) error { return buf.Encode(p) }

// MarshalEasyJSON is the body of that generated method.
func MarshalEasyJSON(w *jwriter.Writer, p any) {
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
	out, err := encode.RunFunc(e, flags, func(e *encode.Encoder) int { return encode.Generated(e, 0, p) })
	switch {
	case err != nil:
		w.Error = err
	case w.Buffer.Buf != nil && cap(w.Buffer.Buf) == 0:
		// easyjson.Marshal starts with such a buffer. It keeps the bytes, so pooled memory would only add a copy.
		w.Buffer.Buf = recycle.Copy(out)
	default:
		w.Buffer.AppendBytes(out)
	}
	encode.Release(e)
}

// UnmarshalEasyJSON is the body of that generated method. It decodes the lexer's next value.
func UnmarshalEasyJSON(l *jlexer.Lexer, p any) {
	// At the start the value must be the whole input, so no pass is needed to find its end.
	data := l.Data
	if l.Ok() && l.IsStart() {
		lexing.SkipToEnd(l)
	} else if data = l.Raw(); !l.Ok() {
		return
	}
	start := l.GetPos() - len(data)
	var mismatches *[]decode.TypeMismatch
	if l.UseMultipleErrors {
		mismatches = new([]decode.TypeMismatch)
	}
	mode := decode.ForLexer
	if *lexing.Transient(l) {
		mode = decode.Transient
	}
	err := decode.UnmarshalGenerated(data, p, mode, mismatches)
	if mismatches != nil {
		for _, m := range *mismatches {
			lexing.Report(l, start+m.Start, start+m.End, m.Reason)
		}
	}
	l.AddError(toLexerError(err, data, start))
}

// toLexerError gives an error of the engine the type that it had in easyjson. The engine read data, which is the input from start on.
func toLexerError(err error, data []byte, start int) error {
	at := func(offset int64) error {
		const excerpt = 13 // as many bytes as jlexer quotes
		end := int(max(0, min(offset, int64(len(data)))))
		return &jlexer.LexerError{Reason: strings.TrimPrefix(err.Error(), "json: "), Offset: start + end, Data: string(data[max(0, end-excerpt):end])}
	}
	switch err := err.(type) { //nolint:errorlint // what a user's method has wrapped stays as it is
	case *json.SyntaxError:
		return at(err.Offset)
	case *json.UnmarshalTypeError:
		return at(err.Offset)
	}
	switch e := decode.AsInputError(err); {
	case e == nil:
	case e.Kind == decode.UnknownField:
		return &jlexer.LexerError{Reason: "unknown field", Offset: start, Data: e.Key}
	case e.Kind == decode.MissingKey:
		return missingKeyError{e.Key, err}
	}
	return shiftOffset(err, start)
}

// missingKeyError has the text of easyjson's error, which lacks our prefix.
type missingKeyError struct {
	key   string
	cause error
}

func (e missingKeyError) Error() string { return "key '" + e.key + "' is required" }
func (e missingKeyError) Unwrap() error { return e.cause }

// shiftOffset adds start to the offset of a LexerError, and returns any other error as it is.
// It changes a copy, since a user's method may return the same error every time.
func shiftOffset(err error, start int) error {
	if e, ok := err.(*jlexer.LexerError); ok && start != 0 { //nolint:errorlint // what a user's method has wrapped stays as it is
		return &jlexer.LexerError{Reason: e.Reason, Offset: start + e.Offset, Data: e.Data}
	}
	return err
}
