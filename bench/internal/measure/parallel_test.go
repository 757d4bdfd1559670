package measure

import (
	"runtime"
	"testing"
	"time"
)

func TestParallelMeterCountsPerCall(t *testing.T) {
	before := runtime.GOMAXPROCS(0)
	var kept []*[]byte
	newOp := func() Op {
		slot := new([]byte)
		kept = append(kept, slot)
		return func() error {
			*slot = make([]byte, 64)
			return nil
		}
	}
	meter := NewParallelMeter(20 * time.Millisecond)
	turn, err := meter.Enter(newOp)
	if err != nil {
		t.Fatal(err)
	}
	cost, err := turn()
	meter.Close()
	if err != nil {
		t.Fatal(err)
	}
	if allocs := cost.Allocs; allocs < 1 || allocs >= 2 {
		t.Errorf("%v allocations per call, want 1 and a share of the goroutines'", allocs)
	}
	if len(kept) != runtime.NumCPU() || runtime.GOMAXPROCS(0) != before {
		t.Errorf("%d operations on %d CPUs; GOMAXPROCS went from %d to %d", len(kept), runtime.NumCPU(), before, runtime.GOMAXPROCS(0))
	}
}
