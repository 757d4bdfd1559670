package opt_test

import (
	std "encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/opt"
	"github.com/briskjson/briskjson/opt/internal/sample"
)

// reflected has the fields of sample.Optional, and none of its generated code.
type reflected sample.Optional

func TestStates(t *testing.T) {
	const input, output = `{"id": 0, "name": "<a>", "price":  null }`, `{"id":0,"name":"\u003ca\u003e","price":null}`
	want := sample.Optional{ID: opt.Of(0), Name: opt.Of("<a>"), Price: opt.Value[float64]{State: opt.Null}}
	var got sample.Optional
	for _, c := range []struct {
		name      string
		target    any
		marshal   func(any) ([]byte, error)
		unmarshal func([]byte, any) error
	}{
		{"generated", &got, json.Marshal, json.Unmarshal},
		{"engine", (*reflected)(&got), json.Marshal, json.Unmarshal},
		{"encoding/json", &got, std.Marshal, std.Unmarshal},
	} {
		got = sample.Optional{Price: opt.Of(1.5)}
		if err := c.unmarshal([]byte(input), c.target); err != nil || got != want {
			t.Errorf("%s: decoded %v, %v", c.name, got, err)
		}
		if out, err := c.marshal(c.target); string(out) != output {
			t.Errorf("%s: encoded %s, %v", c.name, out, err)
		}
		err := c.unmarshal([]byte(`{"id":"x"}`), c.target)
		if _, ok := errors.AsType[*json.UnmarshalTypeError](err); !ok {
			t.Errorf("%s: a mismatch gave %v", c.name, err)
		}
	}
}

func TestGet(t *testing.T) {
	for _, o := range []opt.Value[int]{{}, {State: opt.Null}, opt.Of(3)} {
		if v, ok := o.Get(); ok != (v == 3) || o.IsZero() != (o.State == opt.Absent) || o.IsDefined() == o.IsZero() {
			t.Errorf("%v: Get gives %v, %v; IsZero %v; IsDefined %v", o, v, ok, o.IsZero(), o.IsDefined())
		}
	}
}

func TestSettingsReachTheValue(t *testing.T) {
	var v opt.Value[any]
	decoder := json.NewDecoder(strings.NewReader("1"))
	decoder.UseNumber()
	if err := decoder.Decode(&v); err != nil || v.V != json.Number("1") {
		t.Errorf("got %#v, %v", v.V, err)
	}
}

func TestCycleIsAnError(t *testing.T) {
	type node struct{ Next opt.Value[*node] }
	n := new(node)
	n.Next = opt.Of(n)
	if _, err := json.Marshal(n); err == nil {
		t.Error("no error")
	}
}

func BenchmarkGenerated(b *testing.B) {
	b.Run("optional", benchmark[sample.Optionals])
	b.Run("plain", benchmark[sample.Plains])
}

func benchmark[S ~[]E, E any](b *testing.B) {
	const item = `{"id":12345,"name":"a short name","price":19.5,"sold":true}`
	input := []byte("[" + strings.Repeat(item+",", 99) + item + "]")
	var items S
	b.Run("decode", func(b *testing.B) {
		for b.Loop() {
			if items = nil; json.Unmarshal(input, &items) != nil {
				b.Fatal("cannot decode")
			}
		}
	})
	b.Run("encode", func(b *testing.B) {
		if err := json.Unmarshal(input, &items); err != nil {
			b.Fatal(err)
		}
		for b.Loop() {
			if _, err := json.Marshal(&items); err != nil {
				b.Fatal(err)
			}
		}
	})
}
