// Package measure times operations against each other by the CPU time of the
// whole process, so that the garbage that each makes counts against it.
// Systems other than Unix use elapsed time.
package measure

import (
	"math/rand/v2"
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

// A Contender takes one turn of an operation, in this process or another.
type Contender func() (Cost, error)

// Compare returns the [MeanCost] of each operation, when they take turns on one [Meter].
func (s Schedule) Compare(ops []Op) ([]Cost, error) {
	meter := NewMeter(s.Turn)
	defer meter.Close()
	contenders := make([]Contender, len(ops))
	for i, op := range ops {
		var err error
		if contenders[i], err = meter.Enter(func() Op { return op }); err != nil {
			return nil, err
		}
	}
	turns, err := s.Alternate(contenders)
	var costs []Cost
	for _, own := range turns {
		costs = append(costs, MeanCost(own))
	}
	return costs, err
}

// Alternate returns each contender's cost in each round. Within a round they take turns in shuffled
// order, so that a change in the machine's speed falls on all alike and none always follows the same one.
func (s Schedule) Alternate(contenders []Contender) ([][]Cost, error) {
	turns := make([][]Cost, len(contenders))
	for range s.Rounds {
		for _, i := range rand.Perm(len(contenders)) {
			cost, err := contenders[i]()
			if err != nil {
				return nil, err
			}
			turns[i] = append(turns[i], cost)
		}
	}
	return turns, nil
}

// MeanCost sums up the turns of one contender.
//
// Its time is the geometric mean over the rounds. So the ratio of two is
// the geometric mean of their ratios within each round, from which that round's
// speed cancels. Medians would set one round against another.
func MeanCost(turns []Cost) Cost {
	var seconds, allocs []float64
	for _, turn := range turns {
		seconds, allocs = append(seconds, turn.Seconds), append(allocs, turn.Allocs)
	}
	return Cost{Seconds: geometricMean(seconds).Value, Allocs: Median(allocs)}
}

// Median sorts the values and returns their median.
func Median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
