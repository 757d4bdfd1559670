package decode

import (
	"encoding/json"
	"fmt"
	"reflect"
	"testing"
)

// newDecoder returns a Decoder that is ready to read input, for testing one step.
func newDecoder(t *testing.T, input string, flags Flags) *Decoder {
	t.Helper()
	d := StandardEngine.acquire([]byte(input), flags, 0)
	t.Cleanup(d.release)
	return d
}

// sameAsStandard decodes each input into a destination from fresh, and compares value and error with those of encoding/json.
func sameAsStandard[T any](t *testing.T, fresh func() T, inputs ...string) {
	t.Helper()
	for _, input := range inputs {
		got, want := fresh(), fresh()
		err, wantErr := Unmarshal([]byte(input), &got, 0, 0), json.Unmarshal([]byte(input), &want)
		if !reflect.DeepEqual(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
			t.Errorf("%.200s into a %T:\ngot  %.200v, %v\nwant %.200v, %v", input, got, fmt.Sprint(got), err, fmt.Sprint(want), wantErr)
		}
	}
}

func zero[T any]() (v T) { return v }
