package conformance

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/differ"
)

// TestJSONTestSuite compares with encoding/json on Nicolas Seriot's JSONTestSuite, which is not a part of this repository.
func TestJSONTestSuite(t *testing.T) {
	suites := os.Getenv("BRISKJSON_SUITES")
	if suites == "" {
		t.Skip("needs BRISKJSON_SUITES; see CONTRIBUTING.md")
	}
	pattern := filepath.Join(suites, "jsontestsuite", "test_parsing", "*.json")
	paths, err := filepath.Glob(pattern)
	must(t, err)
	if len(paths) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			input, err := os.ReadFile(path)
			must(t, err)
			must(t, differ.Valid(input), checkUntyped(input), checkRecord(input, 0), checkSkipped(input), differ.Compact(input))
		})
	}
}
