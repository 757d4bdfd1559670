package conformance

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/differ"
	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/internal/test/conformance/specimen"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/wire"
)

// A room may hold more rooms behind a guard, so the same scratch is in use on both sides of it.
type room[G any] struct {
	Secret string
	Inner  map[string]*G
	Touchy []*specimen.Touchy
	Pairs  map[int]*specimen.Touchy
}

// guarded recovers inside its caller's own call, by wire methods. It reads all of its rooms or
// none, and writes each that it can.
type guarded []room[guarded]

func (g guarded) MarshalWire(w *wire.Writer) {
	w.BeginArray()
	for _, r := range g {
		if panics(func() { w.Value(r) }) {
			w.Text("recovered")
		}
	}
	w.EndArray()
}

func (g *guarded) UnmarshalWire(r *wire.Reader) {
	if panics(func() {
		for range r.Object() {
			r.Value((*[]room[guarded])(g))
		}
	}) {
		*g = guarded{{Secret: "recovered"}}
	}
}

// separate does the same around calls of its own.
type separate []room[separate]

func (s separate) MarshalJSON() ([]byte, error) {
	parts := make([]json.RawMessage, len(s))
	for i, r := range s {
		if panics(func() { parts[i], _ = json.Marshal(r) }) {
			parts[i] = []byte(`"recovered"`)
		}
	}
	return json.Marshal(parts)
}

func (s *separate) UnmarshalJSON(b []byte) (err error) {
	if panics(func() { err = json.Unmarshal(b, &struct{ Rooms *[]room[separate] }{(*[]room[separate])(s)}) }) {
		*s = separate{{Secret: "recovered"}}
	}
	return err
}

// roomsText returns a document for a guard. Some of its numbers cause a panic.
func roomsText(s random.Source, depth int) string {
	rooms := make([]string, 1+s.IntN(3))
	for i := range rooms {
		var members []string
		if s.OneIn(2) {
			members = append(members, `"Secret":"`+strings.Repeat("s", s.IntN(random.Pick(s, 9, 9, 9000)))+`"`)
		}
		if depth > 0 && !s.OneIn(3) {
			members = append(members, `"Inner":{"a":`+roomsText(s, depth-1)+`,"b":null}`)
		}
		if s.OneIn(2) {
			members = append(members, fmt.Sprintf(random.Pick(s, `"Touchy":[null,%d]`, `"Pairs":{"1":null,"2":%d}`), s.IntN(1000)))
		}
		rooms[i] = "{" + strings.Join(members, ",") + "}"
	}
	return `{"Rooms":[` + strings.Join(rooms, ",") + "]}"
}

// Recovering within a call must give what recovering around a call of its own does, and
// leave nothing behind for later calls.
func TestWireMethodsMayRecover(t *testing.T) {
	recoveries := 0
	repeat(t, 500, func(s random.Source) error {
		text := []byte(roomsText(s, 3))
		var got guarded
		var want separate
		if err := errors.Join(json.Unmarshal(text, &got), json.Unmarshal(text, &want)); err != nil {
			return fmt.Errorf("%s: %w", text, err)
		}
		// Decoding left no value that panics, so make some.
		seed := s.Uint64()
		provoke(reflect.ValueOf(got), random.New(seed))
		provoke(reflect.ValueOf(want), random.New(seed))
		gotText, gotErr := json.Marshal(got)
		wantText, wantErr := json.Marshal(want)
		if !bytes.Equal(gotText, wantText) || gotErr != nil || wantErr != nil {
			return errors.Join(gotErr, wantErr, errors.New(dump.Contrast(string(wantText), string(gotText))))
		}
		recoveries += bytes.Count(gotText, []byte("recovered"))
		return differ.Unmarshal([]byte(`[{},{"Touchy":[null,null,null]},{}]`), differ.Zero[[]room[guarded]])
	})
	if recoveries == 0 {
		t.Error("no method recovered")
	}
}

// provoke makes some of the Touchy values in v panic when they are encoded.
func provoke(v reflect.Value, s random.Source) {
	switch v.Kind() {
	case reflect.Uint8:
		v.SetUint(s.Uint64N(4))
	case reflect.Pointer:
		provoke(v.Elem(), s)
	case reflect.Slice:
		for _, element := range v.Seq2() {
			provoke(element, s)
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			provoke(field, s)
		}
	case reflect.Map:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range keys {
			provoke(v.MapIndex(key), s)
		}
	}
}

// Methods that call back get most of a large input, so each call gives up its copy and makes it again.
func TestMethodsThatCallBackOnLargeInputs(t *testing.T) {
	repeat(t, 100, func(s random.Source) error {
		doc := fmt.Sprintf(`{"Words":["%s"]}`, strings.Repeat("é", s.IntN(5000)))
		for range s.IntN(6) {
			words := random.Pick(s, `[]`, `["a\n"]`, "[\"\xff\"]", `[1]`, `["`+strings.Repeat("w", s.IntN(9000))+`"]`)
			doc = fmt.Sprintf(random.Pick(s, `{"Next":%s,"Words":%s}`, `{"Words":%[2]s, "Named":{"k":%[1]s,"l":{}}}`), doc, words)
		}
		input := []byte(doc)
		if s.OneIn(4) {
			input = s.Damage(input)
		}
		return errors.Join(
			differ.Unmarshal(input, differ.Zero[specimen.Reentrant]),
			differ.Unmarshal(input, differ.Zero[map[string]specimen.Reentrant]))
	})
}

func TestBadSyntaxLeavesFilledEmbeddedPointers(t *testing.T) {
	type nested struct{ Inner [1]specimen.HiddenByPointer }
	repeat(t, 200, func(s random.Source) error {
		filled := func() specimen.HiddenByPointer { return specimen.FilledHidden("kept", false) }
		doc := string(s.Document(reflect.ValueOf(filled())))
		return errors.Join(
			differ.Unmarshal(s.Damage([]byte(doc)), func() (any, []any) { return new(filled()), nil }),
			differ.Unmarshal([]byte(`{"Inner":[`+doc), func() (any, []any) {
				return &nested{[1]specimen.HiddenByPointer{filled()}}, nil
			}))
	})
}
