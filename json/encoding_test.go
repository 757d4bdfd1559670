package json_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/codec"
	"github.com/briskjson/briskjson/json"
)

type person struct {
	Name string
	Raw  json.RawMessage
	Text touchy
}

// A reading puts a value in a stream of its kind, and returns the name that it reads there.
type reading struct {
	before, after, place string
	read                 func(r io.Reader, options ...json.StreamOption) (string, error)
}

func lastPerson(people []person, errs []error) (string, error) {
	if len(errs) > 0 {
		return "", errors.Join(errs...)
	}
	return people[len(people)-1].Name, nil
}

func readLines(r io.Reader, options ...json.StreamOption) (string, error) {
	return lastPerson(collect(json.Lines[person](r, options...)))
}

func readElements(r io.Reader, options ...json.StreamOption) (string, error) {
	return lastPerson(collect(json.Elements[person](r, options...)))
}

func readItems(r io.Reader, options ...json.StreamOption) (string, error) {
	return readElements(r, append(options, json.At("/items"))...)
}

func readCaptured(r io.Reader, options ...json.StreamOption) (string, error) {
	var p person
	_, err := readItems(r, append(options, json.Capture("/p", &p))...)
	return p.Name, err
}

var readings = []reading{
	{"\ufeff{}\r\n", "\r\n", "line 2", readLines},
	{"[{},", "]", "element 2", readElements},
	{`{"items":[{},`, "]}", "element 2", readItems},
	{`{"items":[{}],"p":`, "}", "", readCaptured},
	{`{"x":[`, `],"items":[{}]}`, "looking for an array", readItems},
	{`{"items":[{}],"x":`, `}`, "after the array", readItems},
}

// In each value, § marks the first byte that is not UTF-8. The last ones are bad syntax too.
var notUTF8 = []string{
	"{\"Name\":\"Jos§\xe9 M\xfcller\"}", "{\"Name\":\"é§\xe2\x82\"}", "{\"Name\":\"§\xed\xa0\x80\"}", "{\"Stra§\xdfe\":1}",
	"{\"Other\":[\"§\xff\"]}", "{\"Raw\":\"§\x80\"}", "{\"Text\":\"§\xc0\xaf\"}",
	"{\"Name\":§\x93a\x94}", "{\"Name\":§\xa01}",
}

func TestTextThatIsNotUTF8IsRefused(t *testing.T) {
	plain, _ := codec.New()
	strict, _ := codec.New(codec.ParseFlags(json.RejectInvalidUTF8))
	for _, value := range notUTF8 {
		check := func(err error, head, tail, place string) {
			t.Helper()
			message := fmt.Sprint(err)
			if !errors.Is(err, json.ErrInvalidUTF8) || !strings.Contains(message, place) || !strings.Contains(message, "offset") ||
				!strings.Contains(message, "convert it to UTF-8") || json.Explain(err, []byte(head+tail)).Offset != len(head) {
				t.Errorf("%q: got %v", head+tail, json.Explain(err, []byte(head+tail)))
			}
		}
		for _, c := range readings {
			head, tail, _ := strings.Cut(c.before+value+c.after, "§")
			for _, options := range [][]json.StreamOption{
				nil, {json.Parallel(3)}, {plain}, {json.ZeroCopy}, {json.RejectDuplicateKeys},
				{json.AllowInvalidUTF8 | json.RejectInvalidUTF8}, {strict, json.AllowInvalidUTF8},
			} {
				for _, size := range []int{1, 2, 1000} {
					_, err := c.read(trickle(head+tail, size), options...)
					check(err, head, tail, c.place)
				}
			}
		}
		head, tail, _ := strings.Cut("\ufeff"+value, "§")
		check(json.Read(strings.NewReader(head+tail), new(person), 0, 0), head, tail, fmt.Sprint("offset ", len(head)))
		check(plain.Read(strings.NewReader(head+tail), new(person), 0), head, tail, fmt.Sprint("offset ", len(head)))
	}
}

func TestAllowInvalidUTF8(t *testing.T) {
	const value, want = "{\"Name\":\"Jos\xe9\"}", "Jos\ufffd"
	lenient, _ := codec.New(codec.ParseFlags(json.AllowInvalidUTF8))
	for _, c := range readings {
		for _, option := range []json.StreamOption{json.AllowInvalidUTF8, lenient} {
			got, err := c.read(strings.NewReader(c.before+value+c.after), option)
			if isBeside := strings.Contains(c.before, `"x"`); err != nil || !isBeside && got != want {
				t.Errorf("%q: got %q, %v", c.before, got, err)
			}
		}
	}
	var a, b person
	err := errors.Join(json.Read(strings.NewReader(value), &a, 0, json.AllowInvalidUTF8), lenient.Read(strings.NewReader(value), &b, 0))
	if a.Name != want || b.Name != want || err != nil {
		t.Errorf("got %q and %q, %v", a.Name, b.Name, err)
	}
}

