package draft

import (
	std "encoding/json"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/json"
)

func TestDraftTags(t *testing.T) {
	rest := map[string]int{"x": 1}
	for _, v := range []any{&Inner{1}, &Inlined{Inner{1}, rest}, &Ignored{Inner{1}}, &Outer{[]Inlined{{Inner{2}, rest}}}} {
		want, _ := std.Marshal(v)
		if got, err := json.Marshal(v); err != nil || string(got) != string(want) {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
	var inlined Inlined
	if err := json.Unmarshal([]byte(`{"A":1,"x":2}`), &inlined); err != nil || inlined.In.A != 1 || inlined.Rest["x"] != 2 {
		t.Errorf("got %+v, %v", inlined, err)
	}
	for _, v := range []any{new(Unknown), new(Quoted), new(Formatted), new(Hooked)} {
		_, encoding := json.Marshal(v)
		for _, err := range []error{encoding, json.Unmarshal([]byte("{}"), v)} {
			if err == nil || !strings.Contains(err.Error(), "GOEXPERIMENT=jsonv2") {
				t.Errorf("%T: got %v", v, err)
			}
		}
	}
}

type Hooked struct{ std.Number }
