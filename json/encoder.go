package json

import (
	"io"

	"github.com/briskjson/briskjson/internal/engine/encode"
)

// An Encoder writes JSON values to a stream, as [encoding/json.Encoder] does.
type Encoder struct{ encoderState }

type encoderState = encode.PublicEncoder

func (enc *Encoder) core() *encode.StreamEncoder { return encode.State(&enc.encoderState) }

// NewEncoder returns an encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder {
	enc := new(Encoder)
	enc.core().Writer, enc.core().Flags = w, encode.Standard
	return enc
}

// Encode writes the JSON encoding of v and a newline, in one call to the writer.
// Once the writer has failed, every later call returns its error.
func (enc *Encoder) Encode(v any) error { return enc.core().Encode(v) }

// SetIndent formats each later value as [Indent] does. Two empty strings turn that off.
func (enc *Encoder) SetIndent(prefix, indent string) {
	enc.core().Prefix, enc.core().Indent = prefix, indent
}

// SetEscapeHTML says whether <, > and & in strings are written as escapes. They are by default.
func (enc *Encoder) SetEscapeHTML(on bool) { enc.set(encode.EscapeHTML, on) }

func (enc *Encoder) set(flag encode.Flags, on bool) {
	enc.core().Flags &^= flag
	if on {
		enc.core().Flags |= flag
	}
}
