package query_test

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/query"
)

func selected(path, data string) string {
	p, err := query.Compile(path)
	if err != nil {
		return err.Error()
	}
	values, err := p.Select([]byte(data))
	if err != nil {
		return err.Error()
	}
	return strings.Trim(fmt.Sprintf("<%v>", values), "<>")
}

func childrenOf(v any) []any {
	if object, ok := v.(map[string]any); ok {
		return slices.Collect(maps.Values(object))
	}
	array, _ := v.([]any)
	return array
}

// A step is a part of a path, and what it selects from a decoded value.
type step struct {
	text  string
	apply func(any) []any
}

func randomSelector(s random.Source, depth int) step {
	switch key, n := random.Pick(s, "a", "ab", "b", "", "é", "�"), s.IntN(5)-2; s.IntN(4 + min(depth, 1)) {
	case 0:
		return step{"*", childrenOf}
	case 1:
		return step{fmt.Sprint(n), func(v any) []any {
			if array, _ := v.([]any); -len(array) <= n && n < len(array) {
				return []any{array[(n+len(array))%len(array)]}
			}
			return nil
		}}
	case 4:
		inner, least := randomSegments(s, depth-1), s.IntN(3)
		return step{fmt.Sprintf("?count(@%s) > %d", inner.text, least), func(v any) []any {
			return slices.DeleteFunc(slices.Clone(childrenOf(v)), func(c any) bool { return len(inner.apply(c)) <= least })
		}}
	default:
		return step{"'" + key + "'", func(v any) []any {
			if member, ok := lookUp(v, []string{key}); ok {
				return []any{member}
			}
			return nil
		}}
	}
}

func flatMap(values []any, f func(any) []any) (all []any) {
	for _, v := range values {
		all = append(all, f(v)...)
	}
	return all
}

func selfAndBelow(v any) []any { return append([]any{v}, flatMap(childrenOf(v), selfAndBelow)...) }

func randomSegments(s random.Source, depth int) step {
	path := step{"", func(v any) []any { return []any{v} }}
	for range 1 + s.IntN(3) {
		before, one, other := path.apply, randomSelector(s, depth), step{apply: func(any) []any { return nil }}
		if s.OneIn(3) {
			path.text, before = path.text+"..", func(earlier func(any) []any) func(any) []any {
				return func(v any) []any { return flatMap(earlier(v), selfAndBelow) }
			}(before)
		}
		if s.OneIn(4) {
			other = randomSelector(s, depth)
			other.text = "," + other.text
		}
		path.text += "[" + one.text + other.text + "]"
		path.apply = func(v any) []any {
			return slices.Concat(flatMap(before(v), one.apply), flatMap(before(v), other.apply))
		}
	}
	return path
}

func TestSelectAgreesWithDecoding(t *testing.T) {
	repeat(t, 4000, func(s random.Source) error {
		data, path := document(s), randomSegments(s, 2)
		values, err := query.MustCompile("$" + path.text).Select(data)
		got, want := map[string]int{}, map[string]int{}
		for _, v := range values {
			got[fmt.Sprintf("%#v", decode(v.Raw()))]++
		}
		for _, v := range path.apply(decode(data)) {
			want[fmt.Sprintf("%#v", v)]++
		}
		if err != nil || !reflect.DeepEqual(got, want) {
			return errors.Join(fmt.Errorf("$%s in %#q: got %v, want %v", path.text, data, got, want), err)
		}
		return agreeOnLocate(query.MustCompile("$"+path.text), data, values)
	})
}

// agreeOnLocate checks that each pointer leads to the very bytes that were selected.
func agreeOnLocate(path *query.Path, data []byte, values []query.Value) error {
	pointers, err := path.Locate(data)
	if err != nil || len(pointers) != len(values) {
		return errors.Join(fmt.Errorf("%v in %#q: %d pointers for %d values", path, data, len(pointers), len(values)), err)
	}
	for n, pointer := range pointers[:min(len(pointers), 100)] {
		if v, err := query.Get(data, pointer); err != nil || &v.Raw()[0] != &values[n].Raw()[0] {
			return fmt.Errorf("%v in %#q: %q does not lead to %v", path, data, pointer, values[n])
		}
	}
	return nil
}

func TestNumbersCompareExactly(t *testing.T) {
	below := query.MustCompile("$[?@[0] < @[1]]")
	same := query.MustCompile("$[?@[0] == @[1]]")
	repeat(t, 3000, func(s random.Source) error {
		digits := func() string { return random.Pick(s, "0", "1", "10", "100", "9007199254740992", "9007199254740993") }
		number := func() string {
			return random.Pick(s, "", "", "-") + digits() + random.Pick(s, "", ".0", ".01", ".10", "."+digits()) + random.Pick(s, "", "", "e1", "E-1", "e+02", "e400")
		}
		a, b := number(), number()
		x, _ := new(big.Rat).SetString(a)
		y, _ := new(big.Rat).SetString(b)
		less, _ := below.Select(fmt.Appendf(nil, "[[%s,%s]]", a, b))
		equal, _ := same.Select(fmt.Appendf(nil, "[[%s,%s]]", a, b))
		if (len(less) == 1) != (x.Cmp(y) < 0) || (len(equal) == 1) != (x.Cmp(y) == 0) {
			return fmt.Errorf("%s and %s: less in %v, equal in %v", a, b, less, equal)
		}
		return nil
	})
}

