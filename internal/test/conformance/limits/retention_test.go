package limits

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"io"
	"iter"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/compat/easyjson/jlexer"
	"github.com/briskjson/briskjson/internal/test/released/format2/other"
	"github.com/briskjson/briskjson/json"
)

// A selfCoding value decodes itself by a nested call. The innermost one reads the live heap.
type selfCoding struct {
	Inner *selfCoding `json:"i"`
	Text  string      `json:"t"`
	Heap  *heapProbe  `json:"h"`
}

func (d *selfCoding) UnmarshalJSON(b []byte) error {
	type plain selfCoding
	return json.Unmarshal(b, (*plain)(d))
}

func TestNestedCallsHoldAboutOneCopy(t *testing.T) {
	const depth, perLevel = 300, 4 << 10
	for name, level := range map[string]string{"one large core": `{"i":`, "text at each level": `{"t":"` + strings.Repeat("x", 1000) + `","i":`} {
		input := []byte(strings.Repeat(level, depth) + `{"skipped":"` + strings.Repeat("x", 200_000) + `","h":0}` + strings.Repeat("}", depth))
		before, d := heapWithoutPools(), new(selfCoding)
		must(t, json.Unmarshal(input, d))
		for d.Inner != nil {
			d = d.Inner
		}
		if held := d.Heap.live - before; held > int64(4*len(input)+depth*perLevel) {
			t.Errorf("%s: %d KB of input held %d KB", name, len(input)>>10, held>>10)
		}
	}
}

// An easySelfCoding value does the same between levels of code generated with -compat easyjson.
type easySelfCoding struct{ heap *heapProbe }

func (d *easySelfCoding) UnmarshalEasyJSON(l *jlexer.Lexer) {
	raw := l.Raw()
	if raw[0] == '"' {
		l.AddError(d.heap.UnmarshalJSON(nil))
		return
	}
	l.AddError((&other.Easy{Any: d}).UnmarshalJSON(raw))
}

func TestNestedCompatCallsHoldAboutOneCopy(t *testing.T) {
	input := []byte(strings.Repeat(`{"Any":`, 100) + `"` + strings.Repeat("x", 200_000) + `"` + strings.Repeat("}", 100))
	before, d := heapWithoutPools(), &easySelfCoding{new(heapProbe)}
	must(t, (&other.Easy{Any: d}).UnmarshalJSON(input))
	if held := d.heap.live - before; d.heap.live == 0 || held > 2*mb {
		t.Errorf("%d KB of input held %d KB", len(input)>>10, held>>10)
	}
}

func (d *selfCoding) MarshalJSON() ([]byte, error) {
	type plain selfCoding
	return json.Marshal((*plain)(d))
}

func TestNestedCallsShareTheirOutputBuffer(t *testing.T) {
	useOneProcessor(t)
	d := &selfCoding{Text: strings.Repeat("x", 200_000)}
	for range 300 {
		d = &selfCoding{Inner: d}
	}
	before := heapWithoutPools()
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	_, err := json.Marshal(d)
	must(t, err)
	// The race detector makes pools forget, but that too only frees memory.
	if held := liveHeap() - before; held > 8*mb {
		t.Errorf("the pools hold %d MB", held/mb)
	}
}

// Each call here is large enough to look for a spare buffer, and runs during a collection.
func TestMediumCallsDoNotKeepAHugeBuffer(t *testing.T) {
	defer json.SetPoolLimit(json.SetPoolLimit(256 << 10))
	for name, call := range map[string]func(size int, during func()) error{
		"Marshal": func(size int, during func()) error {
			return json.NewEncoder(io.Discard).Encode([]any{strings.Repeat("x", size), callback(during)})
		},
		"Unmarshal": func(size int, during func()) error {
			return json.Unmarshal(repeated(`[`, " ", `0]`, size), &[]callback{during})
		},
	} {
		before := heapWithoutPools()
		must(t, call(16*mb, func() {}))
		for range 3 {
			must(t, call(200<<10, runtime.GC))
		}
		var held int64
		must(t, call(200<<10, func() { held = liveHeap() - before }))
		if held > 4*mb {
			t.Errorf("%s: %d MB are still held", name, held/mb)
		}
	}
}

// A callback is called when it is encoded or decoded.
type callback func()

func (c callback) MarshalJSON() ([]byte, error) { c(); return []byte("0"), nil }
func (c callback) UnmarshalJSON([]byte) error   { c(); return nil }

func TestKeptPointersDoNotKeepTheirNeighbours(t *testing.T) {
	type pair struct {
		ID, Body     *string
		Early, Later *time.Time
	}
	const when = `"2024-01-02T03:04:05Z"`
	input := []byte(`{"ID":"a","Body":"b","Early":` + when + `,"Later":` + when + `,"Other":"` + strings.Repeat("y", 2000) + `"}`)
	before := heapWithoutPools()
	var kept []any
	for range 200 {
		var v pair
		must(t, json.Unmarshal(input, &v))
		*v.Body = strings.Repeat("x", 20_000)
		*v.Later = v.Later.In(time.FixedZone(strings.Repeat("z", 20_000), 0))
		kept = append(kept, v.ID, v.Early)
	}
	if held := heapWithoutPools() - before; held > mb {
		t.Errorf("400 small values hold %d KB", held>>10)
	}
	runtime.KeepAlive(kept)
}

