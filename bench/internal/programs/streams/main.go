// Streams is the program behind internal/cmd/streams, where its use is described.
package main

import (
	"flag"
	"fmt"
	"io"
	"iter"
	"log"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/bench/internal/synthetic"
	"github.com/briskjson/briskjson/bench/internal/types/generated"
	"github.com/briskjson/briskjson/bench/internal/types/plain"
	"github.com/briskjson/briskjson/json"
)

func main() {
	megabytes := flag.Int("mb", 1000, "size of one stream in MB")
	turns := flag.Int("turns", 1, "streams for each row; the median is reported")
	engine := flag.Bool("engine", false, "use the type without generated code")
	flag.Parse()
	measure.KeepLiveHeap()
	record, err := synthetic.Order()
	if err != nil {
		log.Fatal(err)
	}
	count := max(*megabytes*1e6/len(record), 1)
	rows := rowsFor[generated.Order](record, count)
	if *engine {
		rows = rowsFor[plain.Order](record, count)
	}

	speeds := make([][]float64, len(rows))
	for range max(*turns, 1) {
		for i, row := range rows {
			runtime.GOMAXPROCS(row.cores)
			start := time.Now()
			if err := row.run(); err != nil {
				log.Fatalf("%s: %v", row.name, err)
			}
			speeds[i] = append(speeds[i], float64(count*len(record))/1e6/time.Since(start).Seconds())
		}
	}
	median := func(i int) float64 { return slices.Sorted(slices.Values(speeds[i]))[len(speeds[i])/2] }
	fmt.Printf("%d records of %d bytes\n\n| call | cores | MB/s | ratio |\n|---|--:|--:|---|\n", count, len(record))
	for i, row := range rows {
		fmt.Printf("| %s | %d | %.0f | %.2fx %s on one core |\n", row.name, row.cores, median(i), median(i)/median(row.against), rows[row.against].name)
	}
	fmt.Printf("\nPeak resident memory, with %d MB of live heap: %s\n", measure.LiveHeap>>20, peakMemory())
}

type row struct {
	name    string
	cores   int
	against int // the row to compare with
	run     func() error
}

func rowsFor[T any](record []byte, count int) []row {
	lines := func(cores json.Parallel) func() error {
		return func() error { return drain(json.Lines[T](repeat(record, "\n", count), cores), count) }
	}
	array := func(before, after string) io.Reader {
		return io.MultiReader(strings.NewReader(before+"["), repeat(record, ",", count-1), repeat(record, "]"+after, 1))
	}
	elements := func(cores json.Parallel) func() error {
		return func() error { return drain(json.Elements[T](array("", ""), cores), count) }
	}
	nested := func(cores json.Parallel, at json.At, want int) func() error {
		return func() error {
			return drain(json.Elements[T](array(`{"data":{"items":`, `},"more":[]}`), cores, at), want)
		}
	}
	unmarshal := func() (err error) {
		for i := 0; i < count && err == nil; i++ {
			err = json.Unmarshal(record, new(T))
		}
		return err
	}
	return []row{
		{"Unmarshal", 1, 0, unmarshal},
		{"Lines", 1, 0, lines(1)}, {"Lines", 2, 1, lines(2)},
		{"Elements", 1, 0, elements(1)}, {"Elements", 2, 3, elements(2)},
		{"Elements with At", 1, 3, nested(1, "/data/items", count)}, {"Elements with At", 2, 5, nested(2, "/data/items", count)},
		{"Elements with At, passing the array", 1, 3, nested(1, "/more", 0)},
		{"Decoder.Skip", 1, 3, func() error { return json.NewDecoder(array("", "")).Skip() }},
	}
}

func drain[T any](values iter.Seq2[T, error], want int) error {
	got := 0
	for _, err := range values {
		if got++; err != nil {
			return err
		}
	}
	if got != want {
		return fmt.Errorf("got %d records, want %d", got, want)
	}
	return nil
}

// repeat returns a reader of count records, each followed by the separator.
func repeat(record []byte, separator string, count int) io.Reader {
	unit := string(record) + separator
	return io.LimitReader(&cycle{text: strings.Repeat(unit, 64)}, int64(count)*int64(len(unit)))
}

// cycle reads its text over and over.
type cycle struct {
	text string
	pos  int
}

func (c *cycle) Read(b []byte) (n int, _ error) {
	for n < len(b) {
		copied := copy(b[n:], c.text[c.pos:])
		n, c.pos = n+copied, (c.pos+copied)%len(c.text)
	}
	return n, nil
}

func peakMemory() string {
	status, _ := os.ReadFile("/proc/self/status")
	for line := range strings.Lines(string(status)) {
		if size, ok := strings.CutPrefix(line, "VmHWM:"); ok {
			return strings.TrimSpace(size)
		}
	}
	return "known only on Linux"
}
