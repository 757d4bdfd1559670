package decode_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/internal/engine/decode"
)

type status string

type line struct {
	SKU      string  `json:"sku"`
	Quantity int     `json:"quantity"`
	Price    float64 `json:"price"`
	Gift     bool    `json:"gift"`
}

type order struct {
	ID       int64             `json:"id"`
	Customer string            `json:"customer"`
	Status   status            `json:"status"`
	Placed   time.Time         `json:"placed"`
	Note     *string           `json:"note"`
	Rank     *int32            `json:"rank"`
	Place    [2]float64        `json:"place"`
	Lines    []line            `json:"lines"`
	Labels   map[string]string `json:"labels"`
}

func orders(n int) []order {
	all := make([]order, n)
	for i := range all {
		all[i] = order{
			ID: int64(i) * 7919, Customer: fmt.Sprint("customer number ", i), Status: "paid", Placed: time.Unix(1.7e9+int64(i), 0).UTC(),
			Rank: new(int32(i)), Place: [2]float64{float64(i) / 7, -3.25}, Labels: map[string]string{"region": "eu", "tier": fmt.Sprint(i % 5)},
		}
		if i%2 == 0 {
			all[i].Note = new("leave it \"next door\"\n")
		}
		for k := range 1 + i%4 {
			all[i].Lines = append(all[i].Lines, line{fmt.Sprint("sku-", i*k), k + 1, 9.99 * float64(k), k == 2})
		}
	}
	return all
}

// A workload is a document, and a function that returns a new destination for it.
type workload struct {
	name string
	data []byte
	new  func() any
}

func workloadOf[T any](name string, value any) workload {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return workload{name, data, func() any { return new(T) }}
}

func workloads() []workload {
	many := orders(50)
	var sorted any // a map is written with its keys sorted, and so in another order than the fields have
	if err := json.Unmarshal(workloadOf[any]("", many).data, &sorted); err != nil {
		panic(err)
	}
	counts, numbers := map[int]int{}, make([]float64, 500)
	for i := range numbers {
		counts[i], numbers[i] = i*i, float64(i)/3
	}
	indented := workloadOf[[]order]("Indented", many)
	indented.data, _ = json.MarshalIndent(many, "", "  ")
	return []workload{
		workloadOf[line]("Tiny", many[1].Lines[1]),
		workloadOf[order]("Small", many[2]),
		workloadOf[[]order]("Structs", many),
		indented,
		workloadOf[[]order]("SortedKeys", sorted),
		workloadOf[[]struct {
			ID int64 `json:"id"`
		}]("UnknownKeys", many),
		workloadOf[any]("Any", many),
		workloadOf[map[int]int]("IntegerKeys", counts),
		workloadOf[[]float64]("Numbers", numbers),
		workloadOf[[]string]("Strings", strings.Fields(strings.Repeat("short a-somewhat-longer-word größer ", 100))),
	}
}

func benchmark(b *testing.B, unmarshal func(data []byte, v any) error) {
	for _, w := range workloads() {
		b.Run(w.name, func(b *testing.B) {
			b.SetBytes(int64(len(w.data)))
			b.ReportAllocs()
			for b.Loop() {
				if err := unmarshal(w.data, w.new()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkUnmarshal(b *testing.B) {
	benchmark(b, func(data []byte, v any) error { return decode.Unmarshal(data, v, 0, 0) })
}

func BenchmarkRejectDuplicateKeys(b *testing.B) {
	benchmark(b, func(data []byte, v any) error { return decode.Unmarshal(data, v, decode.RejectDuplicateKeys, 0) })
}
