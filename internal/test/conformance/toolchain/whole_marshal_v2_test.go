//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package toolchain

import (
	"fmt"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/effort"
)

// The program prints a checksum of all that it has seen in each round. Its flag -v prints that itself.
func TestWholeBuildMarshalsAsV2Does(t *testing.T) {
	t.Parallel()
	m := newModule(t)
	m.race = false
	m.copy("testdata/v2marshal/main.go", "testdata/v2marshal/probes.go", "testdata/v2marshal/corners.go")
	args := []string{stripped, noDWARF, ".", fmt.Sprint("-seed=", effort.Rand(t).Uint32()), fmt.Sprint("-rounds=", effort.Rounds(t, 250))}
	want := strings.Split(m.output(m.goCommand("run", args...)), "\n")
	m.useWholeBuild()
	got := strings.Split(m.output(m.goCommand("run", args...)), "\n")

	const firstLine = "reached: [true true true true true], functions are freed: true, streams: true"
	if got[0] != firstLine || len(got) != len(want) {
		t.Fatalf("the whole build prints %d lines of %d, and starts with\n%s", len(got), len(want), got[0])
	}
	for n := 1; n < len(want); n++ {
		if got[n] != want[n] {
			t.Errorf("the builds differ for the seed %s", strings.Fields(want[n])[0])
		}
	}
}
