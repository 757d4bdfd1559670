package decode

import (
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// badKey handles a key that is no number of type t, and reports whether zero stands in for it.
func (d *Decoder) badKey(i int, t reflect.Type) bool {
	s, end := d.text.Unquote(i)
	if d.rules().QuotedIsLenient() && string(s) == "null" {
		return true
	}
	d.recordError(dialect.DecodeError{Problem: dialect.BadKey, Start: i, End: end, Type: t})
	return false
}

// textKey decodes a map key by calling UnmarshalText.
func textKey(d *Decoder, i int, u encoding.TextUnmarshaler) bool {
	before := d.errs.count
	if j, ok := u.(json.Unmarshaler); ok && d.rules().KeysUseUnmarshalJSON() {
		d.Unmarshaler(i, j)
		return d.state == running && d.errs.count == before
	}
	d.TextUnmarshaler(i, u)
	return d.errs.count == before
}

// KeyFunc decodes the key whose quote is at an offset, and reports whether it fits.
type KeyFunc func(d *Decoder, i int, v mem.Ref) bool

// newKeyFunc returns the function for a key of type t, or nil if no map can have such keys.
func newKeyFunc(t reflect.Type) KeyFunc {
	typ, original := mem.TypeOf(t), newOriginalKeyFunc(t)
	switch kind := t.Kind(); {
	case t == schema.TimeType && dialect.Toolchain().UnescapesTimes():
		return asKey(FuncFor(typeinfo.StandardKey(t, 0)))
	case original != nil, !dialect.AnyKeys:
		return original
	case kind == reflect.Float32 || kind == reflect.Float64:
		return func(d *Decoder, i int, v mem.Ref) bool {
			text, _ := d.text.Unquote(i)
			return storeText(text, v.Value(typ)) || d.badKey(i, t)
		}
	case kind == reflect.Pointer && !pointsForever(t):
		target, key := mem.TypeOf(t.Elem()), newKeyFunc(t.Elem())
		return func(d *Decoder, i int, v mem.Ref) bool {
			v.SetPointer(d.newValue(target))
			return key(d, i, v.Deref())
		}
	case kind == reflect.Interface, kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return asKey(FuncFor(typeinfo.StandardKey(t, schema.IgnoreMethods)))
	}
	return asKey(newNullOnlyFunc(typ))
}

// newOriginalKeyFunc is [newKeyFunc] for the keys that the original encoding/json takes.
func newOriginalKeyFunc(t reflect.Type) KeyFunc {
	switch typ, kind := mem.TypeOf(t), t.Kind(); {
	case methodsOf(t).Has(schema.UnmarshalText):
		return func(d *Decoder, i int, v mem.Ref) bool {
			return textKey(d, i, v.Addr(typ).(encoding.TextUnmarshaler))
		}
	case kind == reflect.String || schema.IsInt(kind) || schema.IsUint(kind):
		return newKindKeyFunc(t)
	}
	return nil
}

// asKey decodes a key as the string value that it is.
func asKey(value Func) KeyFunc {
	return func(d *Decoder, i int, v mem.Ref) bool {
		before := d.errs.count
		value(d, i, v)
		return d.errs.count == before
	}
}

// newRuleKeyFunc returns the function for a key whose type has a function or a format.
//
// A rule that writes a number has had quotes put around it, and nothing tells that from a rule that writes
// digits as a string. So such a key is first offered as a number, and as a string if the rule does not take that.
func newRuleKeyFunc(key typeKey) KeyFunc {
	t, value := key.Mem(), asKey(FuncFor(key))
	return func(d *Decoder, i int, v mem.Ref) bool {
		end := d.text.NextSpecial(i + 1)
		if t.Kind() != reflect.String && d.at(end) == '"' && scan.IsNumber(d.text.Bytes.Slice(i+1, end-i-1)) {
			before, count, unread := d.errs.mark(), d.errs.count, d.calls.unread
			if value(d, i+1, v) && d.state == running && d.calls.unread == unread {
				return true
			}
			d.errs.forgetSince(before)
			d.errs.count, d.state = count, running
			v.Value(t).SetZero()
		}
		return value(d, i, v) && d.state == running
	}
}

// newKindKeyFunc returns the KeyFunc for a string or an integer, whatever its methods.
func newKindKeyFunc(t reflect.Type) KeyFunc {
	if t.Kind() == reflect.String {
		return func(d *Decoder, i int, v mem.Ref) bool { return d.String(i, mem.As[string](v)) != 0 }
	}
	typ := mem.TypeOf(t)
	quoted := newIntegerKeyFunc(typ)
	return func(d *Decoder, i int, v mem.Ref) bool {
		if quoted(d, i, v) != 0 {
			return true
		}
		text, _ := d.text.Unquote(i)
		return storeText(text, v.Value(typ)) || d.storeDuration(i, v, typ) || d.badKey(i, t)
	}
}

// newIntegerKeyFunc returns a function that reads a key which is a JSON integer of a usual type, and otherwise returns 0.
func newIntegerKeyFunc(t *mem.Type) Func {
	return withQuotedIntegers(t, func(*Decoder, int, mem.Ref) int { return 0 })
}

// readMapKey stores the key at i of a map from strings, and returns the offset after it. Under v1 it is the slow path.
//
// Package json/v2 always comes here. It must know at once if a key is repeated, even where that is no error, and
// has rules of its own for the rest of the object after that or after an error. Then ok is false, and next is the key's offset.
func (d *Decoder) readMapKey(i int, set *scan.KeySet, p *string) (next int, ok bool) {
	if d.at(i) != '"' {
		if i = d.skipSpace(i); d.at(i) != '"' {
			return i, false
		}
	}
	v := &d.strict.validator
	switch n := d.plainLen(i); {
	case !d.isV2():
	case d.errs.count > 0:
		return i, false
	case d.at(i+1+n) != '"':
		key, end := v.Unquote(&d.text, i)
		if end == 0 || !v.Keys.Add(set, mem.View(key), 0, len(key)) {
			return i, false
		}
		*p = d.allocString(end, key)
		return end, true
	case !v.Keys.Add(set, d.text.Bytes, i+1, n):
		return i, false
	}
	return d.String(i, p), true
}
