//go:build go1.27 && goexperiment.jsonv2

package library

import (
	stdjson "encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"io"

	goccyv2 "github.com/goccy/go-json/v2"

	briskv2 "github.com/briskjson/briskjson/json/v2"
)

// Version2 returns the packages with the API of encoding/json/v2, under its defaults. Ours is first, and that one last.
func Version2() []Library {
	return []Library{
		version2("drop-in", briskv2.Marshal, briskv2.Unmarshal),
		version2("goccy", goccyv2.Marshal, goccyv2.Unmarshal),
		version2("json/v2", jsonv2.Marshal, jsonv2.Unmarshal),
	}
}

// Forwarded returns our package and encoding/json/v2, with options for which the first calls the second.
func Forwarded() []Library {
	type unused struct{}
	options := []jsonv2.Options{
		jsonv2.WithMarshalers(jsonv2.MarshalFunc(func(unused) ([]byte, error) { return nil, nil })),
		jsonv2.WithUnmarshalers(jsonv2.UnmarshalFunc(func([]byte, *unused) error { return nil })),
	}
	return []Library{
		version2("drop-in", briskv2.Marshal, briskv2.Unmarshal, options...),
		version2("json/v2", jsonv2.Marshal, jsonv2.Unmarshal, options...),
	}
}

func version2[O any](name string, marshal func(any, ...O) ([]byte, error), unmarshal func([]byte, any, ...O) error, options ...O) Library {
	return Library{
		Name: name, Ours: name == "drop-in",
		Marshal:   func(v any) ([]byte, error) { return marshal(v, options...) },
		Unmarshal: func(data []byte, v any) error { return unmarshal(data, v, options...) },
	}
}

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
