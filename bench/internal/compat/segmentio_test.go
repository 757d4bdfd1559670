package compat

import (
	"reflect"
	"testing"
	"time"

	theirs "github.com/segmentio/encoding/json"

	ours "github.com/briskjson/briskjson/compat/segmentio/json"
)

// checkInterchange requires each library to read what the other writes for v as it reads its own.
func checkInterchange(t *testing.T, v any) (written, stored string) {
	t.Helper()
	theirText, err := theirs.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	ourText, err := ours.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	read := func(unmarshal func([]byte, any) error, text []byte) any {
		p := reflect.New(reflect.TypeOf(v))
		if err := unmarshal(text, p.Interface()); err != nil {
			t.Errorf("%s: %v", text, err)
		}
		return p.Elem().Interface()
	}
	want := read(theirs.Unmarshal, theirText)
	for _, got := range []any{read(ours.Unmarshal, theirText), read(theirs.Unmarshal, ourText), read(ours.Unmarshal, ourText)} {
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", theirText, got, want)
		}
	}
	return string(ourText), string(theirText)
}

var durations = []time.Duration{0, 1, -1500, 90 * time.Second, 1<<63 - 1, -1 << 63}

func TestSegmentioDurations(t *testing.T) {
	type named time.Duration
	type holder struct {
		Plain    time.Duration
		Optional time.Duration `json:",omitempty"`
		Pointer  *time.Duration
		Named    named
		Any      any
	}
	for _, d := range durations {
		for _, v := range []any{
			d, &d, []time.Duration{d}, [1]time.Duration{d}, map[string]time.Duration{"a": d},
			[]any{d, &d}, map[string]any{"a": d}, holder{d, d, &d, named(d), d},
		} {
			if got, want := checkInterchange(t, v); got != want {
				t.Errorf("wrote %s, want %s", got, want)
			}
		}
	}
}

// Here segmentio quotes a duration twice. We write nanoseconds, which it reads too.
func TestSegmentioQuotedDurations(t *testing.T) {
	type quoted struct {
		Plain   time.Duration  `json:",string"`
		Pointer *time.Duration `json:",string"`
	}
	for _, d := range durations {
		checkInterchange(t, map[time.Duration]int{d: 1})
		checkInterchange(t, quoted{d, &d})
	}
}
