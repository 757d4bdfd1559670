package decode

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestShortStringAsTheWholeInput(t *testing.T) {
	inputs := []string{``, `"`, `""`, `"a`, `a"`, `"a"`, `"a""`, `"a"b"`, `"a\"`, `"a\n"`, "\"\n\"", "\"\xff\"", `"é"`, ` "a" `, `null`, `1`}
	for n := 60; n < 66; n++ {
		inputs = append(inputs, `"`+strings.Repeat("a", n)+`"`)
	}
	sameAsStandard(t, func() string { return "old" }, inputs...)
	sameAsStandard(t, zero[json.Number], inputs...)

	var got string
	input := []byte(`"kept"`)
	err := Unmarshal(input, &got, 0, 0)
	if clear(input); err != nil || got != "kept" {
		t.Errorf("after the input was cleared, got %q, %v", got, err)
	}
}

func TestBadSyntaxLeavesAMapAsItWas(t *testing.T) {
	inputs := []string{`{"a":1,"b":2}`, `{"a":1,"b":2`, `{"a":1,"b":2}}`, `{"a":1,"b":"x"}`, `{}}`, `null`, `null,`}
	sameAsStandard(t, zero[map[string]int], inputs...)
	sameAsStandard(t, func() map[string]int { return map[string]int{} }, inputs...)
	sameAsStandard(t, func() map[string]int { return map[string]int{"a": 7} }, inputs...)
}
