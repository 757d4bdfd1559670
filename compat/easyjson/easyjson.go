// Package easyjson stands in for github.com/mailru/easyjson. With its subpackages it
// has the whole run-time API of that module, so hand-written code migrates by a
// change of import prefix.
package easyjson

import (
	"io"
	"net/http"
	"reflect"
	"strconv"
	"sync"

	"github.com/briskjson/briskjson/compat/easyjson/jlexer"
	"github.com/briskjson/briskjson/compat/easyjson/jwriter"
)

// Marshaler is a type that writes its own JSON. It leaves any error in the writer.
type Marshaler interface {
	MarshalEasyJSON(w *jwriter.Writer)
}

// Unmarshaler is a type that reads its own JSON. It leaves any error in the lexer.
type Unmarshaler interface {
	UnmarshalEasyJSON(l *jlexer.Lexer)
}

// MarshalerUnmarshaler is a type that does both.
type MarshalerUnmarshaler interface {
	Marshaler
	Unmarshaler
}

// Optional is a type that decides whether omitempty leaves it out.
type Optional interface {
	IsDefined() bool
}

// IsZero is a type that decides whether omitzero leaves it out.
type IsZero interface {
	IsZero() bool
}

// UnknownsUnmarshaler is a struct that reads the value of each key that it has no field for.
type UnknownsUnmarshaler interface {
	UnmarshalUnknown(l *jlexer.Lexer, key string)
}

// UnknownsMarshaler is a struct that writes more members after its fields. Unless
// first is set, it must begin with a comma.
type UnknownsMarshaler interface {
	MarshalUnknowns(w *jwriter.Writer, first bool)
}

// A writer or lexer that is passed to an interface's method escapes to the heap, so both are pooled.
var (
	writers = sync.Pool{New: func() any { return new(jwriter.Writer) }}
	lexers  = sync.Pool{New: func() any { return new(jlexer.Lexer) }}
)

// encode returns a writer that holds the JSON of v. The caller releases it.
// If start is empty but not nil, generated code knows that the caller keeps the bytes, and does not use pooled memory.
func encode(v Marshaler, start []byte) *jwriter.Writer {
	w := writers.Get().(*jwriter.Writer)
	w.Buffer.Buf = start
	if isNil(v) {
		w.RawString("null")
	} else {
		v.MarshalEasyJSON(w)
	}
	return w
}

func release(w *jwriter.Writer) {
	*w = jwriter.Writer{}
	writers.Put(w)
}

func isNil(v Marshaler) bool {
	switch r := reflect.ValueOf(v); r.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Func, reflect.Chan:
		return r.IsNil()
	default:
		return v == nil
	}
}

// Marshal returns the JSON of v. A nil pointer or map is null.
func Marshal(v Marshaler) ([]byte, error) {
	w := encode(v, []byte{})
	defer release(w)
	return w.BuildBytes()
}

// MarshalToWriter writes the JSON of v to out, or nothing if encoding fails.
func MarshalToWriter(v Marshaler, out io.Writer) (written int, err error) {
	w := encode(v, nil)
	defer release(w)
	return w.DumpTo(out)
}

// MarshalToHTTPResponseWriter sends the JSON of v, with its Content-Type and
// Content-Length. If started is false, encoding failed and out is untouched.
func MarshalToHTTPResponseWriter(v Marshaler, out http.ResponseWriter) (started bool, written int, err error) {
	w := encode(v, nil)
	defer release(w)
	if w.Error != nil {
		return false, 0, w.Error
	}
	out.Header().Set("Content-Type", "application/json")
	out.Header().Set("Content-Length", strconv.Itoa(w.Size()))
	written, err = w.DumpTo(out)
	return true, written, err
}

// Unmarshal lets v read data, and returns the lexer's error. It is for v to reject
// what follows its value, with [jlexer.Lexer.Consumed]. It must not keep the lexer.
func Unmarshal(data []byte, v Unmarshaler) error {
	l := lexers.Get().(*jlexer.Lexer)
	l.Data = data
	v.UnmarshalEasyJSON(l)
	err := l.Error()
	*l = jlexer.Lexer{}
	lexers.Put(l)
	return err
}

// UnmarshalFromReader reads r to its end, and then is like [Unmarshal].
func UnmarshalFromReader(r io.Reader, v Unmarshaler) error {
	data, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	return Unmarshal(data, v)
}
