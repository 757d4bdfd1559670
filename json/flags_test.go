package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"io"
	"math"
	"math/big"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/json/internal/fixture"
)

// item is the shape of the test records, and twins are the two types that have it.
type item = fixture.Plain

type twin struct {
	name string
	of   func(*item) any
}

var twins = []twin{
	{"engine", func(v *item) any { return v }},
	{"generated", func(v *item) any { return (*fixture.Generated)(v) }},
}

func TestAppendFlags(t *testing.T) {
	const start = `{"id":0,"name":"","label":"",`
	for _, c := range []struct {
		value item
		flags json.AppendFlags
		want  string
	}{
		{item{Wait: time.Second}, 0, `"tags":null,"counts":null,"wait":1000000000}`},
		{item{}, json.NilSliceAsEmpty, `"tags":[],"counts":null,"wait":0}`},
		{item{}, json.NilMapAsEmpty, `"tags":null,"counts":{},"wait":0}`},
		{
			item{Extra: []any{[]any(nil), map[string]any(nil), []byte(nil), []float64(nil), map[int]bool(nil)}},
			json.NilSliceAsEmpty | json.NilMapAsEmpty, `"tags":[],"counts":{},"wait":0,"extra":[[],{},"",[],{}]}`,
		},
		{item{Wait: 90 * time.Second, Extra: []time.Duration{1}}, json.FormatDurations, `"tags":null,"counts":null,"wait":"1m30s","extra":["1ns"]}`},
		{item{Tags: []string{"<"}}, 0, `"tags":["<"],"counts":null,"wait":0}`},
		{item{Tags: []string{"<"}}, json.EscapeHTML, `"tags":["\u003c"],"counts":null,"wait":0}`},
		{item{Counts: map[string]int{"c": 3, "a": 1, "b": 2}}, json.SortMapKeys, `"tags":null,"counts":{"a":1,"b":2,"c":3},"wait":0}`},
		{item{Raw: []byte(`[1,`)}, json.TrustRawMessage, `"tags":null,"counts":null,"wait":0,"raw":[1,}`},
	} {
		for _, twin := range twins {
			v := twin.of(&c.value)
			appended, err := json.Append(nil, v, c.flags)
			var encoded, written bytes.Buffer
			enc := json.NewEncoder(&encoded)
			enc.SetFlags(c.flags)
			enc.SetAppendNewline(false)
			err = errors.Join(err, enc.Encode(v), json.Write(&written, v, c.flags))
			for _, got := range []string{string(appended), encoded.String(), written.String()} {
				if got != start+c.want || err != nil {
					t.Errorf("%s, flags %b: got %s, %v; want %s", twin.name, c.flags, got, err, start+c.want)
				}
			}
		}
	}
}

func TestParseFlags(t *testing.T) {
	huge, _ := new(big.Int).SetString("18446744073709551616", 10)
	const numbers = `{"extra":[1,-1,18446744073709551616,0.5]}`
	for _, c := range []struct {
		input   string
		flags   json.ParseFlags
		want    item
		failure string
	}{
		{`{"ID":1}`, 0, item{ID: 1}, ""},
		{`{"ID":1}`, json.DontMatchCaseInsensitiveStructFields, item{}, ""},
		{`{"x":1}`, json.DisallowUnknownFields, item{}, `unknown field "x"`},
		{`{"wait":"1m"}`, 0, item{}, "cannot unmarshal string"},
		{`{"wait":"1m"}`, json.ParseDurations, item{Wait: time.Minute}, ""},
		{`{"wait":5}`, json.ParseDurations, item{Wait: 5}, ""},
		{`{"wait":"soon"}`, json.ParseDurations, item{}, "cannot unmarshal string"},
		{`{"id":1,"\u0069d":2}`, json.RejectDuplicateKeys, item{}, `duplicate key "id"`},
		{`{"id":1,"x":[{"a":1,"a":1}]}`, json.RejectDuplicateKeys, item{}, `duplicate key "a"`},
		{`{"x":{"id":"id"},"id":1}`, json.RejectDuplicateKeys, item{ID: 1}, ""},
		{"{\"name\":\"\xff\"}", json.AllowInvalidUTF8, item{Name: "\ufffd"}, ""},
		{"{\"name\":\"\xff\"}", json.RejectInvalidUTF8, item{}, "invalid UTF-8"},
		{numbers, json.UseInt64, item{Extra: []any{int64(1), int64(-1), 0x1p64, 0.5}}, ""},
		{numbers, json.UseUint64, item{Extra: []any{uint64(1), -1.0, 0x1p64, 0.5}}, ""},
		{
			numbers, json.UseUint64 | json.UseInt64 | json.UseBigInt | json.UseNumber,
			item{Extra: []any{uint64(1), int64(-1), huge, json.Number("0.5")}}, "",
		},
	} {
		for _, twin := range twins {
			for call, decode := range map[string]func(any) error{
				"Parse": func(v any) error { _, err := json.Parse([]byte(c.input), v, c.flags); return err },
				"Read":  func(v any) error { return json.Read(strings.NewReader(c.input), v, 0, c.flags) },
				"Decode": func(v any) error {
					d := json.NewDecoder(strings.NewReader(c.input))
					d.UseNumber() // to be replaced
					d.SetFlags(c.flags)
					return d.Decode(v)
				},
			} {
				var got item
				err := decode(twin.of(&got))
				if !reflect.DeepEqual(got, c.want) || (err == nil) != (c.failure == "") || err != nil && !strings.Contains(err.Error(), c.failure) {
					t.Errorf("%s, %s of %s: got %+v, %v; want %+v, %q", twin.name, call, c.input, got, err, c.want, c.failure)
				}
			}
		}
	}
}

