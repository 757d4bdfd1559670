package load

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// Package types forgets how a type was written. That tells on what else it depends.

// declarations are what a file's syntax adds to its types.
type declarations struct {
	// sources has the expression on the right of each type's name, by the place of that.
	sources map[token.Pos]ast.Expr
	// measured are the fields, and the names of the types, that have an array whose length is no literal.
	measured []ast.Node
}

func (f *File) declarations() *declarations {
	if f.declared != nil {
		return f.declared
	}
	d := &declarations{sources: map[token.Pos]ast.Expr{}}
	for n := range ast.Preorder(f.Syntax) {
		switch n := n.(type) {
		case *ast.TypeSpec:
			if d.sources[n.Name.Pos()] = n.Type; namesLength(n.Type) {
				d.measured = append(d.measured, n.Name)
			}
		case *ast.Field:
			if namesLength(n.Type) {
				d.measured = append(d.measured, n)
			}
		}
	}
	f.declared = d
	return d
}

func namesLength(t ast.Expr) bool {
	for n := range ast.Preorder(t) {
		if array, ok := n.(*ast.ArrayType); ok && array.Len != nil {
			if _, isLiteral := array.Len.(*ast.BasicLit); !isLiteral {
				return true
			}
		}
	}
	return false
}

// NamesLength reports whether a field or a type is declared with an array whose length is not written
// as a number, and so may be another in another build.
func (p *Program) NamesLength(declared types.Object) bool {
	file := p.FileAt(declared.Pos())
	return file != nil && slices.ContainsFunc(file.declarations().measured, func(n ast.Node) bool {
		return n.Pos() <= declared.Pos() && declared.Pos() < n.End()
	})
}

// Source returns the B of a declaration such as "type A B" or "type A = p.B[int]", or nil if A is spelled out.
func (p *Program) Source(name *types.TypeName) *types.TypeName {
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
	switch source := withoutArguments(file.declarations().sources[name.Pos()]).(type) {
	case *ast.Ident:
		found = lookup(source)
	case *ast.SelectorExpr:
		if qualifier, ok := source.X.(*ast.Ident); ok {
			if imported, ok := lookup(qualifier).(*types.PkgName); ok {
				found = imported.Imported().Scope().Lookup(source.Sel.Name)
			}
		}
	}
	source, _ := found.(*types.TypeName)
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
