package jsonpath

import (
	"reflect"
	"strings"
	"testing"
)

func mustParse(t *testing.T, path string) *Query {
	t.Helper()
	q, err := Parse(path)
	if err != nil {
		t.Fatalf("Parse(%q): %+v", path, *err)
	}
	return q
}

func TestParserSelector(t *testing.T) {
	for text, want := range map[string]selector{
		`'a'`:       {kind: byName, name: "a"},
		`*`:         {kind: byWildcard},
		`-1`:        {kind: byIndex, start: -1},
		`1:5`:       {kind: bySlice, start: 1, end: 5, step: 1},
		`1 : 5 : 2`: {kind: bySlice, start: 1, end: 5, step: 2},
		`:`:         {kind: bySlice, start: 0, end: unbounded, step: 1},
		`::-1`:      {kind: bySlice, start: unbounded, end: -unbounded, step: -1},
	} {
		p := parser{text: text}
		if got := p.selector(); !reflect.DeepEqual(got, want) || p.err != nil || p.i != len(text) {
			t.Errorf("%s: got %+v and %v at offset %d, want %+v", text, got, p.err, p.i, want)
		}
	}
}

func TestParserInteger(t *testing.T) {
	for text, isValid := range map[string]bool{
		"0": true, "-7": true, "9007199254740991": true, "-9007199254740991": true,
		"-": false, "-0": false, "01": false, "9007199254740992": false, "-9007199254740992": false,
	} {
		p := parser{text: text}
		if p.integer(0); (p.err == nil) != isValid {
			t.Errorf("%s: got the error %v", text, p.err)
		}
	}
}

func TestParserQuoted(t *testing.T) {
	for text, want := range map[string]string{
		`''`: "", `'a"b'`: `a"b`, `"a'b"`: "a'b", `'\''`: "'", `"\""`: `"`, `'\n\/\u00e9'`: "\n/é", `'\ud83d\ude00'`: "😀",
	} {
		p := parser{text: text}
		if got := p.quoted(); got != want || p.err != nil {
			t.Errorf("%s: got %q and %v, want %q", text, got, p.err, want)
		}
	}
	for _, text := range []string{`'a`, `'\"'`, `"\'"`, `'\x'`, `'\u12'`, `'\ud83d'`, "'\n'"} {
		p := parser{text: text}
		if got := p.quoted(); p.err == nil {
			t.Errorf("%s: got %q and no error", text, got)
		}
	}
}

func TestParserSegmentsMemoizeWhereANodeCanComeTwice(t *testing.T) {
	for path, want := range map[string][]bool{
		"$.a[*].b":   {false, false, false},
		"$..a.b":     {false, false},
		"$..a.b..c":  {false, false, true},
		"$[0,0].a.b": {false, true, false},
	} {
		var got []bool
		for _, s := range mustParse(t, path).segments {
			got = append(got, s.memoizes)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", path, got, want)
		}
	}
}

func TestParserRequireType(t *testing.T) {
	const notValue, notLogical, notNodes = "must be one value", "neither true nor false", "must be a query"
	for filter, want := range map[string]string{
		"@.a[0] == 1": "", "@.*": "", "count(@..a) > length(@)": "", "!match(@, 'a')": "",
		"@.* == 1": notValue, "@..a == 1": notValue, "@[0,1] == 1": notValue, "@[:1] == 1": notValue, "(@.a) == 1": notValue,
		"match(@, 'a') == true": notValue, "true": notLogical, "length(@)": notLogical, "value('a') == 1": notNodes,
	} {
		_, err := Parse("$[?" + filter + "]")
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Reason, want) {
			t.Errorf("%s: got %v, want %q", filter, err, want)
		}
	}
}

func TestParserCombineMakesConstants(t *testing.T) {
	for filter, want := range map[string]int{"@.a == 1": 0, "@.a == $.b": 1, "@.a == length($.b)": 2} {
		if got := len(mustParse(t, "$[?"+filter+"]").constants); got != want {
			t.Errorf("%s: got %d constants, want %d", filter, got, want)
		}
	}
}
