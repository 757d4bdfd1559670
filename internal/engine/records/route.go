package records

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/pointer"
)

// A Capture is a value beside the array, and where to decode it.
type Capture struct {
	Pointer string
	Target  any
}

// A route is a value that is wanted, or that holds some. The nil route is any other.
type route struct {
	// branches has the keys and indexes of the latter.
	branches map[string]*route
	capture  *Capture
	// toArray says that the value is the array, or holds it.
	toArray bool
	// isStored says that the capture has been decoded, and isOutdated that a key on its way has come again since.
	isStored, isOutdated bool
}

// routes returns the route of the whole document, and the length of the longest key on it.
func (c *Config) routes() (root *route, longest int, err error) {
	if c.At == "" {
		return nil, 0, errors.New("json: Capture needs At, since nothing is beside an array at the top")
	}
	root = &route{toArray: true}
	all := append([]Capture{{Pointer: c.At}}, c.Captures...)
	for n, wanted := range all {
		if err := pointer.Check(wanted.Pointer, "json"); err != nil {
			return nil, 0, err
		}
		if v := reflect.ValueOf(wanted.Target); n > 0 && (v.Kind() != reflect.Pointer || v.IsNil()) {
			return nil, 0, fmt.Errorf("json: Capture of %q needs a pointer that is not nil, and got %T", wanted.Pointer, wanted.Target)
		}
		for _, other := range all[:n] {
			if pointer.Holds(other.Pointer, wanted.Pointer) || pointer.Holds(wanted.Pointer, other.Pointer) {
				return nil, 0, fmt.Errorf("json: the pointers of At and Capture must lie apart, but %q and %q overlap", other.Pointer, wanted.Pointer)
			}
		}
		if strings.Count(wanted.Pointer, "/") == pointer.MaxSteps {
			return nil, 0, fmt.Errorf("json: a pointer of At or Capture must have fewer than %d steps", pointer.MaxSteps)
		}
		at := root
		for rest := wanted.Pointer; rest != ""; {
			var token string
			token, rest = pointer.Cut(rest)
			at, longest = at.branch(pointer.Key(token, nil)), max(longest, len(token))
			at.toArray = at.toArray || n == 0
		}
		if n > 0 {
			at.capture = &all[n]
		}
	}
	return root, longest, nil
}

func (r *route) branch(key string) *route {
	if r.branches == nil {
		r.branches = map[string]*route{}
	}
	if r.branches[key] == nil {
		r.branches[key] = new(route)
	}
	return r.branches[key]
}

// outdate notes that the key of r has come, and so replaces whatever was captured under that key before.
func (r *route) outdate() {
	if r == nil {
		return
	}
	r.isOutdated = r.isStored
	for _, branch := range r.branches {
		branch.outdate()
	}
}

// outdatedCapture returns a capture whose target holds a value that a later key has taken away, or nil.
func (r *route) outdatedCapture() *Capture {
	if r.isOutdated {
		return r.capture
	}
	for _, key := range slices.Sorted(maps.Keys(r.branches)) {
		if capture := r.branches[key].outdatedCapture(); capture != nil {
			return capture
		}
	}
	return nil
}
