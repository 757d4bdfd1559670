package jsonpath

import (
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

func textsOf(document string, nodes []Node) string {
	var texts []string
	for _, n := range nodes {
		texts = append(texts, document[n.Start:n.End])
	}
	return strings.Join(texts, " ")
}

func evaluatorFor(document string) *evaluator {
	return &evaluator{Walker: scan.Walker{Text: []byte(document)}, selection: selection{keepsNodes: true}}
}

func TestSelectorIndexes(t *testing.T) {
	for text, want := range map[string][]int{
		"0": {0}, "-1": {4}, "5": nil, "-6": nil,
		":": {0, 1, 2, 3, 4}, "1:3": {1, 2}, "-2:": {3, 4}, "-9:9:2": {0, 2, 4}, "3:1": nil,
		"::-2": {4, 2, 0}, "3:1:-1": {3, 2}, "9:-9:-3": {4, 1}, "::0": nil,
	} {
		s := (&parser{text: text}).selector()
		if got := slices.Collect(s.indexes(5)); !slices.Equal(got, want) {
			t.Errorf("[%s] of 5 elements: got %v, want %v", text, got, want)
		}
	}
}

func TestVisitInOnePassAndVisitByChildren(t *testing.T) {
	visits := map[string]func(*evaluator, []segment, int) int{
		"visitInOnePass": (*evaluator).visitInOnePass, "visitByChildren": (*evaluator).visitByChildren,
	}
	for _, c := range []struct{ path, document, want string }{
		{"$.a", `{"a":1,"b":2,"\u0061":3}`, "3"},
		{"$.a.b", `{"a":{"b":1},"a":{}}`, ""},
		{"$.*", `{"a":1,"b":2,"a":3}`, "2 3"},
		{"$['0']", `[1]`, ""},
		{"$[0]", `{"0":1}`, ""},
		{"$[1][0]", `[[1],[2],[3]]`, "2"},
		{"$[-1]", `[1, 2 ]`, "2"},
		{"$[?@ > 1]", `[1,2,"3",4]`, "2 4"},
	} {
		for name, visit := range visits {
			e := evaluatorFor(c.document)
			end := visit(e, mustParse(t, c.path).segments, 0)
			if got := textsOf(c.document, e.nodes); got != c.want || end != len(c.document) {
				t.Errorf("%s of %s in %s: got %q and the end %d, want %q", name, c.path, c.document, got, end, c.want)
			}
		}
	}
}

func TestVisitMemoizedRepeatsEarlierNodes(t *testing.T) {
	const document = `[[1,2],[3]]`
	e := evaluatorFor(document)
	e.visit(mustParse(t, "$[0,1,0,1].*").segments, 0)
	if got := textsOf(document, e.allNodes()); got != "1 2 3 1 2 3" || len(e.nodes) != 3 {
		t.Errorf("got %q, of which %d were visited", got, len(e.nodes))
	}
}
