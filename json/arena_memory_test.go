//go:build !race && !nounsafe && !easyjson_nounsafe && !appengine

// Under the race detector an Arena uses no memory again, and in safe builds it has none.

package json_test

import (
	"bytes"
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/wire"
)

func TestWarmArenaAllocatesNothing(t *testing.T) {
	documents := [][]byte{shipmentText(1), []byte(`{"Name":"a"}`), shipmentText(500)}
	destinations := []any{new(shipment), new(any), new(map[string]json.RawMessage)}
	for _, twin := range twins {
		destinations = append(destinations, twin.of(new(item)))
	}
	for _, v := range destinations {
		for _, flags := range []json.ParseFlags{0, json.ZeroCopy, json.UseInt64 | json.UseNumber, json.RejectDuplicateKeys} {
			var arena json.Arena
			var err error
			round := func() {
				for _, document := range documents {
					arena.Reset()
					reflect.ValueOf(v).Elem().SetZero()
					_, err = arena.Parse(document, v, flags)
				}
			}
			// The average is rounded down, which forgives the runtime an allocation of its own.
			if got := testing.AllocsPerRun(10, round); got != 0 || err != nil {
				t.Errorf("%T with flags %b: %v allocations, %v", v, flags, got, err)
			}
		}
	}
}

func TestReusedRecordsAllocateNothing(t *testing.T) {
	for _, workers := range []json.Parallel{1, 2} {
		allocations := func(count int) float64 {
			stream := bytes.Repeat(append(shipmentText(1), '\n'), count)
			return testing.AllocsPerRun(1, func() {
				for _, err := range json.Lines[shipment](bytes.NewReader(stream), json.ReuseRecord, workers) {
					if err != nil {
						t.Fatal(err)
					}
				}
			})
		}
		// Without the option each record takes over twenty. Workers may warm up other Decoders in each run.
		if few, many := allocations(1000), allocations(11000); many-few > 1000 {
			t.Errorf("%d workers: %v allocations for 1000 records, and %v for 11000", workers, few, many)
		}
	}
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first has only moved the pools' contents aside
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestAHugeDocumentLeavesTheArena(t *testing.T) {
	members := make([]string, 100_000)
	for n := range members {
		members[n] = fmt.Sprintf(`"%d":"%040[1]d"`, n)
	}
	huge := []byte("{" + strings.Join(members, ",") + "}")
	for _, fresh := range []func() any{func() any { return new(any) }, func() any { return new(map[int]level) }} {
		var arena json.Arena
		before := liveHeap()
		for range 2 {
			v := fresh()
			if err := arena.Unmarshal(huge, v); err != nil {
				t.Fatal(err)
			}
			if m, ok := v.(*map[int]level); ok {
				maps.DeleteFunc(*m, func(int, level) bool { return true }) // That hides how large it has grown.
			}
			arena.Reset()
		}
		// Small documents, with no collection between them, must not keep taking that memory back.
		for range 2 {
			arena.Reset()
			if err := arena.Unmarshal([]byte(`{"1":"a"}`), fresh()); err != nil {
				t.Fatal(err)
			}
		}
		if kept := liveHeap() - before; kept > 1<<20 {
			t.Errorf("%T: %d KB are kept", fresh(), kept>>10)
		}
		runtime.KeepAlive(&arena)
	}
	runtime.KeepAlive(huge)
}

// The values are wrong by then, but printing them follows every pointer, and the collector checks those too.
func TestValuesAfterResetAreSafeToUse(t *testing.T) {
	var arena json.Arena
	var stale []*shipment
	for n := range 200 {
		arena.Reset()
		v, text := new(shipment), shipmentText(n)
		if n%2 == 1 { // These bytes would be wild pointers, where a string's header has been.
			text = []byte(`{"Any":["` + strings.Repeat(`AAAAAAAA","`, 200) + `"]}`)
		}
		if err := arena.Unmarshal(text, v); err != nil {
			t.Fatal(err)
		}
		stale = append(stale, v)
		if old := stale[n/2]; old.Labels != nil {
			old.Labels["new"], old.Tags[0], old.Parts[1].Name = "a", "b", "c"
		}
		if _ = fmt.Sprint(stale[max(n-1, 0)].Any, stale[n/2].Tags); n%50 == 0 {
			runtime.GC()
		}
	}
	if stale[0].Long == strings.Repeat("x", 300) {
		t.Error("the first value's memory has not been used again")
	}
}

type word string

func (w *word) UnmarshalWire(r *wire.Reader) { *w = word(r.Text()) }

func TestMethodsWasteNoneOfAnArena(t *testing.T) {
	input := []byte("[" + strings.Repeat(`{"S":"a","W":"b"},`, 10_000) + "{}]")
	var arena json.Arena
	var v []struct {
		S string
		W word
	}
	before := liveHeap()
	if err := arena.Unmarshal(input, &v); err != nil {
		t.Fatal(err)
	}
	if kept := liveHeap() - before; kept > 2<<20 { // a chunk for each would take 5 MB
		t.Errorf("%d KB are kept for %d elements", kept>>10, len(v))
	}
	runtime.KeepAlive(&arena)
	runtime.KeepAlive(input)
}
