// Package opt stands in for github.com/mailru/easyjson/opt: scalars that may be
// undefined, without a pointer. New code should use briskjson's own opt package,
// which holds any type and tells null from absent.
package opt

import (
	"fmt"

	"github.com/briskjson/briskjson/compat/easyjson/jlexer"
	"github.com/briskjson/briskjson/compat/easyjson/jwriter"
)

type scalar interface {
	int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64 | float32 | float64 | bool | string
}

// Optional is the type of which [Int], [String] and the rest are aliases. An undefined one is null in JSON.
type Optional[T scalar] struct {
	V       T    // the value
	Defined bool // whether there is a value
}

// Get returns the value, or fallback if it is undefined.
func (o Optional[T]) Get(fallback T) T {
	if o.Defined {
		return o.V
	}
	return fallback
}

// IsDefined reports whether there is a value. Generated code asks it for omitempty.
func (o Optional[T]) IsDefined() bool { return o.Defined }

// String formats the value as fmt.Sprint does, or returns "<undefined>".
func (o Optional[T]) String() string {
	if o.Defined {
		return fmt.Sprint(o.V)
	}
	return "<undefined>"
}

// MarshalJSON returns the value, or null.
func (o Optional[T]) MarshalJSON() ([]byte, error) {
	var w jwriter.Writer
	o.MarshalEasyJSON(&w)
	return w.BuildBytes()
}

// UnmarshalJSON reads a value, or null.
func (o *Optional[T]) UnmarshalJSON(data []byte) error {
	l := jlexer.Lexer{Data: data}
	o.UnmarshalEasyJSON(&l)
	l.Consumed()
	return l.Error()
}

// MarshalEasyJSON writes the value, or null.
func (o Optional[T]) MarshalEasyJSON(w *jwriter.Writer) {
	if !o.Defined {
		w.RawString("null")
		return
	}
	switch p := any(&o.V).(type) {
	case *int:
		w.Int(*p)
	case *int8:
		w.Int8(*p)
	case *int16:
		w.Int16(*p)
	case *int32:
		w.Int32(*p)
	case *int64:
		w.Int64(*p)
	case *uint:
		w.Uint(*p)
	case *uint8:
		w.Uint8(*p)
	case *uint16:
		w.Uint16(*p)
	case *uint32:
		w.Uint32(*p)
	case *uint64:
		w.Uint64(*p)
	case *float32:
		w.Float32(*p)
	case *float64:
		w.Float64(*p)
	case *bool:
		w.Bool(*p)
	case *string:
		w.String(*p)
	}
}

// UnmarshalEasyJSON reads a value, or null.
func (o *Optional[T]) UnmarshalEasyJSON(l *jlexer.Lexer) {
	if l.IsNull() {
		l.Skip()
		*o = Optional[T]{}
		return
	}
	o.Defined = true
	switch p := any(&o.V).(type) {
	case *int:
		*p = l.Int()
	case *int8:
		*p = l.Int8()
	case *int16:
		*p = l.Int16()
	case *int32:
		*p = l.Int32()
	case *int64:
		*p = l.Int64()
	case *uint:
		*p = l.Uint()
	case *uint8:
		*p = l.Uint8()
	case *uint16:
		*p = l.Uint16()
	case *uint32:
		*p = l.Uint32()
	case *uint64:
		*p = l.Uint64()
	case *float32:
		*p = l.Float32()
	case *float64:
		*p = l.Float64()
	case *bool:
		*p = l.Bool()
	case *string:
		*p = l.String()
	}
}
