package wholebuild

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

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
