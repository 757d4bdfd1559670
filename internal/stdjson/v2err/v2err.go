//go:build (go1.27 && goexperiment.jsonv2) || go1.28

// Package v2err creates the errors of encoding/json/v2. Those have unexported fields, and most of their causes are
// unexported values. So each function here makes a tiny call to that package which fails in the same way, and takes
// the error from it.
package v2err

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"io"
	"reflect"
	"strconv"
	"sync"

	"github.com/briskjson/briskjson/internal/stdjson/hook"
)

// Semantic returns err if it is itself a semantic error, and otherwise nil.
func Semantic(err error) *jsonv2.SemanticError {
	e, _ := err.(*jsonv2.SemanticError) //nolint:errorlint // the standard package does not unwrap either
	return e
}

// Syntactic is like [Semantic] for a syntactic error.
func Syntactic(err error) *jsontext.SyntacticError {
	e, _ := err.(*jsontext.SyntacticError) //nolint:errorlint // as above
	return e
}

// IsIO reports whether err is itself the error of a coder's reader or writer.
func IsIO(err error) bool { return reflect.TypeOf(err) == reflect.TypeOf(Reading(io.ErrNoProgress)) }

// Marshaling returns the error for a t that cannot be marshaled. The caller sets its position.
func Marshaling(t reflect.Type, cause error) *jsonv2.SemanticError {
	_, err := jsonv2.Marshal((chan int)(nil))
	return about(Semantic(err), t, cause)
}

// Unmarshaling is like [Marshaling].
func Unmarshaling(t reflect.Type, cause error) *jsonv2.SemanticError {
	return about(new(*unmarshalingError()), t, cause)
}

var unmarshalingError = sync.OnceValue(func() *jsonv2.SemanticError { return Semantic(jsonv2.Unmarshal(nil, nil)) })

// original is an option that changes nothing. A whole build leaves every call that has it to the original code, since
// the engine would otherwise ask itself for its errors.
var original jsonv2.Options = withoutFormatTags{}

type withoutFormatTags struct{ jsonv2.Options }

func (withoutFormatTags) ExperimentalSupportFormatTag() bool { return false }

func about(e *jsonv2.SemanticError, t reflect.Type, cause error) *jsonv2.SemanticError {
	e.GoType, e.Err = t, cause
	if cause == io.EOF { //nolint:errorlint // only EOF itself is taken so
		e.Err = io.ErrUnexpectedEOF
	}
	return e
}

// Collapse merges e with its cause if that is a semantic error too, as v2 does. The inner position is relative to the
// outer one.
func Collapse(e *jsonv2.SemanticError) *jsonv2.SemanticError {
	if inner := Semantic(e.Err); inner != nil {
		inner.ByteOffset, inner.JSONPointer = e.ByteOffset+inner.ByteOffset, e.JSONPointer+inner.JSONPointer
		*e = *inner
	}
	return e
}

// Move lets move change the position of err, if that is a semantic or syntactic error.
func Move(err error, move func(offset *int64, pointer *jsontext.Pointer)) error {
	if e := Semantic(err); e != nil {
		move(&e.ByteOffset, &e.JSONPointer)
	} else if e := Syntactic(err); e != nil {
		move(&e.ByteOffset, &e.JSONPointer)
	}
	return err
}

// NextPointer returns the JSON Pointer of the value that a coder is about to handle. If a key is due, it is that of
// the object.
func NextPointer(c hook.Coder) jsontext.Pointer {
	kind, length := c.StackIndex(c.StackDepth())
	pointer := c.StackPointer()
	if kind == 0 || kind == '{' && length%2 == 1 {
		return pointer
	}
	if length > 0 {
		pointer = pointer.Parent()
	}
	if kind == '[' {
		pointer = pointer.AppendToken(strconv.FormatInt(length, 10))
	}
	return pointer
}

// Trailing returns the error for the text that follows a whole value, from the given offset on.
func Trailing(text []byte, offset int64) error {
	err := jsonv2.Unmarshal(append([]byte("{}"), text[:min(len(text), 8)]...), new(struct{}), original)
	Syntactic(err).ByteOffset = offset
	return err
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error)  { return 0, f.err }
func (f failing) Write([]byte) (int, error) { return 0, f.err }

// Reading wraps the error of a reader.
func Reading(err error) error { return jsontext.NewDecoder(failing{err}).SkipValue() }

// Writing wraps the error of a writer.
func Writing(err error) error { return jsontext.NewEncoder(failing{err}).WriteToken(jsontext.Null) }
