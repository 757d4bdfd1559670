package wholebuild

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

// TestThisToolchainIsListed prints the lines for tested.txt, and fails if that names this toolchain with other digests.
func TestThisToolchainIsListed(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	packages, err := gocmd.List[listedPackage](gocmd.Config{}, "", "-deps", "-json=ImportPath,Dir,GoFiles", jsonPath)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]string{}
	for _, p := range packages {
		for _, name := range p.GoFiles {
			files[p.ImportPath] = append(files[p.ImportPath], filepath.Join(p.Dir, name))
		}
	}
	toolchain := strings.Replace(runtime.Version(), " X:", "-X:", 1)
	for _, p := range forwardedPackages {
		if files[p.path] == nil {
			continue
		}
		digest, err := p.digestOfFiles(func(importPath string) []string { return files[importPath] })
		if err != nil {
			t.Fatal(err)
		}
		t.Log(p.name, digest, toolchain)
		if slices.Contains(strings.Fields(tested), toolchain) && !isTested(p.name, digest) {
			t.Errorf("tested.txt has another digest for %s", p.name)
		}
	}
}

func TestDigestCoversOnlyTheCode(t *testing.T) {
	dir := t.TempDir()
	digest := func(importPath string, namesAndSources ...string) string {
		var files []string
		for pair := range slices.Chunk(namesAndSources, 2) {
			files = append(files, filepath.Join(dir, pair[0]))
			if err := os.WriteFile(files[len(files)-1], []byte(pair[1]), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		digest, err := digestOf(importPath, files)
		if err != nil {
			t.Fatal(err)
		}
		return digest
	}
	const source = "package p\n\nconst limit = 1\n"
	want := digest("p", "time.go", source)
	for name, got := range map[string]string{
		"coverage":          digest("p", "time.cover.go", "//line "+filepath.Join(dir, "time.go")+":1:1\npackage covered", "covervars.go", "package p"),
		"comments":          digest("p", "time.go", "// New.\r\n"+source),
		"a test":            digest("p", "time.go", source, "time_test.go", "package p"),
		"one system's file": digest("time", "time.go", source, "sys_unix.go", "package p"),
	} {
		if got != want {
			t.Errorf("the digest changes with %s", name)
		}
	}
	if digest("p", "time.go", strings.Replace(source, "1", "2", 1)) == want || digest("p", "time.go", source, "new.go", "package p") == want {
		t.Error("the digest misses a change of the code")
	}
}

// TestWhatIsTrusted gives the link step archives that have only records.
func TestWhatIsTrusted(t *testing.T) {
	defer func(text string) { tested = text }(tested)
	t.Setenv("GOCACHE", t.TempDir())
	known := map[string]record{jsonPath: {Digest: "a"}, kubernetesFork: {Digest: "b"}}
	for _, p := range forwardedPackages {
		digest, _ := p.digest(func(importPath string) (string, error) { return known[importPath].Digest, nil })
		tested += p.name + " " + digest + " v1\n"
	}
	for _, c := range []struct {
		changed            string
		record             record
		verdict, want, say string
	}{
		{"fmt", record{}, "", "encoding/json sigs.k8s.io/json", ""},
		{"time", record{Digest: "new"}, "true", "encoding/json sigs.k8s.io/json", ""},
		{"time", record{Digest: "newer"}, "false", "", "its own tests fail"},
		{"strconv", record{Digest: "new"}, "no tests", "", "lacks its tests"},
		{jsonPath, record{Digest: "a", PatchFailure: "undefined"}, "", "", "cannot patch"},
		{jsonV2Path, record{Digest: "draft"}, "", "", "draft"},
		{kubernetesFork, record{Digest: "new"}, "", "encoding/json", "sigs.k8s.io/json is left"},
	} {
		var said strings.Builder
		link := &tool{toolConfig: toolConfig{Dir: t.TempDir()}, goVersion: "go1.26.99", streams: Streams{Err: &said}}
		link.path = filepath.Join(link.Dir, "pkg/tool/system/link")
		if c.verdict != "no tests" {
			if err := os.CopyFS(link.Dir, fstest.MapFS{"src/encoding/json/a_test.go": {}}); err != nil {
				t.Fatal(err)
			}
		}
		records, program := maps.Clone(known), archives{}
		records[c.changed] = c.record
		for importPath, r := range records {
			path, err := writeTemp(link.Dir, "", []byte(archiveMagic))
			if err = errors.Join(err, appendRecord(path, r)); err != nil {
				t.Fatal(err)
			}
			program[importPath] = path
		}
		if c.verdict != "" {
			digest, _ := forwardedPackages[0].digest(func(importPath string) (string, error) { return records[importPath].Digest, nil })
			if _, err := remember(link.verdictPath(jsonPath, digest), func() (bool, error) { return c.verdict == "true", nil }); err != nil {
				t.Fatal(err)
			}
		}

		t.Setenv(requireVariable, "")
		trusted, isAnyLeft, err := link.trustedPackages(program)
		if got := strings.Join(namesOf(trusted), " "); got != c.want || isAnyLeft != (c.say != "") || err != nil || !strings.Contains(said.String(), c.say) {
			t.Errorf("with another %s, %q is trusted, and the user is told %q, %v", c.changed, got, &said, err)
		}
		t.Setenv(requireVariable, "1")
		if _, _, err := link.trustedPackages(program); (err != nil) != isAnyLeft {
			t.Errorf("with another %s and %s=1: %v", c.changed, requireVariable, err)
		}
	}
}

func TestOnlyTestsThatHaveRunGiveAVerdict(t *testing.T) {
	const other = "ok  \tselfcheck\t0.2s\n"
	for output, want := range map[string]string{
		"ok  \tencoding/json\t1.040s\n":                  "passed",
		"--- FAIL: TestA (0.00s)\nFAIL\n":                "failed",
		"?   \tencoding/json\t[no test files]\n":         "none",
		"ok  \tencoding/json\t0.01s [no tests to run]\n": "none",
		"signal: killed\nFAIL\tencoding/json\t0.5s\n":    "none",
		"FAIL\tencoding/json [build failed]\n":           "none",
	} {
		if passed, err := verdictOf([]byte(output+other), 2); passed != (want == "passed") || (err != nil) != (want == "none") {
			t.Errorf("%q: got %t, %v; want %s", output, passed, err, want)
		}
	}
}
