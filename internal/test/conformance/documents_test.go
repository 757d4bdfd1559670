package conformance

import (
	"cmp"
	std "encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/internal/test/conformance/differ"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/internal/test/conformance/specimen"
)

// everyToken has every kind of token, and is cut and corrupted at every byte.
const everyToken = ` {"a": [-12.50e+3, 0, true, false, null, "x\n\u00e9\ud83d\ude00é<"], "name":{"":{}} ,"b":[[] ]}` + "\n"

// document returns JSON of no particular shape, damaged half the time.
func document(s random.Source) []byte {
	if s.OneIn(2) {
		return s.JSON()
	}
	return s.Damage(s.JSON())
}

func addDocuments(f *testing.F) {
	f.Helper()
	f.Add([]byte(everyToken))
	for seed := range uint64(20) {
		f.Add(document(random.New(seed)))
	}
}

func checkUntyped(input []byte) error {
	return cmp.Or(
		differ.Unmarshal(input, differ.Zero[any]),
		differ.Unmarshal(input, differ.Zero[map[string]any]),
		differ.Unmarshal(input, differ.Zero[std.RawMessage]),
		differ.Decode(input, differ.Zero[any], differ.Strictness{UseNumber: true}),
	)
}

// checkSkipped makes input the value of a key that no field has.
func checkSkipped(input []byte) error {
	return differ.Unmarshal(slices.Concat([]byte(`{"unknown":`), input, []byte(`,"A":1}`)), differ.Zero[specimen.Point])
}

func checkFormatting(input []byte, prefix, indent string) error {
	return cmp.Or(
		differ.Compact(input),
		differ.HTMLEscape(input),
		differ.Indent(input, prefix, indent),
		differ.Marshal(std.RawMessage(input)),
		differ.Encode([]specimen.Verbatim{specimen.Verbatim(input)}, differ.Layout{Prefix: prefix, Indent: indent, KeepHTML: true}),
	)
}

func FuzzValid(f *testing.F) {
	addDocuments(f)
	f.Fuzz(func(t *testing.T, input []byte) { must(t, differ.Valid(input), checkSkipped(input)) })
}

func FuzzUnmarshalAny(f *testing.F) {
	addDocuments(f)
	f.Fuzz(func(t *testing.T, input []byte) { must(t, checkUntyped(input)) })
}

func FuzzFormatting(f *testing.F) {
	f.Add([]byte(everyToken), "", "\t")
	f.Add([]byte("[\"\u2028&\", {}]\n  "), ">", "--")
	f.Fuzz(func(t *testing.T, input []byte, prefix, indent string) {
		must(t, checkFormatting(input, prefix[:min(len(prefix), 9)], indent[:min(len(indent), 9)]))
	})
}

func TestValid(t *testing.T) {
	repeat(t, 20000, func(s random.Source) error {
		input := document(s)
		return cmp.Or(differ.Valid(input), checkSkipped(input))
	})
}

func TestUnmarshalAny(t *testing.T) {
	repeat(t, 5000, func(s random.Source) error { return checkUntyped(document(s)) })
}

func TestFormatting(t *testing.T) {
	repeat(t, 5000, func(s random.Source) error {
		return checkFormatting(document(s), random.Pick(s, "", "", " ", ">", "\n"), random.Pick(s, "", "\t", "  ", "<é"))
	})
}

func TestEveryCutAndCorruption(t *testing.T) {
	for at := range len(everyToken) {
		inputs := []string{everyToken[:at], everyToken[at:], everyToken[:at] + everyToken[at+1:]}
		for _, c := range []byte("\x00\x1f \"\\,:[]{}-.0eu\x7f\x80\xff") {
			inputs = append(inputs, everyToken[:at]+string([]byte{c})+everyToken[at+1:])
		}
		for _, text := range inputs {
			input := []byte(text)
			must(t, differ.Valid(input), checkUntyped(input), checkSkipped(input), checkFormatting(input, "", " "))
		}
	}
}

