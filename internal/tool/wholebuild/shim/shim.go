// Package shim is the engine as encoding/json calls it in a whole build. No source file imports it:
// "briskjson go" links it in, and adds forward.go.txt to encoding/json. That file and tested.txt are in this
// directory, so that they always belong to the version of the engine that is being built.
//
// Callers of encoding/json did not choose this module, so they get exactly the results of encoding/json.
package shim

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

// init hands the engine to encoding/json, which cannot import it. The patched Unmarshal recognises the engine by
// its methods. To an unpatched one, this call is only bad input.
func init() { _ = json.Unmarshal(nil, newEngine()) } //nolint:staticcheck // nothing is decoded

// engine has the methods of briskEngine in forward.go.txt.
type engine struct {
	decoding *decode.Engine
	encoding *encode.Engine
}

func newEngine() *engine {
	// These engines use a struct's generated functions, where those do just what encoding/json would.
	config := &typeinfo.Config{Profile: schema.Plain()}
	return &engine{decode.NewGeneratedEngine(config, nil), encode.NewGeneratedEngine(config, nil)}
}

func (*engine) TakeOriginals(marshal func(any) ([]byte, error), unmarshal func([]byte, any) error, newDecoder func(io.Reader) *json.Decoder) {
	dialect.Marshal, dialect.Unmarshal, dialect.NewDecoder = marshal, unmarshal, newDecoder
}

func (e *engine) Marshal(v any) ([]byte, error) { return e.encoding.Marshal(v, encode.Standard) }

func (e *engine) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return e.encoding.MarshalIndent(v, encode.Standard, prefix, indent)
}

func (e *engine) Unmarshal(data []byte, v any) error {
	return e.decoding.Unmarshal(data, v, 0, decode.CheckBeforeMethods)
}

func (*engine) Valid(data []byte) bool { return scan.Valid(data) }

func (*engine) Compact(dst *bytes.Buffer, valid []byte) { encode.Compact(dst, valid) }

func (*engine) Indent(dst *bytes.Buffer, valid []byte, prefix, indent string) {
	encode.Indent(dst, valid, prefix, indent)
}

func (e *engine) Encode(w io.Writer, v any, escapeHTML bool, prefix, indent string) (err, ofWriter error) {
	m := encode.StreamEncoder{Engine: e.encoding, Writer: w, Flags: encode.Standard, Prefix: prefix, Indent: indent}
	if !escapeHTML {
		m.Flags &^= encode.EscapeHTML
	}
	err = m.Encode(v)
	return err, m.Err
}

func (e *engine) NewDecoder(r io.Reader) any {
	return &decoder{stream.Decoder{Reader: r, Mode: decode.CheckBeforeMethods, Engine: e.decoding}}
}

// decoder has the methods of briskDecoder in forward.go.txt.
type decoder struct{ stream.Decoder }

func (d *decoder) UseNumber() { d.Flags |= decode.UseNumber }

func (d *decoder) DisallowUnknownFields() {
	d.Flags |= decode.DisallowUnknownFields
	d.Mode |= decode.StandardErrors
}
