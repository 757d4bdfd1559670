package codec_test

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"testing"
	"time"

	"github.com/briskjson/briskjson/codec"
	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/opt"
	"github.com/briskjson/briskjson/wire"
)

// This file tests the unions whose tag is no string, or is not among the variant's members.

type (
	beat struct{ N int }
	// opcode has a field for its tags.
	opcode struct {
		Op int `json:"op"`
		N  int
	}
	count  int
	word   string
	truth  bool
	list   []thing
	nest   struct{ Inner thing }
	demand struct {
		N int `json:",required"`
	}
	kept json.RawMessage
)

var (
	byNumber  = codec.Union("op", map[int]thing{1: beat{}, 10: &nest{}, 0: opcode{}, -7: opcode{}, 3: bag{}})
	byBool    = codec.Union("ok", map[bool]thing{true: beat{}, false: &nest{}})
	enveloped = map[string]thing{"beat": beat{}, "nest": &nest{}, "count": count(0), "list": list{}, "empty": empty{}, "demand": demand{}, "text": ""}
	adjacent  = codec.AdjacentUnion("t", "d", enveloped)
	external  = codec.ExternalUnion(enveloped)
	untagged  = codec.UntaggedUnion[thing](word(""), count(0), truth(false), list{}, &nest{})
)

// refuses checks that text fails with one error at the pointer, for the cause unless that is nil.
func refuses[T any](t *testing.T, c *codec.Codec, text, pointer string, cause error) {
	t.Helper()
	err := c.Unmarshal([]byte(text), new(T))
	if e, ok := errors.AsType[*codec.Error](err); !ok || e.Pointer != pointer || cause != nil && !errors.Is(err, cause) {
		t.Errorf("%s gave %s; want %v at %q", text, dump.Error(err), cause, pointer)
	} else if x := json.Explain(err, []byte(text)); x.Line == 0 || x.Offset != int(e.Offset) {
		t.Errorf("%s: the offset is %d, but Explain says %v", text, e.Offset, x)
	}
}

func TestIntegerAndBooleanTags(t *testing.T) {
	c := newCodec(t, byNumber, codec.ParseFlags(json.DisallowUnknownFields))
	bothWays(t, c, list{beat{2}, &nest{beat{}}, opcode{0, 1}, opcode{-7, 1}, bag{"op": 3.0}},
		`[{"op":1,"N":2},{"op":10,"Inner":{"op":1,"N":0}},{"op":0,"N":1},{"op":-7,"N":1},{"op":3}]`)
	reads(t, c, `[{"N":2,"op":1},{ "op" : 10 },{"op":1}]`, list{beat{2}, &nest{}, beat{}})
	writes(t, c, list{bag{"a": 1, "op": nil}}, `[{"op":3,"a":1}]`)
	fails(t, marshalError(c, bag{"op": 0}), "has the tag 0")
	for _, tag := range []string{`100`, `1.0`, `1e0`, `"1"`, `true`, `null`, `[1]`, `1,"op":10`} {
		refuses[list](t, c, `[{"op":`+tag+`}]`, "/0/op", codec.ErrUnknownTag)
	}
	fails(t, c.Unmarshal([]byte(`{"op":"1"}`), new(thing)), "no number", "[0 1 3 -7 10]")
	fails(t, marshalError(c, opcode{Op: 1}), "has the tag 1")
	fails(t, marshalError(c, bag{"op": "3"}), `has the tag "3"`)
	reads(t, newCodec(t, byNumber, codec.ParseFlags(json.AllowQuotedNumbers)), `[{"op":"1"},{"op":"-7"}]`, list{beat{}, opcode{Op: -7}})

	c = newCodec(t, byBool, codec.Fallback[thing](kept{}))
	bothWays(t, c, list{beat{1}, &nest{}, kept(`{"ok":"true"}`)}, `[{"ok":true,"N":1},{"ok":false,"Inner":null},{"ok":"true"}]`)
	fails(t, marshalError(c, kept(`{"ok":false}`)), "read back as a variant")
	fails(t, marshalError(c, kept(`5`)), "not written as an object")
	fails(t, marshalError(newCodec(t, byNumber, codec.Fallback[thing](kept{}), codec.ParseFlags(json.AllowQuotedNumbers)), kept(`{"op":"10"}`)), "read back as a variant")

	type reply struct{ OK *bool }
	c = newCodec(t, codec.Union("ok", map[bool]thing{true: reply{}}))
	writes(t, c, reply{}, `{"ok":true}`)
	fails(t, marshalError(c, reply{new(false)}), "has the tag false")
}