// TestEveryAlignment slides tokens across the edges of words and vectors.
func TestEveryAlignment(t *testing.T) {
	for shift := range 200 {
		for _, lead := range []string{strings.Repeat(" ", shift), `"` + strings.Repeat("a", shift) + `",`, `"` + strings.Repeat(`\`, shift) + `",`} {
			for _, rest := range []string{everyToken + "]", "1", "tru", `"\`, "\"\x1f\"]", "1 1]"} {
				input := []byte("[" + lead + rest)
				must(t, differ.Valid(input), differ.Unmarshal(input, differ.Zero[any]), checkSkipped(input), differ.Compact(input))
			}
		}
	}
}

// record has a field for each path through a decoder, under names short enough for a fuzzer to find.
type record struct {
	*specimen.Point
	Bool     bool                      `json:"c"`
	Int      int8                      `json:"d"`
	Uint     uint64                    `json:"e"`
	Float    float32                   `json:"f"`
	String   string                    `json:"g"`
	Bytes    []byte                    `json:"h"`
	Ints     []int                     `json:"i"`
	Array    [2]*string                `json:"j"`
	Map      map[string]record         `json:"k"`
	IntMap   map[int16][]float64       `json:"l"`
	TextMap  map[specimen.IntText]bool `json:"m"`
	Any      any                       `json:"n"`
	Next     *record                   `json:"o"`
	Records  []record                  `json:"p"`
	Quoted   int                       `json:"q,string"`
	Twice    *string                   `json:"r,string"`
	Raw      std.RawMessage            `json:"s"`
	Time     time.Time                 `json:"t"`
	Number   std.Number                `json:"u"`
	Recorder specimen.Recorder         `json:"v"`
	Failing  []specimen.FailingJSON    `json:"w"`
	Text     *specimen.ValueText       `json:"x"`
	Long     string                    `json:"a_name_longer_than_three_words"`
}

// checkRecord decodes into a record that is pre-filled from the seed, unless that is 0.
func checkRecord(input []byte, seed uint64) error {
	target := differ.Zero[record]
	if seed != 0 {
		target = func() (any, []any) {
			pointer, inside := random.New(seed).Value(reflect.TypeFor[record]())
			return pointer.Interface(), inside
		}
	}
	return cmp.Or(
		differ.Unmarshal(input, target),
		differ.Decode(input, target, differ.Strictness{UseNumber: true, DisallowUnknownFields: true}),
	)
}

func recordDocument(s random.Source) []byte { return s.Document(reflect.ValueOf(record{})) }

func FuzzUnmarshalStruct(f *testing.F) {
	f.Add([]byte(`{"A":1,"c":true,"h":"AQ==","i":[1],"k":{"a":{"q":"2"}},"p":[{"t":"2024-02-29T01:02:03Z"}]}`), uint64(0))
	for seed := range uint64(20) {
		f.Add(recordDocument(random.New(seed)), seed/2*(seed%2))
	}
	f.Fuzz(func(t *testing.T, input []byte, seed uint64) { must(t, checkRecord(input, seed)) })
}

func TestUnmarshalStruct(t *testing.T) {
	repeat(t, 400, func(s random.Source) error {
		input := recordDocument(s)
		return checkRecord(random.Pick(s, input, input, s.Damage(input)), random.Pick(s, 0, s.Uint64()))
	})
}

// TestLargeDocuments goes past the sizes at which buffers and scratch are replaced or returned to their pools.
func TestLargeDocuments(t *testing.T) {
	repeat(t, 6, func(s random.Source) error {
		input := []byte("[{}")
		for size := 1 << (12 + s.IntN(8)); len(input) < size; {
			input = append(append(input, ','), recordDocument(s)...)
		}
		input = append(input, ']')
		var decoded any
		_ = std.Unmarshal(input, &decoded) // Only a number out of range fails, and the rest is still decoded.
		return cmp.Or(
			differ.Valid(input), differ.Valid(s.Damage(input)), differ.Marshal(decoded), differ.Indent(input, "", " "),
			differ.Unmarshal(input, differ.Zero[any]), differ.Unmarshal(input, differ.Zero[[]record]),
			differ.Unmarshal(s.Damage(input), differ.Zero[[]record]), differ.Decode(input, differ.Zero[[]record], differ.Strictness{}),
		)
	})
}
