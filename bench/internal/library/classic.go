package library

import (
	"io"
	"reflect"
	"slices"
	"sync"

	"github.com/pquerna/ffjson/ffjson"
	"github.com/ugorji/go/codec"

	"github.com/briskjson/briskjson/bench/internal/workload"
)

// Classic returns [All] with the other libraries of easyjson's published table.
func Classic() []Library {
	all := All()
	return slices.Insert(all, len(all)-1, Library{
		Name: "ffjson", Types: workload.FF, Method: "MarshalJSONBuf",
		Note:    "calls encoding/json for the fields that its generator does not handle",
		Marshal: ffjson.MarshalFast, Unmarshal: ffjson.UnmarshalFast,
		NewEncoder: func(w io.Writer) Encoder { return ffjson.NewEncoder(w) },
	}, ugorji())
}

// ugorji reuses its encoders and decoders, as its documentation advises.
func ugorji() Library {
	handle := new(codec.JsonHandle)
	handle.Canonical = true
	handle.MapType = reflect.TypeFor[map[string]any]()
	encoders := sync.Pool{New: func() any { return codec.NewEncoderBytes(new([]byte), handle) }}
	decoders := sync.Pool{New: func() any { return codec.NewDecoderBytes(nil, handle) }}
	return Library{
		Name: "ugorji",
		Marshal: func(v any) (text []byte, err error) {
			encoder := encoders.Get().(*codec.Encoder)
			defer encoders.Put(encoder)
			encoder.ResetBytes(&text)
			err = encoder.Encode(v)
			return text, err
		},
		Unmarshal: func(data []byte, v any) error {
			decoder := decoders.Get().(*codec.Decoder)
			defer decoders.Put(decoder)
			decoder.ResetBytes(data)
			return decoder.Decode(v)
		},
		NewEncoder: func(w io.Writer) Encoder { return codec.NewEncoder(w, handle) },
	}
}
