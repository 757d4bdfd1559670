//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2err

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"reflect"
)

// This file converts errors to those of encoding/json, for the option ReportErrorsWithLegacySemantics.

// LegacyUnmarshaling returns what a call reports for err, if its destination was a pointer of type root.
func LegacyUnmarshaling(root reflect.Type, err error) error {
	fail := jsonv2.UnmarshalFromFunc(func(*jsontext.Decoder, any) error { return err })
	target := reflect.New(root.Elem()).Interface()
	return jsonv2.Unmarshal([]byte("0"), target, json.ReportErrorsWithLegacySemantics(true), jsonv2.WithUnmarshalers(fail))
}

// LegacySyntax returns err as a json.SyntaxError if it is a syntactic one, and unwraps that of a reader or writer.
func LegacySyntax(err error) error {
	if Syntactic(err) == nil && !IsIO(err) {
		return err
	}
	return LegacyUnmarshaling(reflect.TypeFor[*int](), err)
}

// LegacyMarshaling returns what a call reports for err.
func LegacyMarshaling(err error) error {
	switch e := Semantic(err); {
	case e == nil:
		return LegacySyntax(err)
	case e.Err == nil:
		return &json.UnsupportedTypeError{Type: e.GoType}
	case e.Err == Cycle(): //nolint:errorlint // only the sentinel itself
		return &json.UnsupportedValueError{Str: e.Err.Error() + " via " + e.GoType.String()}
	default:
		return &json.UnsupportedValueError{Str: e.Err.Error()}
	}
}
