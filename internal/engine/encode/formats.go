package encode

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/formats"
)

// planFormatted returns the plan for a time, a duration or bytes in a format, which has been checked.
func planFormatted(tk typeKey, format string) encodeFunc {
	subject := schema.SubjectOf(tk.SchemaType())
	unit, isNumber := formats.UnitOf(subject, format)
	switch {
	case isNumber && subject == formats.Time:
		number := planAsNumber(unit.AppendTime)
		return func(e *Encoder, i int, v mem.Ref) int {
			if t := mem.As[time.Time](v); !formats.HoldsTime(*t) {
				return e.fail(fmt.Errorf("json: the format %s cannot hold a time in the year %d", format, t.Year()))
			}
			return number(e, i, v)
		}
	case isNumber:
		return planAsNumber(unit.AppendDuration)
	case subject == formats.Time:
		layout := formats.NewLayout(format, tk.Profile().Zone())
		return func(e *Encoder, i int, v mem.Ref) int {
			text, err := layout.Append(e.spareScratch(), *mem.As[time.Time](v))
			if err != nil {
				return e.fail(err)
			}
			return e.text(i, mem.String(text))
		}
	case subject == formats.Duration:
		return func(e *Encoder, i int, v mem.Ref) int { return e.text(i, mem.As[time.Duration](v).String()) }
	}
	return planAsLetters(tk.Mem(), formats.AlphabetOf(format))
}

func planAsNumber[T any](appendNumber func([]byte, T) []byte) encodeFunc {
	return func(e *Encoder, i int, v mem.Ref) int {
		i = e.reserveBytes(i, formats.MaxLen)
		return len(appendNumber(e.storage[:i], *mem.As[T](v)))
	}
}

func planAsLetters(t *mem.Type, alphabet formats.Alphabet) encodeFunc {
	return func(e *Encoder, i int, v mem.Ref) int {
		value := v.Value(t)
		if t.Kind() == reflect.Slice && value.IsNil() && e.flags&NilSliceAsEmpty == 0 {
			return e.null(i)
		}
		i = e.Byte(i, '"')
		for piece := range slices.Chunk(value.Bytes(), 3*leastPiece) { // base64 takes three bytes at a time
			n := alphabet.EncodedLen(len(piece))
			i = e.reserveBytes(i, n)
			alphabet.Encode(e.storage[i:], piece)
			i += n
		}
		return e.Byte(i, '"')
	}
}
