package main

import (
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"
	"weak"
)

// corners returns the values that are too deep or too rare to come up at random.
func corners() []any {
	type ring struct {
		Next *ring
		Flag bool
	}
	pointer, slice, object := &ring{}, []any{nil}, map[string]any{}
	pointer.Next, slice[0], object["a"] = pointer, slice, object
	values := []any{nil, (*int)(nil), slice, object, pointer, wrapper[[]jsonv1.Number]{[]jsonv1.Number{"1"}}}
	for _, depth := range []int{935, 936, 937, 1001} {
		var v any = []any{true, probe(0), []int{1}}
		for range depth - 1 {
			v = []any{v}
		}
		values = append(values, v)
	}
	for _, depth := range []int{9001, 9997, 9998, 9999} {
		raw := jsontext.Value(strings.Repeat("[", depth) + strings.Repeat("]", depth))
		values = append(values, []any{map[int]jsontext.Value{1: raw}, map[string]any{"a": probe(0)}})
	}
	// A method hides the failure of a nested call, declines, or panics, between other members.
	type members struct {
		Before int
		Odd    any `json:",omitempty"`
		Number int
		Raw    rawProbe
		List   []int
	}
	for _, odd := range []any{probe(13), probe(9), rawProbe(10), []any{probe(13), 1}, map[string]any{"a": probe(13), "b": 1}} {
		values = append(values, wrapper[members]{members{Odd: odd, List: []int{1}}})
	}
	// A method declines behind a pointer or an interface, with no bracket after it that would flush a stream.
	values = append(values, new(new(probe(9))), new(any(probe(9))))
	type open struct {
		Known   int
		Unknown jsontext.Value `json:",embed"`
	}
	return append(values, []open{{}, {1, []byte(`{"a":1}`)}, {2, []byte(`{"Known":1}`)}}, open{3, []byte("0")})
}

// caller finds out whether the engine has called it.
type caller struct{ isEngine *bool }

func (c caller) MarshalJSON() ([]byte, error) {
	*c.isEngine = strings.Contains(string(debug.Stack()), "engine/encode")
	return []byte("0"), nil
}

// declining leaves its value to the usual code.
type declining int

func (declining) MarshalJSONTo(*jsontext.Encoder) error { return errors.ErrUnsupported }

// longestWrite is a writer that measures how much the caller holds.
type longestWrite int

func (w *longestWrite) Write(p []byte) (int, error) {
	*w = max(*w, longestWrite(len(p)))
	return len(p), nil
}

// checkEngine says which calls have reached the engine, and how they have used memory.
func checkEngine() string {
	var reached [5]bool
	_, _ = json.Marshal([]caller{{&reached[0]}})
	_ = json.MarshalWrite(io.Discard, []caller{{&reached[1]}})
	_ = json.MarshalEncode(jsontext.NewEncoder(io.Discard), []caller{{&reached[2]}})
	_, _ = json.Marshal(wrapper[[]caller]{[]caller{{&reached[3]}}})
	seen.Reset()

	var first weak.Pointer[[64]byte]
	for n := range 300 {
		captured := new([64]byte)
		if n == 0 {
			first = weak.Make(captured)
		}
		function := json.MarshalFunc(func(time.Duration) ([]byte, error) { return fmt.Append(nil, captured[0]), nil })
		_, _ = json.Marshal([]any{time.Second, caller{&reached[4]}}, json.WithMarshalers(function))
	}
	for range 3 { // a pool keeps its contents for two cycles
		runtime.GC()
	}

	var longest longestWrite
	numbers, names := slices.Repeat([]int{1e9}, 50_000), map[int]bool{}
	for n := range numbers {
		names[n] = true
	}
	_ = json.MarshalWrite(&longest, []any{struct{ Lists [][]int }{[][]int{numbers}}, names, slices.Repeat([]any{declining(1e9)}, 50_000)})
	return fmt.Sprint("reached: ", reached, ", functions are freed: ", first.Value() == nil, ", streams: ", longest < 64<<10)
}
