package dialect

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// Each class of fault is met with several texts before and after it, so all but the first come from the cache.
func TestSyntaxErrorForEveryByteInEveryState(t *testing.T) {
	const value = ` {"k\u00e9\n" : [-10.5e+3, 0,true,"s",{},[]], "l":null} `
	compare := func(text string) {
		t.Helper()
		if want := json.Unmarshal([]byte(text), new(discard)); want != nil {
			if got := SyntaxError([]byte(text)); !reflect.DeepEqual(got, want) {
				t.Fatalf("%.80q: got %#v, want %#v", text, got, want)
			}
		}
	}
	starts := []string{`-0.5e1`, `"a\\"`, `false`, value, `[[1],{"a":` + value}
	for _, start := range starts {
		for n := range len(start) + 1 {
			compare(start[:n])
			for c := range 256 {
				for _, rest := range []string{"", `1"}`, "\xa9ul"} {
					compare(start[:n] + string([]byte{byte(c)}) + rest)
				}
			}
		}
	}
	for _, depth := range []int{scan.MaxDepth - 1, scan.MaxDepth} {
		for _, rest := range []string{"", "[", "[[", "{", "x", "]x"} {
			compare(strings.Repeat("[", depth) + rest)
		}
	}
}
