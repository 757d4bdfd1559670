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

// A treeNode holds more nodes inside a G, whose methods recover from panics. So the same
// scratch is in use both above and below the point of recovery.
type treeNode[G any] struct {
	Secret  string
	Inner   map[string]*G
	Panicky []*specimen.Panicky
	Pairs   map[int]*specimen.Panicky
}

// recoversInWire recovers inside its caller's own call, by wire methods. It reads all of its nodes or
// none, and writes each that it can.
type recoversInWire []treeNode[recoversInWire]

func (g recoversInWire) MarshalWire(w *wire.Writer) {
	w.BeginArray()
	for _, r := range g {
		if panics(func() { w.Value(r) }) {
			w.Text("recovered")
		}
	}
	w.EndArray()
}

func (g *recoversInWire) UnmarshalWire(r *wire.Reader) {
	if panics(func() {
		for range r.Object() {
			r.Value((*[]treeNode[recoversInWire])(g))
		}
	}) {
		*g = recoversInWire{{Secret: "recovered"}}
	}
}

// recoversInJSON does the same around calls of its own.
type recoversInJSON []treeNode[recoversInJSON]

func (s recoversInJSON) MarshalJSON() ([]byte, error) {
	parts := make([]json.RawMessage, len(s))
	for i, r := range s {
		if panics(func() { parts[i], _ = json.Marshal(r) }) {
			parts[i] = []byte(`"recovered"`)
		}
	}
	return json.Marshal(parts)
}

func (s *recoversInJSON) UnmarshalJSON(b []byte) (err error) {
	if panics(func() {
		err = json.Unmarshal(b, &struct{ Nodes *[]treeNode[recoversInJSON] }{(*[]treeNode[recoversInJSON])(s)})
	}) {
		*s = recoversInJSON{{Secret: "recovered"}}
	}
	return err
}

// nodesText returns a document for a recoversInWire or a recoversInJSON. Some of its numbers cause a panic.
func nodesText(s random.Source, depth int) string {
	nodes := make([]string, 1+s.IntN(3))
	for i := range nodes {
		var members []string
		if s.OneIn(2) {
			members = append(members, `"Secret":"`+strings.Repeat("s", s.IntN(random.Pick(s, 9, 9, 9000)))+`"`)
		}
		if depth > 0 && !s.OneIn(3) {
			members = append(members, `"Inner":{"a":`+nodesText(s, depth-1)+`,"b":null}`)
		}
		if s.OneIn(2) {
			members = append(members, fmt.Sprintf(random.Pick(s, `"Panicky":[null,%d]`, `"Pairs":{"1":null,"2":%d}`), s.IntN(1000)))
		}
		nodes[i] = "{" + strings.Join(members, ",") + "}"
	}
	return `{"Nodes":[` + strings.Join(nodes, ",") + "]}"
}

// Recovering within a call must give what recovering around a call of its own does, and
// leave nothing behind for later calls.
func TestWireMethodsMayRecover(t *testing.T) {
	recoveries := 0
	repeat(t, 500, func(s random.Source) error {
		text := []byte(nodesText(s, 3))
		var got recoversInWire
		var want recoversInJSON
		if err := errors.Join(json.Unmarshal(text, &got), json.Unmarshal(text, &want)); err != nil {
			return fmt.Errorf("%s: %w", text, err)
		}
		// Decoding left no value that panics, so make some.
		seed := s.Uint64()
		plantPanics(reflect.ValueOf(got), random.New(seed))
		plantPanics(reflect.ValueOf(want), random.New(seed))
		gotText, gotErr := json.Marshal(got)
		wantText, wantErr := json.Marshal(want)
		if !bytes.Equal(gotText, wantText) || gotErr != nil || wantErr != nil {
			return errors.Join(gotErr, wantErr, errors.New(dump.Contrast(string(wantText), string(gotText))))
		}
		recoveries += bytes.Count(gotText, []byte("recovered"))
		return differ.Unmarshal([]byte(`[{},{"Panicky":[null,null,null]},{}]`), differ.Zero[[]treeNode[recoversInWire]])
	})
	if recoveries == 0 {
		t.Error("no method recovered")
	}
}

// plantPanics makes some of the Panicky values in v panic when they are encoded.
func plantPanics(v reflect.Value, s random.Source) {
	switch v.Kind() {
	case reflect.Uint8:
		v.SetUint(s.Uint64N(4))
	case reflect.Pointer:
		plantPanics(v.Elem(), s)
	case reflect.Slice:
		for _, element := range v.Seq2() {
			plantPanics(element, s)
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			plantPanics(field, s)
		}
	case reflect.Map:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range keys {
			plantPanics(v.MapIndex(key), s)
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
