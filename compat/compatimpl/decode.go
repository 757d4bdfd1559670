package compatimpl

import (
	"encoding"
	"encoding/json"

	"github.com/briskjson/briskjson/compat/easyjson/jlexer"
	"github.com/briskjson/briskjson/compat/internal/bridge"
	"github.com/briskjson/briskjson/internal/decode"
)

type (
	easyUnmarshaler     interface{ UnmarshalEasyJSON(*jlexer.Lexer) }
	unknownsUnmarshaler interface{ UnmarshalUnknown(*jlexer.Lexer, string) }
)

// DecodeUnmarshaler decodes anything but null by calling UnmarshalJSON.
func DecodeUnmarshaler(d *decode.Decoder, i int, u json.Unmarshaler) int {
	i, null := d.Null(i)
	if null {
		return i
	}
	if raw, ok := u.(*json.RawMessage); ok {
		return d.Raw(i, raw)
	}
	return d.Unmarshaler(i, u)
}

// DecodeText decodes anything but null by calling UnmarshalText.
func DecodeText(d *decode.Decoder, i int, u encoding.TextUnmarshaler) int {
	i, null := d.Null(i)
	if null {
		return i
	}
	return d.TextUnmarshaler(i, u)
}

// DecodeUnlessNull decodes anything but null by the given function.
func DecodeUnlessNull[T any](d *decode.Decoder, i int, p *T, value decode.Func[T]) int {
	i, null := d.Null(i)
	if null {
		return i
	}
	return value(d, i, p)
}

// DecodeQuoted decodes a scalar from a string, as the string option asks.
func DecodeQuoted(d *decode.Decoder, i int, p any) int { return decode.Spelled(d, i, p) }

// DecodeSlice is that of briskimpl, except that elements which are reused start as zero.
func DecodeSlice[S ~[]E, E any](d *decode.Decoder, i int, p *S, element decode.Func[E]) int {
	if cap(*p) == 0 {
		return decode.Slice(d, i, p, element)
	}
	return decode.Fresh(d, i, p, element)
}

// DecodeSliceInPlace is [DecodeSlice] for any slice.
func DecodeSliceInPlace[S ~[]E, E any](d *decode.Decoder, i int, p *S, element decode.Func[E]) int {
	return decode.Fresh(d, i, p, element)
}

// Cleared makes what p points to zero, and returns p.
func Cleared[T any](p *T) *T {
	var zero T
	*p = zero
	return p
}

// Replaced returns where to decode a map so that an object replaces it and null leaves it.
func Replaced[M ~map[K]V, K comparable, V any](d *decode.Decoder, i int, p *M) *M {
	if *p == nil {
		return p
	}
	if _, null := d.Null(i); null {
		return new(M)
	}
	return Cleared(p)
}

// DecodeEasyJSON decodes anything but null by calling UnmarshalEasyJSON.
func DecodeEasyJSON(d *decode.Decoder, i int, u easyUnmarshaler) int {
	return bridge.DecodeEasyJSON(d, i, u)
}

// DecodeUnknown gives the unknown member whose value is at i to UnmarshalUnknown.
func DecodeUnknown(d *decode.Decoder, i int, u unknownsUnmarshaler) int {
	return bridge.DecodeUnknown(d, i, u)
}

// DecodeInterface decodes by a method of an interface's content, and otherwise
// replaces the content of an empty interface.
func DecodeInterface[T any](d *decode.Decoder, i int, p *T) int {
	return bridge.DecodeInterface(d, i, p, *p)
}

// DecodeNumber decodes a json.Number from a number or from any string.
func DecodeNumber(d *decode.Decoder, i int, p *json.Number) int { return bridge.DecodeNumber(d, i, p) }

// IsString reports whether the value at i is a string.
func IsString(d *decode.Decoder, i int) bool { return bridge.IsString(d, i) }

// DecodeByteArray decodes as many bytes as fit into an array, from base64 or plain text.
func DecodeByteArray(d *decode.Decoder, i int, all []byte, plain bool) int {
	return bridge.DecodeByteArray(d, i, all, plain)
}

// DecodeKey decodes a map key: by UnmarshalText, else by its kind, else by a JSON method.
func DecodeKey[K any](d *decode.Decoder, i int, p *K) bool { return bridge.DecodeKey(d, i, p) }
