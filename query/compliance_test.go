package query_test

import (
	std "encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/query"
)

func readSuite(t *testing.T, folder, file string) []byte {
	t.Helper()
	suites := os.Getenv("BRISKJSON_SUITES")
	if suites == "" {
		t.Skip("needs BRISKJSON_SUITES; see CONTRIBUTING.md")
	}
	text, err := os.ReadFile(filepath.Join(suites, folder, file))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// TestComplianceSuite runs the JSONPath Compliance Test Suite, whose cts.json is not a part of this repository.
func TestComplianceSuite(t *testing.T) {
	text := readSuite(t, "jsonpath", "cts.json")
	var suite struct {
		Tests []struct {
			Name, Selector string
			Invalid        bool `json:"invalid_selector"`
			Document       std.RawMessage
			Result         []any
			Results        [][]any
			Paths          []string   `json:"result_paths"`
			OtherPaths     [][]string `json:"results_paths"`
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
			pointers, err := path.Locate(c.Document)
			if err != nil || !slices.ContainsFunc(append(c.OtherPaths, c.Paths), func(want []string) bool {
				return slices.EqualFunc(pointers, want, func(pointer, normalized string) bool { return pointer == pointerOf(normalized) })
			}) {
				t.Errorf("%q: located %q, %v", c.Selector, pointers, err)
			}
		})
	}
}

var normalizedStep = regexp.MustCompile(`\[(?:(\d+)|'((?:[^'\\]|\\.)*)')\]`)

// pointerOf converts a normalized path of RFC 9535, such as $['a'][0].
func pointerOf(normalized string) (pointer string) {
	asJSON := strings.NewReplacer(`\\`, `\\`, `\'`, `'`, `"`, `\"`)
	for _, step := range normalizedStep.FindAllStringSubmatch(normalized, -1) {
		pointer += query.Pointer(decode([]byte(`"` + step[1] + asJSON.Replace(step[2]) + `"`)).(string))
	}
	return pointer
}

// TestPatchSuite runs the json-patch-tests, which are not a part of this repository. That includes the cases that are
// marked as disabled: they have a scalar as the document, a test of the whole document, or two "op" members.
func TestPatchSuite(t *testing.T) {
	for _, file := range []string{"tests.json", "spec_tests.json"} {
		var cases []struct {
			Comment, Error       string
			Doc, Patch, Expected std.RawMessage
		}
		if err := std.Unmarshal(readSuite(t, "jsonpatch", file), &cases); err != nil || len(cases) == 0 {
			t.Fatalf("%d cases, %v", len(cases), err)
		}
		for _, c := range cases {
			t.Run(c.Comment, func(t *testing.T) {
				if c.Expected == nil {
					c.Expected = c.Doc
				}
				got, err := query.Patch(c.Doc, c.Patch)
				if (err != nil) != (c.Error != "") || err == nil && !reflect.DeepEqual(decode(got), decode(c.Expected)) {
					t.Errorf("%s on %s: got %s, %v", c.Patch, c.Doc, got, err)
				}
			})
		}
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
