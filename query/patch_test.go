package query_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/query"
)

// patchOf expands operations such as "add /a 1" and "move /from /to".
func patchOf(operations ...string) []byte {
	texts := make([]string, len(operations))
	for n, o := range operations {
		switch parts := strings.SplitN(o, " ", 3); parts[0] {
		case "remove":
			texts[n] = fmt.Sprintf(`{"op":"remove","path":%q}`, parts[1])
		case "move", "copy":
			texts[n] = fmt.Sprintf(`{"op":%q,"from":%q,"path":%q}`, parts[0], parts[1], parts[2])
		default:
			texts[n] = fmt.Sprintf(`{"op":%q,"path":%q,"value":%s}`, parts[0], parts[1], parts[2])
		}
	}
	return []byte("[" + strings.Join(texts, ",") + "]")
}

func TestPatchFollowsTheLayout(t *testing.T) {
	for _, c := range []struct{ data, operations, want string }{
		{`{}`, `add /a [];add /a/- 1;add /a/0 0;add /< 2`, `{"a":[0,1],"\u003c":2}`},
		{`{"a": [1], "b": {}}`, `add /a/0 0;add /b/x 1;add /b/y 2`, `{"a": [0, 1], "b": {"x": 1, "y": 2}}`},
		{`{ "a" : 1 }`, `add /b 2`, `{ "a" : 1, "b" : 2 }`},
		{`[1 , 2]`, `add /0 0;add /- 3`, `[0 , 1 , 2 , 3]`},
		{"[\n\t1,\n\t2,\n\t3, 4\n]", `add /1 9;add /0 0;add /5 5`, "[\n\t0,\n\t1,\n\t9,\n\t2,\n\t3, 5, 4\n]"},
		{`[1, [2]]`, `add /1/- 3`, `[1, [2, 3]]`},
		{"{\n\t\"a\": [1],\n\t\"b\": {\"c\": []}\n}\n", `add /a/- 2;add /b/c/- 3`, "{\n\t\"a\": [1, 2],\n\t\"b\": {\"c\": [3]}\n}\n"},
		{"{\r\n}\r\n", `add /a 1`, "{\r\n  \"a\": 1\r\n}\r\n"},
		{"[\r\t{ }\r]", `add /0/a 1`, "[\r\t{\r\t\t\"a\": 1\r\t}\r]"},
		{"{\n\t\"a\": 1\n}", `remove /a;add /b 2`, "{\n\t\"b\": 2\n}"},
		{"{\n\t\n}", `add /b 2;add /c 3`, "{\n\t\"b\": 2,\n\t\"c\": 3\n}"},
		{" 1\n", `replace  [ 1.0, "<\u0041" ]`, " [ 1.0, \"<\\u0041\" ]\n"},
		{`{"a":[ 1.0 ],"b":2}`, `move /a /a;copy /a /c;add /c/- 2;move /b /d`, `{"a":[ 1.0 ],"c":[ 1.0,2 ],"d":2}`},
		{`{"a":[1]}`, `add /a/- 2;copy /a /b;remove /a/0;add /b/- 3`, `{"a":[2],"b":[1,2,3]}`},
	} {
		if got, err := query.Patch([]byte(c.data), patchOf(strings.Split(c.operations, ";")...)); string(got) != c.want {
			t.Errorf("%s on %q: got %q and %v", c.operations, c.data, got, err)
		}
	}
}

func TestMergePatchFollowsTheLayout(t *testing.T) {
	for _, c := range []struct{ data, patch, want string }{
		{"{\r\n\t\"a\": {}\r\n}\r\n", `{"a":{"b":1.0},"<\u0041":[ null ]}`, "{\r\n\t\"a\": {\r\n\t\t\"b\": 1.0\r\n\t},\r\n\t\"<\\u0041\": [ null ]\r\n}\r\n"},
		{`{"a":1}`, `{"a": {"x": null, "y": 1, "z": {"x": 1, "x": null}}}`, `{"a":{"y": 1, "z": {}}}`},
		{`{"a":{"x":1}}`, `{"a":null,"a":{"y":2},"a":{"z":3}}`, `{"a":{"x":1,"z":3}}`},
		{` {"a":1} `, "null\n", ` null `},
	} {
		if got, err := query.MergePatch([]byte(c.data), []byte(c.patch)); string(got) != c.want {
			t.Errorf("%s on %q: got %q and %v", c.patch, c.data, got, err)
		}
	}
}

