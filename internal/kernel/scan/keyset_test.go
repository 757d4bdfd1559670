package scan

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// The keys differ only in their middle, their ends or their length, and the sets nest.
func TestKeySetsAgreeWithMaps(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var names KeyStack
	var fill func(depth int)
	fill = func(depth int) {
		var set KeySet
		seen := map[string]bool{}
		for range r.IntN([]int{4, 70, 400}[r.IntN(3)]) {
			name := []byte(strings.Repeat("\x00", r.IntN(40)))
			if len(name) > 0 {
				name[r.IntN(len(name))] = byte(r.IntN(3))
			}
			if isNew := names.AddString(&set, string(name)); isNew == seen[string(name)] {
				t.Fatalf("%q among %d: new is %t", name, len(seen), isNew)
			}
			if seen[string(name)] = true; depth > 0 && r.IntN(40) == 0 {
				fill(depth - 1)
			}
		}
		names.Close(&set)
	}
	for range 100 {
		fill(2)
	}
	if len(names.entries)+len(names.middles) != 0 {
		t.Error("closed sets have left names behind")
	}
}
