package json

import "github.com/briskjson/briskjson/internal/engine/decode"

// UnknownFieldError reports a key that matches no field, under the flag [DisallowUnknownFields]
// or in code generated with -disallow_unknown_fields. Find it with [errors.As].
type UnknownFieldError struct {
	// Key is the member's name, unescaped.
	Key string
	// Offset is where the key starts in the input of the call.
	Offset int64

	end int // where the value of the call ended, for Explain
}

// Error has the words of encoding/json.
func (e *UnknownFieldError) Error() string { return e.input().Error() }

func (e *UnknownFieldError) input() *decode.InputError {
	return &decode.InputError{Kind: decode.UnknownField, Key: e.Key, Offset: int(e.Offset), End: e.end}
}

// MissingKeyError reports an object that lacks the key of a field tagged required. Generated code and
// package codec read that tag. Find the error with [errors.As].
type MissingKeyError struct {
	// Key is the name that the member must have.
	Key string
	// Offset is where the object starts in the input of the call.
	Offset int64

	end int // where the value of the call ended, for Explain
}

// Error names the key.
func (e *MissingKeyError) Error() string { return e.input().Error() }

func (e *MissingKeyError) input() *decode.InputError {
	return &decode.InputError{Kind: decode.MissingKey, Key: e.Key, Offset: int(e.Offset), End: e.end}
}

func init() {
	decode.SetPublicError(decode.UnknownField,
		func(e *decode.InputError) *UnknownFieldError {
			return &UnknownFieldError{e.Key, int64(e.Offset), e.End}
		}, (*UnknownFieldError).input)
	decode.SetPublicError(decode.MissingKey,
		func(e *decode.InputError) *MissingKeyError { return &MissingKeyError{e.Key, int64(e.Offset), e.End} }, (*MissingKeyError).input)
}
