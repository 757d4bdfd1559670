package toolchain

import (
	"go/build"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestDecodedMemoryPassesCgoChecks(t *testing.T) {
	t.Parallel()
	m := newModule(t)
	if m.goEnv("CGO_ENABLED") != "1" {
		t.Skip("needs cgo")
	}
	m.copy("testdata/cgo/main.go")
	m.output(m.goCommand("run", "."))
}

func TestDraftOfVersion2(t *testing.T) {
	t.Parallel()
	if !strings.HasPrefix(runtime.Version(), "go1.26") {
		t.Skip("only Go 1.26 has the draft")
	}
	m := newModule(t)
	m.copy("testdata/draft/types.go")
	m.generate("types.go")
	m.copy("testdata/draft/draft_test.go")
	m.output(with(m.goCommand("test", "-vet=off"), "GOEXPERIMENT=jsonv2"))
}

// A release that makes the experiment permanent will drop its build tag.
func TestLaterGoGetsTheNewerRules(t *testing.T) {
	now := build.Default
	now.ReleaseTags, now.ToolTags = []string{"go1.26", "go1.27"}, []string{"goexperiment.jsonv2"}
	later := now
	later.ReleaseTags, later.ToolTags = []string{"go1.26", "go1.27", "go1.28"}, nil
	for _, dir := range []string{"../../../kernel/jsonversion", "../../../stdjson/dialect", "../../../stdjson/hook", "../../../../json", "../../../../json/v2"} {
		want, err := now.ImportDir(dir, 0)
		check(t, err)
		got, err := later.ImportDir(dir, 0)
		check(t, err)
		if !slices.Equal(got.GoFiles, want.GoFiles) {
			t.Errorf("%s: got %v, want %v", dir, got.GoFiles, want.GoFiles)
		}
	}
}
