package codec_test

import (
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/codec"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/wire"
)

type (
	thing interface{}
	empty struct{}
	// single is what an interface holds without a pointer to it.
	single   struct{ P *int }
	declared struct {
		N    int
		Kind string `json:"kind,omitempty"`
	}
	open struct {
		Rest map[string]any `json:"-" briskjson:"unknown"`
	}
	// verbatim writes and reads itself.
	verbatim struct{ json.RawMessage }
	bag      map[string]any
)

var things = codec.Union("kind", map[string]thing{
	"empty": empty{}, "single": single{}, "declared": &declared{}, "open": open{}, "verbatim": verbatim{}, "bag": bag{}, "é\n": Text{},
})

func TestKindsOfVariant(t *testing.T) {
	c := newCodec(t, things, codec.ParseFlags(json.DisallowUnknownFields))
	bothWays(t, c, []thing{nil, empty{}, single{new(1)}, &declared{2, "declared"}, open{map[string]any{"a": "b"}}, Text{}},
		`[null,{"kind":"empty"},{"kind":"single","P":1},{"kind":"declared","N":2},{"kind":"open","a":"b"},{"kind":"é\n","Text":""}]`)
	writes(t, c, []thing{&empty{}, (*empty)(nil), declared{}, verbatim{[]byte(`{"a": {"kind":1}, "kind": ""}`)}, &verbatim{[]byte("{}")}, bag{"z": 1}},
		`[{"kind":"empty"},null,{"kind":"declared","N":0},{"kind":"verbatim","a":{"kind":1}},{"kind":"verbatim"},{"kind":"bag","z":1}]`)
	reads(t, c, ` [ {"P": null , "k\u0069nd" : "\u0073ingle"}, {"a":1,"kind":"verbatim"}, {"kind":"bag"} ]`,
		[]thing{single{}, verbatim{[]byte(`{"a":1,"kind":"verbatim"}`)}, bag{"kind": "bag"}})

	fails(t, marshalError(c, []thing{1}), "int is no variant of codec_test.thing", "codec_test.empty")
	fails(t, marshalError(c, []thing{verbatim{[]byte("1")}}), "not written as an object")
}

func TestOnlyAnInterfaceGivesATag(t *testing.T) {
	c := newCodec(t, things, codec.ParseFlags(json.DisallowUnknownFields))
	bothWays(t, c, empty{}, `{"kind":"empty"}`)
	writes(t, c, map[string]any{"a": empty{}, "b": []empty{{}}}, `{"a":{"kind":"empty"},"b":[{}]}`)
	fails(t, c.Unmarshal([]byte(`{"kind":"open"}`), new(empty)), `unknown tag "open"`)

	// An unnamed map type is everybody's.
	c = newCodec(t, codec.Union("kind", map[string]thing{"labels": map[string]string{}}))
	bothWays(t, c, map[string]string{"a": "b"}, `{"a":"b"}`)
	writes(t, c, []any{map[string]string{}, []thing{map[string]string{}}}, `[{},[{"kind":"labels"}]]`)

	// With two meanings, only the union says which.
	c = newCodec(t, things, parts)
	writes(t, c, []any{Text{}, []Part{Text{}}}, `[{"Text":""},[{"kind":"text","Text":""}]]`)
}

func TestSeveralTagsForOneType(t *testing.T) {
	variants := map[string]Event{}
	for _, tag := range strings.Fields("a b c d e f g h i j") {
		variants[tag] = Presence{}
	}
	c := newCodec(t, codec.Union("type", variants), codec.OmitEmpty())
	bothWays(t, c, []Event{Presence{Type: "a"}, Presence{Type: "j"}}, `[{"type":"a"},{"type":"j"}]`)
	fails(t, marshalError(c, Presence{Type: "z"}), `has the tag "z"`, `"a" "b"`)
}

