package measure

import (
	"math"
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

func readMetric(name string) float64 {
	samples := []metrics.Sample{{Name: name}}
	metrics.Read(samples)
	return float64(samples[0].Value.Uint64())
}

func TestLiveHeapIsAServers(t *testing.T) {
	KeepLiveHeap()
	runtime.GC()
	live, scanned := readMetric("/gc/heap/live:bytes"), readMetric("/gc/scan/heap:bytes")
	objects := readMetric("/gc/heap/objects:objects")
	if math.Abs(live/LiveHeap-1) > 0.1 || scanned < LiveHeap/10 || objects < 100_000 {
		t.Errorf("%.0f bytes are live, in %.0f objects, and %.0f are scanned; want 16 MB of small objects with pointers", live, objects, scanned)
	}
}

var garbage []byte

// On this test's clock a call takes a second, and a collection sixteen. So a MB of garbage costs about one more.
func TestGarbageCountsAgainstItsMaker(t *testing.T) {
	var calls time.Duration
	now := func() time.Duration {
		return (calls + 16*time.Duration(readMetric("/gc/cycles/forced:gc-cycles"))) * time.Second
	}
	for _, test := range []struct {
		megabytes int
		turn      time.Duration
	}{{0, 4 * time.Second}, {1, 4 * time.Second}, {3, 4 * time.Second}, {1, 200 * time.Second}} {
		var peak float64
		meter := newMeter(test.turn, now, 1)
		turn, err := meter.Enter(func() Op {
			return func() error {
				calls++
				garbage = make([]byte, test.megabytes<<20)
				garbage = nil
				peak = max(peak, readMetric("/memory/classes/heap/objects:bytes"))
				return nil
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		// Some of these turns have a collection and others none, which must not show.
		for range 8 {
			cost, err := turn()
			if want := float64(1 + test.megabytes); err != nil || math.Abs(cost.Seconds/want-1) > 0.1 {
				t.Errorf("%v: a call costs %v seconds, want %v; error %v", test, cost.Seconds, want, err)
			}
		}
		meter.Close()
		if peak > 3*LiveHeap {
			t.Errorf("%v: the heap grew to %.0f bytes", test, peak)
		}
	}
}
