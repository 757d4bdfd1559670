// Package library lists the columns of the benchmark: briskjson and its peers,
// each set up to do the work that encoding/json does.
package library

import (
	stdjson "encoding/json"

	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"
	jsoniter "github.com/json-iterator/go"
	"github.com/mailru/easyjson"
	segmentio "github.com/segmentio/encoding/json"

	"github.com/briskjson/briskjson/json"
)

// A Library is one way to encode and decode JSON.
type Library struct {
	Name string
	Ours bool   // briskjson, as opposed to a peer
	Note string // what a reader of its figures should know

	// Method names the method that the library's generator adds to a type. It is
	// empty for a library that is measured on plain types.
	Method string

	Marshal   func(v any) ([]byte, error)
	Unmarshal func(data []byte, v any) error
	Valid     func(data []byte) bool // nil if Generated
}

// Generated reports whether l is measured on the types with generated code.
func (l Library) Generated() bool { return l.Method != "" }

// All returns every library, ours first.
func All() []Library {
	compatible := jsoniter.ConfigCompatibleWithStandardLibrary
	return []Library{
		{Name: "generated", Ours: true, Method: "BriskJSON", Marshal: json.Marshal, Unmarshal: json.Unmarshal},
		{Name: "drop-in", Ours: true, Marshal: json.Marshal, Unmarshal: json.Unmarshal, Valid: json.Valid},
		{Name: "goccy", Marshal: goccy.Marshal, Unmarshal: goccy.Unmarshal, Valid: goccy.Valid},
		{
			Name: "sonic", Note: sonicNote(),
			Marshal: sonic.ConfigStd.Marshal, Unmarshal: sonic.ConfigStd.Unmarshal, Valid: sonic.ConfigStd.Valid,
		},
		{
			Name: "easyjson", Method: "MarshalEasyJSON",
			Note:    "does not sort map keys, and has its own format for floats and order for embedded fields",
			Marshal: func(v any) ([]byte, error) { return easyjson.Marshal(v.(easyjson.Marshaler)) },
			Unmarshal: func(data []byte, v any) error {
				return easyjson.Unmarshal(data, v.(easyjson.Unmarshaler))
			},
		},
		{Name: "segmentio", Marshal: segmentio.Marshal, Unmarshal: segmentio.Unmarshal, Valid: segmentio.Valid},
		{Name: "jsoniter", Marshal: compatible.Marshal, Unmarshal: compatible.Unmarshal, Valid: compatible.Valid},
		{Name: "encoding/json", Marshal: stdjson.Marshal, Unmarshal: stdjson.Unmarshal, Valid: stdjson.Valid},
	}
}

func sonicNote() string {
	if sonic.APIKind == sonic.UseStdJSON {
		return "does not support this toolchain or CPU, and falls back to encoding/json"
	}
	return ""
}
