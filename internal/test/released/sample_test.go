package released

import (
	"go/ast"
	"go/parser"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestFormat2SampleIsComplete checks that the sample uses all that a user's file may. A name that is added needs a new file in the sample.
func TestFormat2SampleIsComplete(t *testing.T) {
	unnamed := []string{"briskcode.Codec.Unpack", "briskcode.Library", "briskcode.Struct"}
	for name, isUsed := range namesUsedBy(t, "format2") {
		isSupport := strings.HasPrefix(name, "briskcode.") || strings.HasPrefix(name, "compat/compatcode.")
		if isSupport && !isUsed && !slices.Contains(unnamed, name) {
			t.Errorf("no generated file of the sample uses %s", name)
		}
	}
}

// namesUsedBy tells of each public name whether the generated files of a sample refer to it.
func namesUsedBy(t *testing.T, folder string) map[string]bool {
	t.Helper()
	sample := modulePath + "/internal/test/released/" + folder
	m := loadModule(t, sample+"/...")
	used := map[types.Object]bool{}
	for path, p := range m.listed {
		if strings.HasPrefix(path+"/", sample+"/") {
			m.noteGeneratedUses(t, p, used)
		}
	}
	isUsed := map[string]bool{}
	for _, p := range m.promises(t) {
		isUsed[p.name] = isUsed[p.name] || used[p.object]
	}
	return isUsed
}

// noteGeneratedUses adds to used all that the generated files of a package refer to.
func (m *module) noteGeneratedUses(t *testing.T, p listedPackage, used map[types.Object]bool) {
	t.Helper()
	var files []*ast.File
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(m.fset, filepath.Join(p.Dir, name), nil, parser.ParseComments)
		check(t, err)
		files = append(files, file)
	}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	_, err := (&types.Config{Importer: m.importer}).Check(p.ImportPath, m.fset, files, info)
	check(t, err)
	for _, file := range files {
		if !ast.IsGenerated(file) {
			continue
		}
		for node := range ast.Preorder(file) {
			if name, ok := node.(*ast.Ident); ok && info.Uses[name] != nil {
				used[info.Uses[name]] = true
			}
		}
	}
}
