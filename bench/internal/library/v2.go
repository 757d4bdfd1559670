//go:build go1.27 && goexperiment.jsonv2

package library

import (
	stdjson "encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"io"
)

// compatibleV2 has the options that make it write what encoding/json does.
func compatibleV2() []Library {
	reading := jsonv2.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	writing := jsonv2.JoinOptions(sameData(), jsonv2.Deterministic(true), jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true))
	return []Library{{
		Name: "json/v2", Note: "matches keys by exact case, as is its default",
		Marshal:   func(v any) ([]byte, error) { return jsonv2.Marshal(v, writing) },
		Unmarshal: func(data []byte, v any) error { return jsonv2.Unmarshal(data, v, reading) },
		Valid:     func(data []byte) bool { return jsontext.Value(data).IsValid(reading) },
		NewEncoder: func(w io.Writer) Encoder {
			return encoderFunc(func(v any) error { return jsonv2.MarshalWrite(w, v, writing) })
		},
	}}
}

func fastestV2() []Library {
	v2, writing := compatibleV2()[0], sameData()
	return []Library{{
		Name: v2.Name, Note: v2.Note, Unmarshal: v2.Unmarshal,
		Append: appendThrough(func(w io.Writer) Encoder {
			return encoderFunc(func(v any) error { return jsonv2.MarshalWrite(w, v, writing) })
		}),
	}}
}

// sameData keeps the members and nulls of encoding/json, and drops the checks that it does not make.
func sameData() jsonv2.Options {
	return jsonv2.JoinOptions(
		jsonv2.FormatNilSliceAsNull(true), jsonv2.FormatNilMapAsNull(true), stdjson.OmitEmptyWithLegacySemantics(true),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), jsontext.PreserveRawStrings(true),
	)
}
