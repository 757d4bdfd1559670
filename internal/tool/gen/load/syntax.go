package load

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
)

// This file answers questions about how declarations were written, which package go/types does not record.

// declarations is an index of a file's syntax.
type declarations struct {
	// types has the right-hand side of each type declaration, by the position of the declared name.
	types map[token.Pos]ast.Expr
	// methods has the position of each method.
	methods map[methodName]token.Pos
	// computedLengths are the fields, and the names of the types, that have an array whose length is not a literal.
	computedLengths []ast.Node
}

type methodName struct{ receiver, method string }

func (f *File) declarations() *declarations {
	if f.index != nil {
		return f.index
	}
	d := &declarations{types: map[token.Pos]ast.Expr{}, methods: map[methodName]token.Pos{}}
	for n := range ast.Preorder(f.Syntax) {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Recv.NumFields() > 0 {
				d.methods[methodName{BaseName(n.Recv.List[0].Type), n.Name.Name}] = n.Pos()
			}
		case *ast.TypeSpec:
			d.types[n.Name.Pos()] = n.Type
			if hasComputedLength(n.Type) {
				d.computedLengths = append(d.computedLengths, n.Name)
			}
		case *ast.Field:
			if hasComputedLength(n.Type) {
				d.computedLengths = append(d.computedLengths, n)
			}
		}
	}
	f.index = d
	return d
}

func hasComputedLength(t ast.Expr) bool {
	for n := range ast.Preorder(t) {
		if array, ok := n.(*ast.ArrayType); ok && array.Len != nil {
			if _, isLiteral := array.Len.(*ast.BasicLit); !isLiteral {
				return true
			}
		}
	}
	return false
}

// HasComputedLength reports whether a field or a type is declared with an array whose length is not a literal,
// and so may differ in another build.
func (p *Program) HasComputedLength(declared types.Object) bool {
	file := p.FileAt(declared.Pos())
	return file != nil && slices.ContainsFunc(file.declarations().computedLengths, func(n ast.Node) bool {
		return n.Pos() <= declared.Pos() && declared.Pos() < n.End()
	})
}

// DeclaredAs returns the B of a declaration such as "type A B" or "type A = p.B[int]". It returns nil if A is
// declared by a type literal.
func (p *Program) DeclaredAs(name *types.TypeName) *types.TypeName {
	file := p.FileAt(name.Pos())
	if file == nil {
		return nil
	}
	lookup := func(id *ast.Ident) (found types.Object) {
		if scope := name.Pkg().Scope().Innermost(id.Pos()); scope != nil {
			_, found = scope.LookupParent(id.Name, token.NoPos)
		}
		return found
	}
	var found types.Object
	switch source := withoutArguments(file.declarations().types[name.Pos()]).(type) {
	case *ast.Ident:
		found = lookup(source)
	case *ast.SelectorExpr:
		if qualifier, ok := source.X.(*ast.Ident); ok {
			if imported, ok := lookup(qualifier).(*types.PkgName); ok {
				found = imported.Imported().Scope().Lookup(source.Sel.Name)
			}
		}
	}
	source, _ := found.(*types.TypeName) // nil for a type literal
	return source
}

func withoutArguments(t ast.Expr) ast.Expr {
	switch t := ast.Unparen(t).(type) {
	case *ast.IndexExpr:
		return t.X
	case *ast.IndexListExpr:
		return t.X
	default:
		return t
	}
}

// BaseName returns the T of such type expressions as T, *p.T and p.T[int]. For any other it returns "".
func BaseName(t ast.Expr) string {
	switch t := withoutArguments(t).(type) {
	case *ast.Ident:
		return t.Name
	case *ast.SelectorExpr:
		return t.Sel.Name
	case *ast.StarExpr:
		return BaseName(t.X)
	}
	return ""
}

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // a malformed path matches no package
	return path
}

// DeclaredNames returns the names that a file declares at its top level, with or without those of methods.
func DeclaredNames(file *ast.File, methods bool) (names []string) {
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			if n.Recv == nil || methods {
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
	return names
}

// method returns where the file declares a method. The position is invalid if it does not.
func (f *File) method(receiver, name string) token.Pos {
	return f.declarations().methods[methodName{receiver, name}]
}
