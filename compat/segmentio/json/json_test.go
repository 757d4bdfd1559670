package json_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/compat/segmentio/json"
)

type job struct{ Timeout time.Duration }

func Example() {
	data, err := json.Marshal(job{90 * time.Second})
	fmt.Println(string(data), err)

	var j job
	err = json.Unmarshal([]byte(`{"Timeout":"2h"}`), &j)
	fmt.Println(j.Timeout, err)
	// Output:
	// {"Timeout":"1m30s"} <nil>
	// 2h0m0s <nil>
}

func TestEveryEncoderFormatsDurations(t *testing.T) {
	j := job{time.Second}
	for want, encode := range map[string]func() ([]byte, error){
		`{"Timeout":"1s"}`:              func() ([]byte, error) { return json.Marshal(j) },
		`x{"Timeout":"1s"}`:             func() ([]byte, error) { return json.Append([]byte("x"), j, 0) },
		"{\n>\t\"Timeout\": \"1s\"\n>}": func() ([]byte, error) { return json.MarshalIndent(j, ">", "\t") },
		`{"Timeout":"1s"}` + "\n": func() ([]byte, error) {
			var out bytes.Buffer
			enc := json.NewEncoder(&out)
			enc.SetEscapeHTML(false)
			err := enc.Encode(j)
			return out.Bytes(), err
		},
	} {
		if got, err := encode(); string(got) != want || err != nil {
			t.Errorf("got %q, %v, want %q", got, err, want)
		}
	}
}

func TestEveryDecoderParsesDurations(t *testing.T) {
	for name, decode := range map[string]func(string, any) error{
		"Unmarshal": func(s string, v any) error { return json.Unmarshal([]byte(s), v) },
		"Parse": func(s string, v any) error {
			_, err := json.Parse([]byte(s), v, json.ZeroCopy)
			return err
		},
		"Decoder": func(s string, v any) error {
			dec := json.NewDecoder(strings.NewReader(s))
			dec.UseNumber()
			return dec.Decode(v)
		},
	} {
		for _, text := range []string{`{"Timeout":"1.5µs"}`, `{"Timeout":1500}`} {
			var j job
			if err := decode(text, &j); err != nil || j.Timeout != 1500 {
				t.Errorf("%s of %s: got %v, %v", name, text, j, err)
			}
		}
		if err := decode(`{"Timeout":"soon"}`, new(job)); err == nil {
			t.Errorf("%s took a string that is no duration", name)
		}
	}
}
