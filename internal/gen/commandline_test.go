package gen

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/gen/plan"
)

func TestRecordsAreReadBack(t *testing.T) {
	for _, text := range []string{"a.go", "true", "false", "a b.go", `a"b.go`, "-a.go", "a\nb.go", "`a`.go", "'a'"} {
		want := plan.Options{All: true, Compat: "ffjson", Header: text, BuildTags: text}
		record := want.Record(text)
		if got, input, err := plan.ParseRecord(record); got != want || input != text || err != nil || strings.Contains(record, "\n") {
			t.Errorf("%q: got %+v, %q, %v", record, got, input, err)
		}
	}
}

func TestShellReadsOurCommands(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs a shell")
	}
	words := []string{"a b", "it's", "$HOME", "`id`", "a && b", "*", "x;y", "!z", "é"}
	out, err := exec.CommandContext(t.Context(), "sh", "-c", shellLine(append([]string{"printf", "%s|"}, words...))).Output()
	if want := strings.Join(words, "|") + "|"; string(out) != want || err != nil {
		t.Errorf("got %q, %v; want %q", out, err, want)
	}
}