func TestPaths(t *testing.T) {
	for _, c := range []struct{ path, data, want string }{
		{"$.a[*].b", `{"a":[{"b":1}],"a":[{"b":2,"b":3},{"c":4},{"b":5}]}`, "[3 5]"},
		{"$..a", `{"b":{"a":1},"a":{"a":2}}`, `[{"a":2} 1 2]`},
		{"$..*..a", `[{"a":{"a":1}},{"a":2}]`, `[{"a":1} 1 2 1]`},
		{"$[4:0:-2,:2,-1]", `[0,1,2,3,4]`, "[4 2 0 1 4]"},
		{`$["a.b"]['\'']`, `{"a.b":{"'":1}}`, "[1]"},
		{"$[?length(@) == 1]", `["\u00e9",{"a":1,"a":2},[1,2],1]`, `["\u00e9" {"a":1,"a":2}]`},
		{"$[?@ == $[0]]", `[{"a":1,"b":[2]},{"b":[2.0],"a":0,"a":1},{"a":1,"c":[2]}]`, `[{"a":1,"b":[2]} {"b":[2.0],"a":0,"a":1}]`},
		{"$[?@ == $[0]]", `[[1,"a",null],[10e-1,"\u0061",null],["a",1,null],[-1,"a",null],[1,"a",false],{"0":1}]`, `[[1,"a",null] [10e-1,"\u0061",null]]`},
		{"$[?@ == $[0]]", `[[[]],[{}],[""],[0],[[[]]]]`, `[[[]]]`},
		{"$[?@.a && !(@.b || @.c > 'x')]", `[{"a":null},{"a":1,"b":1},{"a":1,"c":"y"}]`, `[{"a":null}]`},
		{"$[?value(@..n) == 1]", `[[{"n":1}],[{"n":1},{"n":1}]]`, `[[{"n":1}]]`},
		{`$[?match(@, '[a-c-]{02,}\\p{Lu}?|\\..')]`, `["a-É","a","abx",".x",".\n"]`, `["a-É" ".x"]`},
		{`$[?search(@, '\\d') || search(@, '(?i)a') || search(@, 'a*?') || search(@, '[b-a]') || search(@, 'a{2,1}')]`, `["1a"]`, "[]"},
		{"$[?search(@.s, @.p)].s", `[{"s":"ab","p":"b"},{"s":"ab","p":"c"},{"s":"c","p":"c"}]`, `["ab" "c"]`},
		// Package regexp would nest these alternatives once for each part that they share, and then refuse them.
		{"$[?match(@, '" + strings.Repeat(".", 2000) + "a|" + strings.Repeat(".", 2000) + "b|c')]", `["c","b"]`, `["c"]`},
		{"$[?match(@, '" + strings.Repeat("(a|b)c?", 40) + "')]", `["` + strings.Repeat("a", 39) + `","` + strings.Repeat("bc", 40) + `"]`, `["` + strings.Repeat("bc", 40) + `"]`},
		{"$[?match(@, @)]", `["a{1001}"]`, "more than 1000 times"},
		{"$.a", `{"a":1,}`, "invalid character '}'"},
		{"$" + strings.Repeat("[0,0]", 40), string(nest(40, "1")), "selects more than"},
		{"$" + strings.Repeat("[0,0]", 99) + ".a", string(nest(99, "{}")), "[]"},
		{"$[?count(@" + strings.Repeat("[0,0]", 40) + ") == 1099511627776][1]", "[[" + string(nest(39, "1")) + ",2]]", "[2]"},
	} {
		if got := selected(c.path, c.data); got != c.want && (c.want[0] == '[' || !strings.Contains(got, c.want)) {
			t.Errorf("%.80s: got %s, want %s", c.path, got, c.want)
		}
	}
}

func TestBadPathsHaveAPlace(t *testing.T) {
	// A ‸ marks the place.
	for marked, reason := range map[string]string{
		"‸a.b": `starts with "$"`, "$.a‸-b": "['a-b']", "$.‸0": "[0]", "$.‸": "expected a name", "$[‸01]": "leading zero", "$[1‸": `"]"`,
		"$[‸'a]": "not closed", `$['‸\q']`: "no escape", `$[‸'\ud800']`: "half a character", "$.‸\xff": "UTF-8", "$‸ ": "expected",
		"$[?@.a ‸= 1]": `"=="`, "$[?@.a ‸and @.b]": "&&", "$[?‸@.* == 1]": "one value", "$[?‸1]": "neither true nor false", "$[?‸size(@)]": "the functions are",
		"$[?count(‸1) > 0]": "must be a query", "$[?match(@‸)]": "2 arguments", "$[?match(@, ‸'a{1001}')]": "1000 times",
		"$[?" + strings.Repeat("(", 64) + "‸" + strings.Repeat("(", 1e6): "deeper than 64",
	} {
		_, err := query.Compile(strings.Replace(marked, "‸", "", 1))
		if e, ok := errors.AsType[*query.PathError](err); !ok || e.Offset != strings.Index(marked, "‸") || !strings.Contains(e.Error(), reason) {
			t.Errorf("%.40s: got %v", marked, err)
		}
	}
	if got := selected("$"+strings.Repeat("[?@", 64)+strings.Repeat("]", 64), "[]"); got != "[]" {
		t.Errorf("at the limit: %s", got)
	}
}

