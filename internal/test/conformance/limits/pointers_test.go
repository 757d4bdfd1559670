package limits

import (
	"bytes"
	"math"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"weak"

	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/json"
)

// A watchlist refers weakly to memory that belongs to the user.
type watchlist map[string]weak.Pointer[byte]

// watch notes what a pointer, slice, map or string refers to.
func watch[T any](list watchlist, name string, v T) T {
	list[name] = weak.Make((*byte)(reflect.ValueOf(v).UnsafePointer()))
	return v
}

// Everything watched is too large to share an allocation with unrelated data.
const filler = "more than sixteen bytes"

type graph struct {
	List  []*entry
	Table map[string]*entry
	Any   any
	Last  any
}

func watchedGraph(list watchlist, last any) *graph {
	return watch(list, "root", &graph{
		List: watch(list, "slice", []*entry{watch(list, "element", &entry{Text: watch(list, "string", strings.Clone(filler))}), nil, nil, nil}),
		Table: watch(list, "map", map[string]*entry{
			watch(list, "key", strings.Clone(filler)): watch(list, "map value", &entry{}), "other": nil,
		}),
		Any:  map[string]any{watch(list, "key of any", strings.Clone(filler)): watch(list, "boxed", &entry{}), "other": 1},
		Last: map[string]any{watch(list, "key of last", strings.Clone(filler)): last, "other": 1},
	})
}

const graphText = `{"List":[{"Text":"` + filler + `","Tags":[1,2,3,4,5]},null,null,null],"Table":{"k":{}},"Any":[{"k":"` + filler + `"},1],"Last":`

// decodeWatched decodes graphText and the tail, and watches all that came of it.
func decodeWatched(list watchlist, tail string, last any, decode func([]byte, any) error) {
	g := watch(list, "destination", &graph{Last: last})
	defer func() {
		if len(g.List) == 0 {
			return
		}
		watch(list, "slice", g.List)
		watch(list, "element", g.List[0])
		watch(list, "string", g.List[0].Text)
		watch(list, "numbers", g.List[0].Tags)
		watch(list, "map", g.Table)
		watch(list, "map value", g.Table["k"])
		watch(list, "map in any", g.Any.([]any)[0])
	}()
	_ = decode(watch(list, "input", []byte(graphText+tail)), g) // Some calls are meant to fail.
}

func TestPoolsKeepNoPointers(t *testing.T) {
	useOneProcessor(t)
	// A pool survives one collection, so there must be no other.
	defer debug.SetGCPercent(debug.SetGCPercent(-1))

	for name, use := range map[string]func(watchlist){
		"Marshal": func(list watchlist) {
			out, _ := json.Marshal(watchedGraph(list, nil))
			watch(list, "output", out)
		},
		"Marshal that fails":  func(list watchlist) { _, _ = json.Marshal(watchedGraph(list, math.NaN())) },
		"Marshal that panics": func(list watchlist) { _, _ = json.Marshal(watchedGraph(list, &panicking{})) },
		"Marshal of a cycle": func(list watchlist) {
			g := watchedGraph(list, nil)
			g.Last = g
			_, _ = json.Marshal(g)
		},
		"Encode": func(list watchlist) {
			_ = json.NewEncoder(watch(list, "writer", new(bytes.Buffer))).Encode(watchedGraph(list, nil))
		},
		"Valid":                 func(list watchlist) { json.Valid(watch(list, "input", []byte(graphText))) },
		"Unmarshal":             func(list watchlist) { decodeWatched(list, "1}", nil, json.Unmarshal) },
		"Unmarshal, bad type":   func(list watchlist) { decodeWatched(list, `1,"Table":1}`, nil, json.Unmarshal) },
		"Unmarshal, bad syntax": func(list watchlist) { decodeWatched(list, "[1,", nil, json.Unmarshal) },
		"Unmarshal that panics": func(list watchlist) { decodeWatched(list, "1}", &panicking{}, json.Unmarshal) },
		"Decode": func(list watchlist) {
			decodeWatched(list, "1}", nil, func(input []byte, v any) error {
				return json.NewDecoder(watch(list, "reader", bytes.NewReader(input))).Decode(v)
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			list := watchlist{}
			if p := recovered(func() { use(list) }); (p != nil) != strings.HasSuffix(name, "panics") {
				t.Fatalf("recovered %v", p)
			}
			runtime.GC()
			for what, pointer := range list {
				if pointer.Value() != nil {
					t.Errorf("the %s is still reachable", what)
				}
			}
		})
	}
}

// Small slices may share a chunk, but appending to one must not reach another.
func TestResultsDoNotOverlap(t *testing.T) {
	var v []struct {
		Bytes []byte
		Text  string
		Ints  []int16
		Raw   json.RawMessage
	}
	input := repeated("[", `{"Bytes":"AQID","Text":"abc","Ints":[1,2,3],"Raw":[1]},`, "{}]", 4000)
	must(t, json.Unmarshal(input, &v))
	out, err := json.Marshal(v)
	must(t, err)
	want := dump.Value([]any{v, out})

	for _, item := range v {
		clear(item.Bytes[len(item.Bytes):cap(item.Bytes)])
		clear(item.Ints[len(item.Ints):cap(item.Ints)])
		clear(item.Raw[len(item.Raw):cap(item.Raw)])
	}
	must(t, useWholeAPI[any](repeated(`{"a":[`, `"other",[9,9],`, "0]}", 4000)))
	if got := dump.Value([]any{v, out}); got != want {
		t.Error(dump.Contrast(want, got))
	}
}
