//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	"reflect"
	"strconv"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// namingType puts t into the error of f, a shared function that knows only the underlying type.
func namingType(t reflect.Type, f Func) Func {
	if t.PkgPath() == "" {
		return f
	}
	return func(d *Decoder, i int, v mem.Ref) int {
		before := d.errs.count
		i = f(d, i, v)
		if before == 0 && d.errs.count > 0 { // Only the first error is kept.
			if e := v2err.Semantic(d.v2Call().err); e != nil {
				e.GoType = t
			}
		}
		return i
	}
}

func (c *v2Call) mismatch(i int, t reflect.Type) (next int, clears bool) {
	switch {
	case !schema.IsScalar(t.Kind()):
		return c.wrongKind(i, t, byToken, v2err.None), false
	case c.isNull(i):
		return i + len("null"), !c.options.Has(schema.LegacyMerge)
	}
	// The shared code has stored every value that fits, so this only finds out what the error is.
	return c.scalar(i, reflect.New(t).Elem(), false), false
}

// scalar decodes any value into a boolean, a number or a string, which may have to be inside a string.
func (c *v2Call) scalar(i int, v reflect.Value, quoted bool) int {
	i = c.skipSpace(i)
	t, first := v.Type(), c.at(i)
	how, isRightKind := byValue, startsNumber(first)
	if t.Kind() == reflect.Bool {
		how, isRightKind = byToken, first == 't' || first == 'f'
	}
	if quoted || t.Kind() == reflect.String {
		isRightKind = first == '"'
	}
	if c.isNull(i) {
		c.clearValueForNull(v)
		return i + len("null")
	}
	if !isRightKind {
		return c.wrongKind(i, t, how, v2err.None)
	}
	start, end := c.wholeValue(i, how)
	if end == 0 {
		return c.text.Len
	}
	text, isLoose := c.text.Bytes.Slice(start, end-start), quoted && c.options.Has(schema.LegacyStringify)
	if first == '"' {
		text, _ = c.text.Unquote(start)
	}
	var err error
	switch {
	case isLoose && string(text) == "null":
		c.clearValueForNull(v)
	case t.Kind() == reflect.String:
		if quoted {
			if text, err = jsontext.AppendUnquote(nil, text); err != nil {
				return c.typeError(start, end, t, v2err.Known(err))
			}
		}
		v.SetString(c.allocString(end, text))
	case t.Kind() != reflect.Bool && !isLoose && (!scan.IsNumber(text) || !v.CanFloat() && bytes.ContainsAny(text, ".eE")):
		err = strconv.ErrSyntax // The grammar of JSON is narrower than that of strconv.
	default:
		err = parseScalar(text, v)
	}
	if err != nil {
		return c.typeErrorWithValue(start, end, t, err)
	}
	return end
}

// newV2QuotedFunc is for a scalar inside a string.
func newV2QuotedFunc(t *mem.Type) Func {
	return withQuotedIntegers(t, func(d *Decoder, i int, v mem.Ref) int { return d.v2Call().scalar(i, v.Value(t), true) })
}

// newV2NumberFunc does what the UnmarshalJSONFrom of a json.Number does.
func newV2NumberFunc(t *mem.Type) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		c := d.v2Call()
		start, end := c.wholeValue(i, byValue)
		if end == 0 {
			return d.text.Len
		}
		text := d.text.Bytes.Slice(start, end-start)
		isString := text[0] == '"'
		if isString {
			text, _ = d.text.Unquote(start)
		}
		switch {
		case d.isNull(start):
			c.clearForNull(v, t)
			return end
		case isString && scan.IsNumber(text), startsNumber(d.at(start)) && !c.options.Has(schema.StringifyNumbers):
			*mem.As[json.Number](v) = json.Number(d.allocString(end, text))
			return end
		case !c.wantsError():
			return c.report(nil, end)
		}
		e := c.errorAfter(start, end, t.Type, nil)
		if isString {
			e.JSONValue, e.Err = bytes.Clone(d.text.Bytes.Slice(start, end-start)), strconv.ErrSyntax
		}
		if c.isLegacy() { // a method's error then gets no place
			e.ByteOffset, e.JSONPointer = 0, ""
		}
		return c.report(e, end)
	}
}

// stringValue unquotes the string at i into temporary memory, for a v that takes only strings and null. It handles any
// other value itself. Then start is negative, and end is the offset to go on at.
func (c *v2Call) stringValue(i int, v reflect.Value, cause v2err.Cause) (text []byte, start, end int) {
	switch i = c.skipSpace(i); {
	case c.isNull(i):
		c.clearValueForNull(v)
		return nil, -1, i + len("null")
	case c.at(i) != '"':
		return nil, -1, c.wrongKind(i, v.Type(), byValue, cause)
	}
	if text, end = c.strict.validator.Unquote(&c.text, i); end == 0 {
		return nil, -1, c.syntaxError(i, byValue)
	}
	return text, i, end
}
