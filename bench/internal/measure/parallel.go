package measure

import (
	"errors"
	"runtime"
	"sync"
	"time"
)

// NewParallelMeter is like [NewMeter], but runs each operation on one goroutine for each CPU,
// and goes by elapsed time. A cost is that of a call when all of them share the work.
func NewParallelMeter(turn time.Duration) *Meter {
	start := time.Now()
	return newMeter(turn, func() time.Duration { return time.Since(start) }, runtime.NumCPU())
}

func together(workers []batch) batch {
	if len(workers) == 1 {
		return workers[0]
	}
	return func(calls int) error {
		errs := make([]error, len(workers))
		var group sync.WaitGroup
		for i, worker := range workers {
			group.Go(func() { errs[i] = worker(calls) })
		}
		group.Wait()
		return errors.Join(errs...)
	}
}
