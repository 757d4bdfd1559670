package work

import (
	"math/rand/v2"
	"strings"
	"time"
)

// Rand is the seeded source of all data.
var Rand = rand.New(rand.NewPCG(20261229, 1))

// The last two words are the only ones that are not ASCII.
var words = strings.Fields("order invoice cluster shard the of and to a in latency request retry queue customer payment " +
	"service gateway timeout cache index value region deploy replica because however with for that is café naïve")

// Word returns an ASCII word.
func Word() string { return words[Rand.IntN(len(words)-2)] }

// Text returns n words of prose, with a few newlines, quotes and accents.
func Text(n int) string {
	var b strings.Builder
	for range n {
		w := words[Rand.IntN(len(words))]
		switch Rand.IntN(40) {
		case 0:
			w += ".\n"
		case 1:
			w = `"` + w + `"`
		}
		b.WriteString(w + " ")
	}
	return b.String()
}

// Hex returns n hexadecimal digits.
func Hex(n int) string {
	b := make([]byte, n)
	for i := range b {
		b[i] = "0123456789abcdef"[Rand.IntN(16)]
	}
	return string(b)
}

// Time returns a whole second in 2026.
func Time() time.Time { return time.Unix(1767225600+Rand.Int64N(3e7), 0).UTC() }
