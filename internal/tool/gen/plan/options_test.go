package plan

import (
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/schema"
)

func TestRecordsAreReadBack(t *testing.T) {
	for _, text := range []string{"a.go", "true", "false", "a b.go", `a"b.go`, "-a.go", "a\nb.go", "`a`.go", "'a'"} {
		want := Options{All: true, Compat: "ffjson", Header: text, BuildTags: text}
		record := want.Record(text)
		if got, input, err := ParseRecord(record); got != want || input != text || err != nil || strings.Contains(record, "\n") {
			t.Errorf("%q: got %+v, %q, %v", record, got, input, err)
		}
	}
}

// The engine reads the options from the flags that a file records.
func TestEverySwitchReachesTheEngine(t *testing.T) {
	for name := range new(schema.Options).Switches() {
		var o Options
		if err := o.FlagSet().Parse([]string{"-" + name}); err != nil {
			t.Fatal(err)
		}
		got, err := schema.ParseOptions(strings.Join(o.Arguments(), " "))
		if got != o.Options || got == (schema.Options{}) || err != nil {
			t.Errorf("-%s: got %+v, %v", name, got, err)
		}
	}
}

func TestBuildTags(t *testing.T) {
	for tags, want := range map[string]string{"a,b": "a && b", "a !b": "a && !b", "a || b&&c": "a || (b && c)"} {
		if got, err := (Options{BuildTags: tags}).constraint(); err != nil || got.String() != want {
			t.Errorf("%q: got %v, %v; want %s", tags, got, err, want)
		}
	}
}
