package briskimpl

import (
	"encoding"

	"github.com/briskjson/briskjson/internal/decode"
)

// DecodePointer decodes into what *p points to, allocating it if need be.
func DecodePointer[P ~*T, T any](d *Decoder, i int, p *P, target func(*Decoder, int, *T) int) int {
	return decode.Pointer(d, i, p, target)
}

// DecodeScalarPointer is [DecodePointer] for a boolean or number without methods.
func DecodeScalarPointer[P ~*T, T decode.Scalar](d *Decoder, i int, p *P, target func(*Decoder, int, *T) int) int {
	return decode.ScalarPointer(d, i, p, target)
}

// DecodeSlice decodes a slice whose elements have no unmarshaling methods inside.
func DecodeSlice[S ~[]E, E any](d *Decoder, i int, p *S, element func(*Decoder, int, *E) int) int {
	return decode.Slice(d, i, p, element)
}

// DecodeSliceInPlace decodes any slice.
func DecodeSliceInPlace[S ~[]E, E any](d *Decoder, i int, p *S, element func(*Decoder, int, *E) int) int {
	return decode.SliceInPlace(d, i, p, element)
}

// DecodeArray decodes into all the elements of the array that p points to.
func DecodeArray[E any](d *Decoder, i int, all []E, p any, element func(*Decoder, int, *E) int) int {
	return decode.Array(d, i, all, p, element)
}

// DecodeMap decodes a map whose keys and values have no unmarshaling methods inside.
func DecodeMap[M ~map[K]V, K comparable, V any](d *Decoder, i int, p *M, key func(*Decoder, int, *K) bool, value func(*Decoder, int, *V) int) int {
	return decode.Map(d, i, p, key, value)
}

// DecodeMapInPlace decodes any map.
func DecodeMapInPlace[M ~map[K]V, K comparable, V any](d *Decoder, i int, p *M, key func(*Decoder, int, *K) bool, value func(*Decoder, int, *V) int) int {
	return decode.MapInPlace(d, i, p, key, value)
}

// DecodeStringKey decodes a map key that is a string.
func DecodeStringKey[K ~string](d *Decoder, i int, p *K) bool { return decode.StringKey(d, i, p) }

// DecodeIntKey decodes a map key that is a signed integer.
func DecodeIntKey[K decode.Signed](d *Decoder, i int, p *K) bool { return decode.IntKey(d, i, p) }

// DecodeUintKey decodes a map key that is an unsigned integer.
func DecodeUintKey[K decode.Unsigned](d *Decoder, i int, p *K) bool { return decode.UintKey(d, i, p) }

// DecodeTextKey decodes a map key that has UnmarshalText.
func DecodeTextKey[P encoding.TextUnmarshaler](d *Decoder, i int, p P) bool {
	return decode.TextKey(d, i, p)
}
