package cases

import (
	"strings"
	"testing"

	"github.com/briskjson/briskjson/json"
)

// Results cannot show that generated code ran, since they are the same without it.
func TestGeneratedCodeRuns(t *testing.T) {
	// A struct in the memory of the destination itself is decoded by the engine, which can undo bad syntax.
	var list []Probed
	expect := func(call string, err error) {
		if err != nil {
			t.Fatalf("%s: %v", call, err)
		}
		if !strings.Contains(*list[0].Field.Stack, "types_briskjson.go") {
			t.Errorf("%s does not run generated code:\n%s", call, *list[0].Field.Stack)
		}
	}
	expect("Unmarshal", json.Unmarshal([]byte(`[{"Field":0}]`), &list))
	list = nil
	expect("Decode", json.NewDecoder(strings.NewReader(`[{"Field":0}]`)).Decode(&list))
	v := list[0]
	for call, value := range map[string]any{"Marshal by value": v, "Marshal by pointer": &v, "Marshal in a slice": []Probed{v}} {
		*v.Field.Stack = ""
		_, err := json.Marshal(value)
		expect(call, err)
	}
}
