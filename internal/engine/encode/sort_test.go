package encode

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestSortKeys(t *testing.T) {
	r, e := rand.New(rand.NewPCG(1, 2)), Get()
	e.configure(Standard)
	for n := range 3000 {
		at := e.beginKeys(n % 300)
		for range n % 300 {
			name := []byte(strings.Repeat("a", r.IntN(1+n%80)))
			for range r.IntN(4) {
				name = append(name, "\x00ab\xff"[r.IntN(4)])
			}
			e.names = append(e.names, string(name))
		}
		var got []string
		for _, position := range e.sortKeys(at, true) {
			got = append(got, e.names[position])
		}
		if !slices.Equal(got, slices.Sorted(slices.Values(e.names))) {
			t.Fatalf("%q became %q", e.names, got)
		}
		e.endKeys(at)
	}
}
