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

// A forwarder is the source files that are added to a forwarded package, by their names. They can import only packages
// that it imports itself.
type forwarder map[string][]byte

// patch changes the files of a package so that a forwarder can be added. Each function that the forwarder declares too
// gets the prefix briskOriginal, and each struct T for which it declares briskT gets a last field brisk of that type.
// A patch is the set of the names that the forwarder declares.
type patch map[string]bool

func newPatch(f forwarder) (patch, error) {
	p := patch{}
	for name, source := range f {
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for n := range ast.Preorder(file) {
			switch n := n.(type) {
			case *ast.FuncDecl:
				p[qualifiedName(n)] = true
			case *ast.TypeSpec:
				p[n.Name.Name] = true
			}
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
