package json_test

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/effort"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/query"
)

func TestElementsAtAPointer(t *testing.T) {
	const page = "\ufeff" + `{"items":0, "d\u0061ta" : [{"items":[9]}, {"x":{"items":1},"items" : [1, "a", 3], "items2":[]}], "z":[]}` + "\r\n"
	for _, c := range []struct{ text, at, want string }{
		{page, "/data/1/items", `1; element 2: cannot unmarshal string; 3`},
		{page, "/z", ``},
		{page, "/data/2", `looking for an array at "/data/2": no value`},
		{page, "/items", `an array at "/items": cannot unmarshal number`},
		{page, "data", `bad JSON Pointer`},
		{`{"a/~":{"":[1]}}`, "/a~1~0/", `1`},
		{`{"a":null}`, "/a", ``},
		{`{"a":{},"a":{"b":[1]}}`, "/a/b", `1`},
		{`{"a":{"b":[1]},"a":{}}`, "/a/b", `1; after the array at "/a/b": a key on the way to the array is repeated`},
		{`{"a":[1],"b":tru}`, "/a", `1; after the array at "/a": invalid character '}'`},
		{`{"a":[1],"b":1`, "/a", `1; unexpected EOF`},
		{`{"a":[1,2`, "/a", `1; element 2: unexpected EOF`},
		{`{"a":]`, "/a", `invalid character ']'`},
		{`7`, "/a", `no value`},
		{``, "/a", `unexpected EOF`},
		{`{"a":[1]} {"a":[2]}`, "/a", `1; use Lines`},
		{"{\x00}\x00", "/a", `UTF-16`},
		{`{"a":[1,12345678901234567]}`, "/a", `1; element 2: value too large`},
	} {
		for _, size := range []int{1, 3, 1000} {
			for _, workers := range []json.Parallel{1, 3} {
				var got []string
				for n, err := range json.Elements[int](trickle(c.text, size), json.At(c.at), workers, json.MaxRecordSize(16)) {
					if got = append(got, fmt.Sprint(n)); err != nil {
						got[len(got)-1] = err.Error()
					}
				}
				if want := strings.Split(c.want, "; "); !slices.EqualFunc(got, want[:min(len(want), len(c.want))], strings.Contains) {
					t.Errorf("%s in %s: got %q, want %s", c.at, c.text, got, c.want)
				}
			}
		}
	}
	if _, errs := collect(json.Elements[int](strings.NewReader(page), json.At("/no"))); !errors.Is(errors.Join(errs...), query.ErrNotFound) {
		t.Errorf("got %v", errs)
	}
	if _, errs := collect(json.Elements[int](failAfter(`{"a":[1],"b"`), json.At("/a"))); !errors.Is(errors.Join(errs...), errBroken) {
		t.Errorf("got %v", errs)
	}
}

func TestCapture(t *testing.T) {
	const page = `{"total":2,"items":[1,2],"meta":{"next":"abc","long":"more than sixteen bytes"}}`
	total, next, absent := 0, "", "kept"
	for _, err := range json.Elements[int](trickle(page, 5), json.At("/items"), json.MaxRecordSize(16), json.ZeroCopy,
		json.Capture("/total", &total), json.Capture("/meta/next", &next), json.Capture("/items2/x", &absent)) {
		if err != nil || total != 2 {
			t.Errorf("in the loop: %d, %v", total, err)
		}
	}
	if next != "abc" || absent != "kept" {
		t.Errorf("got %q and %q", next, absent)
	}
	for pointer, want := range map[string]string{
		"/total": `capturing "/total": cannot unmarshal number`, "/meta": `capturing "/meta": value too large`, "/items/0": "overlap", "": "overlap",
	} {
		_, errs := collect(json.Elements[int](strings.NewReader(page), json.At("/items"), json.MaxRecordSize(16), json.Capture(pointer, &next)))
		if len(errs) != 1 || !strings.Contains(errs[0].Error(), want) {
			t.Errorf("%s: got %v", pointer, errs)
		}
	}
	if _, errs := collect(json.Lines[int](strings.NewReader("1"), json.At("/items"))); len(errs) != 1 {
		t.Errorf("Lines took At: %v", errs)
	}
	for want, options := range map[string][]json.StreamOption{
		"needs At": {json.Capture("/no", &next)}, "needs a pointer": {json.At("/items"), json.Capture("/no", next)},
	} {
		if _, errs := collect(json.Elements[int](strings.NewReader(page), options...)); !strings.Contains(fmt.Sprint(errs), want) {
			t.Errorf("got %v, want %s", errs, want)
		}
	}
}

