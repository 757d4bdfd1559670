package json

import "encoding/json"

// These are the standard types themselves, so values, type switches and errors.As
// work across both packages.
type (
	// Marshaler is a type that writes its own JSON.
	Marshaler = json.Marshaler
	// Unmarshaler is a type that reads its own JSON. It must copy any bytes that it keeps.
	Unmarshaler = json.Unmarshaler
	// RawMessage is JSON that is kept as text.
	RawMessage = json.RawMessage
	// Number is a JSON number that is kept as text.
	Number = json.Number
	// Token is a [Delim], bool, float64, [Number], string or nil.
	Token = json.Token
	// Delim is one of the brackets [ ] { }.
	Delim = json.Delim

	// SyntaxError describes text that is not JSON.
	SyntaxError = json.SyntaxError
	// UnmarshalTypeError describes a JSON value that does not fit its Go type.
	UnmarshalTypeError = json.UnmarshalTypeError
	// InvalidUnmarshalError describes a destination that is not a non-nil pointer.
	InvalidUnmarshalError = json.InvalidUnmarshalError
	// MarshalerError wraps the error of a marshaling method.
	MarshalerError = json.MarshalerError
	// UnsupportedTypeError describes a Go type that JSON cannot represent.
	UnsupportedTypeError = json.UnsupportedTypeError
	// UnsupportedValueError describes a value that JSON cannot represent.
	UnsupportedValueError = json.UnsupportedValueError

	// InvalidUTF8Error is never returned.
	//
	// Deprecated: It exists so that old programs compile.
	InvalidUTF8Error = json.InvalidUTF8Error //nolint:staticcheck // part of the standard API
	// UnmarshalFieldError is never returned.
	//
	// Deprecated: It exists so that old programs compile.
	UnmarshalFieldError = json.UnmarshalFieldError //nolint:staticcheck // part of the standard API
)
