package decode

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
)

// InputError is an error that encoding/json does not have, or has no type for, about one place in the input.
type InputError struct {
	Kind InputErrorKind
	// Key is the unknown or the missing key.
	Key string
	// Offset is where the key, the object or the value starts in the input of the call.
	Offset int
	// Pointer and Err are the JSON Pointer and the cause of an [InvalidValue].
	Pointer string
	Err     error

	end int // see [OffsetOf]
}

// Error has the words of encoding/json for an unknown field.
func (e *InputError) Error() string {
	cause := strings.TrimPrefix(fmt.Sprint(e.Err), "json: ")
	switch {
	case e.Kind == UnknownField:
		return fmt.Sprintf("json: unknown field %q", e.Key)
	case e.Kind == MissingKey:
		return fmt.Sprintf("json: key '%s' is required", e.Key)
	case e.Pointer == "":
		return fmt.Sprintf("json: at offset %d: %s", e.Offset, cause)
	}
	return fmt.Sprintf("json: at %q, offset %d: %s", e.Pointer, e.Offset, cause)
}

// Unwrap returns the cause.
func (e *InputError) Unwrap() error { return e.Err }

// publicErrors has the function that makes the public error for each kind.
var publicErrors [InvalidValue + 1]func(*InputError, Source) error

// SetPublicError has every InputError of a kind returned as the error that convert makes of it.
//
// The public types are declared in packages json and codec, where their documentation belongs. Those import
// this package, so each calls this function from its init. In a program that does not link one of them no code
// can name its type, and the InputError itself is returned.
func SetPublicError(kind InputErrorKind, convert func(*InputError, Source) error) {
	publicErrors[kind] = convert
}

// Source is embedded in a public error, to lead back to its [InputError] with no exported name.
type Source struct{ err *InputError }

func (s Source) inputError() *InputError      { return s.err }
func (e *InputError) inputError() *InputError { return e }

type sourcedError interface {
	error
	inputError() *InputError
}

// public returns the error that the user gets for e.
func (e *InputError) public() error {
	if convert := publicErrors[e.Kind]; convert != nil {
		return convert(e, Source{e})
	}
	return e
}

// AsInputError returns the InputError that err itself stands for, or nil.
func AsInputError(err error) *InputError {
	if e, ok := err.(sourcedError); ok { //nolint:errorlint // InputErrorOf is the one that unwraps
		return e.inputError()
	}
	return nil
}

// InputErrorOf returns the InputError that err stands for or wraps.
func InputErrorOf(err error) (*InputError, bool) {
	source, _ := errors.AsType[sourcedError](err)
	e := AsInputError(source)
	return e, e != nil
}

// The causes of a [StrictError].
var (
	ErrDuplicateKey = errors.New("duplicate key")
	ErrInvalidUTF8  = errors.New("invalid UTF-8")
)

// StrictError is valid JSON that a flag refuses.
type StrictError struct {
	Offset int
	Err    error

	end int // see OffsetOf
}

// Error gives the cause and its offset.
func (r *StrictError) Error() string { return fmt.Sprintf("json: %v at offset %d", r.Err, r.Offset) }

// Unwrap returns the cause.
func (r *StrictError) Unwrap() error { return r.Err }

// valueEnd returns the length of a JSON text without the space after its value.
func valueEnd(text []byte) int { return len(bytes.TrimRight(text, " \t\r\n")) }

// InputErrorKind tells the kinds of [InputError] apart.
type InputErrorKind uint8

// The kinds of [InputError].
const (
	// UnknownField is a key that matches no field of its struct.
	UnknownField InputErrorKind = iota
	// MissingKey is an object that lacks the key of a field tagged required.
	MissingKey
	// InvalidValue is a value that its format, its union or a function of the user's has refused.
	InvalidValue
)

// OffsetOf returns the offset that err is about, and the offset at which the value of its
// call ended. The latter tells the call's input from other values around it or inside it.
func OffsetOf(err error) (offset, end int, ok bool) {
	if e, ok := InputErrorOf(err); ok {
		return e.Offset, e.end, true
	}
	if e, ok := errors.AsType[*StrictError](err); ok {
		return e.Offset, e.end, true
	}
	return 0, 0, false
}
