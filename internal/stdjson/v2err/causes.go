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

// Cause returns the cause of an error. It is a function so that the work is done only for an error that is reported,
// which under the legacy option is only the first.
type Cause = func() error

// None is the Cause of an error that has none.
func None() error { return nil }

// Known returns err as a [Cause].
func Known(err error) Cause { return func() error { return err } }

// OfUnmarshaling returns the cause for which v2 cannot decode text into p. That must run no code of the user's.
func OfUnmarshaling(text string, p any, options ...jsonv2.Options) error {
	return errors.Unwrap(jsonv2.Unmarshal([]byte(text), p, append(options, original)...))
}

// OfMarshaling returns the cause for which v2 cannot encode v. That must run no code of the user's.
func OfMarshaling(v any) error {
	_, err := jsonv2.Marshal(v)
	return errors.Unwrap(err)
}

// InvalidStringOption is the Cause for the string option on a type to which it does not apply.
func InvalidStringOption() error {
	return OfMarshaling(struct {
		Field bool `json:",string"`
	}{})
}

// DurationWithoutFormat is the Cause for a time.Duration with no format.
func DurationWithoutFormat() error { return OfMarshaling(time.Duration(0)) }

// NilInterface is the Cause for decoding into a nil interface that has methods.
func NilInterface() error { return OfUnmarshaling("0", new(error)) }

// NilEmbedded is the Cause for a field behind a nil pointer that is not exported.
func NilEmbedded() error {
	type inner struct{ Field int }
	return OfUnmarshaling(`{"Field":0}`, new(struct{ *inner }))
}

// AmbiguousName is the Cause for a key that matches several fields, but none exactly.
func AmbiguousName() error {
	return OfUnmarshaling(`{"ab":0}`, new(struct{ AB, Ab int }), jsonv2.MatchCaseInsensitiveNames(true))
}

// TooFewElements is the Cause for a JSON array that is shorter than a Go array.
func TooFewElements() error { return OfUnmarshaling("[]", new([1]int)) }

// TooManyElements is the Cause for a JSON array that is longer than a Go array.
func TooManyElements() error { return OfUnmarshaling("[0]", new([0]int)) }

// NotText is the Cause for giving UnmarshalText a value that is no string.
func NotText() error { return OfUnmarshaling("0", new(textual)) }

type textual struct{}

func (*textual) UnmarshalText([]byte) error { return nil }

// RawNotObject is the Cause for a raw field with the embed option that holds no object.
func RawNotObject() error {
	return OfMarshaling(struct {
		Members jsontext.Value `json:",embed"`
	}{jsontext.Value("0")})
}

// InvalidUTF8 is the Cause for a Go string that is not UTF-8.
func InvalidUTF8() error { return OfMarshaling("\xff") }

// Cycle is the Cause for a value that contains itself.
func Cycle() error {
	cycle := []any{nil}
	cycle[0] = cycle
	return OfMarshaling(cycle)
}

// OfStruct returns the cause for which v2 refuses the struct t, or nil, and the struct that declares the offending
// field. Under the legacy option, only [schema.Members.UnsupportedTag] counts.
func OfStruct(t reflect.Type, all *schema.Members, legacy bool) (declarer reflect.Type, cause error) {
	var err error
	switch {
	case legacy && all.UnsupportedTag != nil:
		return dialect.UnsupportedTag(t, all.UnsupportedTag)
	case legacy:
	case !schema.MethodsOf(t).Has(schema.MarshalText | schema.AppendText):
		// Where an object's key is due, v2 checks the struct's tags, but calls no method and reads no field.
		e := jsontext.NewEncoder(io.Discard, json.CallMethodsWithLegacySemantics(true))
		_ = e.WriteToken(jsontext.BeginObject) // it always fits
		err = jsonv2.MarshalEncode(e, reflect.Zero(t).Interface())
	case !schema.MethodsOf(reflect.PointerTo(t)).Has(schema.Unmarshalers &^ schema.Wire):
		err = jsonv2.Unmarshal([]byte("{}"), reflect.New(t).Interface(), original)
	}
	if e := Semantic(err); e != nil {
		return e.GoType, e.Err
	}
	return nil, nil
}