func TestATagIsWrittenByItsMethods(t *testing.T) {
	bothWays(t, newCodec(t, codec.Union("kind", map[verb]thing{"insert": upsert{}, "update": upsert{}})), list{upsert{"update"}}, `[{"kind":"UPDATE"}]`)
	bothWays(t, newCodec(t, codec.ExternalUnion(map[verb]thing{"get": beat{}})), list{beat{}}, `[{"GET":{"N":0}}]`)
	names := codec.For(func(w *wire.Writer, n count) { w.Text(fmt.Sprint("v", int(n))) }, nil)
	bothWays(t, newCodec(t, names, codec.AdjacentUnion("t", "d", map[count]thing{2: beat{}})), list{beat{}}, `[{"t":"v2","d":{"N":0}}]`)
	// A function for all strings is for data.
	bothWays(t, newCodec(t, masking("x"), codec.Union("t", map[string]thing{"a": beat{}})), list{beat{}}, `[{"t":"a","N":0}]`)
}

func TestAdjacentUnion(t *testing.T) {
	c := newCodec(t, adjacent)
	bothWays(t, c, []thing{nil, beat{1}, &nest{count(2)}, list(nil), empty{}, "a"},
		`[null,{"t":"beat","d":{"N":1}},{"t":"nest","d":{"Inner":{"t":"count","d":2}}},{"t":"list","d":null},{"t":"empty","d":{}},{"t":"text","d":"a"}]`)
	reads(t, c, `[ { "d" : 1 , "s" : [{"t":"beat"}], "\u0074" : "count" }, {"t":"empty"}, {"t":"nest","d":{"Inner":{"t":"empty"}},"t":"nest","d":{}} ]`,
		[]thing{count(1), empty{}, &nest{}})
	refuses[[]thing](t, c, `[{"d":1}]`, "/0", codec.ErrMissingTag)
	refuses[[]thing](t, c, `[{"d":1,"t":"sum"}]`, "/0/t", codec.ErrUnknownTag)
	refuses[[]thing](t, c, `[{"t":"count","d":1,"t":"text"}]`, "/0/t", codec.ErrUnknownTag)
	refuses[[]thing](t, c, `[{"t":"count","D":1}]`, "/0/d", nil)
	refuses[[]thing](t, c, `[{"t":"demand","d":null}]`, "/0/d/N", nil)
	refuses[[]thing](t, c, `[{"t":"beat","d":{"N":"1"}}]`, "/0/d/N", nil)
	fails(t, c.Unmarshal([]byte(`{"t":"beat","d":{"N":"1"}}`), new(thing)), "N of type int")

	strict := newCodec(t, adjacent, codec.ParseFlags(json.DisallowUnknownFields|json.RejectDuplicateKeys))
	reads[thing](t, strict, `{"d":1,"t":"count"}`, count(1))
	refuses[thing](t, strict, `{"t":"count","d":1,"s":2}`, "/s", nil)
	refuses[thing](t, strict, `{"t":"count","d":1,"d":2}`, "/d", json.ErrDuplicateKey)
	refuses[count](t, strict, `{"t":"count","d":1,"d":2}`, "/d", json.ErrDuplicateKey)

	c = newCodec(t, codec.AdjacentUnion("op", "d", map[uint8]thing{1: count(0)}), codec.Fallback[thing](kept{}))
	bothWays(t, c, []thing{count(5), kept(`{"op":11,"d":[]}`)}, `[{"op":1,"d":5},{"op":11,"d":[]}]`)
	fails(t, marshalError(c, []thing{kept(`{"op":1}`)}), "read back as a variant")
}

