package records

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/pointer"
)

// A Capture is a value beside the array, and where to decode it.
type Capture struct {
	Pointer string
	Target  any

	// isStale says that Target holds a value that a later, repeated key has replaced in the document.
	isDecoded, isStale bool
}

func (c *Capture) place() string { return fmt.Sprintf("capturing %q", c.Pointer) }

// A route is a node in the trie of the pointers of At and Capture. It stands for a value that is
// wanted, or that holds some. The zero route stands for any other value.
type route struct {
	children map[string]route // by key or index; nil if the value itself is wanted
	toArray  bool             // the value is the array, or holds it
	captures []*Capture       // those that the value is, or holds
}

func (r *route) isArray() bool   { return r.children == nil && r.toArray }
func (r *route) isCapture() bool { return r.children == nil && r.captures != nil }

// with returns r with the steps added that lead to a capture, or to the array if that is nil.
func (r route) with(steps []pointer.Step, capture *Capture) route {
	if capture == nil {
		r.toArray = true
	} else {
		r.captures = append(r.captures, capture)
	}
	if len(steps) > 0 {
		if r.children == nil {
			r.children = map[string]route{}
		}
		r.children[steps[0].Key] = r.children[steps[0].Key].with(steps[1:], capture)
	}
	return r
}

// routes checks the pointers of c. It returns the route of the whole document, and the length of the longest pointer.
func (c *Config) routes() (root route, longest int, err error) {
	if c.At == "" && c.Captures != nil {
		return root, 0, errors.New("json: Capture needs At, since nothing is beside an array at the top")
	}
	all := append([]Capture{{Pointer: c.At}}, c.Captures...)
	for n, wanted := range all {
		if err := pointer.Check(wanted.Pointer, "json"); err != nil {
			return root, 0, err
		}
		if v := reflect.ValueOf(wanted.Target); n > 0 && (v.Kind() != reflect.Pointer || v.IsNil()) {
			return root, 0, fmt.Errorf("json: Capture of %q needs a pointer that is not nil, and got %T", wanted.Pointer, wanted.Target)
		}
		for _, other := range all[:n] {
			if pointer.Holds(other.Pointer, wanted.Pointer) || pointer.Holds(wanted.Pointer, other.Pointer) {
				return root, 0, fmt.Errorf("json: the pointers of At and Capture must lie apart, but %q and %q overlap", other.Pointer, wanted.Pointer)
			}
		}
		if strings.Count(wanted.Pointer, "/") == pointer.MaxSteps {
			return root, 0, fmt.Errorf("json: a pointer of At or Capture must have fewer than %d steps", pointer.MaxSteps)
		}
		var capture *Capture
		if n > 0 {
			capture = &all[n]
		}
		root, longest = root.with(pointer.AppendSteps(nil, wanted.Pointer), capture), max(longest, len(wanted.Pointer))
	}
	// If several captures turn out stale, the error names the first in this order.
	slices.SortFunc(root.captures, func(a, b *Capture) int { return strings.Compare(a.Pointer, b.Pointer) })
	return root, longest, nil
}
