package limits

import (
	"errors"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/differ"
	"github.com/briskjson/briskjson/internal/test/conformance/specimen"
	"github.com/briskjson/briskjson/json"
)

type (
	selfPointer *selfPointer
	arrayRing   [1]*arrayRing
	embedsRing  struct{ *holder[*embedsRing] }
)

// newCycle returns a T that refers to itself in the way that link arranges.
func newCycle[T any](link func(self *T)) *T {
	self := new(T)
	link(self)
	return self
}

func wantCycleError(t *testing.T, v any) {
	t.Helper()
	out, err := json.Marshal(v)
	if _, ok := errors.AsType[*json.UnsupportedValueError](err); !ok || out != nil {
		t.Errorf("got %d bytes and %v, want an UnsupportedValueError", len(out), err)
	}
}

func TestCycles(t *testing.T) {
	for name, v := range map[string]any{
		"pointer":          newCycle(func(c *specimen.Chain) { c.Next = c }),
		"ring of three":    newCycle(func(c *specimen.Chain) { c.Next = &specimen.Chain{A: 1, Next: &specimen.Chain{A: 2, Next: c}} }),
		"behind a tail":    specimen.Chain{A: 1, Next: newCycle(func(c *specimen.Chain) { c.Next = c })},
		"array":            newCycle(func(a *arrayRing) { a[0] = a }),
		"embedded pointer": newCycle(func(e *embedsRing) { e.holder = &holder[*embedsRing]{e} }),
		"map":              *newCycle(func(m *specimen.Tree) { *m = specimen.Tree{}; (*m)["a"] = *m }),
		"slice":            *newCycle(func(s *specimen.Nest) { *s = make(specimen.Nest, 1); (*s)[0] = *s }),
		"map of any":       *newCycle(func(m *map[string]any) { *m = map[string]any{}; (*m)["a"] = *m }),
		"slice of any":     *newCycle(func(s *[]any) { *s = make([]any, 1); (*s)[0] = *s }),
		"interface field":  newCycle(func(h *holder[any]) { h.Next = h }),
		"mixed":            newCycle(func(h *holder[any]) { h.Next = []any{map[string]any{"a": h}} }),
		"two types":        newCycle(func(f *specimen.Folder) { f.Files = []specimen.File{{Links: map[string]*specimen.Folder{"up": f}}} }),
	} {
		t.Run(name, func(t *testing.T) {
			wantCycleError(t, v)
			must(t, differ.Marshal(v), differ.Encode(v, differ.Layout{}))
		})
	}
}

// These cycles nest no JSON, and overflow the stack of the newer encoding/json.
func TestCyclesWithoutNesting(t *testing.T) {
	for name, v := range map[string]any{
		"interface": newCycle(func(a *any) { *a = a }),
		"pointer":   newCycle(func(p *selfPointer) { *p = p }),
	} {
		t.Run(name, func(t *testing.T) {
			guardAgainstHang(t)
			wantCycleError(t, v)
			if !specimen.V2 {
				must(t, differ.Marshal(v))
			}
		})
	}
}

func TestSharingIsNotACycle(t *testing.T) {
	shared, short := &specimen.Chain{}, make([]any, 2)
	short[1] = short[:1] // The same address, but another length.
	var v any = []any{shared, shared, short}
	for range 1500 { // Past the depth at which the search for cycles begins.
		v = []any{shared, v}
	}
	_, err := json.Marshal(v)
	must(t, err, differ.Marshal(v))
}

func TestDecodingIntoCycles(t *testing.T) {
	guardAgainstHang(t)
	input := []byte("1")

	self := func() (any, []any) { return newCycle(func(a *any) { *a = a }), nil }
	if !specimen.V2 {
		must(t, differ.Unmarshal(input, self))
	}
	for name, a := range map[string]*any{
		"one interface":  newCycle(func(a *any) { *a = a }),
		"two interfaces": newCycle(func(a *any) { *a = new(any(a)) }),
	} {
		if err := json.Unmarshal(input, a); err == nil && !reaches(a, 1.0) {
			t.Errorf("%s: neither an error nor the value", name)
		}
	}
	for _, p := range []*selfPointer{new(selfPointer), newCycle(func(p *selfPointer) { *p = p })} {
		if json.Unmarshal(input, p) == nil {
			t.Error("a number was decoded into a pointer to itself")
		}
	}
}

// reaches reports whether a holds want, directly or through one more *any.
func reaches(a *any, want any) bool {
	next, ok := (*a).(*any)
	return *a == want || ok && *next == want
}
