package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/big"
	"math/rand/v2"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/briskjson/briskjson/internal/test/released/format2/other"
	"github.com/briskjson/briskjson/json"
)

type nested struct{ N int }

func (n *nested) UnmarshalJSON(b []byte) error {
	return json.Unmarshal(b, &struct{ N *int }{&n.N})
}

type document struct {
	A, B   int
	Small  int8
	Quoted int `json:",string"`
	List   []document
	ByID   map[int]bool
	ByName map[string]int
	When   time.Time
	Any    any
	Reader io.Reader
	Number json.Number
	Nested nested
}

// In each input, § marks the place of the error.
var explanations = []struct{ input, path, hint string }{
	{"{\n \"A\": 1,\n§}", "$", "trailing comma"},
	{`{"List":[{},§]}`, "$.List[1]", "trailing comma"},
	{`{"A":1, §// one` + "\n}", "$", "comments"},
	{`{§'A':1}`, "$", "single quotes"},
	{`{§“A”:1}`, "$", "curly"},
	{`{§A:1}`, "$", "keys need"},
	{`{"A":§NaN}`, "$.A", "NaN"},
	{`{"A":-§Infinity}`, "$.A", "NaN"},
	{`{"A":§nan}`, "$.A", "NaN"},
	{`{"A":§None}`, "$.A", "only words"},
	{`{"A":0§1}`, "$.A", "leading zeros"},
	{`{"A":1 §"B":2}`, "$.A", "missing"},
	{`{"Any":"C:§\Users"}`, "$.Any", "backslash"},
	{"{\"Any\":\"é§\n\"}", "$.Any", "line break"},
	{`{"List":[{"Any":"abc§`, "$.List[0].Any", "cut off"},
	{`{"Any":tr§`, "$.Any", "cut off"},
	{`{"A":1,§"A":1}`, "$.A", ""},
	{`{"List":[{"A":1},{"A":1,§"A":1}]}`, "$.List[1].A", ""},
	{"{\"Any\":\"é§\xff\"}", "$.Any", ""},
	{`{"A":1,"List":[{§"C":1}]}`, "$.List[0].C", ""},
	{`{"List":[{§"C":1},{"C":2}]}`, "$.List[0].C", ""},
	{`{"Any":"x", "b": §"x"}`, "$.b", ""},
	{`{"List":[{},{"A":§[1]}]}`, "$.List[1].A", ""},
	{`{"List":[{},§true]}`, "$.List[1]", ""},
	{`{"A":300,"Small":§300}`, "$.Small", ""},
	{`{"Quoted":§"x"}`, "$.Quoted", ""},
	{`{"ByID":{"1":true,§"x":true}}`, "$.ByID.x", ""},
	{`{"ByName":{"a.b/c":§{}}}`, `$.ByName["a.b/c"]`, ""},
	{`{"When":§"noon"}`, "$.When", ""},
	{"{\"Any\":§\x93a\x94}", "$.Any", "Windows-1252"},
	{`{"Any":[1,§1e999]}`, "$.Any[1]", ""},
	{`{"Reader":§"x"}`, "$.Reader", ""},
	{`{"Number":§"x"}`, "$.Number", ""},
	{`{"A":1,"Nested":{"N":§"x"}}`, "$.Nested.N", ""},
}

const strictly = json.DisallowUnknownFields | json.RejectDuplicateKeys | json.RejectInvalidUTF8

func decodeAll(d interface{ Decode(any) error }) (err error) {
	for err == nil {
		err = d.Decode(new(document))
	}
	return err
}

func strictDecoder(r io.Reader) *json.Decoder {
	d := json.NewDecoder(r)
	d.SetFlags(strictly)
	return d
}

func firstError(_ []document, errs []error) error { return errors.Join(errs[:min(1, len(errs))]...) }

