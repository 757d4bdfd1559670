package bridge

import (
	"encoding"
	"encoding/json"
	"reflect"
	"sync"

	"github.com/briskjson/briskjson/compat/easyjson/jlexer"
	"github.com/briskjson/briskjson/compat/internal/lexing"
	"github.com/briskjson/briskjson/internal/engine/decode"
)

type (
	easyUnmarshaler     interface{ UnmarshalEasyJSON(*jlexer.Lexer) }
	unknownsUnmarshaler interface{ UnmarshalUnknown(*jlexer.Lexer, string) }
)

var lexers = sync.Pool{New: func() any { return new(jlexer.Lexer) }}

// lend has read take the value at i from a lexer that holds nothing else.
func lend(d *decode.Decoder, i int, read func(*jlexer.Lexer)) int {
	value, start, end, transient := decode.RawForMethod(d, i)
	if value == nil {
		return end
	}
	l, _ := lexers.Get().(*jlexer.Lexer)
	misfits := decode.TypeMismatches(d)
	l.Data, l.UseMultipleErrors = value, misfits != nil
	*lexing.Transient(l) = transient
	read(l)
	decode.Resume(d)
	l.Consumed()
	if misfits != nil {
		for _, err := range l.GetNonFatalErrors() {
			at := start + err.Offset
			*misfits = append(*misfits, decode.TypeMismatch{Start: at, End: min(end, at+len(err.Data)), Reason: err.Reason})
		}
	}
	switch err := l.Error().(type) { //nolint:errorlint // what a user's method has wrapped stays as it is
	case nil:
	case *jlexer.LexerError:
		end = decode.Stop(d, shifted(err, start))
	default:
		end = decode.Stop(d, err)
	}
	*l = jlexer.Lexer{}
	lexers.Put(l)
	return end
}

// DecodeEasyJSON decodes anything but null by calling UnmarshalEasyJSON.
func DecodeEasyJSON(d *decode.Decoder, i int, u easyUnmarshaler) int {
	i, null := d.Null(i)
	if null {
		return i
	}
	return lend(d, i, u.UnmarshalEasyJSON)
}

// DecodeUnknown gives the unknown member whose value is at i to UnmarshalUnknown.
func DecodeUnknown(d *decode.Decoder, i int, u unknownsUnmarshaler) int {
	key := decode.UnknownKey(d)
	return lend(d, i, func(l *jlexer.Lexer) { u.UnmarshalUnknown(l, key) })
}

// DecodeNumber decodes a json.Number from a number or from any string.
func DecodeNumber(d *decode.Decoder, i int, p *json.Number) int {
	text, end, ok := decode.Unquote(d, i)
	if !ok {
		return d.Number(end, p)
	}
	*p = json.Number(text)
	return end
}

// IsString reports whether the value at i is a string.
func IsString(d *decode.Decoder, i int) bool {
	_, _, ok := decode.Unquote(d, i)
	return ok
}

// DecodeByteArray decodes as many bytes as fit into an array, from base64 or plain text.
func DecodeByteArray(d *decode.Decoder, i int, all []byte, plain bool) int {
	var read []byte
	if plain {
		i = d.PlainBytes(i, &read)
	} else {
		i = d.Bytes(i, &read)
	}
	copy(all, read)
	return i
}

// DecodeKey decodes a map key: by UnmarshalText, else by its kind, else by a JSON method.
func DecodeKey(d *decode.Decoder, i int, p any) bool {
	text, isText := p.(encoding.TextUnmarshaler)
	easy, isEasy := p.(easyUnmarshaler)
	switch v := reflect.ValueOf(p).Elem(); {
	case isText:
		d.TextUnmarshaler(i, text)
	case v.Kind() == reflect.String:
		name, _, _ := decode.Unquote(d, i)
		v.SetString(string(name))
	case v.CanInt(), v.CanUint(), v.CanFloat():
		return decode.NumberKey(d, i, p)
	case isEasy:
		DecodeEasyJSON(d, i, easy)
	default:
		d.Value(i, p)
	}
	return true
}

// DecodeInterface decodes into the interface that p points to by a method of its content, and
// otherwise replaces the content of an empty interface.
func DecodeInterface(d *decode.Decoder, i int, p, content any) int {
	if content != nil && !isNilPointer(content) {
		switch u := content.(type) {
		case easyUnmarshaler:
			return lend(d, i, u.UnmarshalEasyJSON)
		case json.Unmarshaler:
			return d.Unmarshaler(i, u)
		}
	}
	if empty, ok := p.(*any); ok {
		*empty = nil
		return d.Any(i, empty)
	}
	return d.Value(i, p)
}