func TestCharactersMaySpanReads(t *testing.T) {
	for size, repeats := range map[int]int{1: 3, 5: 3, 4099: 10_000} {
		name := strings.Repeat("é€😀\ufffd", repeats)
		for _, c := range readings {
			if _, err := c.read(trickle(c.before+`{"Name":"`+name+`","`+name+`":1}`+c.after, size), json.RejectDuplicateKeys); err != nil {
				t.Errorf("%q in reads of %d: %v", c.before, size, err)
			}
		}
	}
}

func TestOtherFailuresDoNotBlameTheEncoding(t *testing.T) {
	for _, value := range []string{"{\"Name\":\"\xe2\x82", "{\"Name\":é}", "{x\"\xff\"}"} {
		if err := json.Read(strings.NewReader(value), new(person), 0, 0); !isSyntax(err) || errors.Is(err, json.ErrInvalidUTF8) {
			t.Errorf("%q: got %v", value, err)
		}
	}
}

func TestWideEncodingsAreInvalidUTF8(t *testing.T) {
	const input = "\xff\xfe[\x00]\x00"
	_, fromLines := readLines(strings.NewReader(input))
	for _, err := range []error{fromLines, json.Read(strings.NewReader(input), new(any), 0, json.AllowInvalidUTF8)} {
		if !errors.Is(err, json.ErrInvalidUTF8) || strings.Contains(err.Error(), "1252") {
			t.Errorf("got %v", err)
		}
	}
}

func TestTokenObeysRejectInvalidUTF8(t *testing.T) {
	for _, input := range []string{"[\"\xe9\"]", "{\"\xe9\":1}"} {
		d := strictDecoder(strings.NewReader(input))
		_, _ = d.Token()
		if token, err := d.Token(); !errors.Is(err, json.ErrInvalidUTF8) {
			t.Errorf("%q: got %q, %v", input, token, err)
		}
	}
}

func TestLineEndsOfCRAloneAreNamed(t *testing.T) {
	for input, isNamed := range map[string]bool{
		"{}\r{}\r": true, "[1]\r[2]": true, "1\r2\n": true, "{}\n{}\r\r{}\n": true, strings.Repeat("{}\r", 50): true, strings.Repeat("{}\r", 50) + "\n": true,
		"{x}\r\n": false, "{x}\r\r\n": false, "{\"Name\":\r1}\n": false,
	} {
		for _, size := range []int{7, 1000} {
			_, err := readLines(trickle(input, size), json.MaxRecordSize(20))
			if err == nil || strings.Contains(err.Error(), "carriage return") != isNamed {
				t.Errorf("%q: got %v", input, err)
			}
		}
	}
}

func TestUsualMistakesAreNamed(t *testing.T) {
	for value, hint := range map[string]string{
		`{"Name":"a",}`: "trailing comma", `{"Raw":[1, ]}`: "trailing comma", `{"Raw":NaN}`: "NaN", `{"Raw":-Infinity}`: "NaN", `// note`: "comments",
		"```json": "Markdown", `{'Name':1}`: "single quotes", `{"Raw":None}`: "only words", "{\u00a0}": "no-break space",
	} {
		errs := []error{json.Read(strings.NewReader(value), new(person), 0, 0)}
		for _, c := range readings {
			_, err := c.read(strings.NewReader(c.before + value + c.after))
			errs = append(errs, err)
		}
		for _, err := range errs {
			if !isSyntax(err) || !strings.Contains(err.Error(), hint) {
				t.Errorf("%s: got %v", value, err)
			}
		}
	}
	for input, isNamed := range map[string]bool{`[{},]`: true, `[}`: false} {
		if _, err := readElements(strings.NewReader(input)); strings.Contains(fmt.Sprint(err), "trailing comma") != isNamed {
			t.Errorf("%s: got %v", input, err)
		}
	}
}

func TestABadByteIsFoundAnywhereInALongValue(t *testing.T) {
	filler := strings.Repeat("€", 20_000)
	for _, n := range []int{0, 90, 2727, 2728, 2729, 8188, 8189, 8190, 19_990, 20_000} {
		for _, bad := range []string{"\xe2", "\xe2\x82", "\x82"} {
			head := `{"x":"` + filler[:3*n]
			_, err := readItems(strings.NewReader(head + bad + filler[3*n:] + `","items":[{}]}`))
			if e, ok := errors.AsType[*json.RecordError](err); !ok || e.Offset != int64(len(head)) || !errors.Is(err, json.ErrInvalidUTF8) {
				t.Errorf("%q at %d: got %v", bad, len(head), err)
			}
		}
	}
}