// callers put a document after some that are good, and return the error.
var callers = []struct {
	name, before, path string
	call               func(io.Reader) error
}{
	{"Read", "\n ", "$", func(r io.Reader) error { return json.Read(r, new(document), 0, strictly) }},
	{"Decode", "{\"Any\":\"y\"}\n {} \n ", "$", func(r io.Reader) error { return decodeAll(strictDecoder(r)) }},
	{"Token", "[{} ,\n ", "$[1]", func(r io.Reader) error {
		d := strictDecoder(r)
		_, err := d.Token()
		return errors.Join(err, decodeAll(d))
	}},
	{"Lines", "\ufeff{}\r\n\r\n ", "$", func(r io.Reader) error { return firstError(collect(json.Lines[document](r, strictly))) }},
	{"Elements", "\ufeff[{},\n ", "$[1]", func(r io.Reader) error { return firstError(collect(json.Elements[document](r, strictly))) }},
}

func TestExplain(t *testing.T) {
	for _, c := range explanations {
		for _, caller := range callers {
			if caller.name == "Lines" && strings.Contains(c.input, "\n") {
				continue
			}
			head, tail, _ := strings.Cut(caller.before+c.input, "§")
			err := caller.call(strings.NewReader(head + tail))
			got := json.Explain(fmt.Errorf("wrapped: %w", err), []byte(head+tail))
			line, column := 1+strings.Count(head, "\n"), 1+len([]rune(head[strings.LastIndex(head, "\n")+1:]))
			if got.Offset != len(head) || got.Line != line || got.Column != column || got.Path != caller.path+c.path[1:] ||
				!strings.Contains(got.Hint, c.hint) || c.hint == "" && got.Hint != "" {
				t.Errorf("%s of %q: got\n%v", caller.name, c.input, got)
			}
		}
	}
}

func TestExplainWholeInputs(t *testing.T) {
	for input, hint := range map[string]string{
		"§\ufeff{}": "byte-order mark", "§\xff\xfe{\x00}\x00": "UTF-16", " §": "empty", "§<html>": "HTML", "§\x1f\x8b": "gzip",
		"{} §{}": "more than one", "{} §// end": "comments", strings.Repeat("[", 10000) + "§[": "",
	} {
		head, tail, _ := strings.Cut(input, "§")
		text := []byte(head + tail)
		for _, err := range []error{json.Unmarshal(text, new(any)), stdjson.Unmarshal(text, new(any))} {
			if got := json.Explain(err, text); got.Line != 1 || got.Offset != len(head) || !strings.Contains(got.Hint, hint) {
				t.Errorf("%.20q: got %.200v", input, got)
			}
		}
	}
}

func TestExplainWithoutAPlace(t *testing.T) {
	syntax, mismatch := json.Unmarshal([]byte("{x"), new(any)), json.Unmarshal([]byte(`{"A":"x"}`), new(document))
	for _, err := range []error{nil, errBroken, syntax, mismatch, &json.RecordError{Offset: 99, Err: syntax}} {
		if got := json.Explain(err, []byte(`{"B":"x"}`)); got != (json.Explanation{Err: err}) || got.String() != fmt.Sprint(err) {
			t.Errorf("%v: got %v", err, got)
		}
	}
}

func TestExplainMismatchedInput(t *testing.T) {
	errs := []error{io.EOF, &json.UnmarshalTypeError{Offset: -5}, &json.SyntaxError{Offset: 1 << 40}, &json.RecordError{}}
	var inputs []string
	for _, c := range explanations {
		for _, caller := range callers {
			input := caller.before + strings.Replace(c.input, "§", "", 1)
			errs, inputs = append(errs, caller.call(strings.NewReader(input))), append(inputs, input)
		}
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		n := r.IntN(len(inputs))
		a, b := inputs[n], inputs[r.IntN(len(inputs))]
		input, err := a[:r.IntN(len(a)+1)]+b[r.IntN(len(b)+1):], errs[[]int{n + 4, r.IntN(len(errs))}[r.IntN(2)]]
		got := json.Explain(err, []byte(input))
		if got.Offset < 0 || got.Offset > len(input) || strings.ContainsFunc(got.Excerpt, unicode.IsControl) {
			t.Fatalf("%v in %q: got %#v", err, input, got)
		}
	}
}

