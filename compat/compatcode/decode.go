package compatcode

import (
	"encoding"
	"encoding/json"
	"reflect"
	"sync"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"

	"github.com/briskjson/briskjson/compat/easyjson/jlexer"
	"github.com/briskjson/briskjson/compat/internal/lexing"
	"github.com/briskjson/briskjson/internal/engine/decode"
)

// Decoder returns the decode function for one of the forms that only the libraries have.
func (library) Decoder(tk typeinfo.TypeKey, form schema.Form) decode.Func {
	t := tk.Mem()
	quoted := func(d *decode.Decoder, i int, v mem.Ref) int { return decode.QuotedScalar(d, i, v.Addr(t)) }
	switch form {
	case schema.EasyMethod:
		return withAddress(t, decodeEasyJSON)
	case schema.LibraryInterface:
		return func(d *decode.Decoder, i int, v mem.Ref) int {
			return decodeInterface(d, i, v.Addr(t), contentOf(t, v))
		}
	case schema.NumberAsText:
		return mem.Func[*decode.Decoder](decodeNumber)
	case schema.ByteArray:
		return byteArrayDecoder(t, tk.Profile().PlainBytes)
	case schema.MaybeInQuotes:
		return ifString(quoted, decode.FuncFor(tk.WithUse(0)))
	case schema.TextOrScalar:
		return ifString(withAddress(t, (*decode.Decoder).TextUnmarshaler), decode.ScalarFunc(t.Kind()))
	default: // schema.InQuotes
		return quoted
	}
}

// ifString returns a decode function that chooses between two by whether the input has a string.
func ifString(fromString, otherwise decode.Func) decode.Func {
	return func(d *decode.Decoder, i int, v mem.Ref) int {
		if _, _, isString := decode.Unquote(d, i); isString {
			return fromString(d, i, v)
		}
		return otherwise(d, i, v)
	}
}

var lexers = sync.Pool{New: func() any { return new(jlexer.Lexer) }}

// callWithLexer calls a user's method with a lexer that holds just the value at i, and passes the lexer's errors on to d.
func callWithLexer(d *decode.Decoder, i int, method func(*jlexer.Lexer)) int {
	value, start, end, transient := decode.RawForMethod(d, i)
	if value == nil {
		return end
	}
	l, mismatches := lexers.Get().(*jlexer.Lexer), decode.TypeMismatches(d)
	l.Data, l.UseMultipleErrors = value, mismatches != nil
	*lexing.Transient(l) = transient
	method(l)
	decode.Resume(d)
	l.Consumed()
	if mismatches != nil {
		for _, err := range l.GetNonFatalErrors() {
			at := start + err.Offset
			*mismatches = append(*mismatches, decode.TypeMismatch{Start: at, End: min(end, at+len(err.Data)), Reason: err.Reason})
		}
	}
	if !l.Ok() {
		end = decode.Stop(d, start, end, shiftOffset(l.Error(), start))
	}
	*l = jlexer.Lexer{}
	lexers.Put(l)
	return end
}

// decodeEasyJSON decodes anything but null by calling UnmarshalEasyJSON.
func decodeEasyJSON(d *decode.Decoder, i int, u easyUnmarshaler) int {
	i, null := d.Null(i)
	if null {
		return i
	}
	return callWithLexer(d, i, u.UnmarshalEasyJSON)
}

// decodeNumber decodes a json.Number from a number or from any string.
func decodeNumber(d *decode.Decoder, i int, p *json.Number) int {
	text, end, ok := decode.Unquote(d, i)
	if !ok {
		return d.Number(end, p)
	}
	*p = json.Number(text)
	return end
}

// byteArrayDecoder reads base64 or plain text into an array of bytes, and drops what does not fit.
func byteArrayDecoder(t *mem.Type, plain bool) decode.Func {
	return func(d *decode.Decoder, i int, v mem.Ref) int {
		var read []byte
		if plain {
			i = d.PlainBytes(i, &read)
		} else {
			i = d.Bytes(i, &read)
		}
		copy(v.Value(t).Bytes(), read)
		return i
	}
}

// decodeInterface decodes into the interface that p points to by a method of its content.
// If there is no such method, it replaces the content of an empty interface.
func decodeInterface(d *decode.Decoder, i int, p, content any) int {
	if content != nil && !isNilPointer(content) {
		switch u := content.(type) {
		case easyUnmarshaler:
			return callWithLexer(d, i, u.UnmarshalEasyJSON)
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

// KeyDecoder decodes a map key by UnmarshalText if it has that, else by its kind, and else by a method for JSON.
func (library) KeyDecoder(t *mem.Type) decode.KeyFunc {
	return func(d *decode.Decoder, i int, key mem.Ref) bool {
		p := key.Addr(t)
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
			decodeEasyJSON(d, i, easy)
		default:
			d.Value(i, p)
		}
		return true
	}
}

// UnknownDecoder gives a member that has no field to the struct's UnmarshalUnknown. It first allocates the embedded pointers that lead to that method.
func (library) UnknownDecoder(tk typeinfo.TypeKey) decode.Func {
	t, pointers := tk.Mem(), pointersToMethod(tk.Type(), schema.UnmarshalUnknown)
	targets := make([]*mem.Type, len(pointers))
	for n, embedded := range pointers {
		targets[n] = mem.TypeOf(embedded.Target)
	}
	return func(d *decode.Decoder, i int, v mem.Ref) int {
		at := v
		for n, embedded := range pointers {
			pointer := at.Field(embedded.Offset)
			if pointer.Deref().IsNil() {
				if !embedded.Exported && !mem.Unsafe { // reflection cannot set it
					return d.NilEmbedded(i, t.NilPointer(), targets[n].NilPointer())
				}
				pointer.SetPointer(targets[n].New())
			}
			at = pointer.Deref()
		}
		u, key := v.Addr(t).(unknownsUnmarshaler), decode.UnknownKey(d)
		return callWithLexer(d, i, func(l *jlexer.Lexer) { u.UnmarshalUnknown(l, key) })
	}
}
