package json

import "github.com/briskjson/briskjson/internal/engine/decode"

// UnknownFieldError reports a key that matches no field, under the flag [DisallowUnknownFields]
// or in code generated with -disallow_unknown_fields. Find it with [errors.As].
type UnknownFieldError struct {
	// Key is the member's name, unescaped.
	Key string
	// Offset is where the key starts in the input of the call.
	Offset int64

	errorSource
}

// Error has the words of encoding/json.
func (e *UnknownFieldError) Error() string {
	return (&decode.InputError{Kind: decode.UnknownField, Key: e.Key}).Error()
}

// MissingKeyError reports an object that lacks the key of a field tagged required. Generated code and
// package codec read that tag. Find the error with [errors.As].
type MissingKeyError struct {
	// Key is the name that the member must have.
	Key string
	// Offset is where the object starts in the input of the call.
	Offset int64

	errorSource
}

// Error names the key.
func (e *MissingKeyError) Error() string {
	return (&decode.InputError{Kind: decode.MissingKey, Key: e.Key}).Error()
}

// errorSource lets [Explain] find what the engine knew about an error.
type errorSource = decode.Source

func init() {
	decode.SetPublicError(decode.UnknownField, func(e *decode.InputError, source errorSource) error {
		return &UnknownFieldError{e.Key, int64(e.Offset), source}
	})
	decode.SetPublicError(decode.MissingKey, func(e *decode.InputError, source errorSource) error {
		return &MissingKeyError{e.Key, int64(e.Offset), source}
	})
}
