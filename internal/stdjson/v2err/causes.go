//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2err

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"io"
	"reflect"
	"time"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// Cause gives the cause of an error. It is a function, since most errors under the legacy option are never worded.
type Cause = func() error

// None is for an error that has no further cause.
func None() error { return nil }

// Known returns err as a [Cause].
func Known(err error) Cause { return func() error { return err } }

// OfUnmarshaling returns why text is no value for what p points to, which must run no code of the user's.
func OfUnmarshaling(text string, p any, options ...jsonv2.Options) error {
	return errors.Unwrap(jsonv2.Unmarshal([]byte(text), p, options...))
}

// OfMarshaling returns why v, which must run no code of the user's, has no JSON.
func OfMarshaling(v any) error {
	_, err := jsonv2.Marshal(v)
	return errors.Unwrap(err)
}

// Misquoted is the string option on a type to which it does not apply.
func Misquoted() error {
	return OfMarshaling(struct {
		Field bool `json:",string"`
	}{})
}

// NoDefault is a time.Duration with no format.
func NoDefault() error { return OfMarshaling(time.Duration(0)) }

// NilInterface is a destination whose type cannot be told.
func NilInterface() error { return OfUnmarshaling("0", new(error)) }

// NilEmbedded is a field behind a nil pointer that is not exported.
func NilEmbedded() error {
	type inner struct{ Field int }
	return OfUnmarshaling(`{"Field":0}`, new(struct{ *inner }))
}

// AmbiguousName is a name that matches several fields, but none exactly.
func AmbiguousName() error {
	return OfUnmarshaling(`{"ab":0}`, new(struct{ AB, Ab int }), jsonv2.MatchCaseInsensitiveNames(true))
}

// TooFewElements is about a Go array.
func TooFewElements() error { return OfUnmarshaling("[]", new([1]int)) }

// TooManyElements is about a Go array.
func TooManyElements() error { return OfUnmarshaling("[0]", new([0]int)) }

// NotText is a value other than a string for UnmarshalText.
func NotText() error { return OfUnmarshaling("0", new(textual)) }

type textual struct{}

func (*textual) UnmarshalText([]byte) error { return nil }

// RawNotObject is a raw field with the embed option that holds no object.
func RawNotObject() error {
	return OfMarshaling(struct {
		Members jsontext.Value `json:",embed"`
	}{jsontext.Value("0")})
}

// InvalidUTF8 is about a Go string.
func InvalidUTF8() error { return OfMarshaling("\xff") }

// Cycle is a value that holds itself.
func Cycle() error {
	cycle := []any{nil}
	cycle[0] = cycle
	return OfMarshaling(cycle)
}

// OfStruct returns the cause for which the struct t is refused, and the struct that declares the field at
// fault. Under the legacy option only the tag of the given field counts. The cause is nil if all is well.
func OfStruct(t reflect.Type, all *schema.Members, legacy bool) (declarer reflect.Type, cause error) {
	var err error
	switch {
	case legacy && all.UnsupportedTag != nil:
		return dialect.UnsupportedTag(t, all.UnsupportedTag)
	case legacy:
	case !schema.MethodsOf(t).Has(schema.MarshalText | schema.AppendText):
		// In place of a name no other method is called, and no field is read.
		e := jsontext.NewEncoder(io.Discard, json.CallMethodsWithLegacySemantics(true))
		_ = e.WriteToken(jsontext.BeginObject) // it always fits
		err = jsonv2.MarshalEncode(e, reflect.Zero(t).Interface())
	case !schema.MethodsOf(reflect.PointerTo(t)).Has(schema.Unmarshalers &^ schema.Wire):
		err = jsonv2.Unmarshal([]byte("{}"), reflect.New(t).Interface())
	}
	if e := Semantic(err); e != nil {
		return e.GoType, e.Err
	}
	return nil, nil
}
