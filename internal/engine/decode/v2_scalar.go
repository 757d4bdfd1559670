//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"reflect"
	"strconv"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// Each scalar has a typed plan for the usual values. All others go to [v2Call.scalar], which has the rules.

type v2ScalarPlan struct {
	value Func
	// pointer returns the plan for a pointer to the type, given one that is right but slower.
	pointer func(otherwise Func) Func
}

func v2ScalarPlans(t *mem.Type) v2ScalarPlan {
	switch t.Kind() {
	case reflect.Bool:
		return withCarvedPointer[bool](planV2Bool(t))
	case reflect.Int:
		return planV2Integer[int](t)
	case reflect.Int8:
		return planV2Integer[int8](t)
	case reflect.Int16:
		return planV2Integer[int16](t)
	case reflect.Int32:
		return planV2Integer[int32](t)
	case reflect.Int64:
		return planV2Integer[int64](t)
	case reflect.Uint:
		return planV2Integer[uint](t)
	case reflect.Uint8:
		return planV2Integer[uint8](t)
	case reflect.Uint16:
		return planV2Integer[uint16](t)
	case reflect.Uint32:
		return planV2Integer[uint32](t)
	case reflect.Uint64:
		return planV2Integer[uint64](t)
	case reflect.Uintptr:
		return planV2Integer[uintptr](t)
	case reflect.Float32:
		return withCarvedPointer[float32](planV2Float32(t))
	case reflect.Float64:
		return withCarvedPointer[float64](planV2Float64(t))
	}
	return withPointer(planV2String(t), func(*Decoder, int) *string { return new(string) })
}

// The builders must not be inlined, or the calls within their closures would not be.

//go:noinline
func withPointer[T any](value Func, allocate func(d *Decoder, i int) *T) v2ScalarPlan {
	return v2ScalarPlan{value, func(otherwise Func) Func {
		return func(d *Decoder, i int, v mem.Ref) int {
			pointer := mem.As[*T](v)
			if i = d.skipOneSpace(i); *pointer != nil || d.mayBeNull(i) {
				return otherwise(d, i, v)
			}
			*pointer = allocate(d, i)
			return value(d, i, v.Deref())
		}
	}}
}

//go:noinline
func withCarvedPointer[T boolOrNumber](value Func) v2ScalarPlan {
	return withPointer(value, func(d *Decoder, i int) *T {
		var zero T
		target := &alloc[T](d, i, 1)[0]
		*target = zero
		return target
	})
}

//go:noinline
func planV2Bool(t *mem.Type) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		switch i = d.skipOneSpace(i); {
		case d.text.Bytes.Has8(i, "false"):
			*mem.As[bool](v) = false
			return i + len("false")
		case d.text.Bytes.Has8(i, "true"):
			*mem.As[bool](v) = true
			return i + len("true")
		}
		return d.v2Call().scalar(i, v, t, false)
	}
}

//go:noinline
func planV2Integer[T signedInteger | unsignedInteger](t *mem.Type) v2ScalarPlan {
	return withCarvedPointer[T](func(d *Decoder, i int, v mem.Ref) int {
		i = d.skipOneSpace(i)
		w := d.text.Bytes.U64(i)
		if length := num.ShortLength(w); length != 0 && mem.SizeOf[T]() >= 4 {
			*mem.As[T](v) = T(num.ShortValue(w, length))
			return i + length
		}
		if n, end := num.ParseUint(d.text.Bytes, i); end != 0 && T(n) >= 0 && uint64(T(n)) == n {
			*mem.As[T](v) = T(n)
			return end
		}
		if n, end := num.ParseInt(d.text.Bytes, i); end != 0 && T(n) < 0 && int64(T(n)) == n {
			*mem.As[T](v) = T(n)
			return end
		}
		return d.v2Call().scalar(i, v, t, false)
	})
}

//go:noinline
func planV2Float32(t *mem.Type) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		i = d.skipOneSpace(i)
		if f, end := num.ParseFloat32(d.text.Bytes, i); end != 0 {
			*mem.As[float32](v) = f
			return end
		}
		return d.v2Call().scalar(i, v, t, false)
	}
}