func TestExcerptIsShort(t *testing.T) {
	input := []byte(`["` + strings.Repeat("é", 500) + `" x ` + strings.Repeat("ü", 500))
	lines := strings.Split(json.Explain(json.Unmarshal(input, new(any)), input).String(), "\n")
	if excerpt := []rune(lines[1]); len(excerpt) > 80 || excerpt[len(lines[2])-1] != 'x' {
		t.Errorf("got\n%s\n%s", lines[1], lines[2])
	}
}

// A part is decoded by a call of its own, and the same key is valid elsewhere.
type (
	partBody struct {
		W    int       `json:"w"`
		When time.Time `json:"t"`
	}
	part    struct{ partBody }
	message struct {
		W     string          `json:"w"`
		T     string          `json:"t"`
		Extra int             `json:"x"`
		Parts []part          `json:"parts"`
		Named map[string]part `json:"named"`
		Loose map[string]any  `json:"loose"`
	}
)

var decodePart func([]byte, any) error

func (p *part) UnmarshalJSON(b []byte) error { return decodePart(b, &p.partBody) }

func TestExplainErrorsFromInsideMethods(t *testing.T) {
	for name, decode := range map[string]func([]byte, any) error{
		"Parse": func(b []byte, v any) error {
			_, err := json.Parse(b, v, strictly)
			return err
		},
		"encoding/json": func(b []byte, v any) error {
			d := stdjson.NewDecoder(bytes.NewReader(b))
			d.DisallowUnknownFields()
			return d.Decode(v)
		},
	} {
		decodePart = decode
		for input, mustPlace := range map[string]bool{
			`{"w":"long","parts":[{"w":1},{"w":§"y"}]}`:   true,
			`{"parts":[{},{§"x":1}]}`:                     true,
			`{"parts":[{"t":§"noon"}]}`:                   true,
			`{"w":"x","parts":[{"w":1},{"w":§"y"}]}`:      true,
			`{"w":"x","named":{"a":{"w":§"y"}}}`:          true,
			`{"loose":{"w":"y"},"parts":[{"w":§"y"}]}`:    true,
			`{"x":1,"parts":[{§"x":1}]}`:                  name == "Parse",
			`{"t":"noon","parts":[{"t":§"noon"}]}`:        false,
			`{"loose":{"x":1},"parts":[{§"x":1}]}`:        false,
			`{"loose":{"w":1,"w":1},"parts":[{"w":§[]}]}`: true,
		} {
			head, tail, _ := strings.Cut(input, "§")
			text := []byte(head + tail)
			err := json.Unmarshal(text, new(message))
			if got := json.Explain(err, text); err == nil || got.Offset != len(head) && (mustPlace || got.Line != 0) {
				t.Errorf("%s in %s: got\n%v", name, input, got)
			}
		}
	}
}

func TestExplainAfterReadTookAMark(t *testing.T) {
	for input, path := range map[string]string{`{"A":§x}`: "$.A", `{"List":[{"A":§""}]}`: "$.List[0].A", `{§"C":1}`: "$.C"} {
		head, tail, _ := strings.Cut("\ufeff"+input, "§")
		err := json.Read(strings.NewReader(head+tail), new(document), 0, strictly)
		got := json.Explain(err, []byte(head+tail))
		if got.Offset != len(head) || got.Column != len(head)-2 || got.Path != path {
			t.Errorf("%s: got\n%v", input, got)
		}
	}
}

