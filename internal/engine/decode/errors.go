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
	Source  Source
	// End is where the value of the call ended. See [OffsetOf].
	End int
}

// Error has the words of encoding/json for an unknown field.
func (e *InputError) Error() string {
	cause := strings.TrimPrefix(fmt.Sprint(e.Err), "json: ")
	switch {
	case e.Source != FromRule:
		return fmt.Sprint(e.Err)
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
	// InvalidValue is a value that its format, its union or a function of the user's has refused. Under a Codec
	// it also wraps every other error about the input, to give that a place.
	InvalidValue
)

// Source says where the cause of an [InvalidValue] has come from. Only for the first does the message add the place.
// The others keep the words that they have in package json.
type Source uint8

// The sources.
const (
	// FromRule is a format, a union or a function of the user's.
	FromRule Source = iota
	// FromDecoder is a value or a key that does not fit its Go type.
	FromDecoder
	// FromMethod is an unmarshaling method.
	FromMethod
	// FromSyntax refuses the input as a whole: for its syntax or its encoding, or by a strict flag.
	FromSyntax
)

// OffsetOf returns the offset that err is about, and the offset at which the value of its
// call ended. The latter tells the call's input from other values around it or inside it.
func OffsetOf(err error) (offset, end int, ok bool) {
	if e, ok := InputErrorOf(err); ok {
		return e.Offset, e.End, true
	}
	if e, ok := errors.AsType[*StrictError](err); ok {
		return e.Offset, e.end, true
	}
	return 0, 0, false
}
