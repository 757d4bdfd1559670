// Package briskimpl is what generated code of format 1 calls. Nothing else
// should: its functions trust their arguments, and misuse can corrupt memory.
//
// Generated files outlive the release that wrote them, so this package stays as it is.
// New files call package briskcode.
package briskimpl

import (
	"github.com/briskjson/briskjson/internal/decode"
	"github.com/briskjson/briskjson/internal/encode"
	"github.com/briskjson/briskjson/internal/generated"
)

// SupportsFormat1 is named by each generated file of the first format.
const SupportsFormat1 = true

type (
	// Decoder is the state of one decoding call.
	Decoder = decode.Decoder
	// Keys lists the members of a struct.
	Keys = decode.Keys
	// Encoder is the state of one encoding call.
	Encoder = encode.Encoder
	// Mode says how a value that is left to the engine is used.
	Mode = encode.Mode

	// Codec is what a type's BriskJSON method returns.
	Codec = generated.Codec
	// File records what a generated file assumes and the compiler cannot check.
	File = generated.File
	// Assumption is what a file knew of one type.
	Assumption = generated.Assumption
	// Borrowed guards a file's private code for a type that may have its own.
	Borrowed = generated.Borrowed
)

// The parts of a [Mode].
const (
	Addressable = encode.Addressable
	Quoted      = encode.Quoted
)

// End is the field number that says that an object is over.
const End = decode.End

// Marshal is the body of a generated MarshalJSON. HTML escaping is left to the caller.
func Marshal(p any) ([]byte, error) { return encode.Marshal(p, encode.SortMapKeys|encode.ForStandard) }

// Unmarshal is the body of a generated UnmarshalJSON, whose caller may reuse data.
func Unmarshal(data []byte, p any) error { return decode.Unmarshal(data, p, decode.Transient) }

// IsEmpty reports whether omitempty leaves out what p points to.
func IsEmpty(p any) bool { return encode.IsEmpty(p) }

// IsZero reports whether omitzero leaves out what p points to.
func IsZero(p any, mode Mode) bool { return encode.IsZero(p, mode) }

// Clear sets what p points to to its zero value.
func Clear[T any](p *T) {
	var zero T
	*p = zero
}

// Allocate gives a nil pointer something to point to.
func Allocate[T any](p **T) {
	if *p == nil {
		*p = new(T)
	}
}
