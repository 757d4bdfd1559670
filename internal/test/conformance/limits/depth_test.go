package limits

import (
	"bytes"
	"errors"
	"io"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/internal/test/conformance/differ"
	"github.com/briskjson/briskjson/internal/test/conformance/specimen"
	"github.com/briskjson/briskjson/json"
)

const maxDepth = 10000

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// guardAgainstHang ends the process if the test never returns, before it can use up memory.
func guardAgainstHang(t *testing.T) {
	t.Helper()
	watchdog := time.AfterFunc(time.Minute, func() {
		debug.SetTraceback("all")
		panic(t.Name() + " hangs")
	})
	t.Cleanup(func() { watchdog.Stop() })
}

func arrays(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

func objects(depth int) string {
	return strings.Repeat(`{"next":`, depth-1) + "{}" + strings.Repeat("}", depth-1)
}

// member nests arrays under the key "next", to the given depth in all.
func member(depth int) string { return `{"next":` + arrays(depth-1) + "}" }

type holder[T any] struct{ Next T }

func TestDepthBoundary(t *testing.T) {
	for name, c := range map[string]struct {
		nest   func(depth int) string
		target differ.Target
	}{
		"slices":          {arrays, differ.Zero[specimen.Nest]},
		"maps":            {objects, differ.Zero[specimen.Tree]},
		"structs":         {objects, differ.Zero[specimen.Chain]},
		"pre-filled":      {objects, func() (any, []any) { return &specimen.Chain{A: 1}, nil }},
		"any arrays":      {arrays, differ.Zero[any]},
		"any objects":     {objects, differ.Zero[any]},
		"any field":       {member, differ.Zero[holder[any]]},
		"skipped arrays":  {member, differ.Zero[struct{}]},
		"skipped objects": {objects, differ.Zero[struct{}]},
		"surplus element": {arrays, differ.Zero[[0]int]},
		"mismatched":      {member, differ.Zero[holder[int]]},
		"raw":             {arrays, differ.Zero[json.RawMessage]},
		"raw field":       {member, differ.Zero[holder[json.RawMessage]]},
		"unmarshaler":     {member, differ.Zero[holder[specimen.Recorder]]},
	} {
		t.Run(name, func(t *testing.T) {
			for _, depth := range []int{maxDepth, maxDepth + 1} {
				input := []byte(c.nest(depth))
				destination, _ := c.target()
				err := json.Unmarshal(input, destination)
				if _, refused := errors.AsType[*json.SyntaxError](err); refused != (depth > maxDepth) {
					t.Errorf("at depth %d: %v", depth, err)
				}
				must(t, differ.Unmarshal(input, c.target), differ.Decode(input, c.target, differ.Strictness{}))
			}
		})
	}
}

func TestDepthBoundaryInText(t *testing.T) {
	for _, depth := range []int{maxDepth, maxDepth + 1} {
		for _, input := range [][]byte{[]byte(arrays(depth)), []byte(objects(depth))} {
			if valid := json.Valid(input); valid != (depth <= maxDepth) {
				t.Errorf("Valid at depth %d is %t", depth, valid)
			}
			must(t,
				differ.Compact(input),
				differ.Marshal(json.RawMessage(input)), differ.Marshal([]json.RawMessage{input}),
				differ.Stream(differ.Script{Input: input, Calls: []differ.Call{differ.CallToken, differ.CallDecodeRaw, differ.CallToken}}),
			)
		}
	}
	must(t, differ.Indent([]byte(arrays(maxDepth+1)), "", ""))
}

func TestSiblingsDoNotAddDepth(t *testing.T) {
	input := []byte(`{"next":[` + strings.Repeat(`[],{},[[]],{"a":{}},`, maxDepth) + "0]}")
	must(t, json.Unmarshal(input, new(any)), json.Unmarshal(input, new(struct{})), json.Unmarshal(input, new(holder[[]json.RawMessage])))
}

func TestDeepValuesEncode(t *testing.T) {
	for _, depth := range []int{1001, maxDepth, maxDepth + 1} {
		chain, nest, boxed := &specimen.Chain{}, specimen.Nest{}, any(map[string]any{})
		for range depth - 1 {
			chain, nest, boxed = &specimen.Chain{Next: chain}, specimen.Nest{nest}, []any{boxed}
		}
		must(t, differ.Marshal(chain), differ.Marshal(nest), differ.Marshal(boxed))
	}
}

func TestExcessDepthIsRefusedAtOnce(t *testing.T) {
	input := bytes.Repeat([]byte("["), 16*mb)
	for _, destination := range []any{new(any), new(specimen.Nest), new(json.RawMessage), new([0]int)} {
		r := bytes.NewReader(input)
		if err := json.NewDecoder(r).Decode(destination); err == nil || errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("Decode into %T: %v", destination, err)
		}
		if read := len(input) - r.Len(); read > mb {
			t.Errorf("Decode into %T read %d bytes", destination, read)
		}
		must(t, differ.Unmarshal(input, func() (any, []any) { return destination, nil }))
	}
}
