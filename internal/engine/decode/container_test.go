package decode

import (
	"fmt"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// repeated returns n items, each made from a format and its number, with commas between.
func repeated(format string, n int) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ",")
}

// lengths rise and fall, so that scratch grows by several segments and the expected length is wrong both ways.
var lengths = []int{0, 1, 1, 2, 4, 5, 3, 3, 9, 33, 700, 2, 1, 0}

func TestSlice(t *testing.T) {
	for _, n := range lengths {
		sameAsStandard(t, zero[[]int], "["+repeated("%d", n)+"]")
		sameAsStandard(t, zero[[][]string], "["+repeated(`["%d","x"]`, n)+"]")
		// Scratch must be zero again after the first of these, or the second would show its A.
		sameAsStandard(t, zero[[]outer], "["+repeated(`{"A":%d}`, n)+"]", "["+repeated(`{"B":"%d"}`, n)+"]")
		sameAsStandard(t, func() []inner { return []inner{{1, 2}, {3, 4}}[:1] }, "["+repeated(`{"X":%d}`, n)+"]")
	}
}

func TestArray(t *testing.T) {
	sameAsStandard(t, func() [2]inner { return [2]inner{{1, 2}, {3, 4}} }, `[]`, `null`, `[{"X":5}]`, `[{},{},{"X":"skipped"}]`, `[1,{}]`, `{}`)
}

func TestMap(t *testing.T) {
	for _, n := range lengths {
		for _, member := range []string{`"k%d":1`, `"\u006b%d" : 1`, `"same":%d`, `"k%d":"wrong"`} {
			input := "{" + repeated(member, n) + "}"
			sameAsStandard(t, zero[map[string]int], input) // collected in scratch
			sameAsStandard(t, zero[map[string]int16], input)
			sameAsStandard(t, func() map[string]int { return map[string]int{"k0": 7, "old": 8} }, input)
			sameAsStandard(t, zero[any], input)
		}
	}
}

func TestExpectedLenFollowsRecentSlices(t *testing.T) {
	var s segmentStack[segment]
	for _, step := range []struct{ n, times, want int }{{3, 1, 3}, {2, 5, 3}, {2, 1, 2}, {100, 1, 0}, {1, 1, 1}} {
		for range step.times {
			s.learn(step.n, 8)
		}
		if s.expectedLen != step.want {
			t.Errorf("after %d slices of %d: %d, want %d", step.times, step.n, s.expectedLen, step.want)
		}
	}
}

// The steps take pointers to their callers' variables, which must not make those escape to the heap.
func TestStepsLetNoDestinationEscape(t *testing.T) {
	d := newDecoder(t, `"" 1 true`, 0)
	allocations := testing.AllocsPerRun(10, func() {
		var s string
		var n int
		var f float64
		var b bool
		d.Float64(d.String(0, &s), &f)
		d.Bool(d.IntField(len(`""`), &n), &b)
	})
	if allocations != 0 && mem.Unsafe {
		t.Errorf("%v allocations", allocations)
	}
}
