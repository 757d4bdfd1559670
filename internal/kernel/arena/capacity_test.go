package arena

import (
	"testing"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

func TestBufferHasTheCapacityOfAppend(t *testing.T) {
	for n := 1; n < 4*largestClass; n += 1 + n/50 {
		if got, want := cap(new(Arena).Buffer(n)), cap(mem.Uncleared(n)); got != want {
			t.Errorf("%d bytes get a capacity of %d, want %d", n, got, want)
		}
	}
}
