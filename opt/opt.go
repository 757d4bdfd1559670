// Package opt has an optional value that tells an absent member from a null one, and
// both from one that is set, with no pointer and no allocation.
//
// Tag the field omitzero, so that an absent value is left out again on encoding. That
// works with this module's json package and with encoding/json alike. Generated code
// reads and writes the value in line, and honours omitempty too, as does a Codec.
package opt

import (
	"bytes"
	"fmt"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/wire"
)

// State says whether a [Value] is there.
type State uint8

// The states: the member was missing, it was null, or it had a value.
const (
	Absent State = iota
	Null
	Set
)

// Value is a T that may be absent or null. The zero Value is absent.
type Value[T any] struct {
	// V is the value, if State is Set.
	V     T
	State State
}

// Of returns a Value that is set to v.
func Of[T any](v T) Value[T] { return Value[T]{v, Set} }

// Get returns the value and whether it is set.
func (o Value[T]) Get() (T, bool) { return o.V, o.State == Set }

// Or returns the value if it is set, and otherwise fallback.
func (o Value[T]) Or(fallback T) T {
	if o.State == Set {
		return o.V
	}
	return fallback
}

// IsDefined reports whether the value is set or null. In generated code and under a Codec, omitempty leaves out a
// value that is not.
func (o Value[T]) IsDefined() bool { return o.State != Absent }

// IsZero reports whether the value is absent. The omitzero option leaves out a value that is.
func (o Value[T]) IsZero() bool { return o.State == Absent }

// String formats the value, or returns "<absent>" or "<null>".
func (o Value[T]) String() string {
	switch o.State {
	case Set:
		return fmt.Sprint(o.V)
	case Null:
		return "<null>"
	}
	return "<absent>"
}

// MarshalWire writes the value, or null if it is not set.
func (o Value[T]) MarshalWire(w *wire.Writer) {
	if o.State != Set {
		w.Null()
		return
	}
	w.Value(o.V)
}

// UnmarshalWire reads null as [Null], and anything else into V. Unlike UnmarshalJSON,
// it lets the caller's settings reach V.
func (o *Value[T]) UnmarshalWire(r *wire.Reader) {
	if r.Kind() == wire.Null {
		*o = Value[T]{State: Null}
		return
	}
	o.State = Set
	r.Value(&o.V)
}

// MarshalJSON encodes the value, or null if it is not set.
func (o Value[T]) MarshalJSON() ([]byte, error) {
	if o.State != Set {
		return []byte("null"), nil
	}
	return encode.MarshalForStandard(o.V)
}

// UnmarshalJSON decodes null as [Null], and anything else into V.
func (o *Value[T]) UnmarshalJSON(data []byte) error {
	if string(bytes.TrimSpace(data)) == "null" {
		*o = Value[T]{State: Null}
		return nil
	}
	o.State = Set
	return decode.Unmarshal(data, &o.V, 0, decode.Transient)
}
