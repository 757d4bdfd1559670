// Package fake draws plausible values, the same on every run.
package fake

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

// A Source is a seeded source of values.
type Source struct{ *rand.Rand }

// New returns a source at the start of its sequence.
func New() Source { return Source{rand.New(rand.NewPCG(1, 1))} }

var vocabulary = strings.Fields(`
	account agent api backend batch billing cache catalog checkout client config cluster
	data deploy edge event export feed gateway health image index ingest job ledger log
	metrics network node notify order payment proxy queue release report request router
	scheduler search server session storage stream sync timeout token upload web worker`)

// Between returns a number from low to high, both included.
func (f Source) Between(low, high int) int { return low + f.IntN(high-low+1) }

// Percent is true with the given chance.
func (f Source) Percent(chance int) bool { return f.IntN(100) < chance }

// OneOf returns one of the choices.
func (f Source) OneOf(choices ...string) string { return choices[f.IntN(len(choices))] }

// Word returns a word of the kind that names services.
func (f Source) Word() string { return f.OneOf(vocabulary...) }

// Words returns n of [Source.Word], joined by the separator.
func (f Source) Words(n int, separator string) string {
	return strings.Join(Several(n, f.Word), separator)
}

// Letters returns n bytes of the alphabet.
func (f Source) Letters(n int, alphabet string) string {
	return string(Several(n, func() byte { return alphabet[f.IntN(len(alphabet))] }))
}

// Hex returns n hexadecimal digits.
func (f Source) Hex(n int) string { return f.Letters(n, "0123456789abcdef") }

// Token returns n letters and digits.
func (f Source) Token(n int) string {
	return f.Letters(n, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789")
}

// UUID returns 32 hexadecimal digits in five groups.
func (f Source) UUID() string {
	return strings.Join([]string{f.Hex(8), f.Hex(4), f.Hex(4), f.Hex(4), f.Hex(12)}, "-")
}

// Digits returns n decimal digits other than zero.
func (f Source) Digits(n int) string { return f.Letters(n, "123456789") }

// Domain returns a name under .example.
func (f Source) Domain() string { return f.Words(2, "") + ".example" }

// IP returns a private IPv4 address.
func (f Source) IP() string { return fmt.Sprintf("10.%d.%d.%d", f.IntN(256), f.IntN(256), f.IntN(256)) }

// Instant returns a whole second of the year 2025.
func (f Source) Instant() time.Time {
	return time.Date(2025, time.January, 1, 0, 0, f.IntN(365*24*60*60), 0, time.UTC)
}

// Several returns n results of next.
func Several[T any](n int, next func() T) []T {
	items := make([]T, n)
	for i := range items {
		items[i] = next()
	}
	return items
}

// Maybe returns v with the given chance in a hundred, and otherwise the zero value.
func Maybe[T any](f Source, chance int, v T) (zero T) {
	if f.Percent(chance) {
		return v
	}
	return zero
}
