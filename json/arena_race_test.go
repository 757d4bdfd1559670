//go:build race

package json_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/json"
)

// A race fails the test that has it, so each mistake is made by another process.
func TestUseAfterResetIsARace(t *testing.T) {
	const variable = "BRISKJSON_TEST_MISTAKE"
	var v shipment
	mistakes := map[string]func() any{
		"pointer": func() any { return *v.Count }, "slice": func() any { return v.Tags[1] }, "map": func() any { return v.Labels["a"] },
	}
	var arena json.Arena
	if err := arena.Unmarshal(shipmentText(1), &v); err != nil {
		t.Fatal(err)
	}
	arena.Reset()
	if name := os.Getenv(variable); name != "" {
		fmt.Println(mistakes[name]())
		return
	}
	if v.Name != "????" {
		t.Errorf("a string has become %q", v.Name)
	}
	for name := range mistakes {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), variable+"="+name, "GORACE=atexit_sleep_ms=0")
		if out, _ := child.CombinedOutput(); !strings.Contains(string(out), "DATA RACE") || !strings.Contains(string(out), "UsedAfterReset") {
			t.Errorf("%s: %s", name, out)
		}
	}
}
