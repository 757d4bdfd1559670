package table

import (
	"math"
	"testing"

	"github.com/briskjson/briskjson/bench/internal/measure"
)

func TestComparisonPairsTheTurnsOfOneColumn(t *testing.T) {
	row := func(first error, seconds ...float64) Row {
		var turns [][]measure.Cost
		for _, s := range seconds {
			turns = append(turns, []measure.Cost{{Seconds: s}})
		}
		return checked{Row{Cells: []Cell{{Fault: first}, {}}}, 1, 1}.measured(turns)
	}
	c := Comparison{Before: row(nil, 100, 6), After: row(errWrong, 2)}
	if failed, faster := c.Speedup(0).Value, c.Speedup(1).Value; !math.IsNaN(failed) || math.Abs(faster-3) > 1e-9 {
		t.Errorf("ratios = %v and %v, want NaN and 3", failed, faster)
	}
}