func TestObjectsThatFitNoVariant(t *testing.T) {
	c := newCodec(t, parts)
	for input, want := range map[string]struct {
		cause          error
		pointer, words string
	}{
		`[{}]`:                             {codec.ErrMissingTag, "/0", `"kind" must be one of ["image" "quote" "text"]`},
		`[{"Kind":"text"}]`:                {codec.ErrMissingTag, "/0", "missing tag for codec_test.Part"},
		`[{"a":{"kind":"text"}}]`:          {codec.ErrMissingTag, "/0", "offset 1"},
		`[null, {"a":[], "kind": "x"}]`:    {codec.ErrUnknownTag, "/1/kind", `unknown tag "x"`},
		`[{"kind":7}]`:                     {codec.ErrUnknownTag, "/0/kind", "`7`"},
		`[{"kind":"text","kind":"quote"}]`: {codec.ErrUnknownTag, "/0/kind", "offset 23"},
		`[{"kind":"` + strings.Repeat("x", 999) + `"}]`: {codec.ErrUnknownTag, "/0/kind", `"` + strings.Repeat("x", 64) + `" for`},
	} {
		err := c.Unmarshal([]byte(input), new([]Part))
		fails(t, err, want.words)
		if e, ok := errors.AsType[*codec.Error](err); !ok || !errors.Is(err, want.cause) || e.Pointer != want.pointer {
			t.Errorf("%s: %v", input, err)
		}
	}

	input := []byte(`[{"kind":"quote","Parts":[{"Text":1,"kind":"text"}]}, 2]`)
	err := c.Unmarshal(input, new([]Part))
	if fails(t, err, "number", "Text of type string"); json.Explain(err, input).Path != "$[0].Parts[0].Text" {
		t.Error(json.Explain(err, input))
	}
	fails(t, c.Unmarshal([]byte("[2]"), new([]Part)), "number", "codec_test.Part")
}

func TestARepeatedTagIsNeverMisread(t *testing.T) {
	c := newCodec(t, things, codec.Fallback[thing](json.RawMessage{}))
	reads[thing](t, c, `{"kind":"verbatim","kind":"bag"}`, bag{"kind": "bag"})
	for _, first := range []string{"empty", "bag", "new"} {
		fails(t, c.Unmarshal([]byte(`{"kind":"`+first+`","kind":"declared"}`), new(thing)), "unknown tag")
	}
}

func TestSequencesHaveTheirTags(t *testing.T) {
	c, out := newCodec(t, things), new(strings.Builder)
	err := errors.Join(
		json.WriteLines(out, slices.Values([]*declared{{N: 1}}), c),
		json.WriteElements(out, slices.Values([]thing{empty{}}), c),
		json.WriteElements(out, slices.Values([]empty{{}}), new(codec.Codec)),
	)
	if want := `{"kind":"declared","N":1}` + "\n" + `[{"kind":"empty"}][{}]`; out.String() != want || err != nil {
		t.Errorf("got %s, %v", out, err)
	}
	for _, err := range json.Lines[empty](strings.NewReader("{}"), new(codec.Codec)) {
		if err != nil {
			t.Error(err)
		}
	}
}

func TestFallback(t *testing.T) {
	type raw json.RawMessage
	const text = `[{"z":1,"kind":"new"},{},{"kind":5}]`
	bothWays(t, newCodec(t, things, codec.Fallback[thing](raw{})), []thing{raw(`{"z":1,"kind":"new"}`), raw("{}"), raw(`{"kind":5}`)}, text)

	bothWays(t, newCodec(t, things, codec.Fallback[thing](json.RawMessage{})), []thing{json.RawMessage(`{"kind":"new"}`)}, `[{"kind":"new"}]`)

	type known struct {
		Kind string          `json:"kind"`
		Rest json.RawMessage `json:"-" briskjson:"unknown"`
	}
	bothWays(t, newCodec(t, things, codec.Fallback[thing](&known{})), []thing{&known{"new", []byte(`{"z":1}`)}}, `[{"kind":"new","z":1}]`)
}

func TestDeepUnionsWithTheTagLast(t *testing.T) {
	c := newCodec(t, parts)
	nested := func(depth int) []byte {
		return []byte(strings.Repeat(`{"Parts":[`, depth) + `{"Text":"]}\"{[","kind":"text"}` + strings.Repeat(`],"kind":"quote"}`, depth))
	}
	var part Part
	if err := c.Unmarshal(nested(4999), &part); err != nil {
		t.Fatal(err)
	}
	if out, err := c.Marshal(part); err != nil || len(out) != len(nested(4999)) {
		t.Errorf("%d bytes, %v", len(out), err)
	}
	fails(t, c.Unmarshal(nested(5000), new(Part)), "depth")

	cycle := Quote{make([]Part, 1)}
	cycle.Parts[0] = cycle
	fails(t, marshalError(c, cycle), "cycle")
}

