package json

import (
	"io"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/stream"
)

// A Decoder reads JSON values from a stream, as [encoding/json.Decoder] does.
type Decoder struct{ decoderState }

type decoderState = stream.PublicDecoder

func (d *Decoder) core() *stream.Decoder { return stream.State(&d.decoderState) }

// NewDecoder returns a decoder that reads from r. It may read beyond the values asked for.
func NewDecoder(r io.Reader) *Decoder {
	d := new(Decoder)
	d.core().Reader = r
	return d
}

// UseNumber makes a number that is decoded into an interface a [Number], not a float64.
func (d *Decoder) UseNumber() { d.core().Flags |= decode.UseNumber }

// DisallowUnknownFields makes it an error for an object to have a key that its struct lacks.
// The error is that of encoding/json. For an [UnknownFieldError], use [Decoder.SetFlags].
func (d *Decoder) DisallowUnknownFields() {
	d.core().Flags |= decode.DisallowUnknownFields
	d.core().Mode |= decode.StandardErrors
}

// Decode reads the next value and stores it in what v points to, as [Unmarshal] does.
func (d *Decoder) Decode(v any) error { return d.core().Decode(v) }

// Skip discards the value that Decode would read, and keeps little of it in memory at any time. It
// checks the syntax, and fails as Decode does. Of the decoder's flags, only those for comments
// and trailing commas count. After a failure,
// [Decoder.InputOffset] and [Decoder.Buffered] no longer give the position in the stream.
func (d *Decoder) Skip() error { return d.core().Skip() }

// Token returns the next token, leaving out commas and colons. At the end of the
// stream it returns nil and [io.EOF].
func (d *Decoder) Token() (Token, error) { return d.core().Token() }

// More reports whether the current array or object has another element.
func (d *Decoder) More() bool { return d.core().More() }

// InputOffset returns the position in the stream between the last token and the next.
func (d *Decoder) InputOffset() int64 { return d.core().InputOffset() }

// Buffered returns what has been read but not yet decoded. It is valid until the next call
// of Decode. Under [AllowComments], any comments right after the last value have become spaces.
func (d *Decoder) Buffered() io.Reader { return d.core().Buffered() }
