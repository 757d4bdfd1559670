package wholebuild

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
)

// patch changes the files of encoding/json so that the forwarder can be added, as the comment at the top of
// shim/forward.go.txt describes. It is the set of the names that the forwarder declares.
type patch map[string]bool

func newPatch(forwarder string) (patch, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "forward.go", forwarder, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	p := patch{}
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.FuncDecl:
			p[qualifiedName(n)] = true
		case *ast.TypeSpec:
			p[n.Name.Name] = true
		}
	}
	return p, nil
}

func qualifiedName(f *ast.FuncDecl) string {
	if f.Recv == nil {
		return f.Name.Name
	}
	return types.ExprString(f.Recv.List[0].Type) + "." + f.Name.Name
}

// apply returns a changed copy of a file, in which every line keeps its name and number for stack traces.
func (p patch) apply(path string) ([]byte, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	out, copied := fmt.Appendf(nil, "//line %s:1:1\n", path), 0
	insert := func(at token.Pos, text string) {
		offset := int(at - file.FileStart)
		out, copied = append(append(out, source[copied:offset]...), text...), offset
	}
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if p[qualifiedName(n)] {
				insert(n.Name.Pos(), "briskOriginal")
			}
		case *ast.TypeSpec:
			if s, ok := n.Type.(*ast.StructType); ok && p["brisk"+n.Name.Name] {
				insert(s.Fields.Closing, "brisk brisk"+n.Name.Name)
			}
		}
	}
	return append(out, source[copied:]...), nil
}
