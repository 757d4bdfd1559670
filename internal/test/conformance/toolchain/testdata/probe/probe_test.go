package cases

import (
	"strings"
	"testing"

	"github.com/briskjson/briskjson/json"
)

// Results cannot show that generated code ran, since they are the same without it.
func TestGeneratedCodeRuns(t *testing.T) {
	var v Probed
	expect := func(call string, err error) {
		if err != nil {
			t.Fatalf("%s: %v", call, err)
		}
		if !strings.Contains(*v.Field.Stack, "types_briskjson.go") {
			t.Errorf("%s does not run generated code:\n%s", call, *v.Field.Stack)
		}
	}
	expect("Unmarshal", json.Unmarshal([]byte(`{"Field":0}`), &v))
	expect("Decode", json.NewDecoder(strings.NewReader(`{"Field":0}`)).Decode(&v))
	for call, value := range map[string]any{"Marshal by value": v, "Marshal by pointer": &v, "Marshal in a slice": []Probed{v}} {
		_, err := json.Marshal(value)
		expect(call, err)
	}
}
