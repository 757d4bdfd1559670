//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package limits

import (
	"encoding/json/jsontext"
	stdv2 "encoding/json/v2"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/differ"
	"github.com/briskjson/briskjson/internal/test/conformance/effort"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	jsonv2 "github.com/briskjson/briskjson/json/v2"
)

// Several goroutines meet each type for the first time at once, which the race detector watches.
func TestV2FirstUseOfRandomTypes(t *testing.T) {
	s := random.New(effort.Rand(t).Uint64())
	for range effort.Rounds(t, 80) {
		typ, seed := s.Type(), s.Uint64()
		concurrently(t, func(worker int) error { return differ.TypeV2(typ, seed+uint64(worker), 1) })
	}
}

// streamSize returns the size of the streams in this file. The huge size takes a minute.
func streamSize() int {
	if os.Getenv("BRISKJSON_HUGE") != "" {
		return 500 * mb
	}
	return 8 * mb
}

// repeating gives a text over and over.
type repeating struct {
	text string
	at   int
}

func (r *repeating) Read(p []byte) (int, error) {
	n := copy(p, r.text[r.at:])
	r.at = (r.at + n) % len(r.text)
	return n, nil
}

// counted reads an array of any length, and keeps none of it.
type counted int

func (c *counted) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	_, err := in.ReadToken()
	for ; err == nil && in.PeekKind() != ']'; *c++ {
		err = in.SkipValue()
	}
	if err == nil {
		_, err = in.ReadToken()
	}
	return err
}

func (c counted) MarshalJSONTo(out *jsontext.Encoder) error {
	err := out.WriteToken(jsontext.BeginArray)
	for ; err == nil && c > 0; c-- {
		err = out.WriteValue(jsontext.Value(entryText))
	}
	if err != nil {
		return err
	}
	return out.WriteToken(jsontext.EndArray)
}

// compareMemory allows us a megabyte more than twice what the standard package allocates.
func compareMemory(t *testing.T, name string, ours, standard func() error) {
	t.Helper()
	var cost [2]int64
	for n, call := range []func() error{ours, standard} {
		before := allocated()
		must(t, call())
		cost[n] = allocated() - before
	}
	t.Logf("%s: %d KB, against %d KB", name, cost[0]>>10, cost[1]>>10)
	if cost[0] > 2*cost[1]+mb {
		t.Errorf("%s allocates too much", name)
	}
}

func TestUnmarshalReadHoldsNoInput(t *testing.T) {
	piece := strings.Repeat(entryText+", ", 100)
	input := func() io.Reader {
		elements := io.LimitReader(&repeating{text: piece}, int64(streamSize()/len(piece)*len(piece)))
		return io.MultiReader(strings.NewReader(`{"All":[`), elements, strings.NewReader(`{}]}`))
	}
	for name, v := range map[string]any{
		"skipped": new(struct{}), "decoded": new(struct{ All []struct{} }), "by a method": new(struct{ All counted }),
	} {
		compareMemory(t, name, func() error { return jsonv2.UnmarshalRead(input(), v) }, func() error { return stdv2.UnmarshalRead(input(), v) })
	}
}

func TestMarshalWriteHoldsNoOutput(t *testing.T) {
	type row struct {
		Text  string `json:",omitempty"`
		Empty []int  `json:",omitempty"`
	}
	rows := slices.Repeat([]*row{{Text: strings.Repeat("x", 200)}}, streamSize()/200)
	byNumber := map[int]*row{}
	for n, r := range rows {
		byNumber[n] = r
	}
	for name, v := range map[string]any{"slice": rows, "map": byNumber, "method": []counted{counted(streamSize() / len(entryText))}} {
		for _, indented := range []jsonv2.Options{jsontext.Multiline(false), jsontext.Multiline(true)} {
			compareMemory(t, name,
				func() error { return jsonv2.MarshalWrite(io.Discard, v, indented) },
				func() error { return stdv2.MarshalWrite(io.Discard, v, indented) })
		}
	}
}

func TestV2RepeatedNamesKeepNoMemory(t *testing.T) {
	type open struct {
		Rest map[string]int `json:",embed"`
	}
	const copies = 20
	for _, member := range []string{`"7":1,`, `"7":1,"\u0037":1,`} {
		input := repeated(`{"1":0,`, member, `"2":0}`, 50_000)
		for _, fresh := range []func() any{
			func() any { return new(map[string]int) }, func() any { return new(map[int]int) },
			func() any { return new(map[string]any) }, func() any { return new(any) }, func() any { return new(open) },
		} {
			kept := make([]any, copies)
			before := heapWithoutPools()
			for n := range kept {
				kept[n] = fresh()
				must(t, jsonv2.Unmarshal(input, kept[n], jsontext.AllowDuplicateNames(true)))
			}
			if each := (heapWithoutPools() - before) / copies; each > 8<<10 {
				t.Errorf("a %T with three entries keeps %d bytes", kept[0], each)
			}
			runtime.KeepAlive(kept)
		}
	}
}
