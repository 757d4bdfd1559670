package limits

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/json"
)

const mb = 1 << 20

// liveHeap returns the size of the heap after one collection, which includes what pools hold.
func liveHeap() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// heapWithoutPools returns the size of the heap after two collections, which empty every sync.Pool.
func heapWithoutPools() int64 {
	runtime.GC()
	return liveHeap()
}

func allocated() int64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.TotalAlloc)
}

// useOneProcessor makes successive calls meet the same pooled objects.
func useOneProcessor(t *testing.T) {
	t.Helper()
	previous := runtime.GOMAXPROCS(1)
	t.Cleanup(func() { runtime.GOMAXPROCS(previous) })
}

// repeated returns about size bytes: item over and over, between open and closing.
func repeated(open, item, closing string, size int) []byte {
	text := append(make([]byte, 0, size+len(open)+len(closing)), open...)
	for range size / len(item) {
		text = append(text, item...)
	}
	return append(text, closing...)
}

type entry struct {
	ID   int
	Text string
	Tags []int
}

var entryText = `{"ID":1,"Text":"` + strings.Repeat("x", 400) + `\n","Tags":[1,2,3]}`

// useWholeAPI takes a document through every part of the API that might pool memory.
func useWholeAPI[T any](input []byte) error {
	var v T
	if err := json.NewDecoder(bytes.NewReader(input)).Decode(new(struct{})); err != nil {
		return err
	}
	if err := json.Unmarshal(input, &v); err != nil {
		return err
	}
	if _, err := json.Marshal(v); err != nil {
		return err
	}
	enc := json.NewEncoder(io.Discard)
	enc.SetIndent("", " ")
	if err := enc.Encode(v); err != nil {
		return err
	}
	return json.Compact(new(bytes.Buffer), input)
}

func TestPoolsLetGoOfLargeValues(t *testing.T) {
	useOneProcessor(t)
	size := 100 * mb
	if testing.Short() || strconv.IntSize == 32 {
		size = 16 * mb
	}
	// The other shapes are smaller, to save time, but would still break the limit.
	for name, use := range map[string]func(large int) error{
		"string": func(large int) error {
			return useWholeAPI[holder[string]](repeated(`{"Next":"\n`, strings.Repeat("x", 100), `"}`, large*size+100))
		},
		"structs": func(large int) error {
			return useWholeAPI[holder[[]entry]](repeated(`{"Next":[`, `{"ID":1},`, `{}]}`, large*3*mb+100))
		},
		"any": func(large int) error {
			return useWholeAPI[any](repeated(`{"Next":[`, `true,`, `0]}`, large*4*mb+100))
		},
		"map": func(large int) error {
			m := map[int]bool{}
			for i := range large*300_000 + 10 {
				m[i] = true
			}
			_, err := json.Marshal(m)
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			before := heapWithoutPools()
			must(t, use(1))
			var held int64
			for range 4 { // Small calls between collections keep pooled objects in use.
				for range 20 {
					must(t, use(0))
				}
				held = liveHeap() - before
			}
			if held >= 10*mb {
				t.Errorf("%d MB are still held", held/mb)
			}
		})
	}
}

// overheadLimit returns how much memory counts as about one copy of the input.
func overheadLimit(input []byte) int64 { return int64(len(input))*5/4 + mb }

// TestDecodingAllocatesAboutOneCopy uses results that need no growing, so that
// all that is allocated and not kept is overhead.
func TestDecodingAllocatesAboutOneCopy(t *testing.T) {
	const size = 8 * mb
	entries := repeated(`{"Next":[`, entryText+",", `{}]}`, size)
	for name, c := range map[string]struct {
		input       []byte
		destination any
	}{
		"skipped":        {entries, new(struct{})},
		"skipped tokens": {repeated(`{"Next":[`, `[],1,`, `1]}`, size), new(struct{})},
		"raw":            {entries, new(holder[json.RawMessage])},
		"array":          {entries, new(holder[[size / 400]entry])},
		"pre-filled":     {entries, &holder[[]entry]{make([]entry, size/400)}},
		"string":         {repeated(`"`, "plain", `"`, size), new(string)},
		"bytes":          {repeated(`"`, "AQID", `"`, size), new([]byte)},
		"space":          {repeated(`[`, " \n", `1]`, size), new(any)},
	} {
		t.Run(name, func(t *testing.T) {
			live, total := heapWithoutPools(), allocated()
			must(t, json.Unmarshal(c.input, c.destination))
			total = allocated() - total
			if extra := total - (heapWithoutPools() - live); extra > overheadLimit(c.input) {
				t.Errorf("%d KB of input took %d KB beyond the result", len(c.input)>>10, extra>>10)
			}
			runtime.KeepAlive(c)
		})
	}
}

