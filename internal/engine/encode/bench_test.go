package encode

import (
	"encoding/json"
	"fmt"
	"io"
	"net/netip"
	"strings"
	"testing"
	"time"
)

type point struct {
	X, Y  int
	Label string `json:"label"`
	Shown bool   `json:"shown"`
}

type order struct {
	ID       int64     `json:"id"`
	Customer string    `json:"customer"`
	Note     string    `json:"note,omitempty"`
	Coupon   *string   `json:"coupon,omitempty"`
	Total    float64   `json:"total"`
	Count    int32     `json:"count,string"`
	Placed   time.Time `json:"placed"`
	Origin   *point    `json:"origin,omitempty"`
	Target   *point    `json:"target"`
	Route    []point   `json:"route"`
	Tags     []string  `json:"tags"`
	Extra    any       `json:"extra"`
}

// viaMarshal has the usual MarshalJSON method, which calls Marshal for another type.
type viaMarshal struct{ p point }

func (v viaMarshal) MarshalJSON() ([]byte, error) { return Marshal(&v.p, Standard) }

func sliceOf[T any](n int, element func(int) T) []T {
	s := make([]T, n)
	for i := range s {
		s[i] = element(i)
	}
	return s
}

func mapOf[K comparable, V any](n int, key func(int) K, value func(int) V) map[K]V {
	m := map[K]V{}
	for i := range n {
		m[key(i)] = value(i)
	}
	return m
}

func sampleInt(i int) int       { return i * 7919 }
func sampleString(i int) string { return fmt.Sprintf("%x_name", i*7919) }
func samplePoint(i int) point   { return point{i, -i * 31, sampleString(i), i%2 == 0} }

func sampleOrder(i int) order {
	return order{
		ID: int64(i) << 20, Customer: sampleString(i), Total: float64(i) * 1.25, Count: int32(i), Placed: time.Unix(int64(i)<<24, 0).UTC(),
		Origin: new(samplePoint(i)), Target: new(samplePoint(i + 1)), Route: sliceOf(3, samplePoint), Tags: sliceOf(2, sampleString),
	}
}

func sampleObject(i int) any {
	return map[string]any{"id": float64(i), "name": sampleString(i), "ok": true, "none": nil, "list": []any{1.5, "a", map[string]any{"k": "v"}}}
}

// samples has one value for each fast path.
var samples = []struct {
	name  string
	value any
}{
	{"SmallStruct", new(samplePoint(1))},
	{"StructByValue", samplePoint(1)},
	{"LargeStructs", new(sliceOf(20, sampleOrder))},
	{"Pointers", sliceOf(50, func(i int) *point { return new(samplePoint(i)) })},
	{"Arrays", sliceOf(50, func(i int) [2]int32 { return [2]int32{int32(i), 1} })},
	{"Strings", sliceOf(100, sampleString)},
	{"LongString", strings.Repeat("a line of \"prose\" <é>\n", 400)},
	{"Ints", sliceOf(100, sampleInt)},
	{"Floats", sliceOf(100, func(i int) float64 { return float64(i) / 7 })},
	{"Bytes", make([]byte, 4000)},
	{"Any", sliceOf(20, sampleObject)},
	{"AnyScalars", sliceOf(100, func(i int) any { return []any{nil, true, "text", 2.0}[i%4] })},
	{"AnyStructs", sliceOf(50, func(i int) any { return []any{samplePoint(i), new(samplePoint(i))}[i%2] })},
	{"SmallMaps", sliceOf(20, func(int) map[string]string { return mapOf(5, sampleString, sampleString) })},
	{"LargeMap", mapOf(200, sampleString, sampleInt)},
	{"MapOfStructs", mapOf(50, sampleString, samplePoint)},
	{"SmallMapsOfStructs", sliceOf(20, func(int) map[string]point { return mapOf(2, sampleString, samplePoint) })},
	{"IntKeys", mapOf(50, sampleInt, sampleString)},
	{"MarshalJSON", sliceOf(20, func(i int) viaMarshal { return viaMarshal{samplePoint(i)} })},
	{"MarshalText", sliceOf(20, func(i int) netip.Addr { return netip.AddrFrom4([4]byte{10, 0, 0, byte(i)}) })},
	{"RawMessage", sliceOf(20, func(int) json.RawMessage { return []byte(`{"a": [1, 2, "<b>"], "c": null}`) })},
}

// benchmarkSamples measures marshal on each sample, once the functions for its type are built.
func benchmarkSamples(b *testing.B, marshal func(any) ([]byte, error)) {
	for _, sample := range samples {
		b.Run(sample.name, func(b *testing.B) { benchmark(b, sample.value, marshal) })
	}
}

func benchmark(b *testing.B, v any, marshal func(any) ([]byte, error)) {
	out, err := marshal(v)
	if err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(out)))
	b.ReportAllocs()
	for b.Loop() {
		_, _ = marshal(v)
	}
}

func BenchmarkMarshal(b *testing.B) {
	benchmarkSamples(b, func(v any) ([]byte, error) { return Marshal(v, Standard) })
}

func BenchmarkMarshalIndent(b *testing.B) {
	benchmark(b, sliceOf(20, sampleOrder), func(v any) ([]byte, error) { return StandardEngine.MarshalIndent(v, Standard, "", "  ") })
}

func BenchmarkStream(b *testing.B) {
	benchmark(b, sliceOf(200, sampleOrder), func(v any) ([]byte, error) { return nil, Stream(io.Discard, v, Standard) })
}
