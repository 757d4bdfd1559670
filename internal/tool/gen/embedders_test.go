package gen

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

// TestOnlyEmbeddingPackagesAreLoaded guards the time that a go:generate line takes in a large module.
func TestOnlyEmbeddingPackagesAreLoaded(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil || testing.Short() {
		t.Skip("runs the go command")
	}
	t.Setenv("GOWORK", "off")
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":      "module m\n\ngo 1.26.0\n",
		"model/a.go":  "package model\ntype User struct{}\ntype Other struct{}",
		"embeds/a.go": "package embeds\nimport \"m/model\"\ntype T struct{ model.User }",
		"holds/a.go":  "package holds\nimport \"m/model\"\ntype T struct{ U model.User }",
		"other/a.go":  "package other\nimport \"m/model\"\ntype T struct{ model.Other }",
		"apart/a.go":  "package apart\ntype User struct{}\ntype T struct{ User }",
	} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	program, err := load.Load(gocmd.Config{}, dir, "./model")
	if err != nil {
		t.Fatal(err)
	}
	got, _ := embeddingPackages(program, program.ModuleFiles(), func(_ *load.Package, name string) bool { return name == "User" })
	if want := []string{filepath.Join(dir, "embeds")}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
