package conformance

import (
	"cmp"
	std "encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/briskjson/briskjson/internal/test/conformance/differ"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/json"
)

// These tests aim at paths that only usual programs take, which random types and documents seldom reach.

// settings has defaults, and fields that are zero.
type settings struct {
	Host    string
	Port    int
	Since   time.Time
	Limits  struct{ Low, High float64 }
	Origins []string
	Proxy   *settings
	private string
}

func defaultSettings() (any, []any) {
	s := &settings{Host: "localhost", Port: 80, Since: time.Unix(1, 0).UTC(), private: "kept"}
	s.Limits.High = 1
	return s, nil
}

func TestDefaultsSurviveBadSyntax(t *testing.T) {
	const input = `{"Host":"h","Limits":{"Low":2},"Origins":["a"],"Since":"2024-01-02T03:04:05Z","Proxy":{"Port":1},"Port":"x"}`
	for at := range len(input) + 1 {
		must(t, differ.Unmarshal([]byte(input[:at]), defaultSettings), differ.Unmarshal([]byte(input[:at]+"?"+input[at:]), defaultSettings))
	}
}

func TestKeysInAnyCase(t *testing.T) {
	type names struct {
		ID, Id, UserName, Kind, A_1 int
		AVeryLongNameOfManyWords    int
		Brackets                    int `json:"a[0]"`
	}
	keys := []string{"ID", "Id", "UserName", "Kind", "A_1", "AVeryLongNameOfManyWords", "a[0]"}
	repeat(t, 2000, func(s random.Source) error {
		var members []string
		for n, key := range keys {
			// The case bit makes another character of what is no letter.
			text := []byte(key)
			for range s.IntN(3) {
				text[s.IntN(len(text))] ^= 0x20
			}
			if quoted, _ := std.Marshal(string(text)); !s.OneIn(4) {
				members = append(members, fmt.Sprintf("%s:%d", quoted, n+1))
			}
		}
		return differ.Unmarshal([]byte("{"+strings.Join(members, ",")+"}"), differ.Zero[names])
	})
}

// A small field is tested for zero within the word that it shares with others.
func TestOmissionIgnoresNeighbours(t *testing.T) {
	small := []reflect.Type{
		reflect.TypeFor[bool](), reflect.TypeFor[int8](), reflect.TypeFor[uint16](), reflect.TypeFor[int32](),
		reflect.TypeFor[float32](), reflect.TypeFor[float64](), reflect.TypeFor[int64](), reflect.TypeFor[[]int](),
	}
	repeat(t, 150, func(s random.Source) error {
		fields := make([]reflect.StructField, 1+s.IntN(9))
		for n := range fields {
			tag := random.Pick[reflect.StructTag](s, `json:",omitempty"`, `json:",omitzero"`, `json:",omitempty,omitzero"`)
			fields[n] = reflect.StructField{Name: fmt.Sprint("F", n), Type: random.Pick(s, small...), Tag: tag}
		}
		v := reflect.New(reflect.StructOf(fields))
		for _, field := range v.Elem().Fields() {
			texts := map[reflect.Kind][]string{
				reflect.Bool: {"true"}, reflect.Slice: {"[]", "[1]"}, reflect.Float32: {"-0", "1e-45", "2"}, reflect.Float64: {"-0", "5e-324", "2"},
				reflect.Int8: {"1", "-128"}, reflect.Uint16: {"1", "32768"}, reflect.Int32: {"1", "-2147483648"}, reflect.Int64: {"1", "-9223372036854775808"},
			}[field.Kind()]
			if err := std.Unmarshal([]byte(random.Pick(s, append(texts, "null")...)), field.Addr().Interface()); err != nil {
				return err
			}
		}
		return differ.Marshal(v.Interface())
	})
}

// This one can fail only under the race detector.
func TestOmissionDoesNotRaceWithNeighbours(t *testing.T) {
	var v struct {
		hidden int32
		Count  int32 `json:",omitempty"`
		Name   string
	}
	var writer sync.WaitGroup
	writer.Go(func() { v.hidden++ })
	out, err := json.Marshal(&v)
	if writer.Wait(); string(out) != `{"Name":""}` || err != nil {
		t.Errorf("got %s, %v", out, err)
	}
}

// Parse and Decoder first try to decode before they know where the value ends.
func TestValuesDecodedBeforeTheirEndIsKnown(t *testing.T) {
	repeat(t, 1500, func(s random.Source) error {
		first := s.Document(reflect.ValueOf(settings{}))
		input := slices.Concat(random.Pick(s, first, first, s.Damage(first)), []byte(random.Pick(s, "", "\n", " {}", "}", "x")))
		return cmp.Or(checkParse[settings](input), differ.Decode(input, differ.Zero[settings], differ.Strictness{}))
	})
}

// checkParse compares Parse with Unmarshal on the first value of input, or on all of it if it has none.
func checkParse[T any](input []byte) error {
	var got, want T
	value, wantRest := input, ""
	if dec := std.NewDecoder(strings.NewReader(string(input))); dec.Decode(new(std.RawMessage)) == nil {
		value, wantRest = input[:dec.InputOffset()], strings.TrimLeft(string(input[dec.InputOffset():]), " \t\r\n")
	}
	rest, err := json.Parse(input, &got, 0)
	wantErr := std.Unmarshal(value, &want)
	if string(rest) != wantRest || fmt.Sprint(err) != fmt.Sprint(wantErr) || !reflect.DeepEqual(got, want) {
		return fmt.Errorf("Parse(%q) = %+v, %q, %v; want %+v, %q, %v", input, got, rest, err, want, wantRest, wantErr) //nolint:errorlint // only a report
	}
	return nil
}

// A Decoder must not read on past bad syntax, wherever in its first reads that lies.
func TestDecoderStopsAtBadSyntaxInABody(t *testing.T) {
	body := `{"B":[` + strings.Repeat(`{"x":-1.5e3,"y":"\u00e9"},true, `, 36) + `0],"A":1}` + "\n"
	for _, edge := range []int{64, 128, 256, 512, 1024} {
		for at := edge - 12; at < edge+4; at++ {
			for _, c := range `:}"\e` {
				input := body[:at] + string(c) + body[at+1:]
				ours, theirs := strings.NewReader(input), strings.NewReader(input)
				got, want := json.NewDecoder(ours).Decode(new(any)), std.NewDecoder(theirs).Decode(new(any))
				if !reflect.DeepEqual(got, want) || ours.Len() != theirs.Len() {
					t.Fatalf("%c at %d: %v with %d bytes left; want %v with %d", c, at, got, ours.Len(), want, theirs.Len())
				}
			}
		}
	}
}

// With Go 1.27, a value that fails overwrites an earlier one as far as that has capacity.
func TestBadBase64AfterGood(t *testing.T) {
	for _, good := range []int{1, 60, 70, 300} {
		for _, bad := range []int{good, good + 1, good + 4} {
			input := `{"B":"` + strings.Repeat("AAAA", good) + `","B":"` + strings.Repeat("////", bad) + `?"}`
			must(t, differ.Unmarshal([]byte(input), differ.Zero[struct{ B []byte }]))
		}
	}
}
