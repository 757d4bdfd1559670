package bridge

import (
	"encoding"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"sync"

	"github.com/briskjson/briskjson/compat/easyjson/jwriter"
	fflib "github.com/briskjson/briskjson/compat/ffjson/fflib/v1"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

type (
	easyMarshaler interface{ MarshalEasyJSON(*jwriter.Writer) }
	bufMarshaler  interface {
		MarshalJSONBuf(fflib.EncodingBuffer) error
	}
	unknownsMarshaler interface{ MarshalUnknowns(*jwriter.Writer, bool) }
)

var (
	writers = sync.Pool{New: func() any { return new(jwriter.Writer) }}
	buffers = sync.Pool{New: func() any { return new(fflib.Buffer) }}
)

// writerFor returns an empty writer with the settings of e, to be given to [release].
func writerFor(e *encode.Encoder) *jwriter.Writer {
	w, _ := writers.Get().(*jwriter.Writer)
	flags := encode.FlagsOf(e)
	w.Flags, w.NoEscapeHTML = 0, flags&encode.EscapeHTML == 0
	if flags&encode.NilMapAsEmpty != 0 {
		w.Flags |= jwriter.NilMapAsEmpty
	}
	if flags&encode.NilSliceAsEmpty != 0 {
		w.Flags |= jwriter.NilSliceAsEmpty
	}
	return w
}

func release(w *jwriter.Writer) {
	_, _ = w.DumpTo(io.Discard) // only the buffer knows whether its memory may be reused
	writers.Put(w)
}

// EncodeEasyJSON encodes by calling MarshalEasyJSON.
func EncodeEasyJSON(e *encode.Encoder, i int, m easyMarshaler) int {
	w := writerFor(e)
	if m.MarshalEasyJSON(w); w.Error != nil {
		return encode.Fail(e, w.Error)
	}
	i = encode.Checked(e, i, w.Buffer.Buf, m, "MarshalEasyJSON")
	release(w)
	return i
}

// EncodeJSONBuf encodes by calling MarshalJSONBuf.
func EncodeJSONBuf(e *encode.Encoder, i int, m bufMarshaler) int {
	buf, _ := buffers.Get().(*fflib.Buffer)
	buf.Reset()
	if err := m.MarshalJSONBuf(buf); err != nil {
		return encode.Fail(e, err)
	}
	i = encode.Checked(e, i, buf.Bytes(), m, "MarshalJSONBuf")
	if pool.Keeps(buf.Cap()) {
		buffers.Put(buf)
	}
	return i
}

// EncodeUnknowns writes the members that MarshalUnknowns gives, after separator. It
// also returns the separator for what follows.
func EncodeUnknowns(e *encode.Encoder, i int, m unknownsMarshaler, separator byte) (int, byte) {
	w := writerFor(e)
	w.RawByte('{')
	if m.MarshalUnknowns(w, separator == '{'); w.Error != nil {
		encode.Fail(e, w.Error)
	}
	w.RawByte('}')
	object := json.RawMessage(w.Buffer.Buf)
	if first := scan.SkipSpace(object, 1); object[first] == ',' {
		object[first] = ' '
	}
	i, separator = e.Unknown(i, &object, separator)
	release(w)
	return i, separator
}

// EncodeMarshaler encodes by calling MarshalJSON, whose empty result is null.
func EncodeMarshaler(e *encode.Encoder, i int, m json.Marshaler) int {
	switch out, err := m.MarshalJSON(); {
	case err != nil:
		return encode.Fail(e, err)
	case len(out) == 0:
		return e.Put16(i, "null")
	default:
		return encode.Checked(e, i, out, m, "MarshalJSON")
	}
}

// EncodeRaw encodes a json.RawMessage, which is null if it is empty.
func EncodeRaw(e *encode.Encoder, i int, p *json.RawMessage) int {
	if len(*p) == 0 {
		return e.Put16(i, "null")
	}
	return e.Raw(i, p)
}

// encodeHeld leaves generated code to the engine, which notices a value that holds itself.
func encodeHeld(e *encode.Encoder, i int, m easyMarshaler) int {
	if content := any(m); hasOwnCode(content) {
		return e.Any(i, &content)
	}
	return EncodeEasyJSON(e, i, m)
}

func isNilPointer(v any) bool {
	p := reflect.ValueOf(v)
	return p.Kind() == reflect.Pointer && p.IsNil()
}

// EncodeByteArray encodes all the bytes of an array, as base64 or as plain text.
func EncodeByteArray(e *encode.Encoder, i int, all []byte, plain bool) int {
	if plain {
		return e.PlainBytes(i, &all)
	}
	return e.Bytes(i, &all)
}

// EncodeKey returns the text of the map key that p points to: by MarshalText, else by its kind, else by a
// method that gives a JSON string.
func EncodeKey(e *encode.Encoder, p any) string {
	var w jwriter.Writer
	text, isText := p.(encoding.TextMarshaler)
	easy, isEasy := p.(easyMarshaler)
	standard, isStandard := p.(json.Marshaler)
	switch v := reflect.ValueOf(p).Elem(); {
	case isText:
		out, err := text.MarshalText()
		if err != nil {
			encode.Fail(e, err)
		}
		return string(out)
	case v.Kind() == reflect.String:
		return v.String()
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
	case isEasy:
		easy.MarshalEasyJSON(&w)
	case isStandard:
		w.Raw(standard.MarshalJSON())
	}
	out, err := w.BuildBytes()
	var name string
	if err == nil && (len(out) == 0 || out[0] != '"' || json.Unmarshal(out, &name) != nil) {
		err = fmt.Errorf("json: a map key of type %v must be written as a string, not as %q", reflect.TypeOf(p).Elem(), out)
	}
	if err != nil {
		encode.Fail(e, err)
	}
	return name
}

var ownCode mem.TypeCache[bool]

// hasOwnCode reports whether the engine would run generated code for v, or what it points to.
func hasOwnCode(v any) bool {
	if known := ownCode.Get(mem.TypeID(v)); known != nil {
		return *known
	}
	t := schema.Indirect(reflect.TypeOf(v))
	found := typeinfo.StandardKey(t, schema.Addressable).Shape(schema.Encoding).Form == schema.GeneratedCode
	ownCode.Put(mem.TypeID(v), &found)
	return found
}

// EncodeInterface encodes the content of an interface, by MarshalEasyJSON if it has that.
func EncodeInterface(e *encode.Encoder, i int, content any) int {
	if m, ok := content.(easyMarshaler); ok && !isNilPointer(m) {
		return encodeHeld(e, i, m)
	}
	return e.Any(i, &content)
}
