package decode

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// predictedAfter returns the keys that a struct's loop predicts, from the start of the object on, after it has decoded many of next's documents.
func predictedAfter(t *testing.T, next func() string) (keys string) {
	t.Helper()
	type fields struct{ A, B, C, D, E, F, G, H int }
	tk := typeinfo.StandardKey(reflect.TypeFor[fields](), 0)
	p, all := &structDecoder{typ: tk.Mem()}, tk.Members()
	var decoders []structField
	for _, f := range all.Fields {
		typeinfo.Build(func() { decoders = append(decoders, newField(tk, f, false, false)) })
	}
	p.setFields(decoders, p.keys.describe(tk, &all))
	decode, d := p.newFunc(), newDecoder(t, "", 0)
	d.members.random = 1
	for range 3000 {
		d.begin([]byte(`{"` + strings.Join(strings.Split(next(), ""), `":1,"`) + `":1}`))
		decode(d, 0, mem.Target(new(fields)))
	}
	for m := p.brace[0].next.Load(); int(m.number) < len(all.Fields) && len(keys) < 3; m = m.next.Load() {
		keys += all.Fields[m.number].Key
	}
	return keys
}

func TestTheUsualOrderIsLearnt(t *testing.T) {
	var r *rand.Rand
	for want, next := range map[string]func() string{
		"HFD": func() string { return "HFDBA" },
		// A field that is mostly there stays predicted, although every wrong prediction speaks against it.
		"ABC": func() string { return []string{"ABCD", "ABCD", "ABCD", "ABCD", "ABCD", "ABCD", "ACD"}[r.IntN(7)] },
		"ACD": func() string { return []string{"ACDE", "ACDE", "ACDE", "ACDE", "ACDE", "ACDE", "ABCD"}[r.IntN(7)] },
	} {
		r = rand.New(rand.NewPCG(1, 2))
		if got := predictedAfter(t, next); got != want {
			t.Errorf("the keys %s are predicted, want %s", got, want)
		}
	}
}
