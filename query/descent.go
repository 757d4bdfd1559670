package query

import "github.com/briskjson/briskjson/internal/kernel/scan"

// A descent says how a Value was reached from other Values. Each step down passes over the inner value to find
// its end, so a walk would read a byte once for every level above it. To keep that linear, one step lists the ends of
// all long values below it, and the later steps use the list. A descent never changes. Nil is that of no steps.
type descent struct {
	steps int
	ends  scan.Ends
}

const (
	// stepsBeforeListing is about how many passes cost as much as making the list. Few documents are deeper.
	stepsBeforeListing = 16
	// leastTracked is the length below which a value can be read again at every level for less than a list costs.
	leastTracked = 256
)

// unlisted has the descents that only count, so that those steps allocate nothing.
var unlisted = func() (all [stepsBeforeListing]descent) {
	for n := range all {
		all[n].steps = n + 1
	}
	return all
}()

// into returns the descent that goes one step further, to the value with the given text.
func (d *descent) into(raw []byte) *descent {
	switch {
	case !scan.IsOpener(raw[0]):
		return nil
	case d == nil:
		return &unlisted[0]
	case !d.ends.IsZero():
		return d
	case d.steps < len(unlisted):
		return &unlisted[d.steps]
	}
	return &descent{ends: scan.ListEnds(raw)}
}

// part returns the Value for a part of the text that d leads to. It is small enough to be inlined.
func (d *descent) part(raw []byte) Value {
	if len(raw) < leastTracked {
		return Value{raw: raw}
	}
	return Value{raw, d.into(raw)}
}

func (v Value) walker() scan.Walker {
	if v.descent == nil {
		return scan.Walker{Text: v.raw}
	}
	return v.descent.ends.Walker(v.raw)
}

// shareEnds gives values the list of their document, since they may lie within each other.
func shareEnds(values []Value, ends scan.Ends) {
	listed := &descent{ends: ends}
	for n := range values {
		if len(values[n].raw) >= leastTracked {
			values[n].descent = listed
		}
	}
}
