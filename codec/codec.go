// Package codec encodes and decodes by rules that are chosen at run time: tagged unions, functions
// for other people's types, formats of times, durations and bytes, and the generator's options.
//
// With no options a [Codec] gives what package json gives, except that each fault in the input is an [Error] with its
// place, and that it reads the generator's tags on every type: required, nocopy, intern, and briskjson with readonly,
// writeonly, unknown or format:…. Like generated code, it also asks an IsDefined method for omitempty, and the
// string option applies to the content of an opt.Value. The rules reach all that a value holds,
// generated code and the contents of interfaces included. They stop at a type's own
// MarshalJSON, UnmarshalJSON or other standard method.
package codec

import (
	"cmp"
	"io"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/engine/records"
	"github.com/briskjson/briskjson/internal/engine/stream"
	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/arena"
	"github.com/briskjson/briskjson/json"
)

// A Codec is one set of rules. It is immutable and safe for concurrent use, and changes nothing
// outside itself. It learns each type on first use, so make it once, with [New], and keep it.
//
// A *Codec is also a [json.StreamOption], for [json.Lines] and [json.Elements], and a [json.WriteOption].
type Codec struct {
	streamOption //nolint:unused // for its method set
	writeOption  //nolint:unused // likewise
	configOption

	decoding *decode.Engine
	encoding *encode.Engine
}

// Embedding the first two makes a Codec an option of package json, which gets the rules through the third.
type (
	streamOption = json.StreamOption //nolint:unused // embedded above
	writeOption  = json.WriteOption  //nolint:unused // embedded above
	configOption = typeinfo.Option
)

// Marshal is [json.Marshal] by the rules of c.
func (c *Codec) Marshal(v any) ([]byte, error) { return c.encoder().Marshal(v, c.encoder().Flags) }

// MarshalIndent is [json.MarshalIndent] by the rules of c.
func (c *Codec) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return c.encoder().MarshalIndent(v, c.encoder().Flags, prefix, indent)
}

// Append appends to b what [Codec.Marshal] would return. On failure it returns b as it was.
func (c *Codec) Append(b []byte, v any) ([]byte, error) {
	return c.encoder().Append(b, v, c.encoder().Flags)
}

// Unmarshal is [json.Unmarshal] by the rules of c.
func (c *Codec) Unmarshal(data []byte, v any) error { return c.unmarshal(data, v, nil) }

func (c *Codec) unmarshal(data []byte, v any, memory decode.Arena) error {
	engine := c.decoder()
	data, mode := decode.Standardize(data, engine.Flags)
	err := engine.UnmarshalIn(data, v, engine.Flags, mode, memory)
	if err != nil && engine.Flags.Leniency() != 0 { // A person has saved the input, and will read the error.
		err = cmp.Or(records.CheckEncoding(data), records.WithHint(err, data, engine.Flags))
	}
	return engine.PlaceRefusal(err, data)
}

// UnmarshalIn is [json.Arena.Unmarshal] by the rules of c. What a function of [For] reads does not come from the arena.
// With a nil arena it is [Codec.Unmarshal].
func (c *Codec) UnmarshalIn(memory *json.Arena, data []byte, v any) error {
	if memory == nil {
		return c.Unmarshal(data, v)
	}
	if err := arena.Of(memory).CheckDestination(v); err != nil {
		return err
	}
	return c.unmarshal(data, v, arena.Of(memory))
}

// Read is [json.Read] by the rules of c: it decodes all of r, of at most limit bytes.
func (c *Codec) Read(r io.Reader, v any, limit int) error {
	return records.Read(c.decoder(), r, v, limit, c.decoder().Flags)
}

// NewDecoder returns a decoder with the rules and the flags of c.
func (c *Codec) NewDecoder(r io.Reader) *json.Decoder {
	d := json.NewDecoder(r)
	core := stream.StateOf(d)
	core.Engine = c.decoder()
	core.SetFlags(c.decoder().Flags)
	return d
}

// NewEncoder returns an encoder with the rules and the flags of c.
func (c *Codec) NewEncoder(w io.Writer) *json.Encoder {
	enc := json.NewEncoder(w)
	core := encode.StateOf(enc)
	core.Engine, core.Flags = c.encoder(), c.encoder().Flags
	return enc
}

// decoder and encoder let the zero Codec work by the rules of package json.
func (c *Codec) decoder() *decode.Engine {
	if c.decoding == nil {
		return decode.StandardEngine
	}
	return c.decoding
}

func (c *Codec) encoder() *encode.Engine {
	if c.encoding == nil {
		return encode.StandardEngine
	}
	return c.encoding
}
