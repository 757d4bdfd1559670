// Package measure times operations against each other by the CPU time of the
// whole process, so that the garbage that each makes counts against it.
// Systems other than Unix use elapsed time.
package measure

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"
)

// An Op is the work to be timed, done once.
type Op func() error

// A Schedule says how long to measure.
type Schedule struct {
	Rounds int           // turns for each operation
	Turn   time.Duration // CPU time that one turn aims at
}

// A Cost is what one call of an [Op] takes.
type Cost struct {
	Seconds float64
	Allocs  float64
}

// Compare returns the cost of each operation. Within a round the operations
// take turns, in shuffled order, so that a change in the machine's speed falls
// on all alike and none always follows the same one.
//
// A cost's time is the geometric mean over the rounds. So the ratio of two is
// the geometric mean of their ratios within each round, from which that round's
// speed cancels. Medians would set one round against another.
func (s Schedule) Compare(ops []Op) ([]Cost, error) {
	var batches []batch
	for _, op := range ops {
		batches = append(batches, repeat(op))
	}
	return s.compare(batches, cpuTime)
}

// A batch calls an operation many times.
type batch func(calls int) error

// A clock returns the time since some fixed moment.
type clock func() time.Duration

func repeat(op Op) batch {
	return func(calls int) error {
		for range calls {
			if err := op(); err != nil {
				return err
			}
		}
		return nil
	}
}

func (s Schedule) compare(ops []batch, now clock) ([]Cost, error) {
	calls := make([]int, len(ops))
	for i, op := range ops {
		var err error
		if calls[i], err = callsPerTurn(op, s.Turn, now); err != nil {
			return nil, err
		}
	}
	turns := make([][]Cost, len(ops))
	for range s.Rounds {
		for _, i := range rand.Perm(len(ops)) {
			cost, err := takeTurn(ops[i], calls[i], now)
			if err != nil {
				return nil, err
			}
			turns[i] = append(turns[i], cost)
		}
	}
	costs := make([]Cost, len(ops))
	for i := range costs {
		costs[i] = meanCost(turns[i])
	}
	return costs, nil
}

// callsPerTurn estimates how many calls of op fill a turn.
func callsPerTurn(op batch, turn time.Duration, now clock) (int, error) {
	for calls := 1; ; calls *= 4 {
		cost, err := takeTurn(op, calls, now)
		if err != nil {
			return 0, err
		}
		if cost.Seconds*float64(calls) > turn.Seconds()/8 {
			return int(turn.Seconds()/cost.Seconds) + 1, nil
		}
	}
}

func takeTurn(op batch, calls int, now clock) (Cost, error) {
	// A pool survives one collection and not two. So this drops the buffers of
	// the previous turn, and starts op with its own at hand and no garbage.
	runtime.GC()
	if err := op(1); err != nil {
		return Cost{}, err
	}
	runtime.GC()

	allocs := allocations()
	start := now()
	if err := op(calls); err != nil {
		return Cost{}, err
	}
	// A coarse clock may not have moved, and one zero would be the whole of a geometric mean.
	elapsed := max(now()-start, time.Nanosecond)
	allocs = allocations() - allocs
	return Cost{Seconds: elapsed.Seconds() / float64(calls), Allocs: float64(allocs) / float64(calls)}, nil
}

func allocations() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Mallocs
}

func meanCost(turns []Cost) Cost {
	var logs float64
	var allocs []float64
	for _, turn := range turns {
		logs += math.Log(turn.Seconds)
		allocs = append(allocs, turn.Allocs)
	}
	return Cost{Seconds: math.Exp(logs / float64(len(turns))), Allocs: Median(allocs)}
}

// Median sorts the values and returns their median.
func Median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
