// Package library lists the columns of the benchmark: briskjson and its peers,
// set up to do the work that encoding/json does, or to be as fast as they can.
package library

import (
	"bytes"
	stdjson "encoding/json"
	"io"
	"slices"

	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"
	jsoniter "github.com/json-iterator/go"
	"github.com/mailru/easyjson"
	segmentio "github.com/segmentio/encoding/json"

	"github.com/briskjson/briskjson/bench/internal/workload"
	"github.com/briskjson/briskjson/json"
)

// Standard is the name of the library that speed-ups are relative to.
const Standard = "encoding/json"

// A Library is one way to encode and decode JSON. It has the functions that its tables call.
type Library struct {
	Name string
	Ours bool   // briskjson, as opposed to a peer
	Note string // what a reader of its figures should know

	// Types is the copy of the types that the library is measured on, and Method
	// names the method that its generator adds to them, if it has a generator.
	Types  workload.Twin
	Method string

	// Relaxed says that strings may point into the input, and that the output
	// need have only the data of encoding/json's.
	Relaxed bool

	// Destination is what Unmarshal is given while it is timed.
	Destination Destination

	Marshal    func(v any) ([]byte, error)
	Append     func(buffer []byte, v any) ([]byte, error)
	NewEncoder func(w io.Writer) Encoder
	Unmarshal  func(data []byte, v any) error
	Valid      func(data []byte) bool // nil if Generated

	// Only those of [DropIns] have these, and not all have the last two.
	NewDecoder    func(r io.Reader) Decoder
	MarshalIndent func(v any, prefix, indent string) ([]byte, error)
	Compact       func(dst *bytes.Buffer, src []byte) error
	Indent        func(dst *bytes.Buffer, src []byte, prefix, indent string) error

	// UnmarshalString takes the place of Unmarshal for a library that can avoid
	// copying its input only if that is a string.
	UnmarshalString func(data string, v any) error
}

// A Destination is a way to get the value to decode into.
type Destination uint8

// The destinations.
const (
	New     Destination = iota
	Cleared             // the last one, made zero
	Used                // the last one as it is, which keeps stale fields
)

// An Encoder writes values to the writer that it was made for.
type Encoder interface{ Encode(v any) error }

// A Decoder reads values from the reader that it was made for.
type Decoder interface{ Decode(v any) error }

type encoderFunc func(v any) error

func (f encoderFunc) Encode(v any) error { return f(v) }

// Generated reports whether l is measured on types with generated code.
func (l Library) Generated() bool { return l.Method != "" }

