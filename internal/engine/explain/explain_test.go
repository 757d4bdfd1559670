package explain

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/engine/decode"
)

// cutAt returns text without its @, and the offset that the @ stood before.
func cutAt(text string) ([]byte, int) {
	return []byte(strings.Replace(text, "@", "", 1)), strings.Index(text, "@")
}

func TestTokens(t *testing.T) {
	var got []string
	for token := range tokens([]byte(`{"a":"b","c":[1,{"d":[]},"e"],"f":2} 3 x 4`)) {
		got = append(got, fmt.Sprint(token.content(), token.path(), map[bool]string{true: ":"}[token.isKey]))
	}
	if want := "{[] a[a]: b[a] c[c]: [[c] 1[c 0] {[c 1] d[c 1 d]: [[c 1 d] e[c 2] f[f]: 2[f] 3[]"; strings.Join(got, " ") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, " "), want)
	}
}

func TestCallDepth(t *testing.T) {
	text, offset := cutAt(`0  [1,  {"k": @7}]`)
	want := map[int]int{1: 0, 3: 0, 6: 1, 8: 1, 13: 2, 14: 2}
	depths := map[int]int{}
	for token := range tokens(text) {
		for base := -1; token.start == offset && base <= len(text); base++ {
			if depth := token.callDepth(base); depth != noMatch {
				depths[base] = depth
			}
		}
	}
	if fmt.Sprint(depths) != fmt.Sprint(want) {
		t.Errorf("got %v, want %v", depths, want)
	}
}

func TestLocate(t *testing.T) {
	var v struct {
		N    int8
		List []struct{ S string }
	}
	for marked, flags := range map[string]decode.Flags{
		`{"list":[{"s":"a"},{"s":@1}],"n":1}`: 0,
		`{"x":300,"n":@300}`:                  0,
		`{"n":1,@}`:                           0,
		`{"list":[{@"n":1}],"n":1}`:           decode.DisallowUnknownFields,
		`{"n":1,@"n":1}`:                      decode.RejectDuplicateKeys,
		"{\"list\":[{\"s\":\"a@\xff\"}]}":     decode.RejectInvalidUTF8,
	} {
		text, want := cutAt(marked)
		err := decode.StandardEngine.Unmarshal(text, &v, flags, 0)
		if got, _ := Locate(err, text); got != want {
			t.Errorf("%s: %v is at %d", marked, err, got)
		}
	}
}

func TestSearchPicksOneOfSeveralOnlyInAStream(t *testing.T) {
	err := json.Unmarshal([]byte(`[true]`), new([]int))
	for marked, wantsHint := range map[string]bool{`[1] [@true]`: false, `[@true][true]`: true} {
		text, want := cutAt(marked)
		if got, hint := Locate(err, text); got != want || hint != "" != wantsHint {
			t.Errorf("%s: got %d, with the hint %q", marked, got, hint)
		}
	}
	if got, _ := Locate(err, []byte(`[[true],[true]]`)); got != Nowhere {
		t.Errorf("of two nested values, the one at %d was chosen", got)
	}
}

// A Decoder may have failed on a good value, with malformed text still to come.
func TestLocateInTextThatGoesOnMalformed(t *testing.T) {
	err := json.Unmarshal([]byte(`true`), new(int))
	if got, _ := Locate(err, []byte(`{"a":1,:"b":true}`)); got != Nowhere && got != len(`{"a":1,:"b":`) {
		t.Errorf("got %d, which is not where true is", got)
	}
}

func TestSyntaxHint(t *testing.T) {
	for marked, want := range map[string]string{
		`[1, @]`: "trailing comma", `@<html>`: "HTML", `[@None]`: "only words", `["a@\q"]`: "no escape", "{\"a@\n": "not closed",
		`["\"" @"b"]`: "comma or colon", `[0@1]`: "leading zeros", `{@a:1}`: "double quotes", `{} @{}`: "more than one", `[1@`: "cut off",
	} {
		if got := syntaxHint(cutAt(marked)); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want a hint with %q", marked, got, want)
		}
	}
}

func TestPathAndPosition(t *testing.T) {
	for marked, want := range map[string]string{
		"[0]\n{\"é\":[1,@2]}":    "$.é[1] 2:9",
		"{\r\"a b\":{\"1\":@0}}": `$["a b"]["1"] 2:12`,
		`{"a":{@x`:               "$.a 1:7",
	} {
		text, offset := cutAt(marked)
		line, column := Position(text, offset)
		if got := fmt.Sprintf("%s %d:%d", Path(text, offset), line, column); got != want {
			t.Errorf("%q: got %s, want %s", marked, got, want)
		}
	}
}
