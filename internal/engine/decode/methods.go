package decode

import (
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
	"github.com/briskjson/briskjson/internal/stdjson/hook"
)

// callState is what a Decoder keeps for calling the user's methods and functions.
type callState struct {
	reader Reader
	// readerBytes is a scalar of the reader, kept apart so that a wire.Reader stays comparable.
	readerBytes []byte
	hooks       *hook.Reader
	// unread counts the values that a function or a wire method has left unread.
	unread int
}

// Unmarshaler decodes by calling UnmarshalJSON.
func (d *Decoder) Unmarshaler(i int, u json.Unmarshaler) int {
	value, start, end := d.rawForMethod(i)
	if value == nil {
		return end
	}
	err := u.UnmarshalJSON(value)
	d.resume()
	return d.afterMethod(start, end, err, "UnmarshalJSON")
}

func (d *Decoder) afterMethod(start, end int, err error, method string) int {
	if err != nil {
		return d.methodFailed(start, end, d.rules().MethodError(err, method))
	}
	return end
}

// TextUnmarshaler decodes by calling UnmarshalText.
func (d *Decoder) TextUnmarshaler(i int, u encoding.TextUnmarshaler) int {
	i = d.skipOneSpace(i)
	if end := i + 1 + d.plainLen(i); d.at(i) == '"' && d.at(end) == '"' && d.mode&(Pooled|CheckBeforeMethods) == 0 {
		if err := u.UnmarshalText(d.input.bytes[i+1 : end : end]); err != nil {
			return d.afterMethod(i, end+1, err, "UnmarshalText")
		}
		return end + 1
	}
	i, null := d.Null(i)
	if null {
		if v := reflect.ValueOf(u).Elem(); d.rules().NullClearsText() && (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) {
			v.SetZero()
		}
		return i
	}
	if !d.mayCallMethod() {
		return d.text.Len
	}
	s, end, ok := d.unquote(i)
	if !ok {
		return d.reject(end, dialect.NotText, u)
	}
	// The method may keep its argument, so it never sees memory that a later call reuses, unless that is an arena's.
	if d.text.NextSpecial(i+1) == end-1 && d.mode&Pooled == 0 {
		s = d.input.bytes[i+1 : end-1 : end-1]
	} else {
		s = d.allocBytes(end, s)
	}
	return d.afterMethod(i, end, u.UnmarshalText(s), "UnmarshalText")
}

// newHookFunc decodes by calling UnmarshalJSONFrom, and by otherwise where that declines.
func newHookFunc(t *mem.Type, settings hook.Settings, otherwise Func) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		value, start, end := d.rawForMethod(i)
		if value == nil {
			return end
		}
		if d.calls.hooks == nil {
			d.calls.hooks = hook.GetReader()
		}
		declined, err := d.calls.hooks.Call(v.Addr(t), value, settings|d.flags.forHooks())
		d.resume()
		switch {
		case declined:
			return otherwise(d, start, v)
		case err != nil:
			return d.userError(dialect.DecodeError{Problem: dialect.FromHook, Start: start, End: end, Cause: err, HookStart: d.calls.hooks.Start()})
		}
		return end
	}
}

func (f Flags) forHooks() hook.Settings {
	return hook.UseNumber.If(f&UseNumber != 0) |
		hook.RejectUnknown.If(f&DisallowUnknownFields != 0) |
		hook.CaseSensitive.If(f&CaseSensitive != 0)
}
