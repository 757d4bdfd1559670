package encode

import (
	"fmt"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/rfc3339"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/formats"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// Time encodes a time.Time.
func (e *Encoder) Time(i int, t *time.Time) int { return e.time(i, t, false) }

// time writes t in RFC 3339. If that cannot hold it, the error names *time.Time or time.Time as asPointer says.
func (e *Encoder) time(i int, t *time.Time, asPointer bool) int {
	i = e.Reserve(i)
	switch n := rfc3339.Put((*[rfc3339.MaxLen]byte)(e.storage[i+1:]), *t); {
	case n != 0:
		return e.Byte(e.Byte(i, '"')+n, '"')
	case e.v2 != nil:
		e.v2.invalidTime(i, *t)
	case asPointer:
		return e.fail(dialect.EncodeError(new(*t)))
	}
	return e.fail(dialect.EncodeError(*t))
}

func (e *Encoder) duration(i int, p *time.Duration) int {
	if e.flags&DurationStrings != 0 {
		return e.Text(i, p.String())
	}
	return num.PutInt(e.buf, i, int64(*p))
}

// newFormattedFunc returns the Func for a time, a duration or bytes in a format that package schema has checked.
func newFormattedFunc(tk typeKey, format string) Func {
	subject := schema.SubjectOf(tk.SchemaType())
	unit, isNumber := formats.UnitOf(subject, format)
	switch {
	case isNumber && subject == formats.Time:
		number := newUnitFunc(unit.AppendTime)
		return func(e *Encoder, i int, v mem.Ref) int {
			if t := mem.As[time.Time](v); !formats.HoldsTime(*t) {
				return e.fail(fmt.Errorf("json: the format %s cannot hold a time in the year %d", format, t.Year()))
			}
			return number(e, i, v)
		}
	case isNumber:
		return newUnitFunc(unit.AppendDuration)
	case subject == formats.Time:
		layout := formats.NewLayout(format, tk.Profile().Zone())
		return func(e *Encoder, i int, v mem.Ref) int {
			text, err := layout.Append(e.spareScratch(), *mem.As[time.Time](v))
			if err != nil {
				return e.fail(err)
			}
			return e.Text(i, mem.String(text))
		}
	case subject == formats.Duration:
		return func(e *Encoder, i int, v mem.Ref) int { return e.Text(i, mem.As[time.Duration](v).String()) }
	}
	return newAlphabetFunc(tk.Mem(), formats.AlphabetOf(format))
}

// newUnitFunc returns the Func for a time or a duration that is written as a number of some unit.
func newUnitFunc[T any](appendNumber func([]byte, T) []byte) Func {
	return func(e *Encoder, i int, v mem.Ref) int {
		i = e.reserveBytes(i, formats.MaxLen)
		return len(appendNumber(e.storage[:i], *mem.As[T](v)))
	}
}
