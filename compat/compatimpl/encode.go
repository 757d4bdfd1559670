package compatimpl

import (
	"encoding/json"

	"github.com/briskjson/briskjson/compat/easyjson/jwriter"
	fflib "github.com/briskjson/briskjson/compat/ffjson/fflib/v1"
	"github.com/briskjson/briskjson/compat/internal/bridge"
	"github.com/briskjson/briskjson/internal/encode"
)

type (
	easyMarshaler interface{ MarshalEasyJSON(*jwriter.Writer) }
	bufMarshaler  interface {
		MarshalJSONBuf(fflib.EncodingBuffer) error
	}
	unknownsMarshaler interface{ MarshalUnknowns(*jwriter.Writer, bool) }
)

// EncodeQuoted encodes a boolean or number inside quotes.
func EncodeQuoted[T any](e *encode.Encoder, i int, p *T, value encode.Func[T]) int {
	return e.Byte(value(e, e.Byte(i, '"'), p), '"')
}

// EncodeEasyJSON encodes by calling MarshalEasyJSON.
func EncodeEasyJSON(e *encode.Encoder, i int, m easyMarshaler) int {
	return bridge.EncodeEasyJSON(e, i, m)
}

// EncodeJSONBuf encodes by calling MarshalJSONBuf.
func EncodeJSONBuf(e *encode.Encoder, i int, m bufMarshaler) int {
	return bridge.EncodeJSONBuf(e, i, m)
}

// EncodeUnknowns writes the members that MarshalUnknowns gives, after separator. It
// also returns the separator for what follows.
func EncodeUnknowns(e *encode.Encoder, i int, m unknownsMarshaler, separator byte) (int, byte) {
	return bridge.EncodeUnknowns(e, i, m, separator)
}

// EncodeMarshaler encodes by calling MarshalJSON, whose empty result is null.
func EncodeMarshaler(e *encode.Encoder, i int, m json.Marshaler) int {
	return bridge.EncodeMarshaler(e, i, m)
}

// EncodeRaw encodes a json.RawMessage, which is null if it is empty.
func EncodeRaw(e *encode.Encoder, i int, p *json.RawMessage) int { return bridge.EncodeRaw(e, i, p) }

// EncodeInterface encodes the content of an interface, by MarshalEasyJSON if it has that.
func EncodeInterface[T any](e *encode.Encoder, i int, p *T) int {
	return bridge.EncodeInterface(e, i, *p)
}

// EncodeByteArray encodes all the bytes of an array, as base64 or as plain text.
func EncodeByteArray(e *encode.Encoder, i int, all []byte, plain bool) int {
	return bridge.EncodeByteArray(e, i, all, plain)
}

// EncodeKey returns the text of a map key: by MarshalText, else by its kind, else by a
// method that gives a JSON string.
func EncodeKey[K any](e *encode.Encoder, key K, _ any) string { return bridge.EncodeKey(e, &key) }
