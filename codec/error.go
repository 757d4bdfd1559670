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

	errorSource
}

// Error gives the cause and its place.
func (e *Error) Error() string {
	return (&decode.InputError{Kind: decode.InvalidValue, Offset: int(e.Offset), Pointer: e.Pointer, Err: e.Err}).Error()
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// These are causes of an [Error], for an object that fits no variant of a union. Find them with [errors.Is].
var (
	ErrUnknownTag = decode.ErrUnknownTag
	ErrMissingTag = decode.ErrMissingTag
)

// errorSource lets [json.Explain] find what the engine knew about an error.
type errorSource = decode.Source

func init() {
	decode.SetPublicError(decode.InvalidValue, func(e *decode.InputError, source errorSource) error {
		return &Error{int64(e.Offset), e.Pointer, e.Err, source}
	})
}
