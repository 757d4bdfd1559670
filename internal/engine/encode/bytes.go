package encode

import (
	"encoding/base64"
	"encoding/json"
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema/formats"
)

// newBytesFunc returns the Func for a slice of any byte type or, in v2, for an array.
func newBytesFunc(t *mem.Type) Func {
	if t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]() {
		return mem.Typed((*Encoder).Bytes)
	}
	return func(e *Encoder, i int, v mem.Ref) int { return e.Bytes(i, new(v.Value(t).Bytes())) }
}

// Bytes encodes a byte slice as base64.
func (e *Encoder) Bytes(i int, p *[]byte) int {
	b := *p
	if b == nil && e.flags&NilSliceAsEmpty == 0 {
		return e.null(i)
	}
	for i = e.Byte(i, '"'); len(b) > 0; {
		piece := b[:min(len(b), 3*e.pieceLen(i, 4))]
		n := base64.StdEncoding.EncodedLen(len(piece))
		i = e.reserveBytes(i, n)
		scan.EncodeBase64(e.storage[i:], piece)
		i, b = i+n, b[len(piece):]
	}
	return e.Byte(i, '"')
}

// PlainBytes encodes a byte slice as a string of the bytes themselves.
func (e *Encoder) PlainBytes(i int, p *[]byte) int {
	if *p == nil && e.flags&NilSliceAsEmpty == 0 {
		return e.null(i)
	}
	if !utf8.Valid(*p) { // a string would have U+FFFD in place of those bytes
		return e.fail(&json.UnsupportedValueError{Value: reflect.ValueOf(*p), Str: "bytes that are not UTF-8, which -byte cannot write as a string"})
	}
	return e.Text(i, mem.String(*p))
}

// newAlphabetFunc returns the Func for bytes in a format such as hex or base32.
func newAlphabetFunc(t *mem.Type, alphabet formats.Alphabet) Func {
	return func(e *Encoder, i int, v mem.Ref) int {
		value := v.Value(t)
		if t.Kind() == reflect.Slice && value.IsNil() && e.flags&NilSliceAsEmpty == 0 {
			return e.null(i)
		}
		i = e.Byte(i, '"')
		for piece := range slices.Chunk(value.Bytes(), 3*minPieceLen) { // base64 takes three bytes at a time
			n := alphabet.EncodedLen(len(piece))
			i = e.reserveBytes(i, n)
			alphabet.Encode(e.storage[i:], piece)
			i += n
		}
		return e.Byte(i, '"')
	}
}
