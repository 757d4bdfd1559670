// Package json is a faster encoding/json. It has the same API and gives the same
// bytes, values and errors as the encoding/json of the toolchain that builds it, so
// changing the import is the whole migration. See that package for the rules by
// which Go values and JSON correspond.
//
// A type for which the briskjson command has generated code runs that code. Any
// other type runs a plan that is built on first use. Both give the same results.
package json

import (
	"bytes"

	"github.com/briskjson/briskjson/internal/decode"
	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/encode"
	"github.com/briskjson/briskjson/internal/scan"
)

// Marshal returns the JSON encoding of v, as [encoding/json.Marshal] does.
func Marshal(v any) ([]byte, error) { return encode.Marshal(v, encode.Standard) }

// MarshalIndent is like [Marshal], and then applies [Indent].
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	e := encode.Get()
	out, err := encode.Run(e, v, encode.Standard)
	if err == nil {
		out, err = appendIndent(make([]byte, 0, 2*len(out)), out, prefix, indent)
	}
	encode.Release(e)
	return out, err
}

// Unmarshal parses data and stores the result in the value that v points to, as
// [encoding/json.Unmarshal] does.
func Unmarshal(data []byte, v any) error { return decode.Unmarshal(data, v, 0) }

// Valid reports whether data is one JSON value.
func Valid(data []byte) bool { return scan.Valid(data) }

// Compact appends to dst the JSON in src, without insignificant space.
func Compact(dst *bytes.Buffer, src []byte) error {
	if !scan.Valid(src) {
		return dialect.CompactError(src)
	}
	dst.Grow(len(src))
	dst.Write(scan.AppendCompact(dst.AvailableBuffer(), src))
	return nil
}

// Indent appends to dst the JSON in src with each element on a new line, which begins
// with prefix and one copy of indent for each level of nesting. The first line has no
// prefix. Space before the value is dropped, and space after it is kept.
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	dst.Grow(2 * len(src))
	out, err := appendIndent(dst.AvailableBuffer(), src, prefix, indent)
	dst.Write(out)
	return err
}

func appendIndent(dst, src []byte, prefix, indent string) ([]byte, error) {
	if !scan.Valid(src) {
		return nil, dialect.IndentError(src)
	}
	dst = scan.AppendIndent(dst, src, prefix, indent)
	dialect.MarkTrailingSpace(dst[len(bytes.TrimRight(dst, " \t\r\n")):], prefix, indent)
	return dst, nil
}

// HTMLEscape appends src to dst with <, >, &, U+2028 and U+2029 written as escapes,
// so that the JSON is safe inside an HTML script element.
func HTMLEscape(dst *bytes.Buffer, src []byte) {
	dst.Grow(len(src))
	dst.Write(scan.AppendScriptSafe(dst.AvailableBuffer(), src, true))
}
