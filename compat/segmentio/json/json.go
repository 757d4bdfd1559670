// Package json stands in for github.com/segmentio/encoding/json. It is briskjson's
// json package with that library's default for a time.Duration, which is written as
// a string such as "1m30s" and read from a string or from nanoseconds.
package json

import (
	"bytes"
	"io"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
	brisk "github.com/briskjson/briskjson/json"
)

const marshalFlags = EscapeHTML | SortMapKeys | brisk.FormatDurations

// Marshal returns the JSON encoding of v.
func Marshal(v any) ([]byte, error) { return encode.Marshal(v, encode.Flags(marshalFlags)) }

// MarshalIndent is like [Marshal], and then applies [Indent].
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return encode.StandardEngine.MarshalIndent(v, encode.Flags(marshalFlags), prefix, indent)
}

// Append appends the JSON encoding of v to b.
func Append(b []byte, v any, flags AppendFlags) ([]byte, error) {
	return brisk.Append(b, v, flags|brisk.FormatDurations)
}

// Unmarshal decodes data into the value that v points to.
func Unmarshal(data []byte, v any) error { return decode.Unmarshal(data, v, decode.DurationStrings, 0) }

// Parse decodes the first value in b into what v points to, and returns what follows,
// without leading space.
func Parse(b []byte, v any, flags ParseFlags) (rest []byte, err error) {
	return brisk.Parse(b, v, flags|brisk.ParseDurations)
}

// NewEncoder returns an encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder {
	enc := brisk.NewEncoder(w)
	enc.SetFlags(marshalFlags)
	return enc
}

// NewDecoder returns a decoder that reads from r.
func NewDecoder(r io.Reader) *Decoder {
	dec := brisk.NewDecoder(r)
	dec.SetFlags(brisk.ParseDurations)
	return dec
}

// NewTokenizer returns a tokenizer that reads b.
func NewTokenizer(b []byte) *Tokenizer { return brisk.NewTokenizer(b) }

// Valid reports whether data is one JSON value.
func Valid(data []byte) bool { return brisk.Valid(data) }

// Compact appends to dst the JSON in src, without insignificant space.
func Compact(dst *bytes.Buffer, src []byte) error { return brisk.Compact(dst, src) }

// Indent appends to dst the JSON in src, with each element on a line of its own.
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	return brisk.Indent(dst, src, prefix, indent)
}

// HTMLEscape appends src to dst with <, >, &, U+2028 and U+2029 written as escapes.
func HTMLEscape(dst *bytes.Buffer, src []byte) { brisk.HTMLEscape(dst, src) }

// Escape returns s as a JSON string, quotes included.
func Escape(s string) []byte { return brisk.Escape(s) }

// AppendEscape appends s to b as a JSON string, quotes included.
func AppendEscape(b []byte, s string, flags AppendFlags) []byte {
	return brisk.AppendEscape(b, s, flags)
}

// Unescape returns the content of the JSON string s, or nothing if s is malformed.
func Unescape(s []byte) []byte { return brisk.Unescape(s) }

// AppendUnescape appends to b what [Unescape] returns.
func AppendUnescape(b, s []byte, flags ParseFlags) []byte { return brisk.AppendUnescape(b, s, flags) }