func TestExternalUnion(t *testing.T) {
	c := newCodec(t, external)
	bothWays(t, c, []thing{nil, beat{1}, &nest{count(2)}, empty{}, "a"}, `[null,{"beat":{"N":1}},{"nest":{"Inner":{"count":2}}},{"empty":{}},{"text":"a"}]`)
	reads(t, c, `[ { "c\u006funt" : 1 } , "empty", {"empty":null} ]`, []thing{count(1), empty{}, empty{}})
	refuses[[]thing](t, c, `[{}]`, "/0", codec.ErrMissingTag)
	refuses[[]thing](t, c, `[{"sum":1}]`, "/0/sum", codec.ErrUnknownTag)
	refuses[[]thing](t, c, `["sum"]`, "/0", codec.ErrUnknownTag)
	refuses[[]thing](t, c, `["count"]`, "/0", nil)
	refuses[[]thing](t, c, `[1]`, "/0", nil)
	refuses[[]thing](t, c, `[{"demand":{}}]`, "/0/demand/N", nil)

	c = newCodec(t, external, codec.Fallback[thing](kept{}))
	bothWays(t, c, []thing{kept(`{"sum":1,"b":{"count":1}}`), kept(`{}`), kept(`"sum"`)}, `[{"sum":1,"b":{"count":1}},{},"sum"]`)
	refuses[thing](t, c, `{"count":1,"text":"a"}`, "/text", codec.ErrUnknownTag)
	refuses[thing](t, c, `{"a":[],"count":1}`, "/a", codec.ErrUnknownTag)
	for _, text := range []string{`{"a":1,"count":1}`, `"empty"`} {
		fails(t, marshalError(c, []thing{kept(text)}), "read back as a variant")
	}
}

func TestAnEnvelopeAtTheTop(t *testing.T) {
	for _, c := range []struct {
		union                        codec.Option
		own, other, unknown, inAList string
	}{
		{adjacent, `{"t":"beat","d":{"N":1}}`, `{"t":"empty"}`, `{"d":{},"t":"new"}`, `[{"t":"count","d":1},"a",[{"N":1}]]`},
		{external, `{"beat":{"N":1}}`, `{"demand":{"N":1}}`, `{"new":{}}`, `[{"count":1},"a",[{"N":1}]]`},
	} {
		api := newCodec(t, c.union)
		bothWays(t, api, beat{1}, c.own)
		bothWays(t, api, new(&beat{1}), c.own)
		reads(t, api, `{"N":1}`, beat{1})
		for _, text := range []string{c.other, c.unknown} {
			if err := api.Unmarshal([]byte(text), new(beat)); !errors.Is(err, codec.ErrUnknownTag) {
				t.Errorf("%s gave %v", text, err)
			}
		}
		// A string is everybody's, and a field of a variant's own type has no envelope.
		writes(t, api, []any{count(1), "a", []beat{{1}}}, c.inAList)

		filled := beat{7}
		if err := api.Unmarshal([]byte(c.own+"x"), &filled); err == nil || filled.N != 7 {
			t.Errorf("bad syntax has left %v, %v", filled, err)
		}
	}
	reads(t, newCodec(t, adjacent), `{"d":{"N":1}}`, beat{1})

	c := newCodec(t, codec.ExternalUnion(map[string]thing{"beat": beat{}, "bag": bag{}, "account": account{}}))
	reads(t, c, `{"x":1,"N":2}`, beat{2})
	reads(t, c, `{"a":"b"}`, bag{"a": "b"})
	refuses[bag](t, c, `{"beat":{}}`, "/beat", codec.ErrUnknownTag)
	refuses[beat](t, c, `{"x":1,"beat":{}}`, "/x", codec.ErrUnknownTag)

	// A repeated key must not clear what the caller has filled in.
	filled := account{ID: 7}
	if err := c.Unmarshal([]byte(`{"account":{"password":"a"},"account":{"name":"b"}}`), &filled); err != nil || filled.ID != 7 || filled.Name+filled.Password != "b" {
		t.Errorf("got %+v, %v", filled, err)
	}
}

