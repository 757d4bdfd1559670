package released

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// mustInline has, by sample and then by receiver or package, what generated code calls for every member.
var mustInline = map[string]map[string]string{
	"format2": {
		"(*Decoder)": "Space First Enter Leave Next Key8 Key16 Key32 Int Int32 Int64",
		"(*Encoder)": "Room Byte Key8 Key16 Key32 Bool Int64 Uint64",
		"(*Member)":  "Decode Encode EncodeTarget",
		"briskcode":  "StructAt",
	},
}

// TestInlining reads what the compiler makes of generated code. That a function can be inlined is
// not enough: its body must also reach the user's package, which takes a call in package briskcode.
func TestInlining(t *testing.T) {
	needGo(t)
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		t.Skip("the budgets are tuned for amd64 and arm64")
	}
	for sample, functions := range mustInline {
		t.Run(sample, func(t *testing.T) { checkInlining(t, sample, functions) })
	}
}

func checkInlining(t *testing.T, sample string, functions map[string]string) {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "build", "-tags=", "-race=false", "-gcflags=-m -S", "./"+sample).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	inlined := countMatches(out, `_briskjson\.go:\d+:\d+: inlining call to ([^\s\[]+)`)
	called := countMatches(out, `\tCALL\t\S*?/briskjson/([^\s\[]+?)(?:\(SB\)|\[)`)
	for owner, names := range functions {
		for name := range strings.FieldsSeq(names) {
			name = owner + "." + name
			is := func(function string) bool { return strings.HasSuffix(function, name) }
			if yes, no := sum(inlined, is), sum(called, is); yes == 0 || no > 0 {
				t.Errorf("%s: %d calls are inlined, and %d are not", name, yes, no)
			}
		}
	}
	// The primitives are made of these. The two that are left out handle a whole container.
	inMem := func(function string) bool {
		name, ok := strings.CutPrefix(filepath.Base(function), "mem.")
		return ok && name != "MapOps" && name != "Refill"
	}
	if yes, no := sum(inlined, inMem), sum(called, inMem); yes == 0 || no > 0 {
		t.Errorf("package mem: %d calls are inlined, and %d are not", yes, no)
	}
}

// countMatches counts each text that the pattern's group matches.
func countMatches(out []byte, pattern string) map[string]int {
	counts := map[string]int{}
	for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(out, -1) {
		counts[string(match[1])]++
	}
	return counts
}

func sum(counts map[string]int, include func(function string) bool) (total int) {
	for function, n := range counts {
		if include(function) {
			total += n
		}
	}
	return total
}
