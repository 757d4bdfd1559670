// Package json is a faster encoding/json. It has the same API and gives the same
// bytes, values and errors as the encoding/json of the toolchain that builds it, so
// changing the import is the whole migration. See that package for the rules by
// which Go values and JSON correspond.
//
// A type for which the briskjson command has generated code runs that code. Any
// other type is analysed by reflection once, on first use. Both give the same results.
package json

import (
	"bytes"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// Marshal returns the JSON encoding of v, as [encoding/json.Marshal] does.
func Marshal(v any) ([]byte, error) { return encode.Marshal(v, encode.Standard) }

// MarshalIndent is like [Marshal], and then applies [Indent].
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return encode.StandardEngine.MarshalIndent(v, encode.Standard, prefix, indent)
}

// Unmarshal parses data and stores the result in the value that v points to, as
// [encoding/json.Unmarshal] does.
func Unmarshal(data []byte, v any) error { return decode.Unmarshal(data, v, 0, 0) }

// Valid reports whether data is one JSON value.
func Valid(data []byte) bool { return scan.Valid(data) }

// Compact appends to dst the JSON in src, without insignificant space.
func Compact(dst *bytes.Buffer, src []byte) error {
	if !scan.Valid(src) {
		return dialect.CompactError(src)
	}
	encode.Compact(dst, src)
	return nil
}

// Indent appends to dst the JSON in src with each element on a new line, which begins
// with prefix and one copy of indent for each level of nesting. The first line has no
// prefix. Space before the value is dropped, and space after it is kept.
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	if !scan.Valid(src) {
		return dialect.IndentError(src)
	}
	encode.Indent(dst, src, prefix, indent)
	return nil
}

// HTMLEscape appends src to dst with <, >, &, U+2028 and U+2029 written as escapes,
// so that the JSON is safe inside an HTML script element.
func HTMLEscape(dst *bytes.Buffer, src []byte) {
	dst.Grow(len(src))
	dst.Write(scan.AppendScriptSafe(dst.AvailableBuffer(), src))
}
