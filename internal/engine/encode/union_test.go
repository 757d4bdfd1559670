package encode

import (
	"reflect"
	"testing"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

func TestTagEdits(t *testing.T) {
	write := func(text string) Func { return func(e *Encoder, i int, _ mem.Ref) int { return e.Put(i, text) } }
	tagged := func(key string, f Func) Func {
		return newTaggedFunc(&schema.Variant{UnionLayout: schema.UnionLayout{Key: key}, Tags: []schema.UnionTag{{Text: "x", IsString: true}}}, reflect.TypeFor[literal](), f)
	}
	nested := func(e *Encoder, i int, v mem.Ref) int {
		return e.Put(tagged("t", write(`{"b":2,"t":"x"}`))(e, e.Put(i, `{"a":`), v), `,"t":null}`)
	}
	for _, c := range []struct {
		name string
		f    Func
		want string // empty for an error
	}{
		{"empty", write(`{}`), `{"t":"x"}`},
		{"added", write(`{"a":{"t":"y"}}`), `{"t":"x","a":{"t":"y"}}`},
		{"only", write(`{"t":"x"}`), `{"t":"x"}`},
		{"moved", write(`{"a":"}","t":"x","b":[1,2]}`), `{"t":"x","a":"}","b":[1,2]}`},
		{"escaped", write(`{"a":1,"\u0074":""}`), `{"t":"x","a":1}`},
		{"nested", nested, `{"t":"x","a":{"t":"x","b":2}}`},
		{"same key twice", tagged("t", write(`{}`)), `{"t":"x"}`},
		{"two keys", tagged("u", write(`{}`)), `{"t":"x","u":"x"}`},
		{"other tag", write(`{"t":"y"}`), ""},
		{"no object", write(`[]`), ""},
	} {
		got, err := RunFunc(newEncoder(), Standard, func(e *Encoder) int { return tagged("t", c.f)(e, 0, mem.Ref{}) })
		if string(got) != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%s: got %s, %v; want %s", c.name, got, err, c.want)
		}
	}
}
