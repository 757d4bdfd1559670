package everyday

import (
	"math"
	"time"

	"github.com/briskjson/briskjson/bench/internal/fake"
)

// sliceOf returns what draws from low to high elements.
func sliceOf[T any](low, high int, next func(fake.Source) T) func(fake.Source) []T {
	return func(f fake.Source) []T {
		return fake.Several(f.Between(low, high), func() T { return next(f) })
	}
}

// newInteger has any length from a count's to that of a time in milliseconds.
func newInteger(f fake.Source) int64 {
	n := f.Int64N(int64(math.Pow10(f.Between(1, 13))))
	if f.Percent(10) {
		return -n
	}
	return n
}

func newString(f fake.Source) string {
	kinds := []func() string{f.Word, f.Word, f.Name, f.Email, f.UUID, f.URL, f.IP, f.Sentence}
	return kinds[f.IntN(len(kinds))]()
}

// newTime is mostly in UTC, and in whole seconds, milliseconds, microseconds or nanoseconds.
func newTime(f fake.Source) time.Time {
	unit := time.Duration(math.Pow10(3 * f.IntN(4)))
	t := f.Instant().Add(time.Duration(f.IntN(1e9)).Truncate(unit))
	if f.Percent(25) {
		return t.In(time.FixedZone("", f.Between(-8, 9)*60*60))
	}
	return t
}

// newWeight is a component of an embedding.
func newWeight(f fake.Source) float32 { return float32(f.NormFloat64() / 20) }

// newMeasurement is a price, a coordinate or the unrounded result of a calculation.
func newMeasurement(f fake.Source) float64 {
	switch f.IntN(3) {
	case 0:
		return price(f)
	case 1:
		return float64(f.Between(-180e6, 180e6)) / 1e6
	}
	return f.ExpFloat64() * math.Pow10(f.IntN(4))
}

type attachment struct {
	Name string `json:"name"`
	Type string `json:"content_type,omitempty"`
	Data []byte `json:"data"`
}

// newAttachment has about 48 KB of data.
func newAttachment(f fake.Source) attachment {
	data := fake.Several(f.Between(47000, 49000), func() byte { return byte(f.Uint32()) })
	return attachment{f.Words(2, "_"), f.OneOf("", "image/png", "application/pdf"), data}
}

type article struct {
	Title  string `json:"title"`
	Author string `json:"author,omitempty"`
	Body   string `json:"body"`
}

func newArticle(f fake.Source) article {
	return article{f.Sentence(), fake.Maybe(f, 70, f.Name()), f.Prose(f.Between(1000, 10000))}
}
