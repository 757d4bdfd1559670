package decode

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/formats"
)

// newFormatFunc returns the function for a time, a duration or bytes in a format, which has been checked.
func newFormatFunc(tk typeKey, format string) Func {
	t, subject := tk.Mem(), schema.SubjectOf(tk.SchemaType())
	unit, isNumber := formats.UnitOf(subject, format)
	switch {
	case isNumber && subject == formats.Time:
		return newNumberFormatFunc(t, unit.ParseTime)
	case isNumber:
		return newNumberFormatFunc(t, unit.ParseDuration)
	case subject == formats.Time:
		layout := formats.NewLayout(format, tk.Profile().Zone())
		return newTextFormatFunc(t, func(_ *Decoder, _ int, text []byte, v mem.Ref) error {
			// Package time copies what it keeps of the text, for an error or for the name of a zone.
			parsed, err := layout.Parse(mem.String(text))
			return storeUnless(err, v, parsed)
		})
	case subject == formats.Duration:
		return newTextFormatFunc(t, func(_ *Decoder, _ int, text []byte, v mem.Ref) error {
			parsed, err := time.ParseDuration(mem.String(text))
			if err != nil { // This error keeps the text.
				_, err = time.ParseDuration(string(text))
			}
			return storeUnless(err, v, parsed)
		})
	}
	alphabet := formats.AlphabetOf(format)
	return newTextFormatFunc(t, func(d *Decoder, end int, text []byte, v mem.Ref) error {
		b, err := alphabet.AppendDecode(d.bytesBuffer(end, 3*len(text)/alphabet.EncodedLen(3), nil), text)
		switch {
		case err != nil:
		case t.Kind() == reflect.Slice:
			v.Value(t).SetBytes(slices.Clip(b))
		case len(b) != t.Type.Len():
			return fmt.Errorf("%d bytes do not fit %v", len(b), t)
		default:
			copy(v.Value(t).Bytes(), b)
		}
		return err
	})
}

func storeUnless[T any](err error, v mem.Ref, value T) error {
	if err == nil {
		*mem.As[T](v) = value
	}
	return err
}

func newNumberFormatFunc[T any](t *mem.Type, parse func(number string) (T, bool)) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		i = d.text.SkipSpace(i)
		number, end := d.numberOrQuoted(i)
		value, ok := parse(number)
		if number == "" || !ok {
			return d.notNumeric(i, t.NilPointer())
		}
		*mem.As[T](v) = value
		return end
	}
}

func newTextFormatFunc(t *mem.Type, store func(d *Decoder, end int, text []byte, v mem.Ref) error) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		i = d.text.SkipSpace(i)
		text, end, ok := d.unquote(i)
		if !ok {
			if t.Kind() == reflect.Slice && d.isNull(end) {
				v.SetNil()
			}
			return d.mismatch(end, t.NilPointer())
		}
		if err := store(d, end, text, v); err != nil {
			return d.invalidValue(i, end, func() error {
				// Package time repeats the whole text in its errors, and that may be huge.
				if len(text) > 256 && t.Kind() != reflect.Slice && t.Kind() != reflect.Array {
					return fmt.Errorf("%s… is no %v", d.excerpt(i), t)
				}
				return err
			})
		}
		return end
	}
}