func FuzzCompile(f *testing.F) {
	for _, path := range []string{
		"$.a[*].b", `$..['a',"\u00e9",-1,1:5:2]`, "$[?@.a>=1.5e3&&!(@.b||$.c==null)]", `$..[?match(@,'[^a-c\\p{L}]{1,2}(x|.)*')]`,
		"$[?length(@)<count(@..*) || value(@.*) != 'x']", "$[?search(@.s,$.p)]",
	} {
		f.Add(path, []byte(`{"a":[{"b":1},{"b":"é","s":"x"},null],"p":"x+","c":{"a":2e3,"a":[[]]}}`))
	}
	f.Fuzz(func(t *testing.T, text string, data []byte) {
		path, err := query.Compile(text)
		if err != nil {
			if e, ok := errors.AsType[*query.PathError](err); !ok || e.Offset < 0 || e.Offset > len(text) || e.Reason == "" {
				t.Fatalf("%q: %#v", text, err)
			}
			return
		}
		values, err := path.Select(slices.Clip(data))
		if _, isMalformed := decode(data).(error); isMalformed && err == nil {
			t.Fatalf("%q took %q", text, data)
		}
		for _, v := range values[:min(len(values), 100)] {
			if _, isMalformed := decode(v.Raw()).(error); isMalformed {
				t.Fatalf("%q in %q gave %q", text, data, v)
			}
		}
		// More pointers, or longer ones, could exceed the limit of Locate.
		if err == nil && len(values)*len(data) < 1<<22 {
			if err := agreeOnLocate(path, data, values); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func randomPattern(s random.Source, depth int) (pattern string) {
	for range s.IntN(4) {
		atom := random.Pick(s, "a", "a", "b", "é", ".", "[ab]", "[^a]", `\\p{Lu}`, `[\\P{L}a]`, `\\n`, "^", "$", `\\d`)
		if depth > 0 && s.OneIn(3) {
			atom = "(" + randomPattern(s, depth-1) + ")"
		}
		pattern += atom + random.Pick(s, "", "", "", "*", "+", "?", "{0}", "{2}", "{0,2}", "{1,}", "|")
	}
	return pattern
}

// Package regexp runs a literal pattern, and so is the oracle for one from the document.
func TestPatternsFromTheDocumentAgreeWithLiterals(t *testing.T) {
	repeat(t, 1000, func(s random.Source) error {
		pattern, texts := randomPattern(s, 2), make([]string, 12)
		for n := range texts {
			for range s.IntN(5) {
				texts[n] += random.Pick(s, "a", "a", "b", "é", "É", `\n`, "1")
			}
		}
		data := fmt.Sprintf(`{"p":"%s","all":["%s"]}`, pattern, strings.Join(texts, `","`))
		for _, path := range []string{"$.all[?match(@, P)]", "$.all[?search(@, P)]", "$.all[?search(@, P) && !match(@, P)]"} {
			got, want := selected(strings.ReplaceAll(path, "P", "$.p"), data), selected(strings.ReplaceAll(path, "P", `"`+pattern+`"`), data)
			if got != want {
				return fmt.Errorf("%s in %s: got %s, want %s", path, data, got, want)
			}
		}
		return nil
	})
}

func TestLongValuesThatRecurAreToldApart(t *testing.T) {
	long := strings.Repeat("a", 200)
	data := fmt.Sprintf(`[{"id":1,"in":{"id":2,"x":"%s"}},{"id":3,"in":{"id":4,"x":"%[1]sb"}}]`, long)
	for filter, want := range map[string]string{
		"length(value(@..x)) == 200": "[1 2]", "search(value(@..x), 'b')": "[3 4]", "value(@..x) == @.x": "[2 4]",
		"value(@..x) > $[0].in.x": "[3 4]", "match($[1].in.x, value(@..x))": "[3 4]", "value(@..x) <= $[0].in.x && value(@..x) != $[0].in.x": "[]",
	} {
		if got := selected("$..[?"+filter+"].id", data); got != want {
			t.Errorf("%s: got %s, want %s", filter, got, want)
		}
	}
}

func TestManyNamesSelectInTheirOrder(t *testing.T) {
	data := "{" + numbered(20, `"%d":%[1]d`) + `,"\u0031":"last"}`
	if got := selected("$['19','none',0,"+numbered(17, "'%d'")+"]", data); got != `[19 0 "last" 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16]` {
		t.Errorf("got %s", got)
	}
}
