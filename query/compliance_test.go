package query_test

import (
	std "encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/briskjson/briskjson/query"
)

// TestComplianceSuite runs the JSONPath Compliance Test Suite, whose cts.json is not a part of this repository.
func TestComplianceSuite(t *testing.T) {
	suites := os.Getenv("BRISKJSON_SUITES")
	if suites == "" {
		t.Skip("needs BRISKJSON_SUITES; see CONTRIBUTING.md")
	}
	text, err := os.ReadFile(filepath.Join(suites, "jsonpath", "cts.json"))
	if err != nil {
		t.Fatal(err)
	}
	var suite struct {
		Tests []struct {
			Name, Selector string
			Invalid        bool `json:"invalid_selector"`
			Document       std.RawMessage
			Result         []any
			Results        [][]any
		}
	}
	if err := std.Unmarshal(text, &suite); err != nil || len(suite.Tests) == 0 {
		t.Fatalf("%d cases, %v", len(suite.Tests), err)
	}
	for _, c := range suite.Tests {
		t.Run(c.Name, func(t *testing.T) {
			path, err := query.Compile(c.Selector)
			if _, refused := errors.AsType[*query.PathError](err); refused != c.Invalid {
				t.Fatalf("%q: got %v", c.Selector, err)
			}
			if c.Invalid {
				return
			}
			values, err := path.Select(c.Document)
			got := decodeAll(t, values)
			if err != nil || !slices.ContainsFunc(append(c.Results, c.Result), func(want []any) bool { return reflect.DeepEqual(got, want) }) {
				t.Errorf("%q: got %v, %v", c.Selector, values, err)
			}
		})
	}
}

func decodeAll(t *testing.T, values []query.Value) []any {
	t.Helper()
	all := make([]any, len(values))
	for n, v := range values {
		if err := std.Unmarshal(v.Raw(), &all[n]); err != nil {
			t.Fatal(err)
		}
	}
	return all
}
