package library

import (
	"bytes"
	stdjson "encoding/json"
	"io"
	"slices"

	"github.com/bytedance/sonic"
	sonicencoder "github.com/bytedance/sonic/encoder"
	goccy "github.com/goccy/go-json"
	jsoniter "github.com/json-iterator/go"
	"github.com/mailru/easyjson"
	"github.com/mailru/easyjson/jwriter"
	segmentio "github.com/segmentio/encoding/json"

	"github.com/briskjson/briskjson/bench/internal/workload"
	"github.com/briskjson/briskjson/json"
)

// Fastest returns every library with the options that it documents for speed,
// for one goroutine. An option that costs a row its data fails that row.
func Fastest() []Library {
	dropIn := Library{
		Name: "drop-in", Ours: true,
		Append: func(buffer []byte, v any) ([]byte, error) { return json.Append(buffer, v, 0) },
		Unmarshal: func(data []byte, v any) error {
			_, err := json.Parse(data, v, json.ZeroCopy)
			return err
		},
	}
	generated := dropIn
	generated.Name, generated.Types, generated.Method = "generated", workload.Generated, "BriskJSON"

	libraries := slices.Concat([]Library{
		generated, dropIn, fastestGoccy(), fastestSonic(), fastestEasyjson(), fastestSegmentio(), fastestJsoniter(),
	}, fastestV2(), []Library{fastestStandard()})
	for i := range libraries {
		libraries[i].Relaxed = true
	}
	return libraries
}

func fastestGoccy() Library {
	reading := []goccy.DecodeOptionFunc{goccy.DecodeNoCopyString(), goccy.DecodeFieldPriorityFirstWin()}
	writing := []goccy.EncodeOptionFunc{
		goccy.UnorderedMap(), goccy.OptimizeFieldOrder(), goccy.DisableHTMLEscape(), goccy.DisableNormalizeUTF8(),
	}
	return Library{
		Name:      "goccy",
		Unmarshal: func(data []byte, v any) error { return goccy.UnmarshalWithOption(data, v, reading...) },
		Append: appendThrough(func(w io.Writer) Encoder {
			encoder := goccy.NewEncoder(w)
			encoder.SetEscapeHTML(false)
			return encoderFunc(func(v any) error { return encoder.EncodeWithOption(v, writing...) })
		}),
	}
}

func fastestSonic() Library {
	var text []byte // outside the function, whose argument would escape on every call
	return Library{
		Name: "sonic", Note: sonicNote(),
		UnmarshalString: sonic.Config{NoValidateJSONSkip: true, CaseSensitive: true}.Froze().UnmarshalFromString,
		Append: func(buffer []byte, v any) ([]byte, error) {
			text = buffer
			err := sonicencoder.EncodeInto(&text, v, sonicencoder.NoValidateJSONMarshaler)
			buffer, text = text, nil
			return buffer, err
		},
	}
}

func fastestEasyjson() Library {
	var writer jwriter.Writer
	return Library{
		Name: "easyjson", Types: workload.Generated, Method: "MarshalEasyJSON",
		Note:      "copies strings even in its fastest mode here: its nocopy is a tag on each field, not an option",
		Unmarshal: easyjsonUnmarshal,
		Append: func(buffer []byte, v any) ([]byte, error) {
			writer = jwriter.Writer{NoEscapeHTML: true}
			writer.Buffer.Buf = buffer
			v.(easyjson.Marshaler).MarshalEasyJSON(&writer)
			return writer.BuildBytes()
		},
	}
}

func fastestSegmentio() Library {
	return Library{
		Name: "segmentio",
		Append: func(buffer []byte, v any) ([]byte, error) {
			return segmentio.Append(buffer, v, segmentio.TrustRawMessage)
		},
		Unmarshal: func(data []byte, v any) error {
			_, err := segmentio.Parse(data, v, segmentio.ZeroCopy|segmentio.DontMatchCaseInsensitiveStructFields)
			return err
		},
	}
}

// fastestJsoniter is not ConfigFastest, which cuts floats to six digits.
func fastestJsoniter() Library {
	api := jsoniter.Config{ObjectFieldMustBeSimpleString: true, CaseSensitive: true}.Froze()
	stream := jsoniter.NewStream(api, nil, 0)
	return Library{
		Name: "jsoniter", Unmarshal: api.Unmarshal,
		Append: func(buffer []byte, v any) ([]byte, error) {
			stream.Error = nil
			stream.SetBuffer(buffer)
			stream.WriteVal(v)
			buffer = stream.Buffer()
			stream.SetBuffer(nil)
			return buffer, stream.Error
		},
	}
}

func fastestStandard() Library {
	return Library{
		Name: Standard, Unmarshal: stdjson.Unmarshal,
		Append: appendThrough(func(w io.Writer) Encoder {
			encoder := stdjson.NewEncoder(w)
			encoder.SetEscapeHTML(false)
			return encoder
		}),
	}
}

// appendThrough makes an Append for a library that reaches a caller's buffer only through a writer.
func appendThrough(newEncoder func(io.Writer) Encoder) func([]byte, any) ([]byte, error) {
	var out bytes.Buffer
	encoder := newEncoder(&out)
	return func(buffer []byte, v any) ([]byte, error) {
		out = *bytes.NewBuffer(buffer)
		err := encoder.Encode(v)
		buffer, out = out.Bytes(), bytes.Buffer{}
		return buffer, err
	}
}
