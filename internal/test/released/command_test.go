package released

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const flagList = "testdata/flags.txt"

// A command is the path of a built briskjson.
type command string

// run returns all that the command prints in dir, and whether it succeeds.
func (c command) run(t *testing.T, dir string, args ...string) (output string, ok bool) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), string(c), args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "GOFILE=", "GOFLAGS=")
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(out), err == nil
}

func TestCommand(t *testing.T) {
	needGo(t)
	binary := filepath.Join(t.TempDir(), "briskjson.exe")
	runGo(t, "build", "-buildvcs=false", "-ldflags=-w", "-o", binary, "./cmd/briskjson")
	t.Run("flags", command(binary).testFlags)
	t.Run("directives", command(binary).testDirectives)
}

var flagPattern = regexp.MustCompile(`[\s\[](-[a-z][\w-]*)`)

// testFlags tries each flag that the list or the help mentions, to see whether and how the command takes it.
func (c command) testFlags(t *testing.T) {
	dir, listed := t.TempDir(), strings.Join(readLines(t, flagList), "\n")
	var have []string
	for _, name := range []string{"briskjson", "briskjson migrate", "briskjson reach"} {
		try := func(args ...string) (string, bool) {
			return c.run(t, dir, slices.Concat(strings.Fields(name)[1:], args)...)
		}
		help, _ := try("-h")
		var flags []string
		for _, match := range flagPattern.FindAllStringSubmatch(help+listed, -1) {
			flags = append(flags, match[1])
		}
		for _, flag := range sortedSet(flags) {
			// Only a flag without a value lets the command reach -h.
			if _, ok := try(flag, "-h"); ok {
				have = append(have, name+" "+flag)
			} else if out, _ := try(flag); strings.Contains(out, "needs an argument") {
				have = append(have, name+" "+flag+" VALUE")
			}
		}
	}
	compareWithList(t, flagList, have)
}

// testDirectives checks the effect of each documented directive, in each spelling.
func (c command) testDirectives(t *testing.T) {
	root, err := filepath.Abs(moduleRoot)
	check(t, err)
	goMod := fmt.Sprintf("module p\n\ngo 1.26.0\n\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", modulePath, root)
	cases := []struct {
		directive, typ   string
		decodes, encodes bool
	}{
		// The flag -all takes every struct, and no slice.
		{"// Nothing.", "struct{ N int }", true, true},
		{"// Nothing.", "[]int", false, false},
		{"//briskjson:json", "[]int", true, true},
		{"//easyjson:json", "[]int", true, true},
		{"//briskjson:skip", "struct{ N int }", false, false},
		{"//easyjson:skip", "struct{ N int }", false, false},
		{"// ffjson: skip", "struct{ N int }", false, false},
		{"// ffjson: ignore", "struct{ N int }", false, false},
		{"//briskjson:noencoder", "struct{ N int }", true, false},
		{"// ffjson: noencoder", "struct{ N int }", true, false},
		{"//briskjson:nodecoder", "struct{ N int }", false, true},
		{"// ffjson: nodecoder", "struct{ N int }", false, true},
	}
	dir, source := t.TempDir(), "package p\n"
	for n, tc := range cases {
		source += fmt.Sprintf("\n%s\ntype T%d %s\n", tc.directive, n, tc.typ)
	}
	check(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte(goMod), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "p.go"), []byte(source), 0o600))
	if out, ok := c.run(t, dir, "-all", "p.go"); !ok {
		t.Fatal(out)
	}
	generated, err := os.ReadFile(filepath.Join(dir, "p_briskjson.go"))
	check(t, err)
	for n, tc := range cases {
		method := regexp.MustCompile(fmt.Sprintf(`(?s)BriskJSON\(\*T%d\).*?\n}`, n)).FindString(string(generated))
		decodes, encodes := method != "" && !strings.Contains(method, "NoDecoder:"), method != "" && !strings.Contains(method, "NoEncoder:")
		if decodes != tc.decodes || encodes != tc.encodes {
			t.Errorf("%q on a %s: decoder %t, encoder %t; want %t, %t",
				tc.directive, tc.typ, decodes, encodes, tc.decodes, tc.encodes)
		}
	}
}
