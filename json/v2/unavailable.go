//go:build !((go1.27 && goexperiment.jsonv2) || go1.28)

package json

// This file makes a program that imports the package fail to build, and say why. The package
// itself has to compile, or ./... would fail in this module.

// The compiler prints at most 72 characters of a constant, with its quotes.
const reason = "briskjson/json/v2 needs Go 1.27 or later, with encoding/json/v2"

// This toolchain lacks the encoding/json/v2 of Go 1.27, so these are only stand-ins. When one is
// called or taken for a type, the compiler's error quotes the reason.
const (
	DefaultOptionsV2          = reason
	Deterministic             = reason
	ErrUnknownName            = reason
	FormatNilMapAsNull        = reason
	FormatNilSliceAsNull      = reason
	JoinMarshalers            = reason
	JoinOptions               = reason
	JoinUnmarshalers          = reason
	Marshal                   = reason
	MarshalEncode             = reason
	MarshalWrite              = reason
	Marshaler                 = reason
	MarshalerTo               = reason
	Marshalers                = reason
	MatchCaseInsensitiveNames = reason
	OmitZeroStructFields      = reason
	Options                   = reason
	RejectUnknownMembers      = reason
	SemanticError             = reason
	StringifyNumbers          = reason
	Unmarshal                 = reason
	UnmarshalDecode           = reason
	UnmarshalRead             = reason
	Unmarshaler               = reason
	UnmarshalerFrom           = reason
	Unmarshalers              = reason
	WithMarshalers            = reason
	WithUnmarshalers          = reason
)

// These stand in for the generic functions. After a string, a type argument would be read as
// an index and the reason lost, so here the name of the type gives it.
var (
	GetOption         needsGo1_27WithEncodingJSONv2
	MarshalFunc       needsGo1_27WithEncodingJSONv2
	MarshalToFunc     needsGo1_27WithEncodingJSONv2
	UnmarshalFromFunc needsGo1_27WithEncodingJSONv2
	UnmarshalFunc     needsGo1_27WithEncodingJSONv2
)

type needsGo1_27WithEncodingJSONv2 struct{}

// This function is defined nowhere, so the linker stops a program that the compiler
// lets through, such as one with a blank import.
func thisPackageNeedsGo1_27WithEncodingJSONv2()

func init() { thisPackageNeedsGo1_27WithEncodingJSONv2() }
