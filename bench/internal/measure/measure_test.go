package measure

import (
	"errors"
	"math"
	"slices"
	"testing"
	"time"
)

var brief = Schedule{Rounds: 3, Turn: time.Millisecond}

var sink *[64]byte

func TestCompareCountsAllocations(t *testing.T) {
	allocate := func(n int) Op {
		return func() error {
			for range n {
				sink = new([64]byte)
			}
			return nil
		}
	}
	costs, err := brief.Compare([]Op{allocate(0), allocate(3)})
	if err != nil {
		t.Fatal(err)
	}
	if math.Round(costs[0].Allocs) != 0 || math.Round(costs[1].Allocs) != 3 || sink == nil {
		t.Errorf("costs = %v, want 0 and 3 allocations", costs)
	}
}

func TestCompareRotates(t *testing.T) {
	var order []byte
	named := func(name byte) Op {
		return func() error {
			order = append(order, name)
			return nil
		}
	}
	if _, err := brief.Compare([]Op{named('a'), named('b'), named('c')}); err != nil {
		t.Fatal(err)
	}
	const calibration, rounds = "abc", "abc" + "bca" + "cab"
	if got := string(slices.Compact(order)); got != calibration+rounds {
		t.Errorf("order = %s, want %s", got, calibration+rounds)
	}
}

func TestCompareStopsAtAnError(t *testing.T) {
	broken := errors.New("broken")
	if _, err := brief.Compare([]Op{func() error { return broken }}); !errors.Is(err, broken) {
		t.Errorf("error = %v, want %v", err, broken)
	}
}

func TestMedian(t *testing.T) {
	if odd, even := Median([]float64{9, 1, 2}), Median([]float64{9, 1, 2, 4}); odd != 2 || even != 3 {
		t.Errorf("medians = %v and %v, want 2 and 3", odd, even)
	}
}
