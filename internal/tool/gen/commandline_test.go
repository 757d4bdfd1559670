package gen

import (
	"os/exec"
	"strings"
	"testing"
)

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
