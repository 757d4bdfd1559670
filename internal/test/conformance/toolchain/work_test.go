package toolchain

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// TestWorkIsLinear counts the statements that run, through a coverage profile, so that it needs no clock.
func TestWorkIsLinear(t *testing.T) {
	t.Parallel()
	m := newModule(t)
	m.race = false
	m.tags = strings.TrimPrefix(m.tags+",purego", ",") // Assembly would go uncounted.
	m.copy("testdata/work/work_test.go", "testdata/work/query_test.go")
	m.buildTests("-covermode=count", "-coverpkg="+project+"/...")

	byteByByte := []string{"string", "escapes", "number", "space", "elements", "members", "nesting", "values"}
	counter{m, "TestRead", anyFile}.checkLinear(1000, map[string][]string{
		"Decode": byteByByte, "Token": byteByByte, "Parse": {"comments"},
		"Unmarshal": {"unions", "peeking", "adjacent tags", "external fallbacks"},
		"Select":    {"pointer", "$….a", "$….*", "$..*", "$..a.b", "$..a..b", "$..*..*..c", "$..[?@..c]", "$..[?@==$.a.a]", "$..[?@==@.a]"},
	})

	// These inputs grow in two ways at once, such as in the number of keys and in the number of pointers.
	queryFiles := regexp.MustCompile(`/(query|scan|pointer|jsonpath)/[^/]+$`)
	counter{m, "TestQuery", queryFiles}.checkLinear(500, map[string][]string{
		"GetMany":    {"members", "elements", "repeated keys", "long key"},
		"Get":        {"long key"},
		"Set":        {"long key", "hidden arrays"},
		"Delete":     {"long key"},
		"Patch":      {"elements", "others"},
		"MergePatch": {"all"},
		"Locate":     {"all"},
		"walk":       {"Members", "Elements", "Get", "after Select", "past the limit on nesting"},
		"Select": {
			"names", "$..[?value(@..s)==@.x]", "$..[?value(@..n)>1]", "$..[?length(value(@..s))>1]",
			"$..[?length(value(@..list))>1]", "$..[?match(value(@..s),'a')]", "$..[?search(value(@..s),$.x)]", "$..[?match($.s,@.x)]",
		},
	})
}

// A counter counts the statements that one test of a module executes in some files.
type counter struct {
	*module
	test  string
	files *regexp.Regexp
}

var anyFile = regexp.MustCompile("")

// checkLinear runs each call on each of its shapes of input, at the given size and at two and four times that.
func (c counter) checkLinear(size int, shapesByCall map[string][]string) {
	c.t.Helper()
	for call, shapes := range shapesByCall {
		for _, shape := range shapes {
			small, medium, large := c.count(call, shape, size), c.count(call, shape, 2*size), c.count(call, shape, 4*size)
			// The second step is twice the first if work is linear, and four times if quadratic.
			if first, second := medium-small, large-medium; first <= 0 || second > first*5/2 {
				c.t.Errorf("%s of %s: %d, %d and %d statements as the input doubles", call, shape, small, medium, large)
			}
		}
	}
}

// count runs the test in a new process, and returns the number of statements.
func (c counter) count(call, shape string, size int) (total int64) {
	c.t.Helper()
	run := c.tests("-test.run=^"+c.test+"$", "-test.coverprofile=profile", "-call="+call, "-shape="+shape, "-size="+strconv.Itoa(size))
	// A collection, or a move to another processor, makes a sync.Pool miss, which would change the count.
	c.output(with(run, "GOMAXPROCS=1", "GOGC=off"))
	for line := range strings.Lines(read(c.t, c.dir, "profile")) {
		if strings.HasPrefix(line, "mode:") || strings.HasSuffix(line, " 0\n") {
			continue
		}
		fields := strings.Fields(line) // The block, its statements, its runs.
		if !c.files.MatchString(fields[0]) {
			continue
		}
		statements, err := strconv.ParseInt(fields[1], 10, 64)
		check(c.t, err)
		runs, err := strconv.ParseInt(fields[2], 10, 64)
		check(c.t, err)
		total += statements * runs
	}
	return total
}
