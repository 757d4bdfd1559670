package json_test

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/effort"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/json"
)

// fewKeys returns a value whose objects draw on few keys, so that some have one twice.
func fewKeys(s random.Source, depth int) string {
	if depth == 0 || s.OneIn(3) {
		return random.Pick(s, `1`, `"a"`, `"\"},{\\"`, `null`, `"é"`, string(s.JSON()), `"`+strings.Repeat("é", 30_000)+`"`)
	}
	isObject, parts := !s.OneIn(3), make([]string, s.IntN(4))
	for i := range parts {
		parts[i] = fewKeys(s, depth-1)
		if isObject {
			parts[i] = fewKeysMember(s, parts[i])
		}
	}
	if isObject {
		return "{" + strings.Join(parts, " , ") + "}"
	}
	return "[" + strings.Join(parts, ",") + "]"
}

func fewKeysMember(s random.Source, value string) string {
	long := strings.Repeat("k", 60_000)
	return `"` + random.Pick(s, "a", `\u0061`, "A", "", `\"`, `\\`, "é", "b", "c", "d", "e", "f", "g", "h", "p", long, long+"x") + `":` + value
}

func TestRejectFlagsCoverTheWholeDocument(t *testing.T) {
	seeds, refused := effort.Rand(t), 0
	for range effort.Rounds(t, 100) {
		s := random.New(seeds.Uint64())
		member := func() string { return fewKeysMember(s, fewKeys(s, 2)) }
		text := fmt.Sprintf(`{%s,"data":[%s,{%s,"items":[%s],%s}],%s}`, member(), fewKeys(s, 2), member(), fewKeys(s, 1), member(), member())
		flags := random.Pick(s, json.RejectDuplicateKeys|json.AllowInvalidUTF8, json.RejectInvalidUTF8)
		_, want := json.Parse([]byte(text), new(json.RawMessage), flags)
		_, errs := collect(json.Elements[json.RawMessage](trickle(text, 1+s.IntN(1+len(text)>>s.IntN(8))),
			json.At("/data/1/items"), json.Capture("/p", new(json.RawMessage)), flags))
		got := errors.Join(errs...)
		if (got == nil) != (want == nil) || errors.Is(got, json.ErrDuplicateKey) != errors.Is(want, json.ErrDuplicateKey) ||
			json.Explain(got, []byte(text)).Offset != json.Explain(want, []byte(text)).Offset {
			t.Fatalf("%.300q: got %.200v, want %.200v", text, got, want)
		}
		if want != nil {
			refused++
		}
	}
	if refused == 0 {
		t.Error("no document was refused")
	}
}

func TestOnlyTheKeysOfOpenObjectsAreRemembered(t *testing.T) {
	var manyKeys strings.Builder
	for n := range 20_000 {
		fmt.Fprintf(&manyKeys, `"%d":0,`, n)
	}
	for _, c := range []struct {
		parts []string
		limit json.MaxRecordSize
		want  error
	}{
		{[]string{`{"b":[`, `{"member":{"and another, longer one":1}},`, `0],"a":[7]}`}, 8, nil},
		{[]string{`{"b":"`, `x\n`, `","a":[7]}`}, 8, nil},
		{[]string{`{"`, `key`, `":0,"a":[7]}`}, 8, json.ErrTooLarge},
		{[]string{`{"b":{` + manyKeys.String() + `"c":0},"a":[7]}`}, 8, json.ErrTooLarge},
		{[]string{`{"b":{` + manyKeys.String() + `"c":0},"a":[7]}`}, 2 << 20, nil},
		{[]string{`{"b":{` + manyKeys.String() + `"12":0},"a":[7]}`}, 2 << 20, json.ErrDuplicateKey},
	} {
		r := long(c.parts...)
		var errs []error
		size := allocatedBy(func() { _, errs = collect(json.Elements[int](r, json.At("/a"), c.limit, json.RejectDuplicateKeys)) })
		if err := errors.Join(errs...); !errors.Is(err, c.want) || size > 7<<20 {
			t.Errorf("%.40q: allocated %d bytes, and got %v", c.parts, size, err)
		}
	}
}

func TestACapturedValueThatComesTwice(t *testing.T) {
	type meta struct{ Counts map[string]int }
	for text, isAmbiguous := range map[string]bool{
		`{"Meta":{"Counts":{"a":1},"Counts":{"b":2}},"items":[1]}`:          false,
		`{"Meta":{"Counts":{"a":1}},"items":[1],"Meta":{"Counts":{"a":2}}}`: false,
		`{"Meta":{"Counts":{"a":1}},"items":[1],"Meta":{"Counts":null}}`:    false,
		`{"Meta":null,"items":[1],"Meta":{"Counts":{"b":2}}}`:               false,
		`{"Meta":{"Counts":{"a":1}},"items":[1],"Meta":null}`:               true,
		`{"Meta":{"Counts":{"a":1}},"Meta":{},"items":[1]}`:                 true,
	} {
		var got meta
		var want struct{ Meta meta }
		options := []json.StreamOption{json.At("/items"), json.Capture("/Meta/Counts", &got.Counts)}
		_, errs := collect(json.Elements[int](strings.NewReader(text), options...))
		err := errors.Join(append(errs, stdjson.Unmarshal([]byte(text), &want))...)
		if isAmbiguous != (err != nil) || err == nil && !reflect.DeepEqual(got, want.Meta) {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
		_, errs = collect(json.Elements[int](strings.NewReader(text), append(options, json.RejectDuplicateKeys)...))
		if !errors.Is(errors.Join(errs...), json.ErrDuplicateKey) {
			t.Errorf("%s under the flag: got %v", text, errs)
		}
	}
	_, errs := collect(json.Elements[int](strings.NewReader(`{"m":[1,2],"a":[],"m":[3]}`), json.At("/a"), json.Capture("/m/1", new(int))))
	if got := fmt.Sprint(errs); !strings.Contains(got, `capturing "/m/1": a key on the way to the value is repeated`) {
		t.Errorf("got %s", got)
	}
}