func TestAMergePatchMustBeUTF8(t *testing.T) {
	got, err := query.MergePatch([]byte("{\"gr\xf6\xdfe\":1,\"gr\xfc\xdfe\":2}"), []byte("{\"gr\xf6\xdfe\":9}"))
	if got != nil || !errors.Is(err, query.ErrBadPatch) || !strings.Contains(err.Error(), "convert it to UTF-8") {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestPatchErrorsHaveOneCause(t *testing.T) {
	bad, missing := query.ErrBadPatch, query.ErrNotFound
	for _, c := range []struct {
		patch []byte
		cause error
		want  string
	}{
		{patchOf("remove /a/0", "test /a [1,2]"), query.ErrTestFailed, `operation 1 (op "test", path "/a")`},
		{patchOf("copy /b /c"), missing, `(op "copy", path "/c"): json: no value at the pointer "/b"`},
		{patchOf("add /a/01 0"), missing, "/a/01"},
		{patchOf("add /a/3 0"), missing, "/a/3"},
		{patchOf("replace /a/- 0"), missing, "/a/-"},
		{patchOf("add /h/x 0"), nil, "repeated later"},
		{patchOf("test /a 0", "move /a /a/0"), bad, "into itself"},
		{patchOf("remove "), bad, "whole document"},
		{patchOf("copy a /b"), bad, `from: bad JSON Pointer "a"`},
		{patchOf("Add /a 1"), bad, "must be add,"},
		{[]byte(`[{"op":"add","path":"/a","value":1,"\u006fp":"remove"}]`), bad, `two "op" members`},
		{[]byte(`[{"op":"add","path":"/a"}]`), bad, `no "value"`},
		{[]byte(`[{"op":"remove","path":null}]`), bad, `"path" must be a string`},
		{[]byte("[{\"op\":\"add\",\"path\":\"/caf\xe9\",\"value\":1}]"), bad, "not UTF-8"},
		{patchOf("test /a \"M\xfcller\""), bad, "the byte 0xfc at offset 36"},
		{[]byte(`[[]]`), bad, "must be an object"},
		{[]byte(`{"op":"remove","path":"/a"}`), bad, "must be an array"},
		{[]byte("\ufeff[]"), bad, "query: bad patch: it starts with a byte-order mark"},
		{[]byte("[\x00]\x00"), bad, "UTF-16"},
		{nil, bad, "unexpected end"},
	} {
		got, err := query.Patch([]byte(`{"a":[1,2],"h":{"x":1},"h":null}`), c.patch)
		clear(c.patch) // The error must not point into the patch.
		if got != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %s and %v, want %s", got, err, c.want)
		}
		for _, cause := range []error{bad, missing, query.ErrTestFailed, query.ErrPatchLimit} {
			if errors.Is(err, cause) != errors.Is(c.cause, cause) {
				t.Errorf("%v is wrong about %v", err, cause)
			}
		}
	}
}

func TestPatchedTextIsACopy(t *testing.T) {
	for patch, apply := range map[string]func(data, patch []byte) ([]byte, error){"[]": query.Patch, "{}": query.MergePatch, "1": query.MergePatch} {
		data, text := []byte(`{"a":1}`), []byte(patch)
		out, err := apply(data, text)
		if clear(out[:cap(out)]); err != nil || string(data) != `{"a":1}` || string(text) != patch {
			t.Errorf("%s: got %v, and the inputs are now %q and %q", patch, err, data, text)
		}
	}
}

func TestPatchTestsNumbersExactly(t *testing.T) {
	repeat(t, 1500, func(s random.Source) error {
		sign, exponents := random.Pick(s, "e", "E+", "e-", "e-00"), random.Pick(s,
			[]string{"0", "1", "2"},
			[]string{"99999999999999999", "100000000000000000", "100000000000000001", "100000000000000002"},
			[]string{"999999999999999999998", "999999999999999999999", "1000000000000000000000"})
		number := func() string {
			return random.Pick(s, "1", "10", "100", "0.1", "0.01", "-1", "-0", "0", "1."+strings.Repeat("0", 70), "1.00000000000000000001") + sign + random.Pick(s, exponents...)
		}
		a, b := number(), number()
		return agreeOnPatch([]byte(a), patchOf("test  "+b, "test  "+b))
	})
}

func TestPatchKeepsTheLimitOnNesting(t *testing.T) {
	half := string(nest(5000, ""))
	data := []byte(`{"a":` + half + `,"b":` + half + `}`)
	into := func(key string, depth int) string { return "/" + key + strings.Repeat("/0", depth-1) }
	for _, operation := range []string{"add %s " + half, "replace %s " + half, "copy /b %s", "move /b %s"} {
		if out, err := query.Patch(data, patchOf(fmt.Sprintf(operation, into("a", 5000)))); err != nil || !json.Valid(out) {
			t.Errorf("%.10s at the limit: %v", operation, err)
		}
		deeper := patchOf("add "+into("a", 5001)+" 0", fmt.Sprintf(operation, into("a", 5001)))
		if out, err := query.Patch(data, deeper); out != nil || !errors.Is(err, query.ErrPatchLimit) {
			t.Errorf("%.10s past the limit: %v", operation, err)
		}
	}
	// These moves nest opened arrays 15,000 deep, which the copy is the first to notice.
	wrap := []string{"move /a " + into("b", 5001), "move /b /a", "add /b " + half}
	_, err := query.Patch(data, patchOf(slices.Concat(wrap, wrap, wrap, []string{"copy /a /c"})...))
	if !isRefusal(nil, err, query.ErrPatchLimit, 9) {
		t.Errorf("got %v", err)
	}
}

func TestPatchRefusesWithLittleMemory(t *testing.T) {
	many := func(n int, operations ...string) []byte { return patchOf(slices.Repeat(operations, n)...) }
	long := strings.Repeat(" ", 1<<20)
	for name, c := range map[string]struct {
		data  string
		patch []byte
		want  string
	}{
		"doubling":      {`["some text"]`, many(100, "copy  /-"), "for copies"},
		"shared copies": {`["` + long + `"]`, many(1000, "copy /0 /-"), "for copies"},
		"indentation":   {"[0," + long + "0]", many(1000, "add /- 0"), "indentation"},
		"edited copies": {"[[" + strings.Repeat("0,", 1e4) + "0]]", many(1000, "copy /0 /1", "remove /1/0", "remove /1"), "visits"},
		"repeated keys": {"{" + strings.Repeat(`"a":{},`, 2000) + `"a":{}}`, many(2000, "add /a/b 0"), "visits"},
	} {
		var err error
		size := allocated(func() { _, err = query.Patch([]byte(c.data), c.patch) })
		if !errors.Is(err, query.ErrPatchLimit) || !strings.Contains(err.Error(), c.want) || size > 160<<20 {
			t.Errorf("%s: got %v, with %d MB", name, err, size>>20)
		}
	}
}

func TestUsualCopiesStayWithinTheLimits(t *testing.T) {
	data := []byte(`{"template":{` + numbered(100, `"key %d":"some text"`) + `},"all":[]}`)
	out, err := query.Patch(data, patchOf(slices.Repeat([]string{"copy /template /all/0", "add /all/0/id 1"}, 2000)...))
	if got := bytes.Count(out, []byte(`"key 99":"some text","id":1`)); got != 2000 {
		t.Errorf("got %d copies and %v", got, err)
	}
}

func TestLocateRefusesWithLittleMemory(t *testing.T) {
	key := `{"` + strings.Repeat("k", 100) + `":`
	data := []byte(strings.Repeat(key, 3000) + "0" + strings.Repeat("}", 3000))
	var err error
	size := allocated(func() { _, err = query.MustCompile("$..*").Locate(data) })
	if err == nil || !strings.Contains(err.Error(), "pointers") || size > 48<<20 {
		t.Errorf("got %v, with %d MB", err, size>>20)
	}
}

// This tests the recipe in the example of Locate.
func TestEditingByPath(t *testing.T) {
	for _, c := range []struct{ path, op, data, want string }{
		{"$..token", "replace", `{"id":1}`, `{"id":1}`},
		{"$..token", "remove", `{"token":{"token":1},"\u0074oken":2}`, `{}`},
		{"$..token", "replace", `{"a":{"token":1},"a":{}}`, ""},
		{"$..token", "replace", "{\"\xfe\":{\"token\":1},\"\xff\":{}}", ""},
		{"$..token", "replace", `{"\ud800":{"token":1},"\ufffd":{}}`, ""},
		{"$..token", "replace", "{\"~/\\n<\xff\":{\"token\":1}}", "{\"~/\\n<\xff\":{\"token\":0}}"},
		{"$[1,10,9,1]", "remove", "[" + numbered(12, "%d") + "]", "[0,2,3,4,5,6,7,8,11]"},
		{"$..[0]", "remove", "[[1,2],[3,[4,5]]]", "[[[5]]]"},
	} {
		if got, err := edit([]byte(c.data), query.MustCompile(c.path), c.op, 0); string(got) != c.want {
			t.Errorf("%s in %q: got %q and %v", c.path, c.data, got, err)
		}
	}
	// Each secret is within a member named a, so none may be left, whichever keys are repeated.
	secrets := query.MustCompile("$..a")
	repeat(t, 500, func(s random.Source) error {
		data := bytes.ReplaceAll(crowded(s, 3), []byte(`"a":`), []byte(`"a":"secret","a":`))
		got, err := edit(data, secrets, random.Pick(s, "replace", "remove"), 0)
		if bytes.Contains(got, []byte("secret")) || err != nil && !errors.Is(err, json.ErrDuplicateKey) {
			return errors.Join(fmt.Errorf("%s: got %s", data, got), err)
		}
		return nil
	})
}
