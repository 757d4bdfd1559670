package decode

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// These are the errors that encoding/json does not have, or has no type for.

// UnknownFieldError is a key that matches no field of its struct.
type UnknownFieldError struct {
	// Key is the member's name, unescaped.
	Key string
	// Offset is where the key starts in the input of the call.
	Offset int64

	end int // see OffsetOf
}

// Error has the words of encoding/json.
func (e *UnknownFieldError) Error() string { return fmt.Sprintf("json: unknown field %q", e.Key) }

// MissingKeyError is an object that lacks the key of a field tagged required.
type MissingKeyError struct {
	// Key is the name that the member must have.
	Key string
	// Offset is where the object starts in the input of the call.
	Offset int64

	end int // see OffsetOf
}

// Error names the key.
func (e *MissingKeyError) Error() string { return fmt.Sprintf("json: key '%s' is required", e.Key) }

// ValueError is a value that its format, its union or a function of the user's has refused.
type ValueError struct {
	// Offset is where the value starts in the input of the call.
	Offset int64
	// Pointer leads to the value, as in RFC 6901.
	Pointer string
	// Err is the cause.
	Err error

	end int // see OffsetOf
}

// Error gives the cause and its place.
func (e *ValueError) Error() string {
	cause := strings.TrimPrefix(fmt.Sprint(e.Err), "json: ")
	if e.Pointer == "" {
		return fmt.Sprintf("json: at offset %d: %s", e.Offset, cause)
	}
	return fmt.Sprintf("json: at %q, offset %d: %s", e.Pointer, e.Offset, cause)
}

// Unwrap returns the cause.
func (e *ValueError) Unwrap() error { return e.Err }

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

// OffsetOf returns the offset that err is about, and the offset at which the value of its
// call ended. That tells the call's input from other values around it or inside it.
func OffsetOf(err error) (offset, end int, ok bool) {
	if e, ok := errors.AsType[*ValueError](err); ok {
		return int(e.Offset), e.end, true
	}
	if e, ok := errors.AsType[*UnknownFieldError](err); ok {
		return int(e.Offset), e.end, true
	}
	if e, ok := errors.AsType[*MissingKeyError](err); ok {
		return int(e.Offset), e.end, true
	}
	if e, ok := errors.AsType[*StrictError](err); ok {
		return e.Offset, e.end, true
	}
	return 0, 0, false
}

// valueEnd returns the length of a JSON text without the space after its value.
func valueEnd(text []byte) int { return len(bytes.TrimRight(text, " \t\r\n")) }

// objectStart returns where the object starts that ends just before end.
func objectStart(text []byte, end int) int {
	if path := scan.PathTo(text[:end], end); len(path) > 0 {
		return path[len(path)-1].Start
	}
	return scan.SkipSpace(text, 0)
}

// InputError is an error that encoding/json does not have, or has no type for, about one place in the input.
type InputError struct {
	Kind InputErrorKind
	// Key is the unknown or the missing key.
	Key string
	// Offset is where the key, the object or the value starts in the input of the call.
	Offset int
	// Err is the cause of an [InvalidValue].
	Err error
}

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

// InputErrorOf returns the InputError that err is or wraps.
func InputErrorOf(err error) (*InputError, bool) {
	if e, ok := errors.AsType[*ValueError](err); ok {
		return &InputError{Kind: InvalidValue, Offset: int(e.Offset), Err: e.Err}, true
	}
	if e, ok := errors.AsType[*UnknownFieldError](err); ok {
		return &InputError{Kind: UnknownField, Key: e.Key, Offset: int(e.Offset)}, true
	}
	if e, ok := errors.AsType[*MissingKeyError](err); ok {
		return &InputError{Kind: MissingKey, Key: e.Key, Offset: int(e.Offset)}, true
	}
	return nil, false
}
