package forwarding

import (
	"bytes"
	v1 "encoding/json"
	"encoding/json/jsontext"
	"flag"
	"io"
	"math/big"
	"net/netip"
	"testing"
	"time"

	"github.com/briskjson/briskjson/json/v2"
)

var (
	call  = flag.String("call", "", "")
	shape = flag.String("shape", "", "the options")
	size  = flag.Int("size", 0, "how many calls")
)

type Base struct{ ID uint16 }

type value struct {
	*Base
	Text    string `json:"text,case:ignore"`
	Quoted  int64  `json:",string"`
	Float   float32
	Flag    *bool `json:",omitzero"`
	Empty   []int `json:",omitempty"`
	Bytes   []byte
	Array   [2]float64
	Time    time.Time
	Address netip.Addr
	Big     *big.Int
	Raw     jsontext.Value
	Any     any
	Keys    map[int]string
	Nested  map[netip.Addr][]Base
	Skips   struct{}
	Others  map[string]any `json:",embed"`
}

const document = `{"ID":1, "TEXT":"é\n<", "Quoted":"-2", "Float":1.5, "Flag":true, "Empty":[], "Bytes":"AQI=", "Array":[1,2],
	"Time":"2026-01-02T03:04:05Z", "Address":"::1", "Big":12, "Raw":{"a": [1]}, "Any":[{"b":null},"c",true],
	"Keys":{"1":"x","2":"y"}, "Nested":{"::2":[{"ID":3}]}, "Skips":{"d":{"e":[]}}, "f":false}`

var options = map[string][]json.Options{
	"legacy":     {v1.DefaultOptionsV1()},
	"formatting": {jsontext.WithIndent("  "), jsontext.SpaceAfterComma(true), jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true)},
	"others":     {json.Deterministic(true), json.MatchCaseInsensitiveNames(true), json.OmitZeroStructFields(true), jsontext.AllowInvalidUTF8(true)},
	"functions":  {json.WithMarshalers(json.MarshalFunc(func(chan int) ([]byte, error) { return nil, nil })), json.WithUnmarshalers(json.UnmarshalFunc(func([]byte, *chan int) error { return nil }))},
}

func TestCalls(t *testing.T) {
	var full value
	if err := json.Unmarshal([]byte(document), &full); err != nil {
		t.Fatal(err)
	}
	for range *size {
		var err error
		switch options := options[*shape]; *call {
		case "Marshal":
			_, err = json.Marshal(full, options...)
		case "MarshalWrite":
			err = json.MarshalWrite(io.Discard, &full, options...)
		case "Unmarshal":
			err = json.Unmarshal([]byte(document), new(value), options...)
		default:
			err = json.UnmarshalRead(bytes.NewReader([]byte(document)), new(value), options...)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}
