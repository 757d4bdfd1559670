package conformance

import (
	"bytes"
	"cmp"
	std "encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/test/conformance/differ"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/internal/test/conformance/specimen"
	"github.com/briskjson/briskjson/json"
)

// These tests are of JSON that a value supplies for itself, which must be checked, compacted and escaped.

// edited returns what Marshal has just written, as the alias idiom does, but may change a byte of it first.
type edited struct {
	value any
	at    int
	to    byte
}

func (e edited) MarshalJSON() ([]byte, error) {
	out, err := json.Marshal(e.value)
	if e.at < len(out) {
		out[e.at] = e.to
	}
	return out, err
}

// produced returns what a call gives, of ours but not Marshal.
type produced func() ([]byte, error)

func (p produced) MarshalJSON() ([]byte, error) { return p() }

// checkRaw encodes text from each place that it can come from, and after shift bytes of other raw JSON.
func checkRaw(text []byte, shift int, to byte) error {
	shifted := slices.Concat([]byte(`["`), bytes.Repeat([]byte("x"), shift), []byte(`",`), text, []byte("]"))
	inner := []std.RawMessage{text}
	for _, v := range []any{
		std.RawMessage(text), std.RawMessage(shifted), map[string]std.RawMessage{"a": text, "b": shifted},
		[]specimen.Verbatim{specimen.Verbatim(text)},
		edited{inner, shift % (len(text) + 8), to}, edited{edited{inner, shift, to}, len(text) / 2, to},
	} {
		err := cmp.Or(differ.Marshal(v), differ.MarshalIndent(v, "", " "), differ.Encode(v, differ.Layout{KeepHTML: true}))
		if err != nil {
			return err
		}
	}
	return nil
}

func FuzzRawOutput(f *testing.F) {
	f.Add([]byte(everyToken), uint16(0), byte(' '))
	f.Add([]byte("{\"a\\\\\":\"\u2028& \u2029\"}"), uint16(scan.LayoutPiece-12), byte('<'))
	f.Add([]byte(`-1.5`), uint16(60), byte('"'))
	f.Fuzz(func(t *testing.T, text []byte, shift uint16, to byte) {
		must(t, checkRaw(text, int(shift)%(2*scan.LayoutPiece), to))
	})
}

func TestRawOutput(t *testing.T) {
	repeat(t, 600, func(s random.Source) error {
		return checkRaw(document(s), s.IntN(random.Pick(s, 64, 2*scan.LayoutPiece)), random.Pick[byte](s, ' ', '<', '"', '1', ']'))
	})
}

func TestRawOutputAcrossPieces(t *testing.T) {
	for shift := scan.LayoutPiece - 16; shift < scan.LayoutPiece; shift++ {
		must(t, checkRaw([]byte("\"\u2028\u2029\""), shift, 'x'), checkRaw([]byte(`"\\" ,"\" "`), shift, 'x'))
	}
}

// Only the result of Marshal is in its final form already.
func TestResultsOfOtherCallsAreRewritten(t *testing.T) {
	value := map[string]any{"<a>": []int{1, 2}, "raw": std.RawMessage(`"&"`)}
	plain, _ := json.Marshal(value)
	for _, p := range []produced{
		func() ([]byte, error) { return json.MarshalIndent(value, "", " ") },
		func() ([]byte, error) { return json.Append(nil, value, json.SortMapKeys) },
		func() ([]byte, error) { return json.Append(nil, []std.RawMessage{[]byte("tru")}, json.TrustRawMessage) },
		func() ([]byte, error) { // the buffer then holds other text, of the length that Marshal wrote
			_, _ = json.Marshal(value)
			return json.Append(nil, []string{strings.Repeat("<", len(plain)-len(`[""]`))}, 0)
		},
	} {
		must(t, differ.Marshal([]produced{p, p}))
	}
}
