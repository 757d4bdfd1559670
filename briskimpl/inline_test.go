package briskimpl_test

import (
	"io/fs"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// mustInline has, by receiver or package, what generated code calls for every member.
var mustInline = map[string]string{
	"(*Decoder)": "Next Key8 Key16 Key32 Present Int Int8 Int16 Int32 Int64 Uint Uint8 Uint16 Uint32 Uint64 Uintptr",
	"(*Encoder)": "Room Byte Put16 Put32 Bool Any " +
		"Int Int8 Int16 Int32 Int64 Uint Uint8 Uint16 Uint32 Uint64 Uintptr",
	"(*Borrowed)": "Yields",
	"briskimpl": "DecodePointer DecodeScalarPointer DecodeSlice DecodeArray DecodeMap " +
		"EncodePointer EncodeSlice EncodeArray EncodeMap",
}

// TestInlining reads what the compiler makes of generated code. That a function can be inlined is
// not enough: its body must also reach the user's package, as inline.go sees to.
func TestInlining(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil || testing.Short() {
		t.Skip("runs the go command")
	}
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		t.Skip("the budgets are tuned for amd64 and arm64")
	}
	dependOnModule(t)
	// The example is what the generator writes now, and the frozen sample uses every primitive.
	out, err := exec.CommandContext(t.Context(), "go", "build", "-tags=", "-race=false", "-gcflags=-m -S",
		"../examples/orders", "../internal/released/format1").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	inlined := countMatches(out, `_briskjson\.go:\d+:\d+: inlining call to ([^\s\[]+)`)
	called := countMatches(out, `\tCALL\t\S*?/briskjson/([^\s\[]+?)(?:\(SB\)|\[)`)
	for owner, names := range mustInline {
		for name := range strings.FieldsSeq(names) {
			name = owner + "." + name
			is := func(function string) bool { return strings.HasSuffix(function, name) }
			if yes, no := sum(inlined, is), sum(called, is); yes == 0 || no > 0 {
				t.Errorf("%s: %d calls are inlined, and %d are not", name, yes, no)
			}
		}
	}
	// The primitives, and the generic helpers that are compiled into the user's package, are made of these.
	inMem := func(function string) bool { return strings.HasPrefix(filepath.Base(function), "mem.") }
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

// dependOnModule lists every folder, which tells the test cache that the result
// depends on code that is not linked into the test.
func dependOnModule(t *testing.T) {
	t.Helper()
	err := filepath.WalkDir("..", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" && entry.IsDir() {
			return filepath.SkipDir
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
