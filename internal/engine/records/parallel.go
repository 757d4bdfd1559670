package records

import (
	"reflect"
	"runtime"
	"slices"
	"sync"

	"github.com/briskjson/briskjson/internal/schema"
)

// A batch is big enough to hide the cost of handing it over, and small enough that one
// read makes work for everyone. A short record may still fill a large value, so the
// values have a limit of their own.
const (
	batchBytes       = 32 << 10
	batchValueBytes  = 512 << 10
	batchRecords     = 512
	batchesPerWorker = 6
)

// batch is a run of records that one goroutine decodes.
type batch[T any] struct {
	records []Record
	values  []T // fewer than the records if a user's method did not return
	panic   any // the panic of that method, or nil if it called runtime.Goexit
	done    chan struct{}
	memory  reused
}

// inParallel reads, splits and yields on the calling goroutine, and decodes on it and on others.
// A read can block and cannot be cancelled. So no other goroutine reads, and this one does so
// only after it has yielded every whole record.
func inParallel[T any](s *source, split splitter, c *Config, yield func(T, error) bool) {
	// The ring holds the batches that are pending, in the order of the stream.
	ring := make([]batch[T], batchesPerWorker*c.Workers)
	for i := range ring {
		ring[i].done = make(chan struct{}, 1)
		if c.NewArena != nil {
			ring[i].memory.arena = c.NewArena()
		}
	}
	batchLen := min(batchRecords, max(1, batchValueBytes/max(1, footprint(reflect.TypeFor[T](), map[reflect.Type]bool{}))))
	jobs := make(chan *batch[T], len(ring))
	var workers sync.WaitGroup
	for range c.Workers - 1 {
		workers.Go(func() {
			for b := range jobs {
				b.decode(c)
			}
		})
	}
	defer func() {
		close(jobs)
		for range jobs { // drop the batches that nobody has started
		}
		workers.Wait()
	}()

	for more := true; more; more = s.fill() {
		for oldest, pending := 0, 0; ; oldest, pending = (oldest+1)%len(ring), pending-1 {
			for ; pending < len(ring); pending++ {
				b := &ring[(oldest+pending)%len(ring)]
				if !b.gather(split, batchLen) {
					break
				}
				jobs <- b
			}
			if pending == 0 {
				break
			}
			ring[oldest].await(jobs, c)
			if !ring[oldest].deliver(c, yield) {
				return
			}
		}
	}
}

// footprint estimates the bytes that a short record can make a t take: its own size, and
// one of each other type that it leads to.
func footprint(t reflect.Type, counted map[reflect.Type]bool) int {
	if counted[t] {
		return 0
	}
	counted[t] = true
	size := int(t.Size())
	schema.AnyInline(t, func(part reflect.Type) bool {
		if kind := part.Kind(); kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map {
			size += footprint(part.Elem(), counted)
		}
		return false
	})
	return size
}

// gather fills b with at most the given number of records, and reports whether there were any.
func (b *batch[T]) gather(split splitter, maxLen int) bool {
	b.records = b.records[:0]
	for size, n := 0, 0; size < batchBytes && n < maxLen; n++ {
		b.records = append(b.records, Record{})
		if !split.next(&b.records[n], nil) {
			b.records = b.records[:n]
			break
		}
		size += len(b.records[n].Text)
	}
	return len(b.records) > 0
}

func (b *batch[T]) decode(c *Config) {
	clear(b.values)
	values, n := slices.Grow(b.values[:0], len(b.records))[:len(b.records)], 0
	defer func() {
		b.values, b.panic = values[:n], recover()
		b.done <- struct{}{}
	}()
	for ; n < len(values); n++ {
		c.decode(&b.records[n], &values[n], &b.memory)
	}
}

// await decodes other batches until b is done.
func (b *batch[T]) await(jobs <-chan *batch[T], c *Config) {
	for len(b.done) == 0 {
		select {
		case <-b.done:
			return
		case other := <-jobs:
			other.decode(c)
		}
	}
	<-b.done
}

// deliver yields the values of b. If decoding them ended in a panic or Goexit, it then repeats that on this goroutine.
func (b *batch[T]) deliver(c *Config, yield func(T, error) bool) bool {
	for i := range b.values {
		if !yield(b.values[i], c.errorOf(&b.records[i])) {
			return false
		}
	}
	if b.panic != nil {
		panic(b.panic)
	}
	if len(b.values) < len(b.records) {
		runtime.Goexit()
	}
	if b.memory.isYielded = true; b.memory.arena == nil || slices.ContainsFunc(b.records, func(r Record) bool { return r.Err != nil }) {
		b.values = nil // a user's method, or its error, may have kept its receiver
	}
	return true
}
