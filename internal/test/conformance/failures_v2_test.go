//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package conformance

import (
	"bytes"
	"cmp"
	std "encoding/json"
	"encoding/json/jsontext"
	stdv2 "encoding/json/v2"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/differ"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/internal/test/conformance/specimen"
	jsonv2 "github.com/briskjson/briskjson/json/v2"
)

// The methods of these types always decline, which leaves values with parts to the engine.
type (
	decliningStruct struct {
		Max    int8
		Quoted specimen.DecliningStream `json:",string"`
		Method specimen.ValueStream
		Text   specimen.FailingText
		List   decliningList
		ByName decliningMap
		Any    any
	}
	decliningList []*decliningStruct
	decliningMap  map[specimen.DecliningStream][1]specimen.FailingStream
)

func (*decliningStruct) UnmarshalJSONFrom(*jsontext.Decoder) error { return errors.ErrUnsupported }
func (*decliningMap) UnmarshalJSONFrom(*jsontext.Decoder) error    { return errors.ErrUnsupported }

func (*decliningList) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	return fmt.Errorf("no %v wanted: %w", d.PeekKind(), errors.ErrUnsupported)
}

var errorModes = []differ.Options{
	{},
	differ.Options{}.With("DefaultOptionsV1", std.DefaultOptionsV1()),
	differ.Options{}.With("legacy errors", std.ReportErrorsWithLegacySemantics(true)),
}

func TestV2BelowADecliningMethod(t *testing.T) {
	target := func() (any, []any) { return new(struct{ Rate, Next *decliningStruct }), nil }
	for _, input := range []string{
		`{"Rate":{"Max":"many"}}`,
		`{"Rate":{"List":[null,{"Max":1},{"Max":300}]},"Next":{"Max":2}}`,
		`{"Rate":{"Method":"first","List":[{"Method":"second"}]},"Next":{"Method":"third"}}`,
		`{"Rate":{"ByName":{"1":[0],"x":[0]},"Quoted":"y"}}`,
	} {
		for seed, options := range errorModes {
			must(t, differ.UnmarshalV2([]byte(input), target, options, uint64(seed)))
		}
	}

	// This one is large enough for the engine to give up its copy during a method.
	large := `{"Rate":{"List":[{"Any":"` + strings.Repeat("x", 100_000) + `","Method":1},{"Max":[]}]},"Next":{"Method":2}}`
	for seed, options := range errorModes {
		must(t, differ.UnmarshalV2([]byte(large), target, options, uint64(seed)))
	}

	// The same fields without the method give the generator of documents a shape to follow.
	type plain decliningStruct
	repeat(t, 300, func(s random.Source) error {
		document := s.Document(reflect.ValueOf(new(struct{ Rate, Next *plain })).Elem())
		return cmp.Or(
			differ.UnmarshalV2(document, target, random.Pick(s, errorModes...), s.Uint64()),
			differ.UnmarshalV2(s.Damage(document), target, differ.RandomOptions(s), s.Uint64()))
	})
}

// Whether these fail depends on what the destination holds, and not on its type alone.
func TestV2FailuresThatTheDestinationCauses(t *testing.T) {
	type open struct {
		ID   int
		Rest jsontext.Value `json:",embed"`
	}
	type openByPointer struct {
		ID   int
		Rest *jsontext.Value `json:",embed"`
	}
	type hidden struct{ ID int }
	type hiding struct {
		*hidden
		X int `json:"x"`
	}
	const object = `{"x":1,"ID":7}`
	for _, rest := range []string{"", "null", "[]", " ", `{"a":1}`} {
		for _, test := range []struct {
			input string
			fresh func() any
		}{
			{object, func() any { return &open{Rest: jsontext.Value(rest)} }},
			{object, func() any { return &openByPointer{Rest: new(jsontext.Value(rest))} }},
			{object, func() any { return new(any(&open{Rest: jsontext.Value(rest)})) }},
			{`{"a":` + object + `,"b":{"ID":"late"}}`, func() any { return &map[string]open{"a": {Rest: jsontext.Value(rest)}} }},
			{`{"A":` + object + `}`, func() any { return &struct{ A *open }{&open{Rest: jsontext.Value(rest)}} }},
			{object, func() any { return new(hiding) }},
			{`{"ID":7,"x":"late"}`, func() any { return &hiding{hidden: new(hidden)} }},
		} {
			for seed := range uint64(4) {
				must(t, differ.UnmarshalV2([]byte(test.input), func() (any, []any) { return test.fresh(), nil }, differ.Options{}, seed))
			}
		}
	}
}

// A careless value hands its coder to a nested call, and ignores the result.
type careless struct{ List []any }

func (c careless) MarshalJSONTo(e *jsontext.Encoder) error {
	_ = stdv2.MarshalEncode(e, c.List)
	return nil
}

func (*careless) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	_ = stdv2.UnmarshalDecode(d, new([]int))
	return nil
}

func TestV2MethodCannotHideAnUnfinishedValue(t *testing.T) {
	type holder struct {
		A careless
		B int
	}
	for _, value := range []string{`[1,"x",3]`, `[1,x]`, `{"a":1}`, `x`, `[{"a":1,"a":2}]`, `[1`} {
		input := []byte(`{"A":` + value + `,"B":1}`)
		if jsonv2.Unmarshal(input, new(holder)) == nil || jsonv2.UnmarshalRead(bytes.NewReader(input), new(holder)) == nil {
			t.Errorf("no error for %s", input)
		}
	}
	for _, bad := range []any{make(chan int), "\xff", jsontext.Value(`{"a":1,"a":2}`)} {
		v := holder{A: careless{[]any{1, bad}}}
		if out, err := jsonv2.Marshal(v); err == nil || jsonv2.MarshalWrite(new(bytes.Buffer), v) == nil {
			t.Errorf("no error for %#v, which gives %s", bad, out)
		}
	}

	// Here the method has read all of its value, so it has chosen to accept that.
	var v holder
	if err := jsonv2.Unmarshal([]byte(`{"A":"none","B":1}`), &v); err != nil || v.B != 1 {
		t.Errorf("got %+v, %v", v, err)
	}
}

// A decoder that reads from a stream quotes only the part of a bad character that its buffer holds. Unmarshal has all of it.
func TestV2LegacySyntaxErrorQuotesAWholeCharacter(t *testing.T) {
	legacy := differ.Options{}.With("legacy errors", std.ReportErrorsWithLegacySemantics(true))
	for _, spaces := range []int{61, 62, 63} { // A new decoder starts with a buffer of 64 bytes.
		runtime.GC()
		runtime.GC() // The pools now hold no decoder with a larger one.
		must(t, differ.UnmarshalV2([]byte("["+strings.Repeat(" ", spaces)+"€]"), differ.Zero[any], legacy, 1))
	}
}
