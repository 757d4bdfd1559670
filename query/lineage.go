package query

import "github.com/briskjson/briskjson/internal/kernel/scan"

// A lineage keeps a walk from Value to Value linear. Each step down passes over the child to find its end, so a byte
// would be read once for every level above it. A lineage therefore counts the steps. After some, it lists the ends of
// all long values below, and later steps look them up. It is immutable, and nil for a Value that came straight from a
// document.
type lineage struct {
	steps int
	ends  scan.Ends
}

const (
	// stepsBeforeListing is about how many passes cost as much as making the list of ends. Few documents are deeper.
	stepsBeforeListing = 16
	// minTrackedLength is the length below which a value can be read again at every level for less than a list costs.
	minTrackedLength = 256
)

// counters has the lineages that only count steps, so that those steps allocate nothing.
var counters = func() (all [stepsBeforeListing]lineage) {
	for n := range all {
		all[n].steps = n + 1
	}
	return all
}()

// into returns the lineage of a child with the given text.
func (l *lineage) into(raw []byte) *lineage {
	switch {
	case !scan.IsOpener(raw[0]):
		return nil
	case l == nil:
		return &counters[0]
	case !l.ends.IsZero():
		return l
	case l.steps < len(counters):
		return &counters[l.steps]
	}
	return &lineage{ends: scan.ListEnds(raw)}
}

// part returns the Value for a child with the given text. It is small enough to be inlined.
func (l *lineage) part(raw []byte) Value {
	if len(raw) < minTrackedLength {
		return Value{raw: raw}
	}
	return Value{raw, l.into(raw)}
}

func (v Value) walker() scan.Walker {
	if v.lineage == nil {
		return scan.Walker{Text: v.raw}
	}
	return v.lineage.ends.Walker(v.raw)
}

// shareEnds gives the values their document's list of ends. They may contain each other, so each making its own would
// be quadratic.
func shareEnds(values []Value, ends scan.Ends) {
	listed := &lineage{ends: ends}
	for n := range values {
		if len(values[n].raw) >= minTrackedLength {
			values[n].lineage = listed
		}
	}
}
