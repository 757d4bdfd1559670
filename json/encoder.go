package json

import (
	"io"

	"github.com/briskjson/briskjson/internal/encode"
)

// An Encoder writes JSON values to a stream, as [encoding/json.Encoder] does.
type Encoder struct {
	_              [0]func() // not comparable, like the standard one
	w              io.Writer
	err            error
	flags          encode.Flags
	prefix, indent string
	omitNewline    bool
}

// NewEncoder returns an encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return &Encoder{w: w, flags: encode.Standard} }

// Encode writes the JSON encoding of v and a newline, in one call to the writer.
// Once the writer has failed, every later call returns its error.
func (enc *Encoder) Encode(v any) error {
	if enc.err != nil {
		return enc.err
	}
	e := encode.Get()
	out, err := enc.run(e, v)
	if err == nil {
		if !enc.omitNewline {
			out = append(out, '\n')
		}
		_, err = enc.w.Write(out)
		enc.err = err
	}
	encode.Release(e)
	return err
}

func (enc *Encoder) run(e *encode.Encoder, v any) ([]byte, error) {
	if enc.prefix != "" || enc.indent != "" {
		return encode.RunIndented(e, v, enc.flags, enc.prefix, enc.indent)
	}
	return encode.Run(e, v, enc.flags)
}

// SetIndent formats each later value as [Indent] does. Two empty strings turn that off.
func (enc *Encoder) SetIndent(prefix, indent string) { enc.prefix, enc.indent = prefix, indent }

// SetEscapeHTML says whether <, > and & in strings are written as escapes. They are by default.
func (enc *Encoder) SetEscapeHTML(on bool) { enc.set(encode.EscapeHTML, on) }

func (enc *Encoder) set(flag encode.Flags, on bool) {
	if enc.flags &^= flag; on {
		enc.flags |= flag
	}
}