func TestUnnamedFlagsDoNothing(t *testing.T) {
	const unnamed = 0xFFFF0000
	v := item{ID: 7}
	if err := json.Read(strings.NewReader(`{"id":1,`), &v, 0, unnamed); err == nil || v.ID != 7 {
		t.Errorf("bad syntax gave %v and left ID %d", err, v.ID)
	}
	quoted := struct {
		S string `json:",string"`
	}{"<"}
	if got, _ := json.Append(nil, quoted, unnamed); string(got) != `{"S":"\"<\""}` {
		t.Errorf("got %s", got)
	}
}

func TestAppendKeepsToItsResult(t *testing.T) {
	v := item{Name: "name", Tags: []string{"a"}}
	want, _ := stdjson.Marshal(v)
	buf := bytes.Repeat([]byte("#"), len(want)+100)
	got, err := json.Append(buf[:2], &v, 0)
	if err != nil || &got[0] != &buf[0] || string(buf) != "##"+string(want)+strings.Repeat("#", 98) {
		t.Errorf("buffer is %s, error %v", buf, err)
	}
	if got, err = json.Append(buf[:2], []any{1, math.NaN()}, 0); err == nil || len(got) != 2 || buf[2] != '{' {
		t.Errorf("a failure gave %s, %v", got, err)
	}
}

func TestParseReturnsTheRest(t *testing.T) {
	for _, c := range []struct{ input, rest string }{
		{" 1 \n2", "2"}, {"1", ""}, {`"a"  [`, "["}, {`{}x`, "x"}, {"", ""}, {` [1,] 2`, ""}, {`[1`, ""},
	} {
		var got, want int
		rest, err := json.Parse([]byte(c.input), &got, 0)
		wantErr := stdjson.Unmarshal([]byte(strings.TrimSuffix(c.input, c.rest)), &want)
		if string(rest) != c.rest || got != want || !sameError(err, wantErr) {
			t.Errorf("%q: got %d, %q, %v; want %d, %q, %v", c.input, got, rest, err, want, c.rest, wantErr)
		}
	}
}

func sameError(a, b error) bool {
	return a == nil && b == nil || a != nil && b != nil && a.Error() == b.Error()
}

// zeroCopyRecord has the same length for every c.
func zeroCopyRecord(c string) string {
	return strings.ReplaceAll(`{"name":"n#","label":"l#","amount":1#,"raw":[#]}`, "#", c)
}

func borrowed(v item) string { return v.Name + v.Label + string(v.Amount) + string(v.Raw) }

