// Package synthetic makes up documents, in compact JSON and the same on every run.
package synthetic

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

// compact encodes v as most servers would: without escaping HTML.
func compact(v any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return bytes.TrimSpace(out.Bytes()), err
}

// A faker draws plausible values from a seeded source.
type faker struct{ *rand.Rand }

func newFaker() faker { return faker{rand.New(rand.NewPCG(1, 1))} }

var vocabulary = strings.Fields(`
	account agent api backend batch billing cache catalog checkout client config cluster
	data deploy edge event export feed gateway health image index ingest job ledger log
	metrics network node notify order payment proxy queue release report request router
	scheduler search server session storage stream sync timeout token upload web worker`)

// between returns a number from low to high, both included.
func (f faker) between(low, high int) int { return low + f.IntN(high-low+1) }

func (f faker) percent(chance int) bool { return f.IntN(100) < chance }

func (f faker) oneOf(choices ...string) string { return choices[f.IntN(len(choices))] }

func (f faker) word() string { return f.oneOf(vocabulary...) }

func (f faker) words(n int, separator string) string {
	return strings.Join(several(n, f.word), separator)
}

func (f faker) letters(n int, alphabet string) string {
	return string(several(n, func() byte { return alphabet[f.IntN(len(alphabet))] }))
}

func (f faker) hex(n int) string { return f.letters(n, "0123456789abcdef") }

func (f faker) token(n int) string {
	return f.letters(n, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789")
}

func (f faker) uuid() string {
	return strings.Join([]string{f.hex(8), f.hex(4), f.hex(4), f.hex(4), f.hex(12)}, "-")
}

func (f faker) digits(n int) string { return f.letters(n, "123456789") }

func (f faker) domain() string { return f.words(2, "") + ".example" }

func (f faker) ip() string { return fmt.Sprintf("10.%d.%d.%d", f.IntN(256), f.IntN(256), f.IntN(256)) }

// instant returns a whole second of the year 2025.
func (f faker) instant() time.Time {
	return time.Date(2025, time.January, 1, 0, 0, f.IntN(365*24*60*60), 0, time.UTC)
}

func several[T any](n int, next func() T) []T {
	items := make([]T, n)
	for i := range items {
		items[i] = next()
	}
	return items
}
