package encode

import (
	"encoding/json"
	"math/bits"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

const (
	// shallow is the level up to which entering a value costs only a count.
	shallow = 64
	// cycleLevel is where encoding/json starts to look for cycles. Starting at the same
	// place makes the error name the same type.
	cycleLevel = 1000
	// maxLevel keeps a long chain from overflowing the stack.
	maxLevel = 500_000 / (64 / bits.UintSize) / (64 / bits.UintSize)
)

// depths is the bookkeeping of a value that is not shallow.
type depths struct {
	visiting map[visit]struct{}
	entered  []visit // for each level past shallow; zero if it was not recorded
	// nesting is the depth of the output at scanned.
	nesting, scanned int
}

type visit struct {
	typ     reflect.Type
	address uintptr
	length  int
}

// enter records a pointer, slice or map at a level past shallow, and fails on a cycle.
func (e *Encoder) enter(i int, container any) {
	watch := e.level-e.uncounted > cycleLevel
	if depth := e.track(i); dialect.CyclesByDepth {
		watch = depth >= cycleLevel
	}
	e.record(i, reflect.ValueOf(container), watch)
}

// Descend counts a step that encoding/json does not, so that no chain or cycle of them
// can overflow the stack: through an embedded pointer, or with nil into the value
// that an interface holds. [Encoder.Ascend] must follow.
func (e *Encoder) Descend(i int, pointer any) {
	e.uncounted++
	if e.level++; e.level > shallow {
		e.track(i)
		e.record(i, reflect.ValueOf(pointer), false)
	}
}

// Ascend undoes [Encoder.Descend].
func (e *Encoder) Ascend() {
	e.uncounted--
	e.leave()
}

func (e *Encoder) record(i int, v reflect.Value, watch bool) {
	if e.level > maxLevel {
		if e.flags&inVersion2 != 0 {
			e.version2.cycle(i, nil)
		}
		e.fail(&json.UnsupportedValueError{Value: v, Str: "nested too deeply"})
	}
	var at visit
	// The cycles that encoding/json misses show only in the level.
	if v.IsValid() && (watch || e.level > 2*scan.MaxDepth) {
		at = visit{typ: v.Type(), address: v.Pointer()}
		if v.Kind() == reflect.Slice {
			at.length = v.Len()
		}
		if !dialect.CyclesByDepth && v.Kind() != reflect.Pointer {
			at.typ = nil
		}
		if _, again := e.deep.visiting[at]; again {
			if e.flags&inVersion2 != 0 {
				e.version2.cycle(i, v.Type())
			}
			e.fail(dialect.CycleError(v))
		}
		e.deep.visiting[at] = struct{}{}
	}
	e.deep.entered = append(e.deep.entered, at)
}

// leave undoes one step of level, and with it any enter.
func (e *Encoder) leave() {
	if e.level--; e.level >= shallow {
		e.deep.forget()
	}
}

//go:noinline
func (d *depths) forget() {
	last := len(d.entered) - 1
	delete(d.visiting, d.entered[last])
	d.entered = d.entered[:last]
}

// track returns the nesting of the output at i, where that has a limit. It reads
// the nesting from the output, so that shallow values pay nothing for it.
func (e *Encoder) track(i int) int {
	if e.deep == nil {
		e.deep = &depths{visiting: map[visit]struct{}{}, nesting: e.flushedDepth}
	}
	if !dialect.LimitsOutputDepth || e.sink != nil {
		return min(e.level, scan.MaxDepth/2)
	}
	d, out := e.deep, e.storage[:i]
	for at := d.scanned; at < i; at++ {
		switch c := out[at]; c {
		case '"':
			at = scan.StringEnd(out, at) - 1
		case '[', '{':
			// An empty slice or map escapes the limit.
			if d.nesting++; d.nesting > scan.MaxDepth && (at+1 == i || out[at+1] != c+2) {
				if e.flags&inVersion2 != 0 {
					e.version2.tooDeep(at)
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
