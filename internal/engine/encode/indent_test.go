package encode

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
)

// randomText returns valid JSON with random space, whose strings have the characters that need escaping.
func randomText(r *rand.Rand, depth int) string {
	space := func() string { return pick(r, "", "", " ", "\n\t", strings.Repeat(" ", 70)) }
	text := `"` + strings.Repeat("a", r.IntN(70)) + pick(r, "", "<", "\u2028", `\"`, " ,:[{") + `"`
	if depth == 0 || r.IntN(4) == 0 {
		return space() + pick(r, text, "-1.5", "null") + space()
	}
	brackets, key := "[]", ""
	if r.IntN(2) == 0 {
		brackets, key = "{}", text+space()+":"
	}
	elements := sliceOf(r.IntN(4), func(int) string { return key + randomText(r, depth-1) })
	return brackets[:1] + space() + strings.Join(elements, ",") + brackets[1:]
}

func TestCompactAndIndent(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	for range 300 {
		src, prefix, indent := []byte(randomText(r, 5)), pick(r, "", ">"), pick(r, "", "\t", strings.Repeat(" ", 12))
		var got, want bytes.Buffer
		Compact(&got, src)
		Indent(&got, src, prefix, indent)
		if err := errors.Join(json.Compact(&want, src), json.Indent(&want, src, prefix, indent)); err != nil || got.String() != want.String() {
			t.Fatalf("%q: %v\ngot  %s\nwant %s", src, err, &got, &want)
		}
		checkMarshal(t, json.RawMessage(src))
	}
}

func TestMarshalIndentChecksTrustedText(t *testing.T) {
	if out, err := StandardEngine.MarshalIndent(json.RawMessage("[1,]"), TrustRawMessage, "", " "); err == nil {
		t.Errorf("got %s", out)
	}
}
