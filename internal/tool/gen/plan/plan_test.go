package plan

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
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
	program, err := load.Load(load.Config{}, dir, ".")
	if err != nil {
		t.Fatal(err)
	}
	f := NewRun(program).Choose(program.Roots[0], &Job{Options: Options{All: true}, File: "a.go", Output: filepath.Join(dir, "out.go")})
	out := f.Output()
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
	var spelled []string
	for _, m := range out.Chosen[0].Members {
		if m.Decode != "" || m.Encode != "" {
			spelled = append(spelled, m.Field)
		}
	}
	if got := strings.Join(spelled, " "); got != "Plain Fixed" {
		t.Errorf("the fast functions handle %s", got)
	}
}

func TestCodeIsOnlyForTheInputsOwnTypes(t *testing.T) {
	out := planned(t, map[string]string{
		"a.go": "package p\ntype T struct{ A, B []Skipped; C Elsewhere }\n//briskjson:skip\ntype Skipped struct{ N int }",
		"b.go": "package p\ntype Elsewhere struct{ M map[int]Skipped }",
	})
	if len(out.Chosen) != 1 || len(out.Held) != 1 || fmt.Sprint(out.Held[0].Type, out.Containers) != "p.Skipped [[]p.Skipped]" {
		t.Errorf("chosen %v, held %v, containers %v", out.Chosen, out.Held, out.Containers)
	}
}

func TestNamedLengthIsNeverSpelled(t *testing.T) {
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
	wide := Type{Fast: [2]bool{true, true}, Members: make([]Member, maxFastMembers+1)}
	narrow := Type{Fast: wide.Fast, Members: make([]Member, 1)}
	out := Output{Chosen: []Type{narrow}, Held: []Type{wide}}
	if out.limitFunctions(); out.Chosen[0].Fast == wide.Fast || out.Held[0].Fast != wide.Fast {
		t.Errorf("the narrow struct has %v, and the wide one %v", out.Chosen[0].Fast, out.Held[0].Fast)
	}
}
