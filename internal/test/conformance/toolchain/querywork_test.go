package toolchain

import (
	"strings"
	"testing"
)

// TestWorkIsLinearInQueries counts statements as [TestWorkIsLinear] does, on inputs that grow in two ways at once.
func TestWorkIsLinearInQueries(t *testing.T) {
	m := newModule(t)
	m.race = false
	m.tags = strings.TrimPrefix(m.tags+",purego", ",") // Assembly would go uncounted.
	m.copy("testdata/querywork/work_test.go")
	m.buildTests("-covermode=count", "-coverpkg="+project+"/query,"+project+"/internal/kernel/scan,"+project+"/internal/kernel/pointer,"+project+"/internal/jsonpath")

	for call, shapes := range map[string][]string{
		"GetMany": {"members", "elements", "repeated keys", "long key"},
		"Get":     {"long key"},
		"Set":     {"long key", "hidden arrays"},
		"Delete":  {"long key"},
		"walk":    {"Members", "Elements", "Get", "after Select", "past the limit on nesting"},
		"Select": {
			"names", "$..[?value(@..s)==@.x]", "$..[?value(@..n)>1]", "$..[?length(value(@..s))>1]",
			"$..[?length(value(@..list))>1]", "$..[?match(value(@..s),'a')]", "$..[?search(value(@..s),$.x)]", "$..[?match($.s,@.x)]",
		},
	} {
		for _, shape := range shapes {
			small, medium, large := m.statements(call, shape, 500), m.statements(call, shape, 1000), m.statements(call, shape, 2000)
			if first, second := medium-small, large-medium; first <= 0 || second > first*5/2 {
				t.Errorf("%s of %s: %d, %d and %d statements as the input doubles", call, shape, small, medium, large)
			}
		}
	}
}
