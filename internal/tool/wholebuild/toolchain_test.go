package wholebuild

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyTestedSourcesAreAccepted(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const source = "package wire\n\nconst limit = 1\n"
	write("wire.go", source)
	digest, err := digestOf([]string{filepath.Join(dir, "wire.go")})
	if err != nil {
		t.Fatal(err)
	}
	write("tested.txt", "# A comment.\r\ngo1.26.8 "+digest+"\r\n")
	for _, c := range []struct {
		release, source string
		accepted        bool
	}{
		{"go1.26.8", source, true},
		{"go1.26.9 X:other", "// New.\n" + source, true},
		{"go1.26.9", strings.Replace(source, "1", "2", 1), false},
		{"go1.28.0", source, false},
		{"devel go1.26-abc", source, false},
	} {
		write("wire.go", c.source)
		b := build{
			invocation: invocation{verb: "build"}, goVersion: c.release,
			engine: []listedPackage{{ImportPath: jsonPath + "/internal/wire", Dir: dir, GoFiles: []string{"wire.go"}}},
		}
		if err := b.checkToolchain(dir); (err == nil) != c.accepted || err != nil && !strings.Contains(err.Error(), "a plain go build still works") {
			t.Errorf("%s with %q: %v", c.release, c.source, err)
		}
	}
}
