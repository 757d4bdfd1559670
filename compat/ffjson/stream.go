package ffjson

import (
	"io"

	fflib "github.com/briskjson/briskjson/compat/ffjson/fflib/v1"
	"github.com/briskjson/briskjson/json"
)

// Encoder writes values to a stream. It is not safe for concurrent use.
type Encoder struct {
	w     io.Writer
	buf   fflib.Buffer
	plain *json.Encoder
}

// NewEncoder returns an encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return &Encoder{w: w, plain: json.NewEncoder(w)} }

// SetEscapeHTML says whether <, > and & in strings are written as escapes. They are by
// default. It does not reach a value that has MarshalJSONBuf.
func (e *Encoder) SetEscapeHTML(on bool) { e.plain.SetEscapeHTML(on) }

// Encode writes the JSON of v. As in ffjson, a newline follows unless v has MarshalJSONBuf.
func (e *Encoder) Encode(v any) error {
	m, ok := v.(bufMarshaler)
	if !ok {
		return e.plain.Encode(v)
	}
	if err := marshalToBuffer(&e.buf, m); err != nil {
		return err
	}
	_, err := e.buf.WriteTo(e.w)
	return err
}

// EncodeFast is [Encoder.Encode] for a type with generated code or MarshalJSONBuf.
func (e *Encoder) EncodeFast(v any) error {
	if err := requireFast(v, "marshal"); err != nil {
		return err
	}
	return e.Encode(v)
}

// Decoder decodes whole documents. It needs no state, since the engine pools its own.
type Decoder struct{}

// NewDecoder returns a decoder.
func NewDecoder() *Decoder { return new(Decoder) }

// Decode is [Unmarshal].
func (*Decoder) Decode(data []byte, v any) error { return Unmarshal(data, v) }

// DecodeFast is [UnmarshalFast].
func (*Decoder) DecodeFast(data []byte, v any) error { return UnmarshalFast(data, v) }

// DecodeReader decodes from r. As in ffjson, it reads r to its end for a type with
// generated code or UnmarshalJSON, and for any other stops after one value.
func (*Decoder) DecodeReader(r io.Reader, v any) error {
	if _, ok := v.(json.Unmarshaler); !ok && !hasGeneratedCode(v) {
		return json.NewDecoder(r).Decode(v)
	}
	data, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	return Unmarshal(data, v)
}
