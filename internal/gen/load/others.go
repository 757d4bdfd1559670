package load

import (
	"go/ast"
	"go/build/constraint"
	"go/token"
	"slices"
)

// Generated code must not declare what another build of its package does.

func (p *Program) parseOthers(pkg *Package) error {
	files, err := p.parseAll(pkg.Dir, pkg.IgnoredGoFiles)
	if err != nil {
		return err
	}
	pkg.Others = slices.DeleteFunc(files, func(f *File) bool {
		return f.Generated || f.Syntax.Name.Name != pkg.Name || !p.Possible(f.Constraint)
	})
	return nil
}

// OtherNames returns the names that only other builds of a root may declare at its top level.
func (pkg *Package) OtherNames() (names []string) {
	for _, f := range pkg.Others {
		ast.Inspect(f.Syntax, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.File, *ast.GenDecl:
				return true
			case *ast.FuncDecl:
				if n.Recv == nil {
					names = append(names, n.Name.Name)
				}
			case *ast.TypeSpec:
				names = append(names, n.Name.Name)
			case *ast.ValueSpec:
				for _, name := range n.Names {
					names = append(names, name.Name)
				}
			}
			return false
		})
	}
	return names
}

// OtherMethod returns where a test, or another build that satisfies within, declares a method of a root's type.
func (p *Program) OtherMethod(pkg *Package, typeName, method string, within constraint.Expr) token.Pos {
	if pkg.otherMethods == nil {
		pkg.otherMethods = map[[2]string][]declaration{}
		tests := slices.DeleteFunc(slices.Clone(pkg.Files), func(f *File) bool { return f.Generated || !f.IsTest() })
		for _, f := range append(tests, pkg.Others...) {
			for _, decl := range f.Syntax.Decls {
				if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv != nil {
					key := [2]string{receiverName(fn), fn.Name.Name}
					pkg.otherMethods[key] = append(pkg.otherMethods[key], declaration{f, fn.Pos()})
				}
			}
		}
	}
	for _, d := range pkg.otherMethods[[2]string{typeName, method}] {
		if p.Possible(And(within, d.file.Constraint)) {
			return d.pos
		}
	}
	return token.NoPos
}

type declaration struct {
	file *File
	pos  token.Pos
}

// receiverName returns the first name in the receiver's type.
func receiverName(method *ast.FuncDecl) string {
	for _, receiver := range method.Recv.List {
		for n := range ast.Preorder(receiver.Type) {
			if name, ok := n.(*ast.Ident); ok {
				return name.Name
			}
		}
	}
	return ""
}
