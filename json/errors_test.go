package json_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/wire"
)

// The method gives the error of encoding/json, and the flag a typed one. The later of the two decides.
func TestTypeOfTheErrorForAnUnknownField(t *testing.T) {
	byMethod, byFlag := (*json.Decoder).DisallowUnknownFields, func(d *json.Decoder) { d.SetFlags(json.DisallowUnknownFields) }
	for want, steps := range map[string][]func(*json.Decoder){"*json.UnknownFieldError": {byMethod, byFlag}, "*errors.errorString": {byFlag, byMethod}} {
		d := json.NewDecoder(strings.NewReader(`{"z":1}`))
		for _, step := range steps {
			step(d)
		}
		if got := fmt.Sprintf("%T", d.Decode(new(struct{}))); got != want {
			t.Errorf("got a %s, want a %s", got, want)
		}
	}
}

type panicsOnRead struct{}

func (*panicsOnRead) UnmarshalJSON([]byte) error { panic("on purpose") }

type recoversOnRead struct{}

func (*recoversOnRead) UnmarshalWire(r *wire.Reader) {
	defer func() { _ = recover() }()
	r.Value(new(struct{ A panicsOnRead }))
}

func TestARecoveredPanicHidesNoDuplicateKey(t *testing.T) {
	_, err := json.Parse([]byte(`[{"z":1,"w":{"y":1,"a":1},"z":2}]`), new([]struct{ W recoversOnRead }), json.RejectDuplicateKeys)
	if !errors.Is(err, json.ErrDuplicateKey) {
		t.Errorf("got %v", err)
	}
}
