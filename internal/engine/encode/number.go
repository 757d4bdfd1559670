package encode

import (
	"encoding/json"
	"reflect"
	"strconv"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// This file has the numbers and booleans, and chooses the Func for each scalar.
// None of them checks the capacity; see [Encoder.Reserve].

// newScalarFunc returns the Func for a boolean, number or string type that has no methods.
func newScalarFunc(t *mem.Type) Func {
	switch t.Type {
	case schema.NumberType:
		return mem.Typed((*Encoder).Number)
	case schema.DurationType:
		return mem.Typed((*Encoder).duration)
	}
	return ScalarFunc(t)
}

// scalarFuncs is the typed code for one kind of scalar.
type scalarFuncs struct {
	encode Func
	isZero func(mem.Ref) bool
}

func funcsFor[T comparable](encode func(*Encoder, int, *T) int) scalarFuncs {
	return scalarFuncs{mem.Typed(encode), func(v mem.Ref) bool { return *mem.As[T](v) == *new(T) }}
}

// ScalarFunc returns the Func for a boolean, number or string by its kind alone.
func ScalarFunc(t *mem.Type) Func { return scalarFuncsOf(t).encode }

func scalarFuncsOf(t *mem.Type) scalarFuncs {
	return [...]scalarFuncs{
		reflect.Bool:    funcsFor((*Encoder).Bool),
		reflect.String:  funcsFor(encodeString),
		reflect.Int:     funcsFor(encodeInt[int]),
		reflect.Int8:    funcsFor(encodeInt[int8]),
		reflect.Int16:   funcsFor(encodeInt[int16]),
		reflect.Int32:   funcsFor(encodeInt[int32]),
		reflect.Int64:   funcsFor((*Encoder).Int64),
		reflect.Uint:    funcsFor(encodeUint[uint]),
		reflect.Uint8:   funcsFor(encodeUint[uint8]),
		reflect.Uint16:  funcsFor(encodeUint[uint16]),
		reflect.Uint32:  funcsFor(encodeUint[uint32]),
		reflect.Uint64:  funcsFor((*Encoder).Uint64),
		reflect.Uintptr: funcsFor(encodeUint[uintptr]),
		reflect.Float32: funcsFor(func(e *Encoder, i int, p *float32) int {
			if isFinite(*p) {
				return num.PutFloat32(e.buf, i, *p)
			}
			return e.invalidFloat(i, reflect.ValueOf(*p).Convert(t.Type))
		}),
		reflect.Float64: funcsFor(func(e *Encoder, i int, p *float64) int {
			if isFinite(*p) {
				return num.PutFloat64(e.buf, i, *p)
			}
			return e.invalidFloat(i, reflect.ValueOf(*p).Convert(t.Type))
		}),
	}[t.Kind()]
}

// boolWords has the texts of false and true, each as a little-endian word.
var boolWords = [2]uint64{'f' | 'a'<<8 | 'l'<<16 | 's'<<24 | 'e'<<32, 't' | 'r'<<8 | 'u'<<16 | 'e'<<24}

// Bool encodes a boolean, with one store and no branch. With constants in place of the table, the compiler
// would reload those after every field of a struct.
func (e *Encoder) Bool(i int, p *bool) int {
	isTrue := 0
	if *p {
		isTrue = 1
	}
	e.buf.Put64(i, boolWords[isTrue])
	return i + len("false") - isTrue
}

// Int64 encodes an int64.
func (e *Encoder) Int64(i int, p *int64) int { return num.PutInteger(e.buf, i, uint64(*p), true) }

// Uint64 encodes a uint64.
func (e *Encoder) Uint64(i int, p *uint64) int { return num.PutInteger(e.buf, i, *p, false) }

func encodeInt[T int | int8 | int16 | int32](e *Encoder, i int, p *T) int {
	return num.PutInteger(e.buf, i, uint64(*p), true)
}

func encodeUint[T uint | uint8 | uint16 | uint32 | uintptr](e *Encoder, i int, p *T) int {
	return num.PutInteger(e.buf, i, uint64(*p), false)
}

// isFinite reports whether f is neither NaN nor an infinity. For those the difference is NaN.
func isFinite[F float32 | float64](f F) bool { return f-f == 0 }

// invalidFloat fails for a float that is not finite, or writes null under [NaNAsNull].
func (e *Encoder) invalidFloat(i int, f reflect.Value) int {
	if e.flags&NaNAsNull != 0 {
		return e.null(i)
	}
	if e.v2 != nil {
		e.v2.invalidFloat(i, f)
	}
	return e.fail(floatError(f))
}

func floatError(f reflect.Value) error {
	return &json.UnsupportedValueError{Value: reflect.ValueOf(f.Interface()), Str: strconv.FormatFloat(f.Float(), 'g', -1, 64)}
}

// Number encodes a json.Number.
func (e *Encoder) Number(i int, p *json.Number) int {
	switch n := string(*p); {
	case n == "":
		return e.Byte(i, '0')
	case scan.IsNumber(mem.ReadOnly(n)):
		return e.Put(i, n)
	}
	return e.fail(dialect.EncodeError(*p))
}
