package migrate

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// This file answers questions about names from an index, which takes one pass over a file's syntax tree.

// An expr is an expression together with its file.
type expr struct {
	*source
	node ast.Expr
}

// named returns the identifiers of the file that are spelt name, in order. Where one is
// the right side of a selector, the result has the whole selector.
func (s *source) named(name string) []ast.Expr {
	if s.parents == nil {
		s.parents, s.identifiers = map[ast.Node]ast.Node{}, map[string][]ast.Expr{}
		ast.PreorderStack(s.syntax, []ast.Node{nil}, func(n ast.Node, stack []ast.Node) bool {
			s.parents[n] = stack[len(stack)-1]
			if id, ok := n.(*ast.Ident); ok {
				e := ast.Expr(id)
				if selector, ok := s.parents[n].(*ast.SelectorExpr); ok && selector.Sel == id {
					e = selector
				}
				s.identifiers[id.Name] = append(s.identifiers[id.Name], e)
			}
			return true
		})
	}
	return s.identifiers[name]
}

// unqualified returns the identifiers that are spelt name, and are not the right side of a selector.
func (s *source) unqualified(name string) (all []*ast.Ident) {
	for _, e := range s.named(name) {
		if id, ok := e.(*ast.Ident); ok {
			all = append(all, id)
		}
	}
	return all
}

// references returns the expressions in files that refer to an object of the given name for which match is true.
// It needs types, so it ignores the files that are not in the build.
func references(files []*source, name string, match func(types.Object) bool) (all []expr) {
	for _, s := range files {
		if s.info == nil {
			continue
		}
		for _, e := range s.named(name) {
			id, ok := e.(*ast.Ident)
			if !ok {
				id = e.(*ast.SelectorExpr).Sel
			}
			if object := s.info.Uses[id]; object != nil && match(object) {
				all = append(all, expr{s, e})
			}
		}
	}
	return all
}

// referencesTo compares objects by position, since a package with tests is checked twice and so has two of each.
func referencesTo(files []*source, object types.Object) []expr {
	return references(files, object.Name(), func(other types.Object) bool { return other.Pos() == object.Pos() })
}

// declarationOf returns the node that declares what a name refers to, or nil if that is not in the same file.
func declarationOf(name *ast.Ident) any {
	if name.Obj == nil {
		return nil
	}
	return name.Obj.Decl
}

func (e expr) parent() ast.Node { return e.parents[e.node] }

// enclosing returns the innermost node of type N around e, or nil.
func enclosing[N ast.Node](e expr) (none N) {
	for n := e.parent(); n != nil; n = e.parents[n] {
		if found, ok := n.(N); ok {
			return found
		}
	}
	return none
}

// call returns the call of which e is the function, or nil.
func (e expr) call() *ast.CallExpr {
	if call, ok := e.parent().(*ast.CallExpr); ok && call.Fun == e.node {
		return call
	}
	return nil
}

// extend makes e the selector of which it is the left side, and returns the name that is selected. If there is none, it returns "".
func (e *expr) extend() string {
	selector, ok := e.parent().(*ast.SelectorExpr)
	if !ok {
		return ""
	}
	e.node = selector
	return selector.Sel.Name
}

func (e expr) position() token.Position { return e.at(e.node.Pos()) }
func (e expr) String() string           { return types.ExprString(e.node) }

// isAssigned reports whether e, or a part of it such as e.f, e[i] or *e, is the left side of an assignment.
func (e expr) isAssigned() bool {
	switch parent := e.parent().(type) {
	case *ast.AssignStmt:
		return slices.Contains(parent.Lhs, e.node)
	case *ast.IndexExpr:
		return parent.X == e.node && expr{e.source, parent}.isAssigned()
	case *ast.ParenExpr, *ast.SelectorExpr, *ast.StarExpr:
		return expr{e.source, parent.(ast.Expr)}.isAssigned()
	}
	return false
}
