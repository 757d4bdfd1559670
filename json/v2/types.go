//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
)

// These are the very types of [encoding/json/v2].
type (
	// Marshaler is a type that returns its own JSON.
	Marshaler = jsonv2.Marshaler
	// MarshalerTo is a type that writes its own JSON to an encoder.
	MarshalerTo = jsonv2.MarshalerTo
	// Unmarshaler is a type that is given its own JSON.
	Unmarshaler = jsonv2.Unmarshaler
	// UnmarshalerFrom is a type that reads its own JSON from a decoder.
	UnmarshalerFrom = jsonv2.UnmarshalerFrom
	// Marshalers is a list of functions for [WithMarshalers].
	Marshalers = jsonv2.Marshalers
	// Unmarshalers is a list of functions for [WithUnmarshalers].
	Unmarshalers = jsonv2.Unmarshalers
	// SemanticError says where and why JSON and a Go value do not fit each other.
	SemanticError = jsonv2.SemanticError
)

// ErrUnknownName causes the error for a name that [RejectUnknownMembers] refuses.
var ErrUnknownName = jsonv2.ErrUnknownName

// MarshalFunc makes a list of one function, which returns the JSON of a T.
func MarshalFunc[T any](fn func(T) ([]byte, error)) *Marshalers { return jsonv2.MarshalFunc(fn) }

// MarshalToFunc makes a list of one function, which writes the JSON of a T.
func MarshalToFunc[T any](fn func(*jsontext.Encoder, T) error) *Marshalers {
	return jsonv2.MarshalToFunc(fn)
}

// JoinMarshalers combines lists. The first function that takes a type wins.
func JoinMarshalers(ms ...*Marshalers) *Marshalers { return jsonv2.JoinMarshalers(ms...) }

// UnmarshalFunc makes a list of one function, which is given the JSON for a T: a pointer or an interface.
func UnmarshalFunc[T any](fn func([]byte, T) error) *Unmarshalers { return jsonv2.UnmarshalFunc(fn) }

// UnmarshalFromFunc makes a list of one function, which reads the JSON for a T: a pointer or an interface.
func UnmarshalFromFunc[T any](fn func(*jsontext.Decoder, T) error) *Unmarshalers {
	return jsonv2.UnmarshalFromFunc(fn)
}

// JoinUnmarshalers combines lists. The first function that takes a type wins.
func JoinUnmarshalers(us ...*Unmarshalers) *Unmarshalers { return jsonv2.JoinUnmarshalers(us...) }
