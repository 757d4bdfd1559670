package compatcode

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

// Encoder returns the encode function for one of the forms that only the libraries have.
func (library) Encoder(tk typeinfo.TypeKey, form schema.Form) encode.Func {
	switch t, plain := tk.Mem(), tk.Profile().PlainBytes; {
	case form == schema.EasyMethod:
		return withAddress(t, encodeEasyJSON)
	case form == schema.BufferMethod:
		return withAddress(t, encodeJSONBuf)
	case form == schema.LenientJSONMethod && t.Type == schema.RawType:
		return mem.Func[*encode.Encoder](encodeRaw)
	case form == schema.LenientJSONMethod:
		return withAddress(t, encodeMarshaler)
	case form == schema.LibraryInterface:
		return func(e *encode.Encoder, i int, v mem.Ref) int { return encodeInterface(e, i, contentOf(t, v)) }
	case form == schema.NumberAsText:
		return encode.ScalarFunc(t)
	case form == schema.ByteArray:
		return func(e *encode.Encoder, i int, v mem.Ref) int {
			all := v.Value(t).Bytes()
			if plain {
				return e.PlainBytes(i, &all)
			}
			return e.Bytes(i, &all)
		}
	default: // schema.InQuotes
		return encode.InQuotes(t, encode.ScalarFunc(t))
	}
}

var (
	writers = sync.Pool{New: func() any { return new(jwriter.Writer) }}
	buffers = sync.Pool{New: func() any { return new(fflib.Buffer) }}
)

// getWriter returns an empty writer with the settings of e. The caller gives it to [putWriter] unless it has failed.
func getWriter(e *encode.Encoder) *jwriter.Writer {
	w, flags := writers.Get().(*jwriter.Writer), encode.FlagsOf(e)
	w.Flags, w.NoEscapeHTML = 0, flags&encode.EscapeHTML == 0
	if flags&encode.NilMapAsEmpty != 0 {
		w.Flags |= jwriter.NilMapAsEmpty
	}
	if flags&encode.NilSliceAsEmpty != 0 {
		w.Flags |= jwriter.NilSliceAsEmpty
	}
	return w
}

func putWriter(w *jwriter.Writer) {
	_, _ = w.DumpTo(io.Discard) // empties the buffer, which alone knows whether its memory may be reused
	writers.Put(w)
}

// encodeEasyJSON encodes by calling MarshalEasyJSON.
func encodeEasyJSON(e *encode.Encoder, i int, m easyMarshaler) int {
	w := getWriter(e)
	m.MarshalEasyJSON(w)
	if w.Error != nil {
		return encode.Fail(e, w.Error)
	}
	i = encode.Checked(e, i, w.Buffer.Buf, m, "MarshalEasyJSON")
	putWriter(w)
	return i
}

// encodeJSONBuf encodes by calling MarshalJSONBuf.
func encodeJSONBuf(e *encode.Encoder, i int, m bufMarshaler) int {
	buf := buffers.Get().(*fflib.Buffer)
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

// encodeMarshaler encodes by calling MarshalJSON, and writes an empty result as null.
func encodeMarshaler(e *encode.Encoder, i int, m json.Marshaler) int {
	switch out, err := m.MarshalJSON(); {
	case err != nil:
		return encode.Fail(e, err)
	case len(out) == 0:
		return e.Put16(i, "null")
	default:
		return encode.Checked(e, i, out, m, "MarshalJSON")
	}
}

// encodeRaw encodes a json.RawMessage, and writes an empty one as null.
func encodeRaw(e *encode.Encoder, i int, p *json.RawMessage) int {
	if len(*p) == 0 {
		return e.Put16(i, "null")
	}
	return e.Raw(i, p)
}

// encodeInterface encodes the content of an interface, by its MarshalEasyJSON if that is hand-written.
// A type with generated code is left to the engine, which notices a value that holds itself.
func encodeInterface(e *encode.Encoder, i int, content any) int {
	if m, ok := content.(easyMarshaler); ok && !isNilPointer(m) && !usesGeneratedCode(content) {
		return encodeEasyJSON(e, i, m)
	}
	return e.Any(i, &content)
}

var generatedTypes mem.TypeCache[bool]

// usesGeneratedCode reports whether the engine would run generated code for v, or for what v points to.
func usesGeneratedCode(v any) bool {
	if known := generatedTypes.Get(mem.TypeID(v)); known != nil {
		return *known
	}
	t := schema.Indirect(reflect.TypeOf(v))
	found := typeinfo.StandardKey(t, schema.Addressable).Shape(schema.Encoding).Form == schema.GeneratedCode
	generatedTypes.Put(mem.TypeID(v), &found)
	return found
}

// KeyEncoder gives the text of a map key by MarshalText if it has that, else by its kind, and else by a method that writes a JSON string.
func (library) KeyEncoder() encode.KeyFunc { return encodeKey }

func encodeKey(e *encode.Encoder, _ int, key reflect.Value) string {
	var w jwriter.Writer
	p := key.Addr().Interface()
	text, isText := p.(encoding.TextMarshaler)
	easy, isEasy := p.(easyMarshaler)
	standard, isStandard := p.(json.Marshaler)
	switch {
	case isText:
		out, err := text.MarshalText()
		if err != nil {
			encode.Fail(e, err)
		}
		return string(out)
	case key.Kind() == reflect.String:
		return key.String()
	case key.CanInt():
		return strconv.FormatInt(key.Int(), 10)
	case key.CanUint():
		return strconv.FormatUint(key.Uint(), 10)
	case key.CanFloat():
		return strconv.FormatFloat(key.Float(), 'g', -1, key.Type().Bits())
	case isEasy:
		easy.MarshalEasyJSON(&w)
	case isStandard:
		w.Raw(standard.MarshalJSON())
	}
	out, err := w.BuildBytes()
	var name string
	if err == nil && (len(out) == 0 || out[0] != '"' || json.Unmarshal(out, &name) != nil) {
		err = fmt.Errorf("json: a map key of type %v must be written as a string, not as %q", key.Type(), out)
	}
	if err != nil {
		encode.Fail(e, err)
	}
	return name
}

// UnknownEncoder writes the members that the struct's MarshalUnknowns gives, unless a nil embedded pointer leads to that method.
func (library) UnknownEncoder(tk typeinfo.TypeKey) encode.MembersFunc {
	t, pointers := tk.Mem(), pointersToMethod(tk.Type(), schema.MarshalUnknowns)
	return func(e *encode.Encoder, i int, v mem.Ref, separator byte) (int, byte) {
		if schema.FollowPointers(v, pointers).IsNil() {
			return i, separator
		}
		// The method writes bare members, after a comma unless they are the first. The engine takes a whole object.
		w := getWriter(e)
		w.RawByte('{')
		v.Addr(t).(unknownsMarshaler).MarshalUnknowns(w, separator == '{')
		if w.Error != nil {
			encode.Fail(e, w.Error)
		}
		w.RawByte('}')
		object := json.RawMessage(w.Buffer.Buf)
		if first := scan.SkipSpace(object, 1); object[first] == ',' {
			object[first] = ' '
		}
		i, separator = e.Unknown(i, &object, separator)
		putWriter(w)
		return i, separator
	}
}
