//go:build !race && !nounsafe && !easyjson_nounsafe && !appengine

// The race detector makes pools forget, and safe builds copy more.

package json_test

import (
	"bytes"
	"io"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/json"
)

func TestAllocations(t *testing.T) {
	for _, twin := range twins {
		v := twin.of(&item{ID: 1, Name: "a\n<b>", Tags: []string{"x", "y"}, Counts: map[string]int{"b": 1, "a": 2}})
		want, _ := json.Marshal(v)
		exact, enc := make([]byte, 0, len(want)), json.NewEncoder(io.Discard)
		input, target := []byte(zeroCopyRecord("1")), twin.of(new(item))
		for _, c := range []struct {
			name string
			want float64
			call func() error
		}{
			{"Append", 0, func() error { _, err := json.Append(exact, v, json.EscapeHTML|json.SortMapKeys); return err }},
			{"Encode", 0, func() error { return enc.Encode(v) }},
			{"Write", 0, func() error { return json.Write(io.Discard, v, 0) }},
			{"Marshal", 1, func() error { _, err := json.Marshal(v); return err }},
			{"Parse", 0, func() error { _, err := json.Parse(input, target, json.ZeroCopy); return err }},
		} {
			var err error
			if got := testing.AllocsPerRun(100, func() { err = c.call() }); got != c.want || err != nil {
				t.Errorf("%s, %s: %v allocations, %v; want %v", twin.name, c.name, got, err, c.want)
			}
		}
	}
}

func TestDecoderForOneBodyAllocatesNothing(t *testing.T) {
	var body strings.Reader
	var err error
	target := new(struct{ ID int })
	if got := testing.AllocsPerRun(100, func() {
		body.Reset(`{"ID":1}` + "\n")
		err = json.NewDecoder(&body).Decode(target)
	}); got != 0 || err != nil {
		t.Errorf("%v allocations, %v", got, err)
	}
}

func TestTextHelpersDoNotAllocate(t *testing.T) {
	room, input, tokens := make([]byte, 0, 64), []byte(`{"a\n":[1,-2,3.5,"b"]}`), json.NewTokenizer(nil)
	if got := testing.AllocsPerRun(100, func() {
		json.AppendEscape(room, "a\n<", json.EscapeHTML)
		for tokens.Reset(input); tokens.Next(); {
			switch tokens.Kind() {
			case json.String:
				tokens.Value.AppendUnquote(room)
			case json.Unescaped:
				_ = tokens.String()
			case json.Uint, json.Int, json.Float:
				tokens.Float()
			}
		}
	}); got != 0 {
		t.Errorf("%v allocations", got)
	}
}

func allocated(f func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

// With no pool, every byte that Parse loaded would show as memory.
func TestParseLoadsOneValue(t *testing.T) {
	defer json.SetPoolLimit(json.SetPoolLimit(0))
	input := bytes.Repeat([]byte(`{"id":1} `), 1<<17)
	var err error
	if got := allocated(func() { _, err = json.Parse(input, new(item), json.RejectDuplicateKeys) }); got > len(input)/8 || err != nil {
		t.Errorf("%d bytes allocated for one small value, %v", got, err)
	}
}

func TestPoolLimit(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer json.SetPoolLimit(json.SetPoolLimit(0))
	const size = 1 << 20
	text := strings.Repeat("x", size)
	padded := "{}" + strings.Repeat(" ", size)
	for name, call := range map[string]func() error{
		"Encode": func() error { return json.NewEncoder(io.Discard).Encode(&text) },
		"Read":   func() error { return json.Read(strings.NewReader(padded), new(item), 0, 0) },
	} {
		for limit, kept := range map[int]bool{size / 2: false, 64 * size: true} {
			json.SetPoolLimit(limit)
			first := call()
			runtime.GC() // what is over the limit lasts only until a collection
			var second error
			if got := allocated(func() { second = call() }); (got < size) != kept || first != nil || second != nil {
				t.Errorf("%s under a limit of %d: %d bytes allocated, %v, %v", name, limit, got, first, second)
			}
		}
	}
}

func TestStreamsReuseTheirBuffer(t *testing.T) {
	const count = 24 << 10
	record := `{"skipped":"` + strings.Repeat("x", 4<<10) + `"}`
	lines, array := strings.Repeat(record+"\n", count), "["+strings.Repeat(record+",", count-1)+record+"]"
	for _, workers := range []json.Parallel{1, 2} {
		var a, b []struct{}
		got := allocated(func() {
			a, _ = collect(json.Lines[struct{}](strings.NewReader(lines), workers))
			b, _ = collect(json.Elements[struct{}](strings.NewReader(array), workers))
		})
		if got > len(lines)/4 || len(a) != count || len(b) != count {
			t.Errorf("%d workers: %d bytes allocated for %d lines and %d elements", workers, got, len(a), len(b))
		}
	}
}

// A result that is too large to pool may be the encoder's own buffer.
func TestLargeResultsAreIndependent(t *testing.T) {
	defer json.SetPoolLimit(json.SetPoolLimit(64 << 10))
	var results [][]byte
	for _, letter := range "abcd" {
		out, err := json.Marshal(strings.Repeat(string(letter), 1<<20))
		if results = append(results, out); err != nil {
			t.Fatal(err)
		}
		runtime.GC()
	}
	for i, letter := range "abcd" {
		if string(results[i]) != `"`+strings.Repeat(string(letter), 1<<20)+`"` {
			t.Errorf("result %d has changed", i)
		}
	}
}
