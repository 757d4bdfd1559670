package json

import "github.com/briskjson/briskjson/internal/engine/decode"

// These errors have a Key, and an Offset in the input of the call. Find them with [errors.As].
type (
	// UnknownFieldError is a Key that matches no field, under the flag [DisallowUnknownFields]
	// or in code generated with -disallow_unknown_fields. Offset is where the key starts.
	UnknownFieldError = decode.UnknownFieldError
	// MissingKeyError is the Key of a field tagged required, which generated code did not find.
	// Offset is where the object starts.
	MissingKeyError = decode.MissingKeyError
)
