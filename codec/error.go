package codec

import "github.com/briskjson/briskjson/internal/engine/decode"

// Error reports a value that a union, a format or a reading function has refused. Find it with [errors.As].
type Error struct {
	// Offset is where the value starts in the input of the call.
	Offset int64
	// Pointer leads to the value, as in RFC 6901.
	Pointer string
	// Err is the cause.
	Err error

	end int // where the value of the call ended, for json.Explain
}

// Error gives the cause and its place.
func (e *Error) Error() string { return e.input().Error() }

func (e *Error) input() *decode.InputError {
	return &decode.InputError{Kind: decode.InvalidValue, Offset: int(e.Offset), Pointer: e.Pointer, Err: e.Err, End: e.end}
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
		func(e *decode.InputError) *Error { return &Error{int64(e.Offset), e.Pointer, e.Err, e.End} }, (*Error).input)
}
