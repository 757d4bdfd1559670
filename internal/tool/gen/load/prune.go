package load

import (
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strings"
)

// prune removes from some files of a package what cannot affect the JSON of any type, and then the imports
// that only those parts used. That spares type-checking most of a program's dependencies.
func (p *Program) prune(pkg *Package, files []*File) {
	needed := namesInLengths(files)
	for _, f := range files {
		p.files[p.Fset.File(f.Syntax.FileStart)] = f
		f.Syntax.Decls = slices.DeleteFunc(f.Syntax.Decls, func(decl ast.Decl) bool {
			fn, ok := decl.(*ast.FuncDecl)
			if !ok {
				return pkg.DepOnly && isUnneededVariable(decl, needed)
			}
			// A struct inside a function matters only in a root, where it may embed a type that gets methods.
			if !pkg.DepOnly && fn.Body != nil && declaresType(fn.Body) {
				return false
			}
			fn.Body = nil
			if fn.Recv != nil {
				return !isRelevantMethod(fn.Name.Name)
			}
			return pkg.DepOnly && !needed[fn.Name.Name]
		})
		p.pruneImports(pkg, f.Syntax)
	}
}

func (p *Program) pruneImports(pkg *Package, file *ast.File) {
	used := map[string]bool{"C": true, ".": true}
	for n := range ast.Preorder(file) {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok {
				used[name.Name] = true
			}
		}
	}
	isUnused := func(spec ast.Spec) bool {
		s := spec.(*ast.ImportSpec)
		if s.Name != nil {
			return !used[s.Name.Name]
		}
		if imported := p.imported(pkg, importPath(s)); imported != nil {
			return !used[imported.Name]
		}
		return !used[path.Base(importPath(s))]
	}
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		group, ok := decl.(*ast.GenDecl)
		if ok && group.Tok == token.IMPORT {
			group.Specs = slices.DeleteFunc(group.Specs, isUnused)
		}
		return ok && len(group.Specs) == 0 // the type checker panics on an emptied declaration
	})
}

// isRelevantMethod reports whether a method of this name can change JSON or clash with generated code.
func isRelevantMethod(name string) bool {
	return strings.HasPrefix(name, "Marshal") || strings.HasPrefix(name, "Unmarshal") ||
		slices.Contains([]string{"AppendText", "IsZero", "IsDefined", CodeMethod, "Lock", "Unlock"}, name)
}

func declaresType(body *ast.BlockStmt) bool {
	for n := range ast.Preorder(body) {
		switch n.(type) {
		case *ast.TypeSpec, *ast.StructType:
			return true
		}
	}
	return false
}

// namesInLengths returns the names on which a constant or the length of an array may depend, such as table in
// [len(table)]int. That includes all exported arrays, because other packages may take their length.
func namesInLengths(files []*File) map[string]bool {
	variables := map[string]*ast.ValueSpec{}
	var pending []ast.Node
	for _, file := range files {
		ast.Inspect(file.Syntax, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				return false
			case *ast.ArrayType:
				if n.Len != nil {
					pending = append(pending, n.Len)
				}
			case *ast.GenDecl:
				if n.Tok == token.CONST {
					pending = append(pending, n)
				}
			case *ast.ValueSpec:
				for _, name := range n.Names {
					variables[name.Name] = n
					if name.IsExported() && declaresArray(n) {
						pending = append(pending, name)
					}
				}
			}
			return true
		})
	}
	names := map[string]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		for n := range ast.Preorder(pending[0]) {
			if name, ok := n.(*ast.Ident); ok && !names[name.Name] {
				names[name.Name] = true
				if variables[name.Name] != nil {
					pending = append(pending, variables[name.Name])
				}
			}
		}
	}
	return names
}

func declaresArray(spec *ast.ValueSpec) bool {
	isArray := func(e ast.Expr) bool {
		if literal, ok := e.(*ast.CompositeLit); ok {
			e = literal.Type
		}
		array, ok := e.(*ast.ArrayType)
		return ok && array.Len != nil
	}
	return isArray(spec.Type) || slices.ContainsFunc(spec.Values, isArray)
}

func isUnneededVariable(decl ast.Decl, needed map[string]bool) bool {
	group, ok := decl.(*ast.GenDecl)
	return ok && group.Tok == token.VAR && !slices.ContainsFunc(group.Specs, func(spec ast.Spec) bool {
		return slices.ContainsFunc(spec.(*ast.ValueSpec).Names, func(name *ast.Ident) bool { return needed[name.Name] })
	})
}
