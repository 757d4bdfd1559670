package json

import (
	"io"

	"github.com/briskjson/briskjson/internal/encode"
)

// An Encoder writes JSON values to a stream, as [encoding/json.Encoder] does.
type Encoder struct {
	_       [0]func() // not comparable, like the standard one
	w       io.Writer
	err     error
	message encode.Message
}

// NewEncoder returns an encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder {
	return &Encoder{w: w, message: encode.Message{Flags: encode.Standard}}
}

// Encode writes the JSON encoding of v and a newline, in one call to the writer.
// Once the writer has failed, every later call returns its error.
func (enc *Encoder) Encode(v any) error {
	if enc.err != nil {
		return enc.err
	}
	return encode.StandardBase.Send(enc.w, v, &enc.message, &enc.err)
}

// SetIndent formats each later value as [Indent] does. Two empty strings turn that off.
func (enc *Encoder) SetIndent(prefix, indent string) {
	enc.message.Prefix, enc.message.Indent = prefix, indent
}

// SetEscapeHTML says whether <, > and & in strings are written as escapes. They are by default.
func (enc *Encoder) SetEscapeHTML(on bool) { enc.set(encode.EscapeHTML, on) }

func (enc *Encoder) set(flag encode.Flags, on bool) {
	if enc.message.Flags &^= flag; on {
		enc.message.Flags |= flag
	}
}
