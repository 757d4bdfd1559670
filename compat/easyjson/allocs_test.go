//go:build !race

package easyjson_test

import (
	"strings"
	"testing"

	"github.com/briskjson/briskjson/compat/easyjson"
)

// The race detector makes pools drop what they are given, so it cannot run this test.
func TestOnlyTheResultIsAllocated(t *testing.T) {
	data := []byte("[" + strings.Repeat(`{"a":1},`, 5000) + "2]")
	raw := new(easyjson.RawMessage)
	n := testing.AllocsPerRun(50, func() {
		if err := easyjson.Unmarshal(data, raw); err != nil {
			t.Fatal(err)
		}
		if _, err := easyjson.Marshal(raw); err != nil {
			t.Fatal(err)
		}
	})
	if n != 1 {
		t.Errorf("%v allocations, want 1", n)
	}
}
