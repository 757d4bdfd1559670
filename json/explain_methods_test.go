//go:build !(nounsafe || easyjson_nounsafe || appengine)

package json_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/json"
)

// A colour refuses "bad" with a new error, and "shared" with one that every call returns.
type colour string

func (*colour) UnmarshalText(b []byte) error {
	switch string(b) {
	case "bad":
		return fmt.Errorf("unknown colour of length %d", len(b))
	case "shared":
		return errBroken
	}
	return nil
}

type painting struct {
	ID      int
	Title   string
	When    time.Time
	Colours []colour
	Share   map[colour]int
	Frame   *framed
}

type framed struct{ painting }

func (f *framed) UnmarshalJSON(b []byte) error {
	if err := json.Unmarshal(b, &f.painting); err != nil {
		return fmt.Errorf("frame: %w", err)
	}
	return nil
}

func TestExplainErrorsOfAnyMethod(t *testing.T) {
	for _, input := range []string{
		`{"ID":1,"When":§1,"x":[true]}`, `{"ID":1,"When":§{"s":1}}`, `{"Title":"noon","When":§"noon"}`,
		`{"Title":"bad","Colours":["red",§"bad"]}`, `{"Colours":["red",§"shared"]}`, `{"Share":{"red":1,§"bad":2}}`,
		`{"ID":1,"Frame": {"ID":2,"Frame":{"Colours":[§"bad"]}}}`, `{"Frame":{"Title":"noon","When":§"noon"}}`,
	} {
		head, tail, _ := strings.Cut(input, "§")
		for before, call := range map[string]func(string) error{
			" \n": func(s string) error { return json.Unmarshal([]byte(s), new(painting)) },
			"{} \n": func(s string) error {
				d := json.NewDecoder(strings.NewReader(s))
				_ = d.Decode(new(painting))
				return d.Decode(new(painting))
			},
			"{}\n": func(s string) error {
				_, errs := collect(json.Lines[painting](strings.NewReader(s)))
				return errs[0]
			},
		} {
			text := before + head + tail
			if got := json.Explain(call(text), []byte(text)); got.Line != 2 || got.Offset != len(before+head) {
				t.Errorf("%q: got\n%v", text, got)
			}
		}
	}
}

func TestASharedErrorIsNotPlacedByAnotherCall(t *testing.T) {
	first, second := []byte(`["shared","yellow"]`), []byte(`["yellow","shared"]`)
	err := json.Unmarshal(first, new([]colour))
	_ = json.Unmarshal(second, new([]colour))
	if got := json.Explain(err, first); got.Line != 0 && got.Path != "$[0]" {
		t.Errorf("got\n%v", got)
	}
}
