// Package jsonv1 is the engine as encoding/json calls it in a whole build. No source file imports it: "briskjson go"
// links it in, and adds forward.go.txt to encoding/json.
//
// Callers of encoding/json did not choose this module, so they get exactly the results of encoding/json.
package jsonv1

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/engine/stream"
	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// Engine has the methods of briskEngine in forward.go.txt.
type Engine struct {
	decoding *decode.Engine
	encoding *encode.Engine
}

// NewEngine returns the engine to give to BriskConnect.
func NewEngine() *Engine {
	// These engines use a struct's generated functions, where those do just what encoding/json would.
	config := &typeinfo.Config{Profile: schema.Plain()}
	return &Engine{decode.NewGeneratedEngine(config, nil), encode.NewGeneratedEngine(config, nil)}
}

// TakeOriginals keeps the original functions of encoding/json, with which the engines create errors.
func (*Engine) TakeOriginals(marshal func(any) ([]byte, error), unmarshal func([]byte, any) error, newDecoder func(io.Reader) *json.Decoder) {
	dialect.Marshal, dialect.Unmarshal, dialect.NewDecoder = marshal, unmarshal, newDecoder
}

// Marshal is [json.Marshal].
func (e *Engine) Marshal(v any) ([]byte, error) { return e.encoding.Marshal(v, encode.Standard) }

// MarshalIndent is [json.MarshalIndent].
func (e *Engine) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return e.encoding.MarshalIndent(v, encode.Standard, prefix, indent)
}

// Unmarshal is [json.Unmarshal].
func (e *Engine) Unmarshal(data []byte, v any) error {
	return e.decoding.Unmarshal(data, v, 0, decode.CheckBeforeMethods)
}

// Valid is [json.Valid].
func (*Engine) Valid(data []byte) bool { return scan.Valid(data) }

// Compact is [json.Compact] for valid input.
func (*Engine) Compact(dst *bytes.Buffer, valid []byte) { encode.Compact(dst, valid) }

// Indent is [json.Indent] for valid input.
func (*Engine) Indent(dst *bytes.Buffer, valid []byte, prefix, indent string) {
	encode.Indent(dst, valid, prefix, indent)
}

// Encode is [json.Encoder.Encode]. It also returns the error of w, which ends the use of the encoder.
func (e *Engine) Encode(w io.Writer, v any, escapeHTML bool, prefix, indent string) (err, ofWriter error) {
	m := encode.StreamEncoder{Engine: e.encoding, Writer: w, Flags: encode.Standard, Prefix: prefix, Indent: indent}
	if !escapeHTML {
		m.Flags &^= encode.EscapeHTML
	}
	err = m.Encode(v)
	return err, m.Err
}

// NewDecoder returns a briskDecoder.
func (e *Engine) NewDecoder(r io.Reader) any {
	return &decoder{stream.Decoder{Reader: r, Mode: decode.CheckBeforeMethods, Engine: e.decoding}}
}

// decoder has the methods of briskDecoder in forward.go.txt.
type decoder struct{ stream.Decoder }

func (d *decoder) UseNumber() { d.Flags |= decode.UseNumber }

func (d *decoder) DisallowUnknownFields() {
	d.Flags |= decode.DisallowUnknownFields
	d.Mode |= decode.StandardErrors
}