func TestUntaggedUnion(t *testing.T) {
	c := newCodec(t, untagged)
	bothWays(t, c, []thing{nil, word("a"), count(-1), truth(true), list{word("")}, &nest{list{}}}, `[null,"a",-1,true,[""],{"Inner":[]}]`)
	writes(t, c, []thing{list(nil), (*nest)(nil), new(word("a"))}, `[[],null,"a"]`)
	refuses[[]thing](t, c, `[[1.5]]`, "/0/0", nil)
	fails(t, marshalError(c, []thing{"a"}), "string is no variant")

	texts := codec.UntaggedUnion[thing](word(""), list{})
	refuses[[]thing](t, newCodec(t, texts), `[ {}]`, "/0", nil)
	c = newCodec(t, texts, codec.Fallback[thing](kept{}))
	bothWays(t, c, []thing{word("1"), kept("1"), kept("{}")}, `["1",1,{}]`)
	fails(t, marshalError(c, []thing{kept("[]")}), "read back as a variant")

	quoted := codec.ParseFlags(json.AllowQuotedNumbers)
	reads[thing](t, newCodec(t, untagged, quoted), `"1"`, word("1"))
	c = newCodec(t, codec.UntaggedUnion[thing](count(0)), codec.Fallback[thing](kept{}), quoted)
	reads(t, c, `["1","a"]`, []thing{count(1), kept(`"a"`)})
	fails(t, marshalError(c, []thing{kept(`"1"`)}), "read back as a variant")

	// A flag of one call can change a kind.
	enc := newCodec(t, codec.UntaggedUnion[thing](time.Second, word(""))).NewEncoder(io.Discard)
	enc.SetFlags(json.FormatDurations)
	fails(t, enc.Encode([]thing{time.Second}), "knows it as a JSON number")
}

// shapes has a union of each shape, and random values for it.
var shapes = []struct {
	union  codec.Option
	leaves []thing
	lists  bool
}{
	{byNumber, []thing{nil, beat{1}, opcode{0, 2}, opcode{-7, 3}}, false},
	{byBool, []thing{nil, beat{1}}, false},
	{adjacent, []thing{nil, beat{1}, count(2), empty{}, demand{3}, "a\"}"}, true},
	{external, []thing{nil, beat{1}, count(2), empty{}, demand{3}, "a\"}"}, true},
	{untagged, []thing{nil, word("]"), count(2), truth(true)}, true},
}

func randomThing(s random.Source, shape, depth int) thing {
	switch {
	case depth == 0 || s.OneIn(4):
		return random.Pick(s, shapes[shape].leaves...)
	case shapes[shape].lists && s.OneIn(2):
		return list{randomThing(s, shape, depth-1), randomThing(s, shape, depth-1)}
	}
	return &nest{randomThing(s, shape, depth-1)}
}

// shapeCodecs returns, for one shape, a Codec that stops at the first error and one that gathers them.
func shapeCodecs(t testing.TB, shape int, more ...codec.Option) (first, all *codec.Codec) {
	t.Helper()
	more = append(more, shapes[shape].union)
	return newCodec(t, more...), newCodec(t, append(more, codec.AllErrors())...)
}