func TestAUnionByHand(t *testing.T) {
	c := newCodec(t, codec.For(nil, func(r *wire.Reader, p *Part) {
		var version int
		if r.Peek("version", &version); version == 2 {
			*p = new(Image)
			r.Value(*p)
		}
	}), codec.For(writeURL, readURL))
	var got []Part
	if err := c.Unmarshal([]byte(`[{"version":1,"Source":"/a","version":2}, {"version":1}, 3]`), &got); err != nil || got[0].(*Image).Source.Path != "/a" || got[1] != nil {
		t.Errorf("got %v, %v", got, err)
	}
}

type (
	card struct{ Kind, Last4 string }
	// masked has its marshaler on the pointer.
	masked struct{ Number string }
	// verb is spelt in capitals.
	verb   string
	upsert struct {
		Verb verb `json:"kind"`
	}
	// charge reads itself, and passes over the tag.
	charge struct{ Amount int }
)

func (*masked) MarshalJSON() ([]byte, error) { return []byte(`{"Number":"****"}`), nil }
func (v verb) MarshalText() ([]byte, error)  { return []byte(strings.ToUpper(string(v))), nil }

func (v *verb) UnmarshalText(text []byte) error {
	*v = verb(strings.ToLower(string(text)))
	return nil
}

func (c *charge) UnmarshalJSON(text []byte) error {
	type plain charge
	return json.Unmarshal(text, (*plain)(c))
}

func TestATagNeverReplacesData(t *testing.T) {
	c := newCodec(t, codec.Union("kind", map[string]thing{"card": card{}, "bag": bag{}, "verbatim": verbatim{}, "INSERT": upsert{}, "UPDATE": upsert{}}))
	for _, v := range []thing{card{Kind: "visa"}, bag{"kind": "visa"}, verbatim{[]byte(`{"kind":"visa","kind":"verbatim"}`)}} {
		fails(t, marshalError(c, []thing{v}), `has the tag "visa"`)
		fails(t, marshalError(c, v), `has the tag "visa"`)
	}
	fails(t, marshalError(c, bag{"kind": 7}), `has the tag 7`)
	bothWays(t, c, []thing{upsert{"update"}, card{Kind: "card"}}, `[{"kind":"UPDATE"},{"kind":"card","Last4":""}]`)
	writes(t, c, []thing{bag(nil), bag{"kind": nil}, bag{"a": 1, "kind": "bag"}, bag{"kind": "bag", "z": 1}},
		`[{"kind":"bag"},{"kind":"bag"},{"kind":"bag","a":1},{"kind":"bag","z":1}]`)
}

func TestAVariantHasOneForm(t *testing.T) {
	for _, sample := range []thing{masked{}, &masked{}} {
		c := newCodec(t, codec.Union("kind", map[string]thing{"card": sample}))
		const want = `{"kind":"card","Number":"****"}`
		writes(t, c, masked{"4111"}, want)
		writes(t, c, []thing{masked{"4111"}, &masked{"4111"}}, "["+want+","+want+"]")
		c = newCodec(t, things, codec.Fallback[thing](sample))
		writes(t, c, []any{masked{"4111"}, []thing{masked{"4111"}}}, `[{"Number":"****"},[{"Number":"****"}]]`)
	}
}

func TestADestinationRefusesOtherTags(t *testing.T) {
	c := newCodec(t, codec.Union("kind", map[string]thing{"charge": &charge{}, "bag": bag{}, "empty": empty{}, "text": Text{}}),
		codec.For(nil, func(r *wire.Reader, _ *Text) { r.Skip() }))
	for tag, to := range map[string]any{"charge": new(*charge), "bag": new(bag), "empty": new(**empty), "text": new(Text)} {
		for _, input := range []string{`{"Amount":70,"kind":"refund"}`, `{"kind":"` + tag + `","kind":"refund"}`, `{"kind":1}`} {
			if err := c.Unmarshal([]byte(input), to); !errors.Is(err, codec.ErrUnknownTag) {
				t.Errorf("%s into %T: %v", input, to, err)
			}
		}
		if err := errors.Join(c.Unmarshal([]byte(`{"kind":"`+tag+`"}`), to), c.Unmarshal([]byte(`{}`), to)); err != nil {
			t.Error(err)
		}
	}
	fails(t, c.Unmarshal([]byte(`{"kind":1}`), new(thing)), "no string")
}