func TestZeroCopyOutlivesOurBuffers(t *testing.T) {
	const count = 5000 // enough to reuse every buffer
	for _, flags := range []json.ParseFlags{0, json.DontCopyNumber, json.ZeroCopy} {
		first, later := zeroCopyRecord("1"), zeroCopyRecord("2")
		lines := first + strings.Repeat("\n"+later, count)
		var kept []fixture.Generated
		for _, workers := range []json.Parallel{1, 3} {
			all, _ := collect(json.Lines[fixture.Generated](trickle(lines, 999), flags, workers))
			kept = append(kept, all[0])
			all, _ = collect(json.Elements[fixture.Generated](trickle("["+strings.ReplaceAll(lines, "\n", ",")+"]", 999), flags, workers))
			kept = append(kept, all[0])
		}
		var decoded, read, other fixture.Generated
		d := json.NewDecoder(strings.NewReader(lines))
		d.SetFlags(flags)
		err := errors.Join(d.Decode(&decoded), json.Read(strings.NewReader(first), &read, 0, flags))
		for d.More() {
			err = errors.Join(err, d.Decode(&other), json.Read(strings.NewReader(later), &other, 0, flags))
		}
		for i, v := range append(kept, decoded, read) {
			if got := borrowed(item(v)); got != "n1l111[1]" || err != nil {
				t.Errorf("flags %b, call %d: the first value became %s, %v", flags, i, got, err)
			}
		}
	}
}

func TestZeroCopyRawMessageSharesTheInput(t *testing.T) {
	for _, twin := range twins {
		var v item
		input := []byte(zeroCopyRecord("1"))
		_, err := json.Parse(input, twin.of(&v), json.ZeroCopy)
		if err != nil || &v.Raw[0] != &input[bytes.IndexByte(input, '[')] || cap(v.Raw) != len(v.Raw) {
			t.Errorf("%s: %s is a copy, or can grow into the input (%v)", twin.name, v.Raw, err)
		}
	}
}

func TestRead(t *testing.T) {
	for _, size := range []int{2, 100, 8 << 10, 100 << 10} {
		input := `"` + strings.Repeat("x", size-2) + `"`
		var s string
		if err := json.Read(trickle(input, 1000), &s, size, 0); err != nil || len(s) != size-2 {
			t.Errorf("%d bytes at the limit: %v", size, err)
		}
		r := strings.NewReader(input + "     ")
		if err := json.Read(r, &s, size-1, 0); !errors.Is(err, json.ErrTooLarge) || r.Len() != 5 {
			t.Errorf("%d bytes past the limit: %v, with %d unread", size, err, r.Len())
		}
	}
	var n int
	if err := json.Read(strings.NewReader("1 2"), &n, math.MaxInt, 0); !isSyntax(err) {
		t.Errorf("two values: %v", err)
	}
	if err := json.Read(failAfter("12"), &n, 0, 0); !errors.Is(err, errBroken) || n != 0 {
		t.Errorf("a broken reader: %d, %v", n, err)
	}
	if err := json.Read(idleReader{}, &n, 0, 0); !errors.Is(err, io.ErrNoProgress) {
		t.Errorf("an idle reader: %v", err)
	}
}

// pieces keeps what is written, and the size of the largest write.
type pieces struct {
	bytes.Buffer
	largest int
}

func (p *pieces) Write(b []byte) (int, error) {
	p.largest = max(p.largest, len(b))
	return p.Buffer.Write(b)
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, errBroken }

func TestWriteFlushesAsItGoes(t *testing.T) {
	const size = 2 << 20
	items, counts := make([]item, size/64), map[string]int{}
	generated := make([]fixture.Generated, len(items))
	for i := range items {
		items[i] = item{ID: i, Tags: []string{"<é>", ""}[:i%3], Extra: map[string]any{"k": []any{i, nil}}}
		generated[i] = fixture.Generated(items[i])
		counts[strings.Repeat("k", 40)+big.NewInt(int64(i)).String()] = i
	}
	for name, v := range map[string]any{
		"engine": items, "generated": generated, "map": counts, "numbers": make([]int, size), "floats": make([]float64, size),
		"string": strings.Repeat("é\n<", size/4), "bytes": make([]byte, size), "nulls": make([]any, size/4),
		"raw": json.RawMessage(`"` + strings.Repeat("x", size) + `"`),
	} {
		var got pieces
		want, _ := stdjson.Marshal(v)
		if err := json.Write(&got, v, json.EscapeHTML|json.SortMapKeys); err != nil || !bytes.Equal(got.Bytes(), want) {
			t.Errorf("%s: not what Marshal gives (%v)", name, err)
		}
		if got.largest > 256<<10 {
			t.Errorf("%s: one write had %d bytes", name, got.largest)
		}
		if err := json.Write(brokenWriter{}, v, 0); !errors.Is(err, errBroken) {
			t.Errorf("%s: a broken writer gave %v", name, err)
		}
	}
}