// A heapProbe reads the live heap in the middle of a call.
type heapProbe struct{ live int64 }

func (g *heapProbe) UnmarshalJSON([]byte) error {
	g.live = liveHeap()
	return nil
}

// TestDecodingHoldsAboutOneCopy uses results that grow, so it disregards garbage
// and counts what is live just after the large value.
func TestDecodingHoldsAboutOneCopy(t *testing.T) {
	t.Run("numbers", holdsAboutOneCopy[[]int64]("1,", "1"))
	t.Run("strings", holdsAboutOneCopy[[]string](`"a\n",`, `""`))
	t.Run("structs", holdsAboutOneCopy[[]entry](`{"ID":1},`, "{}"))
	t.Run("any", holdsAboutOneCopy[any]("true,", "1"))
}

func holdsAboutOneCopy[T any](item, last string) func(*testing.T) {
	return func(t *testing.T) {
		input := repeated(`{"Large":[`, item, last+`],"Probe":0}`, 3*mb)
		var v struct {
			Large T
			Probe heapProbe
		}
		heapWithoutPools()
		must(t, json.Unmarshal(input, &v))
		if extra := v.Probe.live - heapWithoutPools(); v.Probe.live == 0 || extra > overheadLimit(input) {
			t.Errorf("%d KB of input held %d KB beyond the result", len(input)>>10, extra>>10)
		}
		runtime.KeepAlive(&v)
		runtime.KeepAlive(input)
	}
}

func TestShortStringsDoNotKeepTheirDocuments(t *testing.T) {
	documents := 10_000
	if testing.Short() {
		documents = 1000
	}
	text := []byte(`{"Name":"a short name","Parts":[`)
	for i := 0; len(text) < 20<<10; i++ {
		text = fmt.Appendf(text, `"part %d","%s",`, i, strings.Repeat("x", 100+i*37%900))
	}
	text = append(text, `"the last part"]}`...)

	type document struct {
		Name  string
		Parts []string
	}
	for name, keep := range map[string]func([]byte) (string, error){
		"field": func(input []byte) (string, error) {
			var d document
			err := json.Unmarshal(input, &d)
			return d.Name, err
		},
		"element from a Decoder": func(input []byte) (string, error) {
			var d document
			if err := json.NewDecoder(bytes.NewReader(input)).Decode(&d); err != nil {
				return "", err
			}
			return d.Parts[len(d.Parts)-1], nil
		},
		"any": func(input []byte) (string, error) {
			var m map[string]any
			err := json.Unmarshal(input, &m)
			name, _ := m["Name"].(string)
			return name, err
		},
	} {
		t.Run(name, func(t *testing.T) {
			before := heapWithoutPools()
			kept := make([]string, documents)
			for i := range kept {
				var err error
				if kept[i], err = keep(bytes.Clone(text)); err != nil || kept[i] == "" {
					t.Fatalf("got %q, %v", kept[i], err)
				}
			}
			if held := liveHeap() - before; held >= int64(documents)*1000 {
				t.Errorf("%d strings hold %d KB", documents, held>>10)
			}
			runtime.KeepAlive(kept)
		})
	}
}

// The rest of a long slice is counted before it is decoded, and that count decides what is allocated.
func TestGarbageAfterALongSliceTakesNoMemory(t *testing.T) {
	input := []byte("[" + strings.Repeat("{},", 1300) + strings.Repeat("1 ", 1<<17) + "]")
	before := allocated()
	err := json.Unmarshal(input, new([]struct{ P [128]int64 }))
	if used := allocated() - before; err == nil || used > 20*mb {
		t.Errorf("%d MB are allocated, and the error is %v", used/mb, err)
	}
}
