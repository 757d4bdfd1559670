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
func prune(file *ast.File, declarationsOnly bool, nameOf func(importPath string) string) {
	sized := arrayLengthNames(file)
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if declarationsOnly || !declaresType(decl.Body) {
				decl.Body = nil
			}
			return decl.Body == nil && (decl.Recv == nil && declarationsOnly || decl.Recv != nil && !isNotable(decl.Name.Name))
		case *ast.GenDecl:
			return decl.Tok == token.VAR && declarationsOnly && !declaresAny(decl, sized)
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

// arrayLengthNames returns the names in array lengths and constants, as in [len(table)]int.
func arrayLengthNames(file *ast.File) map[string]bool {
	names := map[string]bool{}
	collect := func(n ast.Node) bool {
		if name, ok := n.(*ast.Ident); ok {
			names[name.Name] = true
		}
		return true
	}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			return false
		case *ast.ArrayType:
			if n.Len != nil {
				ast.Inspect(n.Len, collect)
			}
		case *ast.GenDecl:
			if n.Tok == token.CONST {
				ast.Inspect(n, collect)
			}
		}
		return true
	})
	return names
}

func declaresAny(decl *ast.GenDecl, names map[string]bool) bool {
	return slices.ContainsFunc(decl.Specs, func(spec ast.Spec) bool {
		value, _ := spec.(*ast.ValueSpec)
		return slices.ContainsFunc(value.Names, func(name *ast.Ident) bool { return names[name.Name] })
	})
}
