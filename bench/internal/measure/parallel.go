package measure

import (
	"errors"
	"runtime"
	"sync"
	"time"
)

// CompareParallel is like [Schedule.Compare], but runs each operation on one
// goroutine for each CPU, and goes by elapsed time. Each of makers is called
// once for each goroutine. A cost is that of a call when all of them share the work.
func (s Schedule) CompareParallel(makers []func() Op) ([]Cost, error) {
	width := runtime.NumCPU()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(width))

	var batches []batch
	for _, newOp := range makers {
		workers := make([]batch, width)
		for i := range workers {
			workers[i] = repeat(newOp())
		}
		batches = append(batches, together(workers))
	}
	start := time.Now()
	costs, err := s.compare(batches, func() time.Duration { return time.Since(start) })
	for i := range costs {
		costs[i].Seconds /= float64(width)
		costs[i].Allocs /= float64(width)
	}
	return costs, err
}

func together(workers []batch) batch {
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
