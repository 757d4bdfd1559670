package mem

import (
	"maps"
	"reflect"
	"slices"
	"testing"
)

// TestRefill does the same by a typed function and by reflection.
func TestRefill(t *testing.T) {
	type pair struct{ P, Q *int }
	one := new(1)
	for name, typed := range map[string]any{"typed": Refill[pair], "reflection": nil} {
		s := SliceOpsOf(TypeOf(reflect.TypeFor[[]pair]()), typed)
		old := []pair{{Q: one}}
		to, from := old, []pair{{P: one}, {one, one}}
		elements, _ := Target(&from).Elements()
		s.Refill(Target(&to), elements, 1, 3, false)
		s.Refill(Target(&to), elements, 2, 0, true)
		if want := []pair{{P: one}, {P: one}, {one, one}}; !slices.Equal(to, want) {
			t.Errorf("%s: got %v, want %v", name, to, want)
		}
		if !slices.Equal(from, make([]pair, 2)) || old[0] != (pair{Q: one}) {
			t.Errorf("%s: the source is left as %v, and the old slice as %v", name, from, old)
		}
	}
}

func TestMapOps(t *testing.T) {
	var m map[string]int
	keys, values := []string{"a", "b", "a"}, []int{1, 2, 3}
	MapOps(Store, &m, keys, values)
	if !maps.Equal(m, map[string]int{"a": 3, "b": 2}) || keys[0] != "" || values[2] != 0 {
		t.Errorf("stored %v, and left %q and %v", m, keys, values)
	}
	if n := MapOps(Collect, &m, keys, values); n != 2 || m[keys[0]] != values[0] || m[keys[1]] != values[1] || keys[0] == keys[1] {
		t.Errorf("gathered %d: %q and %v", n, keys, values)
	}
	if MapOps(Lookup, &m, []string{"b", "a"}, values) < 0 || values[0] != 2 || values[1] != 3 {
		t.Errorf("fetched %v", values)
	}
	if MapOps(Lookup, &m, []string{"b", "c"}, values) >= 0 {
		t.Error("a missing key is not noticed")
	}
}
