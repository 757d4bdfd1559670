package conformance

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/conformance/differ"
	"github.com/briskjson/briskjson/internal/conformance/dump"
	"github.com/briskjson/briskjson/internal/conformance/random"
	"github.com/briskjson/briskjson/internal/conformance/specimen"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/wire"
)

// A guarded value is a specimen.Recovering that recovers inside the caller's own call, by wire methods.
type guarded struct{ specimen.Fragile }

func (g guarded) MarshalWire(w *wire.Writer) {
	defer func() {
		if recover() != nil {
			w.Text("recovered")
		}
	}()
	w.Value(g.Fragile)
}

func (g *guarded) UnmarshalWire(r *wire.Reader) {
	defer func() {
		if recover() != nil {
			g.Fragile = specimen.Fragile{{Secret: "recovered"}}
		}
	}()
	if r.Kind() != wire.Array {
		r.Value(&g.Fragile)
		return
	}
	g.Fragile = specimen.Fragile{}
	for i := range r.Array() {
		g.Fragile = append(g.Fragile, make(specimen.Fragile, 1)...)
		r.Value(&g.Fragile[i])
	}
}

// A fort has values around its guards that use the same scratch as those inside.
type fort[G any] []struct {
	Before string
	Guards map[string][]*G
	Pairs  map[int]struct{ Last *G }
	After  []string
}

// fortText returns a document for a fort. Its numbers make about one guard in two recover.
func fortText(s random.Source) []byte {
	list := func(item func(int) string) string {
		items := make([]string, s.IntN(4))
		for i := range items {
			items[i] = item(i)
		}
		return strings.Join(items, ",")
	}
	number := func(int) string { return strconv.Itoa(s.IntN(1000)) }
	fragile := func(int) string {
		return "[" + list(func(int) string {
			return fmt.Sprintf(`{"Secret":"%s","Table":{"a":[%s],"b":[]},"Pairs":{"1":{"Last":%s}}}`,
				strings.Repeat("s", s.IntN(random.Pick(s, 9, 9, 9000))), list(number), number(0))
		}) + "]"
	}
	return []byte("[" + list(func(i int) string {
		return fmt.Sprintf(`{"Before":"%d","Guards":{"x":[%s],"y":[%s]},"Pairs":{"2":{"Last":%s}},"After":["%[1]d"]}`,
			i, list(fragile), list(fragile), fragile(0))
	}) + "]")
}

// Recovering within a call must give what recovering around a call of its own does, and
// leave nothing behind for later calls.
func TestWireMethodsMayRecover(t *testing.T) {
	recoveries := 0
	repeat(t, 500, func(s random.Source) error {
		text := fortText(s)
		var got fort[guarded]
		var want fort[specimen.Recovering]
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
		return errors.Join(
			differ.Unmarshal([]byte(`[{},{"Table":{"a":[null,null,null],"c":null}},{}]`), differ.Zero[specimen.Fragile]),
			differ.Marshal(map[string]any{"a": map[int][]int{1: nil, 2: {2}}, "b": nil}))
	})
	if recoveries == 0 {
		t.Error("no method recovered")
	}
}

// provoke makes some of the Touchy values in v panic when they are encoded.
func provoke(v reflect.Value, s random.Source) {
	switch v.Kind() {
	case reflect.Uint8:
		v.SetUint(v.Uint() | s.Uint64N(16)/15)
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
