package query

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/wire"
)

// A Value is a part of a document. It points into the document's bytes, and is good while those
// stay as they are. The zero Value stands for none: reading it fails with [ErrNotFound].
//
// A Value can be a field of a struct that is decoded or encoded, as a [json.RawMessage] can.
type Value struct {
	// raw keeps the capacity of the rest of the document, from which a [scan.Ends] works out its offset. It must be
	// clipped before it leaves this package.
	raw     []byte
	lineage *lineage
}

// Kind is a kind of JSON value. It is the same type as [wire.Kind].
type Kind = wire.Kind

// The kinds. Invalid is that of the zero [Value].
const (
	Invalid = wire.Invalid
	Null    = wire.Null
	Bool    = wire.Bool
	Number  = wire.Number
	String  = wire.String
	Array   = wire.Array
	Object  = wire.Object
)

// Kind returns the kind of v.
func (v Value) Kind() Kind {
	if v.raw == nil {
		return Invalid
	}
	return Kind(scan.KindOf(v.raw[0]))
}

// Raw returns the text of v, with no space around it. It is not a copy.
func (v Value) Raw() json.RawMessage { return slices.Clip(v.raw) }

// Format prints [Value.Raw] as a string. For the content of a JSON string, see [Value.Text].
func (v Value) Format(f fmt.State, verb rune) {
	_, _ = fmt.Fprintf(f, fmt.FormatString(f, verb), string(v.raw))
}

// MarshalJSON returns [Value.Raw], so that a Value can be a part of other JSON.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.raw == nil {
		return nil, errors.New("query: the zero Value has no JSON")
	}
	return v.Raw(), nil
}

// UnmarshalJSON makes v a copy of the JSON value in text. That includes null, whose kind is [Null].
func (v *Value) UnmarshalJSON(text []byte) error {
	if err := check(text); err != nil {
		return err
	}
	*v = Value{raw: bytes.Clone(bytes.TrimSpace(text))}
	return nil
}

// Decode stores v in what target points to, as [json.Unmarshal] does.
func (v Value) Decode(target any) error {
	if v.raw == nil {
		return ErrNotFound
	}
	return json.Unmarshal(v.Raw(), target)
}

// Text returns the content of a string. Like Bool, Int, Uint and Float, it fails with a [*json.UnmarshalTypeError] for
// null and for a value of another kind. It also fails for bytes that are not UTF-8, which [Value.Decode] replaces with
// U+FFFD.
func (v Value) Text() (string, error) {
	s, ok := scan.UnquoteString(v.raw)
	if !ok {
		return decodeAs[string](v)
	}
	// If the content equals the text between the quotes, no byte was replaced, and the check can be skipped.
	if s != mem.String(v.raw[1:len(v.raw)-1]) && !utf8.Valid(v.raw) {
		at := scan.InvalidUTF8(v.raw)
		return "", fmt.Errorf("query: the string is not UTF-8: it has the byte %#x at offset %d; convert the input to UTF-8", v.raw[at], at)
	}
	return s, nil
}

// Bool returns the value of true or false.
func (v Value) Bool() (bool, error) {
	if text := mem.String(v.raw); text == "true" || text == "false" {
		return text == "true", nil
	}
	return decodeAs[bool](v)
}

// Int returns a number that has no fraction and no exponent.
func (v Value) Int() (int64, error) {
	if n, err := strconv.ParseInt(mem.String(v.raw), 10, 64); err == nil && scan.IsPlainNumber(v.raw) {
		return n, nil
	}
	return decodeAs[int64](v)
}

// Uint is like [Value.Int], for a number with no sign.
func (v Value) Uint() (uint64, error) {
	if n, err := strconv.ParseUint(mem.String(v.raw), 10, 64); err == nil && scan.IsPlainNumber(v.raw) {
		return n, nil
	}
	return decodeAs[uint64](v)
}

// Float returns the float64 that is nearest to a number.
func (v Value) Float() (float64, error) {
	if f, err := strconv.ParseFloat(mem.String(v.raw), 64); err == nil && scan.IsNumber(v.raw) {
		return f, nil
	}
	return decodeAs[float64](v)
}

// decodeAs lets package json create the error for a method such as Int, whose own check has failed.
func decodeAs[T any](v Value) (result T, err error) {
	if err = v.Decode(&result); err == nil && v.Kind() == Null {
		err = &json.UnmarshalTypeError{Value: "null", Type: reflect.TypeFor[T]()}
	}
	return result, err
}

// Get is [Get] for a pointer that starts at v. It checks no syntax, so on a Value from [Peek] it too may be wrong.
func (v Value) Get(pointer string) (Value, error) {
	if err := checkPointer(pointer); err != nil {
		return Value{}, err
	}
	if v.raw == nil {
		return Value{}, notFound(pointer)
	}
	w := v.walker()
	found, ok := findLast(&w, 0, pointer)
	if !ok || found.end == 0 {
		return Value{}, lookupError(v.raw, pointer, ok)
	}
	return v.lineage.part(w.Text[found.start:found.end]), nil
}

// Members yields the keys and values of an object in their order, repeated keys included. For another kind it yields nothing.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.Kind() != Object {
			return
		}
		w := v.walker()
		for at, more := w.Next(1); more; {
			c := w.Member(at)
			key, ok := scan.UnquoteString(v.raw[at:max(at, c.KeyEnd)])
			if !ok || c.End == 0 || !yield(key, v.lineage.part(w.Text[c.Start:c.End])) {
				return
			}
			at, more = w.Next(c.End)
		}
	}
}

// Elements yields the indexes and elements of an array. For another kind it yields nothing.
func (v Value) Elements() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		if v.Kind() != Array {
			return
		}
		w := v.walker()
		at, more := w.Next(1)
		for n := 0; more; n++ {
			end := w.End(at)
			if end == 0 || !yield(n, v.lineage.part(w.Text[at:end])) {
				return
			}
			at, more = w.Next(end)
		}
	}
}
