package decode

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/num"
	"github.com/briskjson/briskjson/internal/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// planQuoted returns the plan for a field with the string option. It reads what
// Marshal writes for such a field. What else encoding/json lets through, and how it
// words the rest, differs by toolchain in many details, so that is left to it.
func planQuoted(t reflect.Type) plan {
	plain, typ, base := planFor(t), mem.TypeOf(t), t
	if t.Kind() == reflect.Pointer {
		base = t.Elem()
	}
	methods := methodsOf(base)
	var read func(d *Decoder, i int, v mem.Ref) (end int)
	switch {
	case dialect.V2 && (methods.Has(schema.UnmarshalJSONFrom) && base != schema.NumberType):
	case dialect.V2 && (methods != 0 && base != schema.NumberType || !schema.TakesQuotes(t)):
		// The option does nothing here, except that a quoted null clears a pointer.
		if t.Kind() != reflect.Pointer || base.Kind() == reflect.Pointer || base.Kind() == reflect.Interface {
			return plain
		}
		read = func(d *Decoder, i int, v mem.Ref) int {
			if d.text.Bytes.Has8(i, `"null"`) {
				return 0
			}
			return plain(d, i, v)
		}
	case !schema.TakesQuotes(t):
		return plain
	default:
		read = quotedScalar(typ, mem.TypeOf(base), methods)
	}
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.text.SkipSpace(i); read != nil {
			if d.isNull(i) {
				return plain(d, i, v)
			}
			if end := read(d, i, v); end != 0 {
				return end
			}
		}
		return d.delegate(i, v.Value(typ), ",string")
	}
}

// quotedScalar returns a function that decodes into a t, which is base or a pointer
// to it, or returns 0 having changed nothing that encoding/json would not.
func quotedScalar(t, base *mem.Type, methods schema.Methods) plan {
	return func(d *Decoder, i int, v mem.Ref) int {
		if d.at(i) != '"' {
			return 0
		}
		inner, end := d.text.Unquote(i)
		if end == 0 || len(inner) == 0 || inner[0] == 'n' {
			return 0
		}
		if t.Kind() == reflect.Pointer {
			if v.Deref().IsNil() {
				v.Point(base.New())
			}
			v = v.Deref()
		}
		switch {
		case methods.Has(schema.UnmarshalJSON):
			u, _ := v.Addr(base).(json.Unmarshaler)
			return d.returned(i, end, u.UnmarshalJSON(slices.Clone(inner)), "UnmarshalJSON")
		case methods.Has(schema.UnmarshalText):
			return 0
		case !storeQuoted(inner, v.Value(base)):
			var duration int64
			if duration, end = d.quotedDuration(i, base.Type); end != 0 {
				v.Value(base).SetInt(duration)
			}
		}
		return end
	}
}

// storeQuoted sets v from the JSON scalar in text, which has padding after it, if that fits.
func storeQuoted(text []byte, v reflect.Value) bool {
	switch kind := v.Kind(); {
	case v.Type() == schema.NumberType:
		if !scan.IsNumber(text) {
			return false
		}
		v.SetString(string(text))
	case kind == reflect.String:
		s, ok := scan.UnquoteString(text)
		if !ok || bytes.Contains(text, []byte(`\ud`)) || bytes.Contains(text, []byte(`\uD`)) {
			return false // a surrogate may lack its partner
		}
		v.SetString(s)
	case kind == reflect.Bool:
		if string(text) != "true" && string(text) != "false" {
			return false
		}
		v.SetBool(text[0] == 't')
	default:
		return storeQuotedNumber(text, v)
	}
	return true
}

func storeQuotedNumber(text []byte, v reflect.Value) bool {
	// What follows the text is not ours to read as digits, so give it an end.
	var room [2 * num.Room]byte
	if len(text) > num.Room {
		return false
	}
	copy(room[:], text)
	b := mem.View(room[:])
	switch kind := v.Kind(); {
	case schema.IsInt(kind):
		n, end := num.ParseInt(b, 0)
		if end != len(text) || v.OverflowInt(n) {
			return false
		}
		v.SetInt(n)
	case schema.IsUint(kind):
		n, end := num.ParseUint(b, 0)
		if end != len(text) || v.OverflowUint(n) {
			return false
		}
		v.SetUint(n)
	default:
		f, end := num.ParseFloat(b, 0)
		if _, ok := num.Narrow(f); end != len(text) || kind == reflect.Float32 && !ok {
			return false
		}
		v.SetFloat(f)
	}
	return true
}
