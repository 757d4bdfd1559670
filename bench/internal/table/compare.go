package table

import (
	"math"
	"os"

	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/bench/internal/workload"
)

// A Comparison is one row, measured in two builds in the same rounds.
type Comparison struct{ Before, After Row }

// Compare measures a row in baseline, which is another build of the running program, and in this one.
// Each has one process for the row, and the two take turns. Both must begin by calling [Serve].
func (t Table) Compare(baseline string, w workload.Workload, schedule measure.Schedule) (Comparison, error) {
	self, err := os.Executable()
	if err != nil {
		return Comparison{}, err
	}
	document, err := w.Load()
	if err != nil {
		return Comparison{}, err
	}
	rows, err := t.measureIn([]string{baseline, self}, w, document, schedule)
	if err != nil {
		return Comparison{}, err
	}
	return Comparison{Before: rows[0], After: rows[1]}, nil
}

// Speedup returns a column's speed after over its speed before. That is NaN if either build
// was not measured, so that a failure cannot improve a mean.
func (c Comparison) Speedup(column int) measure.Ratio {
	before, after := c.Before.Cells[column], c.After.Cells[column]
	if before.Fault != nil || after.Fault != nil {
		return measure.Ratio{Value: math.NaN(), Margin: math.NaN()}
	}
	return measure.Speedup(before.turns, after.turns)
}
