package conformance

import (
	"cmp"
	std "encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/briskjson/briskjson/internal/test/conformance/differ"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/internal/test/released/format2"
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

// encoding/json makes a syntax error from only the end of a long text, so every state of the grammar is tried behind a long start.
func TestSyntaxErrorsFarIntoTheInput(t *testing.T) {
	const document = `{"a\u00e9\n" : [ -0 , 10.25e+3,1E2, true,false ,null,"\ud83d\ude00é",{ },[ ],{"":{"k":[0.5]}} ] ,"b":-1 }`
	for _, around := range []string{strings.Repeat(" ", 70) + "%s", `[` + strings.Repeat(`{"k":1},`, 20) + `%s]`, `{"long":[` + strings.Repeat("1,", 90) + `1],"k":%s}`} {
		for _, value := range []string{document, "-12.5e-7", "0", "null", `"a"`} {
			for at := range len(value) + 1 {
				before, _, _ := strings.Cut(around, "%s")
				must(t, differ.Unmarshal([]byte(before+value[:at]), differ.Zero[any]))
				for _, bad := range []string{"x", "-", ".", "e", "0", ",", ":", "]", "}", `"`, `\`, " ", "\n", "\x00", "é", "\xff"} {
					must(t, differ.Unmarshal(fmt.Appendf(nil, around, value[:at]+bad+value[at:]), differ.Zero[any]))
				}
			}
		}
	}
}

func TestLoneScalars(t *testing.T) {
	type named int32
	for input := range strings.SplitSeq(`0|-0|7|-7|07|1.0|1e2|1 | 1|1x|-|2147483648|-2147483649|9223372036854775807|9223372036854775808|18446744073709551615|`+
		`0.1|-0.0|1e999|0.000000000000000000000123|1234567890123456789012345|true|false|True|truex|null|""|"a"|"a\n"|"a"b"|"|"é"|`, "|") {
		for _, target := range []differ.Target{
			differ.Zero[int], differ.Zero[named], differ.Zero[int64], differ.Zero[uint64], differ.Zero[float64], differ.Zero[bool], differ.Zero[string],
			differ.Zero[any], func() (any, []any) { return new(any(new(string))), nil },
		} {
			must(t, differ.Unmarshal([]byte(input), target))
		}
	}
}

// The orders change in runs that are long enough to be learnt, while several goroutines share what is learnt.
func TestKeysInChangingOrders(t *testing.T) {
	members := []string{`"Name":"a"`, `"Count":1`, `"Small":2`, `"Large":3`, `"Weight":4`, `"Ready":true`, `"Inner":{"N":5}`, `"name":"b"`, `"other":6`}
	type plain format2.Version2
	var wg sync.WaitGroup
	for seed := range uint64(3) {
		wg.Go(func() {
			for s, run := random.New(seed), 0; run < 6; run++ {
				order := slices.Clone(members)
				s.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
				input := []byte("{" + strings.Join(order[:3+s.IntN(len(order)-2)], ",") + "}")
				var want plain
				err := std.Unmarshal(input, &want)
				for range 500 {
					var got plain
					var generated format2.Version2
					if err = cmp.Or(err, json.Unmarshal(input, &got), json.Unmarshal(input, &generated)); err != nil || got != want || plain(generated) != want {
						t.Errorf("%s gives %+v and %+v, %v", input, got, generated, err)
						return
					}
				}
			}
		})
	}
	wg.Wait()
}

// Past a certain size the rest of a slice is counted and decoded in place, and equal strings are shared.
func TestLargeSlices(t *testing.T) {
	type element struct {
		Text  string
		Lists [][]int
		_     [4000]byte
	}
	var elements []string
	for n := range 400 {
		// These texts differ only where the cache's hash does not look.
		elements = append(elements, fmt.Sprintf(`{"Text":"a long text, %d], with a middle part and the same end","Lists":[[%d],[]]}`, n%7, n))
	}
	all := "[" + strings.Join(elements, " , ")
	for _, end := range []string{"]", `,null,1,"]",{}]`, ",]", ",,,]", `,{"Text":"a]`, ",x x]", ",{} {}]", ",{}}", `,{"Lists":[]`} {
		input := []byte(all + end)
		must(t, differ.Unmarshal(input, differ.Zero[[]element]), differ.InArena(input, differ.Zero[[]element]), differ.Parse(input, differ.Zero[[]element]))
	}
}

// After two large outputs of one size the next is written straight into its result, which no later call may then touch.
func TestLargeOutputsOfChangingSize(t *testing.T) {
	var results, wanted [][]byte
	for round, count := range []int{1500, 1500, 1500, 1501, 1490, 4000, 4000, 4000, 10, 1500, 1500, 1500, 1000, 1500} {
		v := slices.Repeat([]string{strings.Repeat(string(rune('a'+round)), 100)}, count)
		got, err := json.Marshal(&v)
		want, _ := std.Marshal(&v)
		must(t, err)
		results, wanted = append(results, got), append(wanted, want)
		if cap(got) != len(got) {
			t.Errorf("round %d has %d bytes to spare, which may hold other data", round, cap(got)-len(got))
		}
	}
	if !reflect.DeepEqual(results, wanted) {
		t.Error("a result is wrong, or has changed")
	}
}

// A failed call gives its Encoder back with scratch, levels and a borrowed buffer in use.
func TestEncodingAfterAnError(t *testing.T) {
	for _, size := range []int{1, 50_000} {
		for _, last := range []any{math.NaN(), 1, func() {}, 2} {
			var v any = map[int][]any{1: {strings.Repeat("a", size)}, 2: {map[string]any{"b": last}}}
			for range 100 {
				v = []any{v}
			}
			must(t, differ.Marshal(v))
		}
	}
	// If the levels stayed counted, they would add up to the limit.
	var deep any = math.NaN()
	for range 900 {
		deep = []any{deep}
	}
	for range 600 {
		if _, err := json.Marshal(deep); !strings.HasSuffix(fmt.Sprint(err), "NaN") {
			t.Fatal(err)
		}
	}
}

func TestHugeExponents(t *testing.T) {
	zeros := strings.Repeat("0", 100_000)
	for _, input := range []string{"123456789012345678901" + zeros + "e-100000", "0." + zeros + "1e100000", "0." + zeros[:9000] + "1e9000", "1e000001"} {
		must(t, differ.Unmarshal([]byte(input), differ.Zero[float64]))
	}
}

// On Go 1.27, what bad base64 leaves of an earlier value depends on that one's capacity.
func TestBadBase64AfterGoodInAnArena(t *testing.T) {
	for n := range 40 {
		for _, first := range []string{`"` + strings.Repeat("QUJD", n) + `"`, "[" + strings.Repeat("5,", n) + "5]"} {
			for length := range 45 {
				input := `{"B":` + first + `,"B":"` + strings.Repeat("FtZQ", length) + `!!!!"}`
				must(t, differ.InArena([]byte(input), differ.Zero[struct{ B []byte }]))
			}
		}
	}
}
