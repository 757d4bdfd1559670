package briskimpl

import (
	"encoding"

	"github.com/briskjson/briskjson/internal/decode"
	"github.com/briskjson/briskjson/internal/encode"
)

// EncodeFloat encodes a float of a named type.
func EncodeFloat[T ~float32 | ~float64](e *Encoder, i int, p *T) int { return encode.Float(e, i, p) }

// EncodePointer encodes what p points to, or null.
func EncodePointer[P ~*T, T any](e *Encoder, i int, p P, target func(*Encoder, int, *T) int) int {
	return encode.Pointer(e, i, p, target)
}

// EncodeSlice encodes a slice as an array, or null.
func EncodeSlice[S ~[]E, E any](e *Encoder, i int, s S, element func(*Encoder, int, *E) int) int {
	return encode.Slice(e, i, s, element)
}

// EncodeArray encodes all the elements of an array.
func EncodeArray[E any](e *Encoder, i int, all []E, element func(*Encoder, int, *E) int) int {
	return encode.Array(e, i, all, element)
}

// EncodeMap encodes a map as an object, or null.
func EncodeMap[M ~map[K]V, K comparable, V any](e *Encoder, i int, m M, key func(*Encoder, K, any) string, value func(*Encoder, int, *V) int) int {
	return encode.Map(e, i, m, key, value)
}

// EncodeStringKey returns the text of a map key that is a string.
func EncodeStringKey[K ~string](e *Encoder, key K, m any) string { return encode.StringKey(e, key, m) }

// EncodeIntKey returns the text of a map key that is a signed integer.
func EncodeIntKey[K decode.Signed](e *Encoder, key K, m any) string { return encode.IntKey(e, key, m) }

// EncodeUintKey returns the text of a map key that is an unsigned integer.
func EncodeUintKey[K decode.Unsigned](e *Encoder, key K, m any) string {
	return encode.UintKey(e, key, m)
}

// EncodeTextKey returns the text of a map key that has MarshalText.
func EncodeTextKey[K encoding.TextMarshaler](e *Encoder, key K, m any) string {
	return encode.TextKey(e, key, m)
}
