//go:build !race

package segmentio

import (
	"testing"

	theirs "github.com/segmentio/encoding/json"

	"github.com/briskjson/briskjson/bench/internal/corpus"
	"github.com/briskjson/briskjson/bench/internal/types/generated"
	"github.com/briskjson/briskjson/bench/internal/types/plain"
	ours "github.com/briskjson/briskjson/json"
)

// Where segmentio makes no allocation, none is the best there is.
func TestZeroCopyAllocatesLess(t *testing.T) {
	document, err := corpus.File("golang_source")()
	if err != nil {
		t.Fatal(err)
	}
	reused := new(plain.SourceHistory)
	limit := testing.AllocsPerRun(5, func() { _, err = theirs.Parse(document, reused, theirs.ZeroCopy) })
	if err != nil {
		t.Fatal(err)
	}
	for _, v := range []any{new(plain.SourceHistory), new(generated.SourceHistory)} {
		parse := func() { _, err = ours.Parse(document, v, ours.ZeroCopy) }
		parse() // The second call takes another path, and builds the functions for it.
		got := testing.AllocsPerRun(5, parse)
		if t.Logf("%T: %v allocations, segmentio %v", v, got, limit); got >= max(limit, 1) || err != nil {
			t.Errorf("want none or fewer than segmentio, and no error: %v", err)
		}
	}
}
