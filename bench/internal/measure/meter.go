package measure

import (
	"runtime"
	"runtime/debug"
	"time"
)

// A Meter times turns of operations in this process, which it gives a live heap with [KeepLiveHeap].
//
// With that heap a collection is rarer than a turn, and would fall on whichever operation was
// running. So the meter collects by itself, off the clock, whenever the heap has doubled, as Go does
// by default. It charges each operation a share of that time for each byte that it allocates.
type Meter struct {
	turn  time.Duration
	now   clock
	width int // goroutines that run an operation at once

	live       uint64        // bytes that the latest collection left
	collection time.Duration // what that collection took

	gcPercent, procs int // the settings that Close restores
}

// A batch calls an operation many times.
type batch func(calls int) error

// An operation is one that a meter has entered.
type operation struct {
	batch        batch
	bytesPerCall uint64 // allocated in its latest turn
}

// A clock returns the time since some fixed moment.
type clock func() time.Duration

// NewMeter returns a meter whose turns aim at the given CPU time. Go's own collections are off until it is closed.
func NewMeter(turn time.Duration) *Meter { return newMeter(turn, cpuTime, 1) }

func newMeter(turn time.Duration, now clock, width int) *Meter {
	KeepLiveHeap()
	m := &Meter{turn: turn, now: now, width: width, gcPercent: debug.SetGCPercent(-1), procs: runtime.GOMAXPROCS(width)}
	// The first collection also clears away what came before, so only the second has the usual cost.
	m.collect()
	m.collect()
	return m
}

// Close gives the collector back to the runtime.
func (m *Meter) Close() {
	debug.SetGCPercent(m.gcPercent)
	runtime.GOMAXPROCS(m.procs)
}

// Enter finds how many calls of an operation fill a turn. It calls newOp once for each of the meter's goroutines.
func (m *Meter) Enter(newOp func() Op) (Contender, error) {
	workers := make([]batch, m.width)
	for i := range workers {
		workers[i] = repeat(newOp())
	}
	op := &operation{batch: together(workers)}
	for calls := 1; ; calls *= 4 {
		cost, err := m.takeTurn(op, calls)
		if err != nil {
			return nil, err
		}
		seconds := cost.Seconds * float64(m.width)
		if seconds*float64(calls) > m.turn.Seconds()/8 {
			calls = int(m.turn.Seconds()/seconds) + 1
			return func() (Cost, error) { return m.takeTurn(op, calls) }, nil
		}
	}
}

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

func (m *Meter) takeTurn(op *operation, calls int) (Cost, error) {
	// The first call is not counted. It refills the pools and caches that other turns have emptied.
	if _, err := m.run(op.batch, 1); err != nil {
		return Cost{}, err
	}
	// The meter can only collect between batches, so each may add no more than about a quarter to the heap.
	most := max(int(m.live/4/max(op.bytesPerCall, 1)), 1)
	var seconds float64
	var allocs, bytes uint64
	for left := calls; left > 0; left -= most {
		used, err := m.run(op.batch, min(left, most))
		if err != nil {
			return Cost{}, err
		}
		seconds += used.elapsed.Seconds() + m.collection.Seconds()*float64(used.bytes)/float64(m.live)
		allocs, bytes = allocs+used.allocs, bytes+used.bytes
	}
	op.bytesPerCall = bytes / uint64(calls)
	total := float64(calls * m.width)
	return Cost{Seconds: seconds / total, Allocs: float64(allocs) / total}, nil
}

// A usage is what one batch took.
type usage struct {
	elapsed       time.Duration
	allocs, bytes uint64
}

func (m *Meter) run(op batch, calls int) (usage, error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := m.now()
	err := op(calls)
	// A coarse clock may not have moved, and one zero would be the whole of a geometric mean.
	elapsed := max(m.now()-start, time.Nanosecond)
	runtime.ReadMemStats(&after)
	if after.HeapAlloc >= 2*m.live {
		m.collect()
	}
	return usage{elapsed, after.Mallocs - before.Mallocs, after.TotalAlloc - before.TotalAlloc}, err
}

func (m *Meter) collect() {
	start := m.now()
	runtime.GC()
	m.collection = m.now() - start
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	m.live = stats.HeapAlloc
}
