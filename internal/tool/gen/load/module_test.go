package load

import (
	"slices"
	"testing"
)

// TestImportsOfACutFile guards reading only the start of a file: no cut may pass for the end of the imports.
func TestImportsOfACutFile(t *testing.T) {
	const source = "// A licence.\npackage p\n\nimport \"a\"\n\n/*\ntype T\n*/\n// var\nimport (\n\tx \"b\"\n\t\"c\"\n)\n\nfunc f() {}\n"
	want, complete := []string{"a", "b", "c"}, 0
	for n := range len(source) {
		imports, isComplete := parseImports([]byte(source[:n]))
		if !isComplete {
			continue
		}
		if complete++; !slices.Equal(imports, want) {
			t.Errorf("the first %d bytes give %q", n, imports)
		}
	}
	if complete == 0 {
		t.Error("no start of the file is enough")
	}
}
