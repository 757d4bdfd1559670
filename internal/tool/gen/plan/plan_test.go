package plan

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

// planned returns the output for a.go of a module with the given files.
func planned(t *testing.T, files map[string]string) *Output {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil || testing.Short() {
		t.Skip("runs the go command")
	}
	t.Setenv("GOWORK", "off")
	dir := t.TempDir()
	files["go.mod"] = "module p\n\ngo 1.26.0\n"
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	program, err := load.Load(gocmd.Config{}, dir, ".")
	if err != nil {
		t.Fatal(err)
	}
	f := NewRun(program).Choose(&Job{Package: program.Roots[0], Options: Options{All: true}, Input: "a.go", Output: filepath.Join(dir, "out.go")})
	out := f.Finish()
	if len(f.Errors) > 0 {
		t.Fatal(f.Errors)
	}
	return out
}

func TestOnlyWhatEveryBuildHasIsAssumed(t *testing.T) {
	out := planned(t, map[string]string{
		"a.go": `package p
			import "io/fs"
			type T struct{ Plain int; Fixed Fixed; Varies Varies; Derived Derived; Foreign fs.FileMode; Base }`,
		"b.go": "package p\ntype Fixed int\ntype Derived Varies",
		"c.go": "//go:build !other\n\npackage p\ntype Varies int\ntype Base struct{ Inner int }",
	})
	var handled []string
	for _, m := range out.Chosen[0].Members {
		if m.Decode != "" || m.Encode != "" {
			handled = append(handled, m.Field)
		}
	}
	if got := strings.Join(handled, " "); got != "Plain Fixed" {
		t.Errorf("the generated functions handle %s", got)
	}
}

func TestCodeIsOnlyForTheInputsOwnTypes(t *testing.T) {
	out := planned(t, map[string]string{
		"a.go": "package p\ntype T struct{ A, B []Skipped; C Elsewhere }\n//briskjson:skip\ntype Skipped struct{ N int }",
		"b.go": "package p\ntype Elsewhere struct{ M map[int]Skipped }",
	})
	if len(out.Chosen) != 1 || len(out.Nested) != 1 || fmt.Sprint(out.Nested[0].Type, out.Containers) != "p.Skipped [[]p.Skipped]" {
		t.Errorf("chosen %v, held %v, containers %v", out.Chosen, out.Nested, out.Containers)
	}
}

func TestComputedLengthIsNeverWritten(t *testing.T) {
	out := planned(t, map[string]string{"a.go": "package p\nconst n = 2\ntype T struct{ A [][n]int }\ntype U struct{ A [][3]int }"})
	if got := fmt.Sprint(out.Guards, out.Containers); got != "[p.U] [[][3]int]" {
		t.Errorf("got %s", got)
	}
}

func TestParametersAreRecordedByPlace(t *testing.T) {
	out := planned(t, map[string]string{"a.go": "package p\ntype T[K comparable, V any] struct{ A int; In struct{ A V }; M map[K]int; Next *T[K, V] }"})
	if got, want := out.Chosen[0].Parameters, "In=1 M=2 Next=3; A=?; key=?; elem=0"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNarrowStructsOfALargeFileGetNoFunctions(t *testing.T) {
	wide := Type{Functions: [2]bool{true, true}, Members: make([]Member, maxMembers+1)}
	narrow := Type{Functions: wide.Functions, Members: make([]Member, 1)}
	out := Output{Chosen: []Type{narrow}, Nested: []Type{wide}}
	if out.limitFunctions(); out.Chosen[0].Functions == wide.Functions || out.Nested[0].Functions != wide.Functions {
		t.Errorf("the narrow struct has %v, and the wide one %v", out.Chosen[0].Functions, out.Nested[0].Functions)
	}
}
