package wholebuild

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/bench/internal/measure"
)

func TestEveryProgramIsListed(t *testing.T) {
	mains, err := filepath.Glob("../../programs/*/main.go")
	if err != nil || len(mains) != len(Programs()) {
		t.Fatalf("%d programs are listed, but there are %q (%v)", len(Programs()), mains, err)
	}
	for _, p := range Programs() {
		source, err := os.ReadFile(filepath.Join("../../programs", p.Name, "main.go"))
		if err != nil {
			t.Fatal(err)
		}
		if imports := strings.Contains(string(source), `"encoding/json/v2"`); imports != p.NeedsV2 {
			t.Errorf("%s: NeedsV2 is %t, want %t", p.Name, p.NeedsV2, imports)
		}
	}
}

func prints(output string) turn { return func() ([]byte, error) { return []byte(output), nil } }

func TestAlternate(t *testing.T) {
	schedule := measure.Schedule{Rounds: 3}
	result, err := alternate(schedule, prints("6e-05 0a1b\n"), prints("2e-05 0a1b\n"))
	if ratio := measure.Speedup(result.Plain, result.Whole).Value; err != nil || math.Abs(ratio-3) > 1e-9 {
		t.Errorf("got the ratio %v and the error %v, want 3", ratio, err)
	}
	for output, want := range map[string]string{"2e-05 ffff\n": "the results differ", "2e-05\n": "reading the output"} {
		if _, err := alternate(schedule, prints("6e-05 0a1b\n"), prints(output)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("after the output %q the error is %v, want %q", output, err, want)
		}
	}
}
