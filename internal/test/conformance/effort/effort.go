// Package effort gives random tests their seed and their number of rounds, which the
// variables BRISKJSON_SEED and BRISKJSON_EFFORT change. Both are 1 by default.
package effort

import (
	"hash/fnv"
	"math/rand/v2"
	"os"
	"strconv"
	"testing"
)

// Rand returns a source that depends only on the test's name and BRISKJSON_SEED.
func Rand(tb testing.TB) *rand.Rand {
	tb.Helper()
	seed := setting(tb, "BRISKJSON_SEED")
	tb.Cleanup(func() {
		if tb.Failed() {
			tb.Logf("BRISKJSON_SEED=%d BRISKJSON_EFFORT=%d", seed, setting(tb, "BRISKJSON_EFFORT"))
		}
	})
	name := fnv.New64a()
	_, _ = name.Write([]byte(tb.Name())) // A hash never fails.
	return rand.New(rand.NewPCG(uint64(seed), name.Sum64()))
}

// Rounds multiplies the usual count by BRISKJSON_EFFORT, and takes an eighth of that under -short.
func Rounds(tb testing.TB, usual int) int {
	tb.Helper()
	rounds := usual * setting(tb, "BRISKJSON_EFFORT")
	if testing.Short() {
		return max(1, rounds/8)
	}
	return rounds
}

func setting(tb testing.TB, name string) int {
	tb.Helper()
	text := os.Getenv(name)
	if text == "" {
		return 1
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		tb.Fatalf("%s=%s: want a positive integer", name, text)
	}
	return n
}