// checkAnyInput demands that both Codecs agree, that each error has a place in the input, and that what they read can be written and read again.
func checkAnyInput(first, all *codec.Codec, input []byte) error {
	var got, again thing
	err, gathered := first.Unmarshal(input, &got), all.Unmarshal(input, &again)
	if err == nil {
		text, err := first.Marshal(&got)
		var back thing
		if err = errors.Join(gathered, err, first.Unmarshal(text, &back)); err != nil || !json.Valid(input) || dump.Value(got) != dump.Value(again) {
			return fmt.Errorf("%#q gave %s, and then %s, %w", input, dump.Value(got), text, err)
		}
		return nil
	}
	e, _ := errors.AsType[*codec.Error](err)
	list, _ := errors.AsType[codec.Errors](gathered)
	_, isSyntax := errors.AsType[*json.SyntaxError](err)
	if e == nil || len(list) == 0 || list[0].Pointer != e.Pointer || list[0].Error() != e.Error() || isSyntax == json.Valid(input) || isSyntax && got != nil {
		return fmt.Errorf("%#q gave %s and %s", input, dump.Error(err), dump.Error(gathered))
	}
	for _, e := range list {
		if x := json.Explain(e, input); x.Line != 0 && x.Offset != int(e.Offset) {
			return fmt.Errorf("%#q: the offset is %d, but Explain says %v", input, e.Offset, x)
		}
	}
	return nil
}

func TestRandomUnionsOfEveryShape(t *testing.T) {
	for shape := range shapes {
		first, all := shapeCodecs(t, shape, codec.ParseFlags(json.DisallowUnknownFields))
		repeat(t, 200, func(s random.Source) error {
			value := randomThing(s, shape, 4)
			text, err := first.Marshal(&value)
			for _, input := range [][]byte{text, sortedAndIndented(text)} {
				var got, inArena thing
				if err = errors.Join(err, first.Unmarshal(input, &got), all.UnmarshalIn(new(json.Arena), input, &inArena)); err != nil {
					return fmt.Errorf("%s: %w", input, err)
				}
				if !reflect.DeepEqual(got, value) || !reflect.DeepEqual(inArena, value) {
					return fmt.Errorf("%s was read as %s and %s", input, dump.Value(got), dump.Value(inArena))
				}
				err = checkAnyInput(first, all, s.Damage(input))
			}
			return err
		})
	}
}

func FuzzUnions(f *testing.F) {
	var codecs [][2]*codec.Codec
	for shape := range shapes {
		for _, option := range options(codec.ParseFlags(json.DisallowUnknownFields), codec.ParseFlags(json.RejectDuplicateKeys), codec.Fallback[thing](kept{})) {
			first, all := shapeCodecs(f, shape, option)
			value := randomThing(random.New(uint64(len(codecs))), shape, 3)
			text, _ := first.Marshal(&value)
			f.Add(text, uint8(len(codecs)))
			f.Add(sortedAndIndented(text), uint8(len(codecs)))
			codecs = append(codecs, [2]*codec.Codec{first, all})
		}
	}
	f.Fuzz(func(t *testing.T, input []byte, which uint8) {
		pair := codecs[int(which)%len(codecs)]
		if err := checkAnyInput(pair[0], pair[1], input); err != nil {
			t.Fatal(err)
		}
	})
}

func TestAUnionCannotHandItsValueToItself(t *testing.T) {
	type (
		other any
		maybe struct{ opt.Value[thing] }
	)
	for _, loop := range [][]codec.Option{
		{untagged, codec.Fallback[thing](maybe{})},
		{codec.Union("t", map[string]thing{"a": opt.Value[*thing]{}})},
		{untagged, codec.Fallback[thing](opt.Value[other]{}), codec.Union("t", map[string]other{"a": maybe{}})},
	} {
		_, err := codec.New(loop...)
		fails(t, err, "would never end")
	}
	// An envelope is read on each round.
	c := newCodec(t, codec.ExternalUnion(map[string]thing{"maybe": maybe{}, "count": count(0)}))
	reads[thing](t, c, `{"maybe":{"count":2}}`, maybe{opt.Of[thing](count(2))})
}

func TestAQuotedTagIsANumber(t *testing.T) {
	c := newCodec(t, codec.Union("op", map[int]thing{1: map[string]any{}}), codec.ParseFlags(json.AllowQuotedNumbers))
	writes(t, c, []thing{map[string]any{"op": "1"}}, `[{"op":1}]`)
	fails(t, c.Unmarshal([]byte(`{"op":"9"}`), new(thing)), `unknown tag "9" for codec_test.thing: "op" must be`)
}
