package toolchain

import (
	"strconv"
	"strings"
	"testing"
)

// TestWorkIsLinear counts the statements that run, through a
// coverage profile, so that it needs no clock.
func TestWorkIsLinear(t *testing.T) {
	m := newModule(t)
	m.race = false
	m.tags = strings.TrimPrefix(m.tags+",purego", ",") // Assembly would go uncounted.
	m.copy("testdata/work/work_test.go")
	m.buildTests("-covermode=count", "-coverpkg="+project+"/...")

	byteByByte := []string{"string", "escapes", "number", "space", "elements", "members", "nesting", "values"}
	for call, shapes := range map[string][]string{
		"Decode": byteByByte, "Token": byteByByte, "Unmarshal": {"unions", "peeking"},
		"Select": {"pointer", "$….a", "$….*", "$..*", "$..a.b", "$..a..b", "$..*..*..c", "$..[?@..c]", "$..[?@==$.a.a]", "$..[?@==@.a]"},
	} {
		for _, shape := range shapes {
			small, medium, large := m.statements(call, shape, 1000), m.statements(call, shape, 2000), m.statements(call, shape, 4000)
			// The second step is twice the first if work is linear, and four times if quadratic.
			if first, second := medium-small, large-medium; first <= 0 || second > first*5/2 {
				t.Errorf("%s of %s: %d, %d and %d statements as the input doubles", call, shape, small, medium, large)
			}
		}
	}
}

func (m *module) statements(call, shape string, size int) (total int64) {
	m.t.Helper()
	m.output(m.tests("-test.coverprofile=profile", "-call="+call, "-shape="+shape, "-size="+strconv.Itoa(size)))
	for line := range strings.Lines(read(m.t, m.dir, "profile")) {
		if fields := strings.Fields(line); len(fields) == 3 { // The block, its statements, its runs.
			statements, err := strconv.ParseInt(fields[1], 10, 64)
			check(m.t, err)
			runs, err := strconv.ParseInt(fields[2], 10, 64)
			check(m.t, err)
			total += statements * runs
		}
	}
	return total
}
