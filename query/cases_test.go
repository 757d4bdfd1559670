package query_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/query"
)

func TestEditsKeepTheOtherBytes(t *testing.T) {
	for _, c := range []struct{ data, pointer, set, deleted string }{
		{` { "a" : 1.50 , "b":"\u003c" } `, "/a", ` { "a" : 7 , "b":"\u003c" } `, ` { "b":"\u003c" } `},
		{"{\r\n  \"a\": 1,\r\n  \"b\": 2\r\n}\r\n", "/b", "{\r\n  \"a\": 1,\r\n  \"b\": 7\r\n}\r\n", "{\r\n  \"a\": 1\r\n}\r\n"},
		{"{\"a\": 1\n}", `/"~1`, "{\"a\": 1,\"\\\"/\":7\n}", ""},
		{`[ ]`, "/-", `[7 ]`, ""},
		{`[1, 2, 3]`, "/1", `[1, 7, 3]`, `[1, 3]`},
		{`{"a":1,"\u0061":2}`, "/a", `{"\u0061":7}`, `{}`},
		{`{"a":1, "a":2, "b":3, "a":4, "a":5}`, "/a", `{"b":3, "a":7}`, `{"b":3}`},
		{`{"\"\\" : 1, "":0, "\"\\":2}`, `/"\`, `{"":0, "\"\\":7}`, `{"":0}`},
		{`{"a":{"b":1,"c":2},"a":{}}`, "/a/b", `{"a":{"c":2},"a":{"b":7}}`, `{"a":{"c":2},"a":{}}`},
		{`{"a":{"b":1},"a":null}`, "/a/b", "", `{"a":{},"a":null}`},
		{`{"a":[[1,2]],"a":[[3,4]]}`, "/a/0/0", `{"a":[[7,4]]}`, `{"a":[[2]],"a":[[4]]}`},
		{`{"a":[1],"a":[2,3],"a":[4]}`, "/a/-", `{"a":[1],"a":[4,7]}`, ""},
		{` 1 `, "", ` 7 `, ""},
	} {
		set, _ := query.Set([]byte(c.data), c.pointer, 7)
		deleted, _ := query.Delete([]byte(c.data), c.pointer)
		if string(set) != c.set || string(deleted) != c.deleted {
			t.Errorf("%q in %#q: got %#q and %#q", c.pointer, c.data, set, deleted)
		}
	}
}

func nest(depth int, inner string) []byte {
	return []byte(strings.Repeat("[", depth) + inner + strings.Repeat("]", depth))
}

func TestSetRefusesWhatWouldNotBeJSON(t *testing.T) {
	for _, value := range []any{json.RawMessage(`1,"admin":true`), query.Value{}, make(chan int), json.RawMessage(nest(10000, ""))} {
		if out, err := query.Set([]byte(`{"a":0}`), "/a", value); err == nil {
			t.Errorf("%.30v: got %.30s", value, out)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for _, c := range []struct{ data, pointer, want string }{
		{"\ufeff{}", "/a", "byte-order mark"}, {"\xff\xfe{\x00}\x00", "/a", "UTF-16"}, {"{\x00}\x00", "/a", "UTF-16"},
		{"", "", "unexpected end"}, {`{"b":[1,`, "/a", "unexpected end"}, {"<html>", "/a", "invalid character '<'"},
		{"{}", "a.b", `start with "/"`}, {"{}", "/a~b", `"~0"`}, {"{}", "/\xff", "UTF-8"}, {"{}", strings.Repeat("/", 10001), "10000 steps"},
	} {
		for _, lookUp := range []func([]byte, string) (query.Value, error){query.Get, query.Peek} {
			if _, err := lookUp([]byte(c.data), c.pointer); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%.20q in %q: got %v, want %s", c.pointer, c.data, err, c.want)
			}
		}
	}
}

func agreeOnReader[T comparable](t *testing.T, text string, read func(query.Value) (T, error)) {
	t.Helper()
	v, err := query.Peek([]byte("["+text+"]"), "/0")
	if err != nil {
		t.Fatal(err)
	}
	var want T
	wantErr := json.Unmarshal([]byte(text), &want)
	got, err := read(v)
	_, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	if text == "null" && !isMismatch || text != "null" && (got != want || fmt.Sprint(err) != fmt.Sprint(wantErr)) {
		t.Errorf("%s as %T: got %v and %v", text, want, got, err)
	}
	if _, err := read(query.Value{}); !errors.Is(err, query.ErrNotFound) {
		t.Errorf("no value as %T: got %v", want, err)
	}
}

func TestReadersAgreeWithUnmarshal(t *testing.T) {
	for text := range strings.FieldsSeq(`null true false tru 0 -0 -1 01 +1 1.0 1e2 1e999 0x1 Inf 1_0 9223372036854775808 18446744073709551616 "1" "é\n\ud800" [] {}`) {
		agreeOnReader(t, text, query.Value.Text)
		agreeOnReader(t, text, query.Value.Bool)
		agreeOnReader(t, text, query.Value.Int)
		agreeOnReader(t, text, query.Value.Uint)
		agreeOnReader(t, text, query.Value.Float)
	}
}

func TestAppendingToRawLeavesTheInput(t *testing.T) {
	data := []byte(`[1,2]`)
	got, _ := query.Get(data, "/0")
	peeked, _ := query.Peek(data, "/0")
	selected, _ := query.MustCompile("$[0]").Select(data)
	for _, v := range append(selected, got, peeked) {
		if longer := append(v.Raw(), '0'); string(longer) != "10" || string(data) != `[1,2]` {
			t.Errorf("got %s and %s", longer, data)
		}
	}
}

func TestALookupAllocatesNothing(t *testing.T) {
	if !mem.Unsafe {
		t.Skip("strings are copies in this build")
	}
	data := []byte(`{"pad":[` + strings.Repeat(`{"a":"\n"},`, 500) + `0],"a\/b":{"\u006e":[1,2.5,true]}}`)
	var sum float64
	allocations := testing.AllocsPerRun(10, func() {
		var values [3]query.Value
		got, _ := query.Get(data, "/a~1b/n")
		peeked, _ := query.Peek(data, "/a~1b/n/1")
		inner, _ := got.Get("/0")
		_, _ = query.Get(data, "/missing")
		_ = query.GetMany(data, []string{"/pad/500", "/a~1b/n/0", "/missing"}, values[:])
		f, _ := peeked.Float()
		n, _ := inner.Int()
		u, _ := values[1].Uint()
		sum = f + float64(n) + float64(u)
		for range got.Elements() {
			sum++
		}
	})
	if allocations != 0 || sum != 7.5 {
		t.Errorf("%v allocations, and the sum %v", allocations, sum)
	}
}
