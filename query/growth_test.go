package query_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/query"
)

func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// numbered joins n copies of a format that takes their index.
func numbered(n int, format string) string {
	all := make([]string, n)
	for i := range all {
		all[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(all, ",")
}

func TestSetWritesItsValueOnce(t *testing.T) {
	value := strings.Repeat("x", 1000)
	for pointer, member := range map[string]string{"/a": `"a":0`, "/a/b": `"a":{"b":0}`, "/a/0": `"a":[0]`, "/a/0/b": `"a":[{"b":0}]`} {
		data := "{" + strings.Repeat(member+",", 1000) + member + "}"
		out, err := query.Set([]byte(data), pointer, value)
		if err != nil || cap(out) > len(data)+len(value)+len(`""`) || strings.Count(string(out), value) != 1 || strings.Contains(string(out), "0") {
			t.Errorf("%s: got %d bytes and %v", pointer, cap(out), err)
		}
	}
}

func TestSelectRefusesWithLittleMemory(t *testing.T) {
	const each, oneText, onePattern = "$[?search(@.s, @.p)]", "$.all[?search($.s, @)]", "$.all[?search(@, $.p)]"
	many := strings.Repeat
	for name, c := range map[string]struct{ path, data, want string }{
		"repeats":         {each, `[{"s":"a","p":"` + many(".{1000}", 101) + `"}]`, "too large"},
		"repeated groups": {each, `[{"s":"a","p":"` + many("(.{1000}.{1000}){1000}", 200) + `"}]`, "too large"},
		"long pattern":    {each, `[{"s":"a","p":"` + many("a", 10001) + `"}]`, "longer than 10000 bytes"},
		"groups":          {each, `[{"s":"a","p":"` + many("(", 3000) + many(".)", 3000) + `"}]`, "nests too deeply"},
		"categories":      {each, `[{"s":"a","p":"` + many(`\\p{L}`, 1900) + `"}]`, "steps"},
		"long text":       {each, `[{"s":"` + many("a", 9000) + `","p":"a{1000}b"}]`, "steps"},
		"many texts":      {onePattern, `{"p":"(a?){1000}b","all":[` + numbered(2000, `"%d"`) + `]}`, "steps"},
		"many patterns":   {oneText, `{"s":"` + many("a", 9000) + `","all":[` + numbered(1000, `"%d"`) + `]}`, "steps"},
		"many programs":   {oneText, `{"s":"","all":[` + numbered(1000, `".{1000}%d"`) + `]}`, "steps"},
		"literals":        {"$[?" + many("match(@, '.{1000}') || ", 101) + "@]", "[]", "too large"},
		"results":         {"$..*..*", string(nest(4000, "")), "selects more than"},
		"exponent":        {"$[?@ == $[0]]", "[1e100000000000000001,1e100000000000000002]", "exponent"},
		"inner exponent":  {"$[?@ == $[0]]", "[[1e-100000000000000001]]", "exponent"},
	} {
		var got string
		if size := allocated(func() { got = selected(c.path, c.data) }); !strings.Contains(got, c.want) || size > 48<<20 {
			t.Errorf("%s: got %.100s, with %d MB", name, got, size>>20)
		}
	}
}

func TestUsualPatternsStayWithinTheBudget(t *testing.T) {
	const count = 10000
	for path, data := range map[string]string{
		"$.all[?match(@, $.p)]":  `{"p":"[a-z0-9.]{1,64}@[a-z.]{1,255}","all":[` + numbered(count, `"user.%d@example.com"`) + `]}`,
		"$.all[?search(@, $.p)]": `{"p":"(` + strings.ReplaceAll(numbered(300, "word%d"), ",", "|") + `)","all":[` + numbered(count, `"some text with word%d"`) + `]}`,
		"$[?match(@.s, @.p)]":    "[" + numbered(count, `{"s":"id-%d-ab","p":"id-%[1]d-[a-z]{2,8}"}`) + "]",
		"$[?search(@.s, @.p)]":   "[" + numbered(count, `{"s":"é%d","p":"\\p{L}{1,500}"}`) + "]",
	} {
		if values, err := query.MustCompile(path).Select([]byte(data)); len(values) != count {
			t.Errorf("%s: got %d values and %v", path, len(values), err)
		}
	}
}