func TestAFallbackNeverBecomesAVariant(t *testing.T) {
	type raw json.RawMessage
	for _, v := range []thing{card{Kind: "empty"}, raw(`{"a":{},"kind":"empty"}`)} {
		c := newCodec(t, codec.SnakeCase(), things, codec.Fallback(v))
		fails(t, marshalError(c, []thing{v}), "read back as a variant")
		fails(t, marshalError(c, v), "read back as a variant")
	}
	c := newCodec(t, things, codec.Fallback[thing](json.RawMessage{}))
	writes(t, c, json.RawMessage(`{"kind":"empty"}`), `{"kind":"empty"}`)
	writes(t, c, []thing{json.RawMessage(`{"a":{"kind":"empty"}}`)}, `[{"a":{"kind":"empty"}}]`)
}

func TestAUnionWithinAVariant(t *testing.T) {
	type (
		action interface{}
		ticket struct{ action action }
	)
	passOn := codec.For(func(w *wire.Writer, t ticket) { w.Value(&t.action) }, func(r *wire.Reader, t *ticket) { r.Value(&t.action) })
	inner := codec.Union("action", map[string]action{"closed": Text{}, "bag": bag{}})
	c := newCodec(t, codec.Union("kind", map[string]thing{"ticket": ticket{}}), inner, passOn, codec.ParseFlags(json.DisallowUnknownFields))
	bothWays[thing](t, c, ticket{Text{"a"}}, `{"kind":"ticket","action":"closed","Text":"a"}`)
	bothWays(t, c, ticket{Text{"a"}}, `{"kind":"ticket","action":"closed","Text":"a"}`)
	writes(t, c, ticket{bag{}}, `{"kind":"ticket","action":"bag"}`)
	fails(t, c.Unmarshal([]byte(`{"kind":"ticket","action":"closed","typo":1}`), new(thing)), `unknown field "typo"`)

	c = newCodec(t, codec.Union("action", map[string]thing{"ticket": ticket{}}), inner, passOn)
	fails(t, marshalError(c, ticket{Text{}}), `has the tag "closed"`)
	fails(t, marshalError(c, ticket{bag{}}), `has the tag "bag"`)
}

// fragile writes its value, and null in its place if that panics.
type fragile struct{ v any }

func (f fragile) MarshalWire(w *wire.Writer) {
	defer func() {
		if recover() != nil {
			w.Null()
		}
	}()
	w.Value(f.v)
}

type exploding struct{}

func (exploding) MarshalJSON() ([]byte, error) { panic("exploded") }

func TestTagsSurviveARecoveredPanic(t *testing.T) {
	v := bag{"a": fragile{bag{"a": bag{"long": "enough to cover the rest"}, "b": exploding{}}}, "b": map[string]any{"c": bag{}}, "kind": "bag"}
	writes(t, newCodec(t, things), v, `{"kind":"bag","a":null,"b":{"c":{"kind":"bag"}}}`)
}

func TestNestedVariantsAreCopiedOnce(t *testing.T) {
	c := newCodec(t, things)
	allocated := func(depth int) uint64 {
		v, want := bag{}, `{"kind":"bag"}`
		for range depth {
			v = bag{"inner": v, "kind": "bag", "text": "{[\"" + strings.Repeat("x", 100)}
		}
		want = strings.Repeat(`{"kind":"bag","inner":`, depth) + want + strings.Repeat(`,"text":"{[\"`+strings.Repeat("x", 100)+`"}`, depth)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		out, err := c.Marshal(v)
		if runtime.ReadMemStats(&after); string(out) != want || err != nil {
			t.Fatalf("wrote %.200s, %v", out, err)
		}
		return after.TotalAlloc - before.TotalAlloc
	}
	if small, large := allocated(200), allocated(2000); large > 30*small {
		t.Errorf("ten times the depth allocated %d KB, against %d KB", large>>10, small>>10)
	}
}

func TestPeekKeepsAMismatch(t *testing.T) {
	cause := errors.New("no usable version")
	c := newCodec(t, codec.For(nil, func(r *wire.Reader, _ *Part) {
		if !r.Peek("version", new(int)) {
			r.Fail(cause)
		}
	}))
	err := c.Unmarshal([]byte(`[{"version":"2"}]`), new([]Part))
	if _, ok := errors.AsType[*json.UnmarshalTypeError](err); !ok || !errors.Is(err, cause) {
		t.Errorf("got %v", err)
	}
}
