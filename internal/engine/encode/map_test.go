package encode

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestSortKeys(t *testing.T) {
	r, e := rand.New(rand.NewPCG(1, 2)), newEncoder()
	e.setFlags(Standard)
	for n := range 3000 {
		at := e.beginKeys(n % 300)
		for range n % 300 {
			name := []byte(strings.Repeat("a", r.IntN(1+n%80)))
			for range r.IntN(4) {
				name = append(name, "\x00ab\xff"[r.IntN(4)])
			}
			e.maps.names = append(e.maps.names, string(name))
		}
		var got []string
		for _, position := range e.sortKeys(at, true) {
			got = append(got, e.maps.names[position])
		}
		if !slices.Equal(got, slices.Sorted(slices.Values(e.maps.names))) {
			t.Fatalf("%q became %q", e.maps.names, got)
		}
		e.endKeys(at)
	}
}

// cachedKeys returns the first set of n keys that the Encoder's cache holds.
func cachedKeys(e *Encoder, n int) []string {
	for _, slot := range e.maps.cache {
		for _, keys := range slot.pair {
			if keys != nil && len(keys.names) == n {
				return keys.names
			}
		}
	}
	return nil
}

func TestKeyCacheStoresSortedPlainKeys(t *testing.T) {
	e := newEncoder()
	// The first call does not ask for sorting, but a later one may use its keys.
	for _, m := range []map[string]any{{"d": 1, "b": 2, "c": 3, "a": 4, "e": 5}, {"<": 1, "a": 2}} {
		if _, err := Run(e, m, 0); err != nil {
			t.Fatal(err)
		}
	}
	if got := cachedKeys(e, 5); !slices.Equal(got, []string{"a", "b", "c", "d", "e"}) {
		t.Errorf("the cache holds %q", got)
	}
	if got := cachedKeys(e, 2); got != nil {
		t.Errorf("the cache holds %q, whose escaping depends on the flags", got)
	}
}

func TestKeyCacheBacksOffWhereKeysVary(t *testing.T) {
	e, tries := newEncoder(), 0
	for range 640 {
		if e.keyCacheSlot(3) != nil {
			tries++
		}
	}
	if tries < 10 || tries > 30 {
		t.Errorf("%d of 640 misses used the cache", tries)
	}
}

func TestKeyCacheKeepsKeysInUse(t *testing.T) {
	var slot keyCacheSlot
	slot.store([]string{"outer"}, []uint64{0})
	slot.pair[1].users++
	slot.store([]string{"inner"}, []uint64{0})
	if got := slot.pair[1].names; !slices.Equal(got, []string{"outer"}) {
		t.Errorf("the keys of a map that is being written became %q", got)
	}
}

// Few keys and few lengths make the maps hit, miss and evict each other in the cache.
func TestMapsWithSimilarKeys(t *testing.T) {
	r, e := rand.New(rand.NewPCG(3, 4)), newEncoder()
	names := []string{"a", "b", "<c>", strings.Repeat("long", 10)}
	var object func(depth int) map[string]any
	object = func(depth int) map[string]any {
		m := map[string]any{}
		for range r.IntN(4) {
			values := []any{r.IntN(9), map[string]int{names[r.IntN(4)]: 1}, map[int8]bool{int8(r.IntN(30)): true, 3: false}}
			if depth > 0 {
				values = append(values, object(depth-1))
			}
			m[names[r.IntN(4)]] = values[r.IntN(len(values))]
		}
		return m
	}
	for range 500 {
		checkRun(t, e, object(3))
		if len(e.maps.names)+len(e.maps.anyValues)+len(e.scratch) != 0 {
			t.Fatal("a map has not popped its scratch")
		}
	}
}

func TestKeyFuncs(t *testing.T) {
	type name string
	checkMarshal(t,
		map[name]int{"b": 1, "\xff": 2, "a": 3}, map[int]int{-1: 1, 10: 2, 9: 3}, map[uint8]int{200: 1, 3: 2},
		map[netip.Addr]int{netip.IPv6Loopback(): 1, {}: 2}, map[*netip.Addr]int{nil: 1}, map[failing]int{{}: 1},
		map[time.Time]int{time.Unix(1, 0).UTC(): 1}, map[float64]int{1.5: 1}, map[bool]int{true: 1},
		map[any]int{"a": 1, 2: 2, new(netip.IPv6Loopback()): 3}, map[any]int{1.5: 1}, map[string]int(nil), map[int]int{},
	)
}
