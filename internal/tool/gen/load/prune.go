package load

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// prune removes from a file what cannot bear on any type's JSON, and then the imports
// that only those parts used, which spares loading most of a program's dependencies.
// Of a file that only declares, functions and variables go too.
func prune(file *ast.File, declarationsOnly bool, measured map[string]bool, nameOf func(importPath string) string) {
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if declarationsOnly || !declaresType(decl.Body) {
				decl.Body = nil
			}
			return decl.Body == nil && (decl.Recv == nil && declarationsOnly && !measured[decl.Name.Name] || decl.Recv != nil && !isNotable(decl.Name.Name))
		case *ast.GenDecl:
			return decl.Tok == token.VAR && declarationsOnly && !declaresAny(decl, measured)
		}
		return false
	})

	used := map[string]bool{"C": true, ".": true}
	ast.Inspect(file, func(n ast.Node) bool {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok {
				used[name.Name] = true
			}
		}
		return true
	})
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		imports, ok := decl.(*ast.GenDecl)
		if ok && imports.Tok == token.IMPORT {
			imports.Specs = slices.DeleteFunc(imports.Specs, func(spec ast.Spec) bool {
				s, _ := spec.(*ast.ImportSpec)
				if s.Name != nil {
					return !used[s.Name.Name]
				}
				path, _ := strconv.Unquote(s.Path.Value)
				return !used[nameOf(path)]
			})
		}
		return ok && len(imports.Specs) == 0
	})
}

// isNotable reports whether a method of this name can change JSON or clash with generated code.
func isNotable(name string) bool {
	return strings.HasPrefix(name, "Marshal") || strings.HasPrefix(name, "Unmarshal") ||
		slices.Contains([]string{"AppendText", "IsZero", "IsDefined", "BriskJSON", "Lock", "Unlock"}, name)
}

func declaresType(body *ast.BlockStmt) (found bool) {
	if body == nil {
		return false
	}
	ast.Inspect(body, func(n ast.Node) bool {
		switch n.(type) {
		case *ast.TypeSpec, *ast.StructType:
			found = true
		}
		return !found
	})
	return found
}

// measuredNames returns the names on which a constant or an array's length may depend, as in
// [len(table)]int. That includes the exported arrays, which other packages may measure.
func measuredNames(files []*File) map[string]bool {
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
					if variables[name.Name] = n; name.IsExported() && declaresArray(n) {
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
				if names[name.Name] = true; variables[name.Name] != nil {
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

func declaresAny(decl *ast.GenDecl, names map[string]bool) bool {
	return slices.ContainsFunc(decl.Specs, func(spec ast.Spec) bool {
		value, _ := spec.(*ast.ValueSpec)
		return slices.ContainsFunc(value.Names, func(name *ast.Ident) bool { return names[name.Name] })
	})
}
