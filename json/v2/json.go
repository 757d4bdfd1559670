//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"io"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2opt"
)

var (
	encoders = v2opt.Cache[encode.V2Engine]{Direction: schema.Encoding, Prepare: encode.NewV2Engine}
	decoders = v2opt.Cache[decode.V2Engine]{Direction: schema.Decoding, Prepare: decode.NewV2Engine}
)

// Marshal returns the JSON of in, as [encoding/json/v2.Marshal] does. With an error it returns what
// had been written until then.
func Marshal(in any, opts ...Options) (out []byte, err error) {
	if engine := encoders.Get(opts); engine != nil {
		return engine.Marshal(in)
	}
	return jsonv2.Marshal(in, opts...)
}

// MarshalWrite writes the JSON of in to out, as [encoding/json/v2.MarshalWrite] does. A long value
// goes out in pieces, and no newline follows it.
func MarshalWrite(out io.Writer, in any, opts ...Options) (err error) {
	if engine := encoders.Get(opts); engine != nil && out != nil {
		return engine.MarshalWrite(out, in)
	}
	return jsonv2.MarshalWrite(out, in, opts...)
}

// MarshalEncode is [encoding/json/v2.MarshalEncode], and no faster. An Encoder checks all that it is
// given from outside that package, which takes longer than the whole of this call.
func MarshalEncode(out *jsontext.Encoder, in any, opts ...Options) (err error) {
	return jsonv2.MarshalEncode(out, in, opts...)
}

// Unmarshal decodes the one JSON value in in into what out points to, as [encoding/json/v2.Unmarshal]
// does. It stops at the first error, and leaves what it had stored until then.
func Unmarshal(in []byte, out any, opts ...Options) (err error) {
	if engine := decoders.Get(opts); engine != nil {
		return engine.Unmarshal(in, out)
	}
	return jsonv2.Unmarshal(in, out, opts...)
}

// UnmarshalRead is [Unmarshal] for all that in gives, as [encoding/json/v2.UnmarshalRead] is. It
// decodes as it reads, and does not hold the input.
func UnmarshalRead(in io.Reader, out any, opts ...Options) (err error) {
	if engine := decoders.Get(opts); engine != nil {
		return engine.UnmarshalRead(in, out)
	}
	return jsonv2.UnmarshalRead(in, out, opts...)
}

// UnmarshalDecode decodes the next value of in, as [encoding/json/v2.UnmarshalDecode] does. It gains little,
// and loses on tiny values, since the decoder must check each value again to move past it.
func UnmarshalDecode(in *jsontext.Decoder, out any, opts ...Options) (err error) {
	if engine := decoders.Get(append(append(make([]Options, 0, 4), in.Options()), opts...)); engine != nil {
		if done, err := engine.UnmarshalDecode(in, out, opts); done {
			return err
		}
	}
	return jsonv2.UnmarshalDecode(in, out, opts...)
}
