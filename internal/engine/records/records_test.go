package records

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/explain"
)

// checkRecords reads text whole and a byte at a time, on one goroutine and on two. Each value and each
// error must contain its part of want, in which the parts are separated by |.
func checkRecords(t *testing.T, read func(io.Reader, Config) iter.Seq2[any, error], c Config, text, want string) {
	t.Helper()
	c.Engine, c.Limit = decode.StandardEngine, Limit(c.Limit)
	c.Wrap = func(r Record) error {
		return fmt.Errorf("#%d@%d %s: %w (%s)", r.Number, r.Offset, r.Place, r.Err, r.Hint)
	}
	for n, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
		c.Workers = 2 - n
		var got []string
		for v, err := range read(r, c) {
			if err != nil {
				v = err
			}
			got = append(got, fmt.Sprint(v))
		}
		parts := strings.FieldsFunc(want, func(r rune) bool { return r == '|' })
		matches := len(got) == len(parts)
		for i := 0; matches && i < len(got); i++ {
			matches = strings.Contains(got[i], parts[i])
		}
		if !matches {
			t.Errorf("%.80q, reader %d: got %q, want %q", text, n, got, parts)
		}
	}
}

func TestLinesSplitting(t *testing.T) {
	for text, want := range map[string]string{
		"\ufeff1\r\n\n \t\n\ufeff2":        "1|2",
		"1\n{\n3":                          "1|#2@2|3",
		strings.Repeat("7", 99) + "\n2":    "#1@0 : json: value too large|2",
		"12345678\r\n":                     "1.2345678e+07",
		"1\r2\r":                           "carriage return",
		"[1,\n2]":                          "use Elements|#2@4",
		"\xff\xfe1\x00":                    "#1@0 : json: the input is UTF-16",
		"\xff\xfe\x00\x001\x00\x00\x00 \n": "UTF-32",
	} {
		checkRecords(t, Lines[any], Config{Limit: 8}, text, want)
	}
}

func TestElementsSplitting(t *testing.T) {
	for text, want := range map[string]string{
		` [ 1 , [2],  "3" ] `: "1|[2]|3",
		`null`:                "",
		`[1,2`:                "1|#2@3 : unexpected EOF",
		`[1,]`:                "1|#2@3 : invalid character ']' looking for beginning of value (JSON allows no trailing comma)",
		`[1 2]`:               "1|#2@3 : invalid character '2' after array element",
		`[1,"too long!"]`:     "1|value too large",
		`{"a":[]}`:            "the option At",
		`[] 1 // comment`:     "after top-level value (if the input has a value on each line, use Lines)",
	} {
		checkRecords(t, Elements[any], Config{Limit: 8}, text, want)
	}
}

func TestEnvelopeFollowsTheRoute(t *testing.T) {
	for text, want := range map[string]string{
		`{"x":{"a":[0,[9]]},"\u0061":[[8],[1,2],[7]]}`: "1|2",
		`{"a":[0]}`:                 `looking for an array at "/a/1": json: no value at the pointer`,
		`12`:                        "no value at the pointer",
		`{"a":[0,3]}`:               "cannot unmarshal number",
		`{"a":[0,[1]],"a":0}`:       `1|after the array at "/a/1": a key on the way to the array is repeated`,
		`{"a":[0,[1]]`:              `1|after the array at "/a/1": unexpected EOF`,
		`{}x`:                       "invalid character 'x' after top-level value",
		"{\"é\":\"é\xff\",\"a\":0}": "invalid UTF-8 at offset 9 of the stream",
		`{"` + strings.Repeat("k", 49<<10) + `a":[0,[9]],"a":[0,[1]]}`: "1",
	} {
		checkRecords(t, Elements[any], Config{At: "/a/1"}, text, want)
	}
}

func TestCheckKeys(t *testing.T) {
	for text, want := range map[string]string{
		`{"x":{"k":"k","l":["k","k"],"m":{"k":1}},"k":"\"x\":","a":[1]}`: "1",
		`{"x":[{"k":1,"\u006b":2}],"a":[1]}`:                             `duplicate key "k" at offset 13`,
		`{"x":{},"a":[1],"x":2}`:                                         `1|duplicate key "x" at offset 16`,
	} {
		checkRecords(t, Elements[any], Config{At: "/a", Flags: decode.RejectDuplicateKeys}, text, want)
	}
}

func TestARepeatedKeyMakesACaptureStale(t *testing.T) {
	for text, want := range map[string]string{
		`{"m":{"n":1},"a":[],"m":{"n":2}}`: "",
		`{"m":{},"a":[],"m":{"n":2}}`:      "",
		`{"m":{"n":2},"a":[],"m":{}}`:      `capturing "/m/n": a key on the way to the value is repeated`,
	} {
		n := 0
		checkRecords(t, Elements[any], Config{At: "/a", Captures: []Capture{{Pointer: "/m/n", Target: &n}}}, text, want)
		if n != 2 {
			t.Errorf("%s: captured %d", text, n)
		}
	}
}

func TestDiagnoseBlamesOnlyBytesUpToTheError(t *testing.T) {
	for text, isBlamed := range map[string]bool{"[\x93a\x94]": true, "[\"\x83\\\"]": true, "[x,\"\xff\"]": false, "[\"\xe2\x82": false} {
		r := Record{Err: json.Unmarshal([]byte(text), new(any))}
		r.diagnose(nil, []byte(text), decode.RejectInvalidUTF8)
		if errors.Is(r.Err, decode.ErrInvalidUTF8) != isBlamed || r.Hint == explain.EncodingHint != isBlamed {
			t.Errorf("%q: got %v, with the hint %q", text, r.Err, r.Hint)
		}
	}
}

func TestReadStopsOneBytePastTheLimit(t *testing.T) {
	for _, limit := range []int{3 * firstBufferSize, firstBufferSize, 1} {
		r := strings.NewReader(strings.Repeat(" ", limit+10))
		if err := Read(decode.StandardEngine, r, new(any), limit, 0); !errors.Is(err, ErrTooLarge) || r.Len() != 9 {
			t.Errorf("limit %d: got %v, with %d bytes left", limit, err, r.Len())
		}
	}
}

// hesitantReader returns a byte only on every so many calls.
type hesitantReader struct{ every, calls int }

func (r *hesitantReader) Read([]byte) (int, error) {
	r.calls++
	return 1 - min(r.calls%r.every, 1), nil
}

func TestSourceGivesUpOnlyAfterEmptyReadsInARow(t *testing.T) {
	for every, want := range map[int]error{maxEmptyReads: nil, maxEmptyReads + 1: io.ErrNoProgress} {
		s := new(Config).newSource(&hesitantReader{every: every}, 0)
		s.read(3)
		if !errors.Is(s.ReadErr, want) {
			t.Errorf("with a byte on every %d calls: got %v", every, s.ReadErr)
		}
	}
}
