package encode

import (
	"testing"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

type node struct{ Next, Other *node }

func chain(n int, last *node) *node {
	for range n {
		last = &node{Next: last}
	}
	return last
}

func TestCycles(t *testing.T) {
	pointer, object, list := new(node), map[string]any{}, make([]any, 1)
	pointer.Next, object["a"], list[0] = pointer, object, list
	type typedMap map[int]typedMap
	typed := typedMap{}
	typed[0] = typed
	checkMarshal(t, pointer, object, list, typed)
}

// A value that is reached twice, at a level where cycles are looked for, is no cycle.
func TestSharedValueIsNoCycle(t *testing.T) {
	shared, e := new(node), newEncoder()
	checkRun(t, e, chain(cycleLevel+10, &node{shared, shared}))
	if e.depth != (depthState{}) {
		t.Errorf("the call has left the state %+v", e.depth)
	}
}

func TestNestingLimit(t *testing.T) {
	for _, n := range []int{shallowLevels, shallowLevels + 1, scan.MaxDepth, scan.MaxDepth + 1} {
		checkMarshal(t, chain(n, nil))
	}
}
