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

// simulate lets contenders take turns that cost what cost says for their round, and returns their order too.
func simulate(t *testing.T, count, rounds int, cost func(op, round int) time.Duration) ([][]Cost, []int) {
	var order []int
	contenders := make([]Contender, count)
	for op := range contenders {
		contenders[op] = func() (Cost, error) {
			round := len(order) / count
			order = append(order, op)
			return Cost{Seconds: cost(op, round).Seconds()}, nil
		}
	}
	turns, err := Schedule{Rounds: rounds}.Alternate(contenders)
	if err != nil {
		t.Fatal(err)
	}
	return turns, order
}

func TestCompareAveragesTheRatiosOfRounds(t *testing.T) {
	// The rounds' ratios are 1, 8 and 1, on a machine that slows down. That of the medians would be 4.5.
	seconds := [][]time.Duration{{1, 2, 9}, {1, 16, 9}}
	turns, _ := simulate(t, 2, 3, func(op, round int) time.Duration { return seconds[op][round] * time.Second })
	if ratio := MeanCost(turns[1]).Seconds / MeanCost(turns[0]).Seconds; math.Abs(ratio-2) > 1e-9 {
		t.Errorf("ratio = %v, want 2", ratio)
	}
}

func TestCompareShufflesEachRound(t *testing.T) {
	_, order := simulate(t, 4, 30, func(int, int) time.Duration { return time.Second })
	seen := map[[4]int]bool{}
	for round := range slices.Chunk(order, 4) {
		seen[[4]int(round)] = true
		if !slices.Equal(slices.Sorted(slices.Values(round)), []int{0, 1, 2, 3}) {
			t.Errorf("a round has the turns %v, want one for each", round)
		}
	}
	if len(seen) <= 4 {
		t.Errorf("%d different orders, which is no more than rotating gives", len(seen))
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
