package encode

import (
	"encoding/json"
	"math/bits"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

const (
	// shallowLevels is the level up to which entering a value costs only a count.
	shallowLevels = 64
	// cycleLevel is where encoding/json starts to look for cycles. Starting at the same
	// place makes the error name the same type.
	cycleLevel = 1000
	// endlessLevel is where the search starts for a cycle that encoding/json never notices.
	endlessLevel = 2 * scan.MaxDepth
	// maxLevel keeps a long chain from overflowing the stack, whose limit is a quarter on 32-bit systems.
	maxLevel = 500_000 / (64 / bits.UintSize) / (64 / bits.UintSize)
)

// depthState guards against cycles, stack overflow and output that nests too deeply.
type depthState struct {
	level     int        // the pointers, slices and maps that have been entered
	uncounted int        // the part of level that encoding/json would not count
	deep      *deepState // nil while the value has been shallow
}

// deepState is the bookkeeping for the levels past shallowLevels.
type deepState struct {
	visiting map[visit]struct{}
	entered  []visit // one for each level from the first that was watched; zero if it was not recorded
	// nesting is the number of brackets that are open at the offset scanned of the output.
	nesting, scanned int
}

// visit identifies a pointer, slice or map.
type visit struct {
	typ     reflect.Type
	address uintptr
	length  int
}

// enter counts a level. If it returns true, the caller must call [Encoder.checkCycle]. The two are
// separate so that only deep values pay for that argument. A call of leave must follow.
func (d *depthState) enter() (isDeep bool) {
	d.level++
	return d.level > shallowLevels
}

func (d *depthState) leave() {
	d.level--
	if d.level >= shallowLevels {
		d.deep.pop()
	}
}

//go:noinline
func (d *deepState) pop() {
	if last := len(d.entered) - 1; last >= 0 {
		delete(d.visiting, d.entered[last])
		d.entered = d.entered[:last]
	}
}

// descend counts a step that encoding/json does not, so that no chain or cycle of such steps can overflow
// the stack. The step is through an embedded pointer or, with nil, into the value that an interface
// holds. A call of ascend must follow.
func (e *Encoder) descend(i int, pointer any) {
	e.depth.uncounted++
	if e.depth.enter() {
		e.checkNesting(i)
		e.recordVisit(i, reflect.ValueOf(pointer), e.depth.level > endlessLevel)
	}
}

func (e *Encoder) ascend() {
	e.depth.uncounted--
	e.depth.leave()
}

// checkCycle records a pointer, slice or map at a deep level, and fails if it contains itself.
func (e *Encoder) checkCycle(i int, container any) {
	e.recordVisit(i, reflect.ValueOf(container), e.watchesForCycles(i))
}

// watchesForCycles checks the nesting at a deep level, and reports whether to look for the value among the enclosing ones.
func (e *Encoder) watchesForCycles(i int) bool {
	watch := e.depth.level-e.depth.uncounted > cycleLevel
	if depth := e.checkNesting(i); dialect.CyclesByDepth {
		watch = depth >= cycleLevel
	}
	return watch || e.depth.level > endlessLevel
}

// recordVisit pushes a deep level. It looks for v among the enclosing values only if watch is set.
func (e *Encoder) recordVisit(i int, v reflect.Value, watch bool) {
	if e.depth.level > maxLevel {
		if e.v2 != nil {
			e.v2.cycle(i, nil)
		}
		e.fail(&json.UnsupportedValueError{Value: v, Str: "nested too deeply"})
	}
	var at visit
	if v.IsValid() && watch {
		at = visit{typ: v.Type(), address: v.Pointer()}
		if v.Kind() == reflect.Slice {
			at.length = v.Len()
		}
		if !dialect.CyclesByDepth && v.Kind() != reflect.Pointer {
			at.typ = nil // the older implementation compares slices and maps by address alone
		}
		if _, again := e.depth.deep.visiting[at]; again {
			if e.v2 != nil {
				e.v2.cycle(i, v.Type())
			}
			e.fail(dialect.CycleError(v))
		}
		e.depth.deep.visiting[at] = struct{}{}
	}
	if watch || len(e.depth.deep.entered) > 0 {
		e.depth.deep.entered = append(e.depth.deep.entered, at)
	}
}

// checkNesting returns the number of brackets that are open at i, and fails if the output has nested
// beyond the limit. It reads the brackets from the output, so that shallow values pay nothing for it.
// Where there is no limit, or a stream has not kept count, it returns an estimate.
func (e *Encoder) checkNesting(i int) int {
	if e.depth.deep == nil {
		e.depth.deep = &deepState{visiting: map[visit]struct{}{}, nesting: e.stream.nesting}
	}
	if !dialect.LimitsOutputDepth || e.stream.w != nil && e.v2 == nil {
		return min(e.depth.level, scan.MaxDepth/2)
	}
	d, out := e.depth.deep, e.storage[:i]
	for at := d.scanned; at < i; at++ {
		switch c := out[at]; c {
		case '"':
			at = scan.StringEnd(out, at) - 1
		case '[', '{':
			d.nesting++
			// An empty slice or map is exempt from the limit. In ASCII each closing bracket is two past its partner.
			if d.nesting > scan.MaxDepth && (at+1 == i || out[at+1] != c+2) {
				if e.v2 != nil {
					e.v2.tooDeep(at)
				}
				e.fail(dialect.TooDeep(at, scan.MaxDepth))
			}
		case ']', '}':
			d.nesting--
		}
	}
	d.scanned = i
	return d.nesting
}

// endDeep checks the rest of a deep value, which ends at i, and drops the bookkeeping.
//
//go:noinline
func (e *Encoder) endDeep(i int) {
	e.checkNesting(i)
	e.depth.deep = nil
}