func TestExplainMissingKey(t *testing.T) {
	for input, path := range map[string]string{
		` §{} `: "$", `§{"region":"eu" }`: "$", `[{"user_id":1}, §{"owner":{}},{}]`: "$[1]", `{"a":[§{ }]}`: "$.a[0]",
	} {
		head, tail, _ := strings.Cut(input, "§")
		text := []byte(head + tail)
		target := map[string]any{"$": new(other.Account), "$[1]": new([]other.Account), "$.a[0]": new(map[string][]other.Account)}
		err := json.Unmarshal(text, target[path])
		missing, ok := errors.AsType[*json.MissingKeyError](err)
		if !ok || missing.Key != "user_id" || missing.Offset != int64(len(head)) {
			t.Fatalf("%s: got %#v", input, err)
		}
		if got := json.Explain(err, text); got.Line != 1 || got.Offset != len(head) || got.Path != path {
			t.Errorf("%s: got\n%v", input, got)
		}
	}
}

// These decode other bytes than they are given.
type (
	oneOrMany []int
	embedded  struct{ W int }
)

func (o *oneOrMany) UnmarshalJSON(b []byte) error {
	return json.Unmarshal([]byte("["+string(b)+"]"), (*[]int)(o))
}

func (e *embedded) UnmarshalText(b []byte) error {
	return fmt.Errorf("embedded: %w", json.Unmarshal(b, &struct{ W *int }{&e.W}))
}

func TestExplainErrorsAboutOtherBytes(t *testing.T) {
	for _, input := range []string{`{"Names":["a"],"IDs":"b"}`, `{"W":"x","P":"{\"W\":\"y\"}"}`} {
		err := json.Unmarshal([]byte(input), new(struct {
			Names []string
			W     string
			IDs   oneOrMany
			P     embedded
		}))
		if got := json.Explain(err, []byte(input)); err == nil || got.Line != 0 {
			t.Errorf("%s: got\n%v", input, got)
		}
	}
}

type standardTypes struct {
	Name   string
	When   time.Time
	ByDay  map[time.Time]string
	Big    *big.Int
	Addr   netip.Addr
	Prefix netip.Prefix
	IP     net.IP
	Level  slog.Level
	Wait   textDuration
	Port   textPort
}

type (
	textDuration time.Duration
	textPort     int
)

func (*textDuration) UnmarshalText(b []byte) error {
	_, err := time.ParseDuration(string(b))
	return err
}

func (*textPort) UnmarshalText(b []byte) error {
	_, err := strconv.Atoi(string(b))
	return err
}

func TestExplainErrorsOfStandardMethods(t *testing.T) {
	for _, member := range []string{
		`"When":§1798761600`, `"When":§true`, `"When":§{}`, `"When":§[]`, `"When":§""`, `"ByDay":{§"monday":""}`, `"Big":§1.5`, `"Big":§"12"`,
		`"Addr":§"1.2.3"`, `"Prefix":§"1.2.3/8"`, `"IP":§"1.2.3"`, `"Level":§"loud"`, `"Wait":§"soon"`, `"Wait":§"3d"`, `"Wait":§"3"`, `"Port":§"http"`,
	} {
		head, tail, _ := strings.Cut(`{"Name":"a",`+"\n"+member+"}", "§")
		text := []byte(head + tail)
		for _, unmarshal := range []func([]byte, any) error{json.Unmarshal, stdjson.Unmarshal} {
			if got := json.Explain(unmarshal(text, new(standardTypes)), text); got.Line != 2 || got.Offset != len(head) {
				t.Errorf("%s: got\n%v", member, got)
			}
		}
	}
}

func TestExplainCountsLinesAsEditorsDo(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		text := []byte(strings.Join([]string{`{`, ` "A": 1,`, ` "B": x`, `}`}, end))
		if got := json.Explain(json.Unmarshal(text, new(any)), text); got.Line != 3 || got.Column != 7 || got.Excerpt != `"B": x` {
			t.Errorf("%q: got\n%v", end, got)
		}
	}
}
