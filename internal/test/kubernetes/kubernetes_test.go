package kubernetes

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/internal/test/conformance/effort"
)

const (
	forwarded = "sigs.k8s.io/json"
	root      = "../../.."
)

// TestSameTranscript builds one program plainly and as a whole build, and compares what the two print.
func TestSameTranscript(t *testing.T) {
	command := filepath.Join(t.TempDir(), "briskjson.exe")
	run(t, "go", "build", "-C", root, "-buildvcs=false", "-o", command, "./cmd/briskjson")
	t.Setenv("BRISKJSON_REQUIRE", "1")

	for _, version := range versions(t) {
		t.Run(version, func(t *testing.T) {
			dir := t.TempDir()
			modfile := "-modfile=" + filepath.Join(dir, "go.mod")
			for _, name := range []string{"go.mod", "go.sum"} {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(read(t, name)), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			run(t, "go", "get", modfile, forwarded+"@"+version)
			plain, whole := filepath.Join(dir, "plain.exe"), filepath.Join(dir, "whole.exe")
			run(t, "go", "build", modfile, "-buildvcs=false", "-o", plain, "./transcript")
			run(t, command, "go", "build", modfile, "-buildvcs=false", "-o", whole, "./transcript")

			flags := []string{fmt.Sprint("-seed=", effort.Rand(t).Uint64()), fmt.Sprint("-rounds=", effort.Rounds(t, 300))}
			compare(t, strings.Split(run(t, plain, flags...), "\n"), strings.Split(run(t, whole, flags...), "\n"))
		})
	}
}

func compare(t *testing.T, want, got []string) {
	t.Helper()
	if want[0] != "[]" || got[0] != "[Unmarshal Strict Duplicates Unknown Decode]" {
		t.Errorf("the plain build has run %s on the engine, and the whole build %s", want[0], got[0])
	}
	if len(want) != len(got) {
		t.Fatalf("the plain build has printed %d lines, and the whole build %d", len(want), len(got))
	}
	failures := 0
	for n := 1; n < len(want) && failures < 5; n++ {
		// Where the original panics, nothing is promised.
		if call, outcome, _ := strings.Cut(want[n], "\t"); want[n] != got[n] && outcome != `"panic"` {
			t.Errorf("%s\n%s", call, dump.Contrast(want[n], got[n]))
			failures++
		}
	}
}

// versions returns the version in go.mod or, if BRISKJSON_ALL_BUILDS is set, one for each source that a whole build accepts.
func versions(t *testing.T) (all []string) {
	t.Helper()
	if os.Getenv("BRISKJSON_ALL_BUILDS") == "" {
		return strings.Fields(run(t, "go", "list", "-m", "-f={{.Version}}", forwarded))
	}
	for line := range strings.Lines(read(t, root+"/internal/tool/wholebuild/tested.txt")) {
		if fields := strings.Fields(line); len(fields) > 2 && fields[0] == forwarded {
			all = append(all, fields[2])
		}
	}
	if all == nil {
		t.Fatal("tested.txt has no version of " + forwarded)
	}
	return all
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func run(t *testing.T, program string, arguments ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, arguments...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, &stderr)
	}
	return string(out)
}