// All returns the libraries of the main tables, ours first.
func All() []Library {
	compatible := jsoniter.ConfigCompatibleWithStandardLibrary
	ours := func(w io.Writer) Encoder { return json.NewEncoder(w) }
	return slices.Concat([]Library{
		{
			Name: "generated", Ours: true, Types: workload.Generated, Method: "BriskJSON",
			Marshal: json.Marshal, Unmarshal: json.Unmarshal, NewEncoder: ours,
		},
		{
			Name: "drop-in", Ours: true, Marshal: json.Marshal, Unmarshal: json.Unmarshal, Valid: json.Valid,
			NewEncoder:    ours,
			NewDecoder:    func(r io.Reader) Decoder { return json.NewDecoder(r) },
			MarshalIndent: json.MarshalIndent, Compact: json.Compact, Indent: json.Indent,
		},
		{
			Name: "goccy", Marshal: goccy.Marshal, Unmarshal: goccy.Unmarshal, Valid: goccy.Valid,
			NewEncoder:    func(w io.Writer) Encoder { return goccy.NewEncoder(w) },
			NewDecoder:    func(r io.Reader) Decoder { return goccy.NewDecoder(r) },
			MarshalIndent: goccy.MarshalIndent, Compact: goccy.Compact, Indent: goccy.Indent,
		},
		{
			Name: "sonic", Note: sonicNote(),
			Marshal: sonic.ConfigStd.Marshal, Unmarshal: sonic.ConfigStd.Unmarshal, Valid: sonic.ConfigStd.Valid,
			NewEncoder:    func(w io.Writer) Encoder { return sonic.ConfigStd.NewEncoder(w) },
			NewDecoder:    func(r io.Reader) Decoder { return sonic.ConfigStd.NewDecoder(r) },
			MarshalIndent: sonic.ConfigStd.MarshalIndent,
		},
		{
			Name: "easyjson", Types: workload.Generated, Method: "MarshalEasyJSON",
			Note:       "does not sort map keys, and has its own format for floats and order for embedded fields",
			Marshal:    func(v any) ([]byte, error) { return easyjson.Marshal(v.(easyjson.Marshaler)) },
			Unmarshal:  easyjsonUnmarshal,
			NewEncoder: easyjsonEncoder,
		},
		{
			Name: "segmentio", Marshal: segmentio.Marshal, Unmarshal: segmentio.Unmarshal, Valid: segmentio.Valid,
			NewEncoder:    func(w io.Writer) Encoder { return segmentio.NewEncoder(w) },
			NewDecoder:    func(r io.Reader) Decoder { return segmentio.NewDecoder(r) },
			MarshalIndent: segmentio.MarshalIndent, Compact: segmentio.Compact, Indent: segmentio.Indent,
		},
		{
			Name: "jsoniter", Marshal: compatible.Marshal, Unmarshal: compatible.Unmarshal, Valid: compatible.Valid,
			NewEncoder: func(w io.Writer) Encoder { return compatible.NewEncoder(w) },
		},
	}, compatibleV2(), []Library{standard()})
}

// ThroughStandard returns encoding/json on types with our marshalers, with easyjson's and with none.
func ThroughStandard() []Library {
	ours, easy := standard(), standard()
	ours.Name, ours.Types, ours.Method, ours.Ours = "generated", workload.BriskStd, "MarshalJSON", true
	easy.Name, easy.Types, easy.Method = "easyjson", workload.EasyStd, "MarshalJSON"
	return []Library{ours, easy, standard()}
}

// Strict returns our drop-in and generated code with both Reject flags, and the drop-in without as their peer.
func Strict() []Library {
	parse := func(flags json.ParseFlags) func([]byte, any) error {
		return func(data []byte, v any) error {
			_, err := json.Parse(data, v, flags)
			return err
		}
	}
	ours := Named("generated", "drop-in")
	for n := range ours {
		ours[n].Unmarshal = parse(json.RejectDuplicateKeys | json.RejectInvalidUTF8)
	}
	return append(ours, Library{Name: "no flags", Unmarshal: parse(0)})
}

// DropIns returns our drop-in, encoding/json, and its fastest replacements.
func DropIns() []Library { return Named("drop-in", "goccy", "sonic", "segmentio", Standard) }

// Named returns those of [All] that have one of the names.
func Named(names ...string) []Library {
	return slices.DeleteFunc(All(), func(l Library) bool { return !slices.Contains(names, l.Name) })
}

func standard() Library {
	return Library{
		Name: Standard, Marshal: stdjson.Marshal, Unmarshal: stdjson.Unmarshal, Valid: stdjson.Valid,
		NewEncoder:    func(w io.Writer) Encoder { return stdjson.NewEncoder(w) },
		NewDecoder:    func(r io.Reader) Decoder { return stdjson.NewDecoder(r) },
		MarshalIndent: stdjson.MarshalIndent, Compact: stdjson.Compact, Indent: stdjson.Indent,
	}
}

func easyjsonUnmarshal(data []byte, v any) error {
	return easyjson.Unmarshal(data, v.(easyjson.Unmarshaler))
}

func easyjsonEncoder(w io.Writer) Encoder {
	return encoderFunc(func(v any) error {
		_, err := easyjson.MarshalToWriter(v.(easyjson.Marshaler), w)
		return err
	})
}

func sonicNote() string {
	if sonic.APIKind == sonic.UseStdJSON {
		return "does not support this toolchain or CPU, and falls back to encoding/json"
	}
	return ""
}
