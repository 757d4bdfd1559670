package codec

import (
	"strings"

	"github.com/briskjson/briskjson/internal/engine/decode"
)

// Error is a fault in the input of a [Codec], with its place. Find it with [errors.As]. An error that has no
// place within a value is not wrapped, such as that of the reader, of a stream that is cut off, or of a limit on size.
type Error struct {
	// Offset is where the value or key starts in the input of the call. For a missing key, that is where its object starts.
	// For bad syntax, it is the place of the fault.
	Offset int64
	// Pointer leads to the value, as in RFC 6901. For a missing key, it is where the key should be.
	Pointer string
	// Err is the cause, such as a *json.UnmarshalTypeError, a *json.MissingKeyError, a *json.UnknownFieldError,
	// a *json.SyntaxError, or the error of a method or a reading function.
	Err error

	source decode.Source
	end    int // where the value of the call ended, for json.Explain
}

// Error has the words of package json, or for an error that only a Codec has, the cause and its place.
func (e *Error) Error() string { return e.input().Error() }

func (e *Error) input() *decode.InputError {
	return &decode.InputError{Kind: decode.InvalidValue, Offset: int(e.Offset), Pointer: e.Pointer, Err: e.Err, Source: e.source, End: e.end}
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// These are causes of an [Error], for an object that fits no variant of a union. Find them with [errors.Is].
var (
	ErrUnknownTag = decode.ErrUnknownTag
	ErrMissingTag = decode.ErrMissingTag
)

func init() {
	decode.SetPublicError(decode.InvalidValue,
		func(e *decode.InputError) *Error { return &Error{int64(e.Offset), e.Pointer, e.Err, e.Source, e.End} }, (*Error).input)
}

// Errors has the faults of one input under [AllErrors], in the order in which they were met. It is never empty.
type Errors []*Error

// MaxErrors is 100, the most faults that [AllErrors] reports. It may report fewer, as it does if their pointers have over 1 MiB together.
const MaxErrors = decode.MaxErrors

// Error has a line for each fault, with its pointer.
func (all Errors) Error() string {
	lines := make([]string, len(all))
	for n, e := range all {
		placed := e.input()
		placed.Source = decode.FromRule
		lines[n] = placed.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap returns the faults, for [errors.Is] and [errors.As].
func (all Errors) Unwrap() []error {
	list := make([]error, len(all))
	for n, e := range all {
		list[n] = e
	}
	return list
}

// joinErrors takes errors that are each an *Error.
func joinErrors(list []error) error {
	all := make(Errors, len(list))
	for n, err := range list {
		all[n] = err.(*Error) //nolint:errorlint // they are never wrapped
	}
	return all
}