//go:noinline
func planV2Float64(t *mem.Type) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		i = d.skipOneSpace(i)
		if f, end := num.ParseFloat(d.text.Bytes, i); end != 0 {
			*mem.As[float64](v) = f
			return end
		}
		return d.v2Call().scalar(i, v, t, false)
	}
}

//go:noinline
func planV2String(t *mem.Type) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.skipOneSpace(i); d.at(i) != '"' {
			return d.v2Call().scalar(i, v, t, false)
		}
		// This repeats the start of [Decoder.String], since a call more costs a tenth.
		if n, at := scan.RunLength(d.text.StringSpecial, i+1), d.chunk.used; d.at(i+1+n) == '"' && at+n <= d.chunk.fastLimit {
			if d.chunk.bytes.Copy32(at, d.text.Bytes, i+1); n > 32 {
				d.chunk.bytes.Copy32(at+32, d.text.Bytes, i+33)
			}
			d.chunk.used = at + n
			*mem.As[string](v) = d.chunk.bytes.String(at, n)
			return i + n + 2
		}
		s, end := d.v2Call().strict.validator.Unquote(&d.text, i)
		if end == 0 {
			return d.v2Call().syntaxError(i, byValue)
		}
		*mem.As[string](v) = d.allocString(end, s)
		return end
	}
}

// newV2QuotedFunc is for a scalar inside a string.
func newV2QuotedFunc(t *mem.Type) Func {
	isInt := schema.IsInt(t.Kind())
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.skipOneSpace(i); isInt && d.at(i) == '"' {
			value := v.Value(t)
			if n, end := num.ParseInt(d.text.Bytes, i+1); end != 0 && d.at(end) == '"' && !value.OverflowInt(n) {
				value.SetInt(n)
				return end + 1
			}
		}
		return d.v2Call().scalar(i, v, t, true)
	}
}

// scalar decodes any value into a boolean, a number or a string, which may have to be inside a string.
func (c *v2Call) scalar(i int, v mem.Ref, t *mem.Type, quoted bool) int {
	if i = c.space(i); c.isNull(i) {
		c.clearForNull(v, t)
		return i + len("null")
	}
	kind, first := t.Kind(), c.at(i)
	how, fits := byValue, startsNumber(first)
	if kind == reflect.Bool {
		how, fits = byToken, first == 't' || first == 'f'
	}
	if quoted || kind == reflect.String {
		fits = first == '"'
	}
	if !fits {
		return c.wrongKind(i, t.Type, how, v2err.None)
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
		c.clearForNull(v, t)
	case kind == reflect.String:
		if quoted {
			if text, err = jsontext.AppendUnquote(nil, text); err != nil {
				return c.typeError(start, end, t.Type, v2err.Known(err))
			}
		}
		v.Value(t).SetString(c.allocString(end, text))
	default:
		if err = parseInto(v.Value(t), text, isLoose); err != nil {
			return c.typeErrorWithValue(start, end, t.Type, err)
		}
	}
	return end
}

// parseInto sets a boolean or a number. Unless it is loose, text must be in the grammar of JSON.
func parseInto(v reflect.Value, text []byte, isLoose bool) error {
	s := mem.String(text)
	switch {
	case v.Kind() == reflect.Bool && (s == "true" || s == "false"):
		v.SetBool(s == "true")
		return nil
	case v.Kind() == reflect.Bool, !isLoose && (!scan.IsNumber(text) || !v.CanFloat() && bytes.ContainsAny(text, ".eE")):
		return strconv.ErrSyntax
	case v.CanFloat():
		f, err := strconv.ParseFloat(s, v.Type().Bits())
		return setUnless(err, v.SetFloat, f)
	case v.CanInt():
		n, err := strconv.ParseInt(s, 10, v.Type().Bits())
		return setUnless(err, v.SetInt, n)
	}
	n, err := strconv.ParseUint(s, 10, v.Type().Bits())
	return setUnless(err, v.SetUint, n)
}

func setUnless[T any](err error, set func(T), value T) error {
	if err == nil {
		set(value)
	}
	return errors.Unwrap(err)
}