// bulky returns valid JSON, at times long enough that a reader gives up parts of it.
func bulky(s random.Source) string {
	n := random.Pick(s, 1, 1, 1, 50_000+s.IntN(100))
	return random.Pick(s,
		string(s.JSON()), `"`+strings.Repeat(`é\u00e9\"`, n/4)+`"`, "-1"+strings.Repeat("0", n)+"."+strings.Repeat("5", n)+"e-"+strings.Repeat("1", n),
		`{"`+strings.Repeat("k", 2*n)+`" :`+strings.Repeat(" ", n)+"[]}", strings.Repeat(`[{"":`, 40)+"["+strings.Repeat(`true,{"a":null},`, n/8)+"0]"+strings.Repeat("}]", 40),
	)
}

func damaged(s random.Source, text string) string {
	if at := s.IntN(len(text)); s.OneIn(2) {
		return text[:at] + random.Pick(s, "]", "}", ",", ":", `"`, `\`, "x", "0", ".", "\n", "") + random.Pick(s, text[at+1:], text[at:], "")
	}
	return text
}

func TestElementsAtAgreeWithUnmarshal(t *testing.T) {
	seeds := effort.Rand(t)
	for range effort.Rounds(t, 250) {
		s := random.New(seeds.Uint64())
		text := damaged(s, fmt.Sprintf(`{"before":%s, "data":[%s,{"items":[%s,%s],"%s":0}],"after":%s}`,
			bulky(s), bulky(s), s.JSON(), s.JSON(), strings.Repeat("k", random.Pick(s, 3, 30, 100_000)), bulky(s)))
		var after, wantAfter json.RawMessage
		got, errs := collect(json.Elements[json.RawMessage](trickle(text, 1+s.IntN(len(text)/3+1)), json.At("/data/1/items"), json.Capture("/after", &after), json.AllowInvalidUTF8))

		var want []json.RawMessage
		items, wantErr := query.Get([]byte(text), "/data/1/items")
		if wantErr == nil {
			wantErr = items.Decode(&want)
			v, _ := query.Get([]byte(text), "/after")
			wantAfter = v.Raw()
		}
		record, _ := errors.AsType[*json.RecordError](errors.Join(errs...))
		gotSyntax, _ := errors.AsType[*json.SyntaxError](errors.Join(errs...))
		wantSyntax, _ := errors.AsType[*json.SyntaxError](wantErr)
		switch {
		case (len(errs) == 0) != (wantErr == nil), len(errs) > 1:
		case wantErr == nil && (!reflect.DeepEqual(got, want) || string(after) != string(wantAfter)):
		case gotSyntax != nil && (wantSyntax == nil || !strings.Contains(wantErr.Error(), "escape") && !sameSyntax(gotSyntax, wantSyntax, record.Offset)):
		default:
			continue
		}
		t.Fatalf("%.300q: got %.99s and %v; want %.99s and %v", text, got, errs, want, wantErr)
	}
}

func sameSyntax(got, want *json.SyntaxError, from int64) bool {
	return got.Error() == want.Error() && from+got.Offset == want.Offset
}

func TestSkipAgreesWithDecode(t *testing.T) {
	seeds := effort.Rand(t)
	for range effort.Rounds(t, 250) {
		s := random.New(seeds.Uint64())
		layout := strings.ReplaceAll(`%s [%s , %s] {"k" : %s}`, " ", strings.Repeat(" ", random.Pick(s, 1, 1, 1, 70_000)))
		text := damaged(s, fmt.Sprintf(layout, bulky(s), bulky(s), bulky(s), bulky(s)))
		size := 1 + s.IntN(len(text))
		got, want := json.NewDecoder(trickle(text, size)), stdjson.NewDecoder(trickle(text, size))
		for _, call := range "STSSTTTSTS" {
			var gotErr, wantErr error
			if call == 'S' {
				gotErr, wantErr = got.Skip(), want.Decode(new(json.RawMessage))
			} else {
				_, gotErr = got.Token()
				_, wantErr = want.Token()
			}
			if strings.Contains(fmt.Sprint(wantErr), "escape") && isSyntax(gotErr) { // how much of one is quoted depends on the reads
				break
			}
			if fmt.Sprintf("%#v", gotErr) != fmt.Sprintf("%#v", wantErr) || gotErr == nil && got.InputOffset() != want.InputOffset() {
				t.Fatalf("%.300q: got %#v at %d, want %#v at %d", text, gotErr, got.InputOffset(), wantErr, want.InputOffset())
			}
			if gotErr != nil {
				break
			}
		}
	}
}

func TestDepthCountsFromTheTop(t *testing.T) {
	for depth, fits := range map[int]bool{9998: true, 9999: false} {
		deep := strings.Repeat("[", depth) + strings.Repeat(" ", 200_000) + strings.Repeat("]", depth)
		for _, text := range []string{`{"a":[` + deep + `]}`, `{"b":[` + deep + `],"a":[]}`} {
			if _, errs := collect(json.Elements[json.RawMessage](strings.NewReader(text), json.At("/a"))); fits != (errs == nil) || !fits && !strings.Contains(errs[0].Error(), "depth") {
				t.Errorf("%.8s at %d: got %v", text, depth, errs)
			}
		}
	}
}

// long reads as its parts in turn, with each odd one repeated to 8 MB.
func long(parts ...string) io.Reader {
	var readers []io.Reader
	for n, part := range parts {
		if n%2 == 0 {
			readers = append(readers, strings.NewReader(part))
			continue
		}
		piece := strings.Repeat(part, 32<<10/len(part))
		for range 256 {
			readers = append(readers, strings.NewReader(piece))
		}
	}
	return io.MultiReader(readers...)
}

func allocatedBy(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestWhatIsPassedIsNotHeld(t *testing.T) {
	for _, parts := range [][]string{
		{`{"b":"`, `x\n`, `","a":[7]}`}, {`{"`, `key`, `":0,"a":[7]}`}, {`{"a":[7],"b":1`, `0`, `}`}, {`{"a":`, ` `, `[7]}`}, {``, ` `, `{"a":[7]}`},
		{`{"a":[7],`, `"member":"a value of some length",`, `"c":0}`}, {`{"b":[`, `{"member":["a value of some length"]},`, `0],"a":[7]}`},
	} {
		elements, skipped := long(parts...), json.NewDecoder(long(parts...))
		var values []int
		var errs []error
		size := allocatedBy(func() {
			values, errs = collect(json.Elements[int](elements, json.At("/a"), json.MaxRecordSize(8)))
			errs = append(errs, skipped.Skip())
		})
		if err := errors.Join(errs...); size > 1<<20 || !slices.Equal(values, []int{7}) || err != nil {
			t.Errorf("%q: allocated %d bytes for %v, %v", parts, size, values, err)
		}
	}
}

func TestTheWrongIteratorNamesTheOther(t *testing.T) {
	type row struct{ A int }
	first := func(_ any, errs []error) string { return fmt.Sprint(errs[:min(len(errs), 1)]) }
	for _, text := range []string{`[{"A":1},{"A":2}]`, "\ufeff\r\n [\r\n{\"A\":1}\r\n]", `[{"A":1},` + strings.Repeat(" ", 99) + "{}]"} {
		if got := first(collect(json.Lines[row](trickle(text, 9), json.MaxRecordSize(20)))); !strings.Contains(got, "use Elements") {
			t.Errorf("%q: got %s", text, got)
		}
	}
	for _, text := range []string{"{\"A\":1}\n{\"A\":2}\n", "1\n2\n", "[]\n[]\n"} {
		if got := first(collect(json.Elements[row](strings.NewReader(text)))); !strings.Contains(got, "use Lines") {
			t.Errorf("%q: got %s", text, got)
		}
	}
	for _, text := range []string{"[1,\"a\"]\n[2]", "[1]\n[[2]]"} {
		if got := first(collect(json.Lines[[]int](strings.NewReader(text)))); strings.Contains(got, "Elements") || got == "[]" {
			t.Errorf("%q: got %s", text, got)
		}
	}
}
