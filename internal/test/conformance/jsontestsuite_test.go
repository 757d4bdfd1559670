package conformance

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/differ"
)

func TestJSONTestSuite(t *testing.T) {
	dir := os.Getenv("BRISKJSON_JSONTESTSUITE")
	if dir == "" {
		t.Skip("set BRISKJSON_JSONTESTSUITE to a checkout of github.com/nst/JSONTestSuite")
	}
	var paths []string
	for _, pattern := range []string{"[yni]_*.json", "test_parsing/*.json"} {
		matches, err := filepath.Glob(filepath.Join(dir, pattern))
		must(t, err)
		paths = append(paths, matches...)
	}
	if len(paths) == 0 {
		t.Fatalf("no test files in %s or its test_parsing folder", dir)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			input, err := os.ReadFile(path)
			must(t, err)
			must(t, differ.Valid(input), checkUntyped(input), checkRecord(input, 0), checkSkipped(input), differ.Compact(input))
		})
	}
}
