package json

import brisk "github.com/briskjson/briskjson/json"

// These are the types of briskjson's json package, so values pass between the two.
type (
	// Encoder writes values to a stream.
	Encoder = brisk.Encoder
	// Decoder reads values from a stream.
	Decoder = brisk.Decoder
	// Tokenizer steps through the tokens of a text.
	Tokenizer = brisk.Tokenizer
	// RawValue is the text of one token.
	RawValue = brisk.RawValue
	// Kind is the type of a token.
	Kind = brisk.Kind
	// AppendFlags adjust encoding.
	AppendFlags = brisk.AppendFlags
	// ParseFlags adjust decoding.
	ParseFlags = brisk.ParseFlags
	// Marshaler is a type that writes its own JSON.
	Marshaler = brisk.Marshaler
	// Unmarshaler is a type that reads its own JSON.
	Unmarshaler = brisk.Unmarshaler
	// RawMessage is JSON that is kept as text.
	RawMessage = brisk.RawMessage
	// Number is a JSON number that is kept as text.
	Number = brisk.Number
	// Token is a [Delim], bool, float64, [Number], string or nil.
	Token = brisk.Token
	// Delim is a bracket, a brace, or from a [Tokenizer] also a comma or a colon.
	Delim = brisk.Delim
	// SyntaxError describes text that is not JSON.
	SyntaxError = brisk.SyntaxError
	// UnmarshalTypeError describes a JSON value that does not fit its Go type.
	UnmarshalTypeError = brisk.UnmarshalTypeError
	// InvalidUnmarshalError describes a destination that is not a non-nil pointer.
	InvalidUnmarshalError = brisk.InvalidUnmarshalError
	// MarshalerError wraps the error of a marshaling method.
	MarshalerError = brisk.MarshalerError
	// UnsupportedTypeError describes a Go type that JSON cannot represent.
	UnsupportedTypeError = brisk.UnsupportedTypeError
	// UnsupportedValueError describes a value that JSON cannot represent.
	UnsupportedValueError = brisk.UnsupportedValueError

	// InvalidUTF8Error is never returned.
	//
	// Deprecated: It exists so that old programs compile.
	InvalidUTF8Error = brisk.InvalidUTF8Error //nolint:staticcheck // part of the standard API
	// UnmarshalFieldError is never returned.
	//
	// Deprecated: It exists so that old programs compile.
	UnmarshalFieldError = brisk.UnmarshalFieldError //nolint:staticcheck // part of the standard API
)

// The [AppendFlags], described in package [brisk].
const (
	EscapeHTML      = brisk.EscapeHTML
	SortMapKeys     = brisk.SortMapKeys
	TrustRawMessage = brisk.TrustRawMessage
)

// The [ParseFlags], described in package [brisk].
const (
	DisallowUnknownFields                = brisk.DisallowUnknownFields
	UseNumber                            = brisk.UseNumber
	DontCopyString                       = brisk.DontCopyString
	DontCopyNumber                       = brisk.DontCopyNumber
	DontCopyRawMessage                   = brisk.DontCopyRawMessage
	DontMatchCaseInsensitiveStructFields = brisk.DontMatchCaseInsensitiveStructFields
	UseBigInt                            = brisk.UseBigInt
	UseInt64                             = brisk.UseInt64
	UseUint64                            = brisk.UseUint64
	ZeroCopy                             = brisk.ZeroCopy
)

// The values of [Kind], described in package [brisk].
const (
	Undefined = brisk.Undefined
	Null      = brisk.Null
	Bool      = brisk.Bool
	False     = brisk.False
	True      = brisk.True
	Num       = brisk.Num
	Uint      = brisk.Uint
	Int       = brisk.Int
	Float     = brisk.Float
	String    = brisk.String
	Unescaped = brisk.Unescaped
	Array     = brisk.Array
	Object    = brisk.Object
)
