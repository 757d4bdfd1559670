package test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	modulePath = "github.com/briskjson/briskjson"
	moduleRoot = "../.."
	// shim is the part of the whole build that is linked into the user's program, and calls the engine there.
	shim = "internal/tool/wholebuild/shim"
)

// layers lists the folders of internal/, each with the other folders that it may import.
// Only the folder test may also import public packages.
var layers = map[string][]string{
	"kernel":   {},
	"schema":   {"kernel"},
	"stdjson":  {"kernel", "schema"},
	"engine":   {"kernel", "schema", "stdjson"},
	"jsonpath": {"kernel"},
	"tool":     {"schema"},
	"test":     {"kernel", "schema", "stdjson", "engine", "jsonpath", "tool"},
}

// forbidden lists imports that the layers would allow. Each path also stands for the packages below it.
var forbidden = []struct{ from, to, reason string }{
	{"internal/kernel", "encoding/json", "the kernel must not depend on encoding/json"},
	{"internal/engine/explain", "internal/engine/records", "Explain must not depend on streams of records"},
	{"query", "internal/engine/records", "queries must not depend on streams of records"},
	{"internal/tool/wholebuild", "internal/tool/gen", "the whole build must not depend on the generator"},
}

func TestInternalHasOnlyTheLayers(t *testing.T) {
	entries, err := os.ReadDir("..")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, entry := range entries {
		if entry.IsDir() {
			got = append(got, entry.Name())
		}
	}
	if want := slices.Sorted(maps.Keys(layers)); !slices.Equal(got, want) {
		t.Errorf("internal/ has %v, want %v", got, want)
	}
}

// TestImports parses every file, and so covers all build tags, systems and toolchains at once.
func TestImports(t *testing.T) {
	files := parseModule(t)
	if files["internal/test/imports_test.go"] == nil {
		t.Fatalf("%s is not the root of the module", moduleRoot)
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		for _, spec := range files[name].Imports {
			imported, err := strconv.Unquote(spec.Path.Value)
			if err != nil {
				t.Fatal(err)
			}
			if reason := objection(name, imported); reason != "" {
				t.Errorf("%s imports %s: %s", name, imported, reason)
			}
		}
	}
}

// objection returns the reason why a file may not import a package, or "" if it may.
func objection(name, imported string) string {
	from := path.Dir(name)
	to, isOurs := strings.CutPrefix(imported, modulePath+"/")
	switch {
	case imported == "unsafe" && from != "internal/kernel/mem":
		return "only internal/kernel/mem may use unsafe"
	case strings.HasSuffix(name, "_test.go"), layerOf(from) == "test":
		return ""
	case to == "internal" && from == "internal/tool/wholebuild":
		return "" // That package only embeds the engine's source.
	case from == "internal/kernel/jsonversion":
		return "that package has only constants, so that every layer can import it"
	}
	for _, rule := range forbidden {
		if isWithin(from, rule.from) && isWithin(to, rule.to) {
			return rule.reason
		}
	}

	fromLayer, toLayer := layerOf(from), layerOf(to)
	if isWithin(from, shim) {
		fromLayer = "engine"
	}
	switch {
	case !isOurs, fromLayer == toLayer:
		return ""
	case toLayer == "test":
		return "only tests may import internal/test"
	case fromLayer == "", slices.Contains(layers[fromLayer], toLayer):
		return ""
	}
	return "of this module, that package may import only internal/{" + strings.Join(append([]string{fromLayer}, layers[fromLayer]...), ",") + "}"
}

// layerOf returns the folder of internal/ in which a package lies, or "".
func layerOf(pkg string) string {
	rest, ok := strings.CutPrefix(pkg, "internal/")
	if !ok {
		return ""
	}
	layer, _, _ := strings.Cut(rest, "/")
	return layer
}

func isWithin(pkg, parent string) bool { return strings.HasPrefix(pkg+"/", parent+"/") }

// parseModule returns the imports of each Go file, by its path from the root. It leaves
// out bench, where the code that other libraries generate may use unsafe.
func parseModule(t *testing.T) map[string]*ast.File {
	t.Helper()
	root, files := os.DirFS(moduleRoot), map[string]*ast.File{}
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (name == "bench" || name == ".git" || entry.Name() == "testdata"):
			return fs.SkipDir
		case entry.IsDir(), path.Ext(name) != ".go":
			return nil
		}
		files[name], err = parser.ParseFile(token.NewFileSet(), path.Join(moduleRoot, name), nil, parser.ImportsOnly|parser.ParseComments)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
