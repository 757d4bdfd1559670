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

// patch makes room in encoding/json for the forwarder, as the top of that file says. It holds the forwarder's names.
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
			p[fullName(n)] = true
		case *ast.TypeSpec:
			p[n.Name.Name] = true
		}
	}
	return p, nil
}

func fullName(f *ast.FuncDecl) string {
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
			if p[fullName(n)] {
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