func TestParallelAllowsForLargeValues(t *testing.T) {
	type large struct{ Cells [64 << 10]byte }
	t.Run("inline", holdsFewValues[large])
	t.Run("behind a pointer", holdsFewValues[*large])
}

func holdsFewValues[T any](t *testing.T) {
	before, count := heapWithoutPools(), 0
	for _, err := range json.Lines[T](bytes.NewReader(repeated("", "{}\n", "", 6000)), json.Parallel(2)) {
		must(t, err)
		if count++; count%500 != 1 {
			continue
		}
		if held := liveHeap() - before; held > 12*mb {
			t.Fatalf("%d MB are held", held/mb)
		}
	}
}

// These keep the bytes that they are given.
type (
	keptJSON []byte
	keptText []byte
)

func (k *keptJSON) UnmarshalJSON(b []byte) error { *k = b; return nil }
func (k *keptText) UnmarshalText(b []byte) error { *k = b; return nil }

func TestMethodsMayKeepTheirBytes(t *testing.T) {
	type keeper struct {
		JSON keptJSON
		Text keptText
	}
	text := func(n int) string { return strings.Repeat(fmt.Sprint(n%10), 1+n%7*100) }
	var records []string
	for n := range 400 {
		records = append(records, fmt.Sprintf(`{"JSON":"%s","Text":"%[1]s"}`, text(n)))
	}
	each := func(decode func(io.Reader, *keeper) error) (all []keeper) {
		all = make([]keeper, len(records))
		for n, record := range records {
			must(t, decode(strings.NewReader(record), &all[n]))
		}
		return all
	}
	collect := func(values iter.Seq2[keeper, error]) (all []keeper) {
		for v, err := range values {
			must(t, err)
			all = append(all, v)
		}
		return all
	}
	for name, all := range map[string][]keeper{
		"Read":     each(func(r io.Reader, k *keeper) error { return json.Read(r, k, 0, 0) }),
		"Decoder":  each(func(r io.Reader, k *keeper) error { return json.NewDecoder(r).Decode(k) }),
		"Lines":    collect(json.Lines[keeper](strings.NewReader(strings.Join(records, "\n")))),
		"Elements": collect(json.Elements[keeper](strings.NewReader("[" + strings.Join(records, ",") + "]"))),
	} {
		for n := range records {
			if string(all[n].Text) != text(n) || string(all[n].JSON) != `"`+text(n)+`"` {
				t.Errorf("%s: record %d became %.20s and %.20s", name, n, all[n].JSON, all[n].Text)
				break
			}
		}
	}
}

// Decoded values keep about as much memory as they do after encoding/json, whatever else their documents had.
func TestValuesKeepAboutWhatTheyNeed(t *testing.T) {
	body := `"Body":"` + strings.Repeat("x", 5000) + `"}`
	repeats := "{" + strings.Repeat(`"a":1,`, 5000) + `"a":1}`
	type other struct{ Body string }
	for _, c := range []struct {
		input  string
		copies int
		fresh  func() any
	}{
		{`{"ID":"abcdefgh",` + body, 2000, func() any { return new(struct{ ID string }) }},
		{`{"ID":"abcdefghijklmnopqrstuvwx",` + body, 2000, func() any { return new(struct{ ID string }) }},
		{`{"ID":7,` + body, 2000, func() any { return new(struct{ ID *int }) }},
		{`{"ID":7,` + body, 2000, func() any { return new(struct{ ID any }) }},
		{`{"ID":[7],` + body, 2000, func() any { return new(struct{ ID []int }) }},
		{repeats, 20, func() any { return new(map[string]int) }},
		{repeats, 20, func() any { return new(map[string]any) }},
		{repeats, 20, func() any { return new(any) }},
	} {
		kept := func(unmarshal func([]byte, any) error) int64 {
			all, before := make([]any, c.copies), heapWithoutPools()
			for n := range all {
				all[n] = c.fresh()
				// Calls for another type come between, as in a server.
				must(t, unmarshal([]byte(c.input), all[n]), unmarshal([]byte(`{"Body":"some text to fill a chunk"}`), new(other)))
			}
			defer runtime.KeepAlive(all)
			return heapWithoutPools() - before
		}
		if want, got := kept(std.Unmarshal), kept(json.Unmarshal); got > 2*want+100<<10 {
			t.Errorf("%T from %.30s keeps %d KB, and after encoding/json %d KB", c.fresh(), c.input, got>>10, want>>10)
		}
	}
}

func TestAFewTokensKeepLittle(t *testing.T) {
	all, before := make([]json.Token, 2000), heapWithoutPools()
	for n := range all {
		dec := json.NewDecoder(strings.NewReader(`["abcdefgh",0]`))
		_, _ = dec.Token()
		all[n], _ = dec.Token()
	}
	if each := (heapWithoutPools() - before) / int64(len(all)); each > 128 || all[0] != "abcdefgh" {
		t.Errorf("each token %q keeps %d bytes", all[0], each)
	}
	runtime.KeepAlive(all)
}
