package gen

import (
	"go/ast"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// A struct anywhere in the module may embed a type that gets MarshalJSON. Checking the types of every
// package would take too long for each go:generate line, so this file finds by syntax alone the few that may.

// embeddingPackages returns the directories, beside those of the roots, that may have a struct with a
// promoted method of a root's type. It reports whether any of those structs is in a test.
func embeddingPackages(program *load.Program, files []*load.ModuleFile, mayPromote func(*load.Package, string) bool) (dirs []string, inTest bool) {
	importers, ownFiles := map[string][]*load.ModuleFile{}, map[string][]*load.ModuleFile{}
	for _, f := range files {
		ownFiles[f.Package] = append(ownFiles[f.Package], f)
		for _, path := range f.Imports {
			importers[path] = append(importers[path], f)
		}
	}
	// Each round follows the imports one step, from the packages that the last one has found.
	promoting, known := map[string]func(name string) bool{}, map[string]bool{}
	for _, pkg := range program.Roots {
		known[pkg.ImportPath] = true
		promoting[pkg.ImportPath] = func(name string) bool { return mayPromote(pkg, name) }
	}
	for len(promoting) > 0 {
		var candidates []*load.ModuleFile
		taken := map[*load.ModuleFile]bool{}
		for _, path := range slices.Sorted(maps.Keys(promoting)) {
			for _, f := range importers[path] {
				if !known[f.Package] && !taken[f] {
					taken[f], candidates = true, append(candidates, f)
				}
			}
		}
		found := map[string]func(string) bool{}
		program.Inspect(candidates, []string{"struct", "type"}, func(f *load.ModuleFile, file *load.File) {
			promotes := func(name string) bool {
				return slices.ContainsFunc(f.Imports, func(path string) bool { return promoting[path] != nil && promoting[path](name) })
			}
			if strings.HasSuffix(file.Syntax.Name.Name, "_test") || !slices.ContainsFunc(inheritedTypes(file.Syntax), promotes) {
				return
			}
			inTest = inTest || f.IsTest()
			if !known[f.Package] {
				known[f.Package], dirs = true, append(dirs, filepath.Dir(f.Path))
				found[f.Package] = declaredIn(program, ownFiles[f.Package])
			}
		})
		promoting = found
	}
	return dirs, inTest
}

// declaredIn returns a test for the names at the top level of some files.
func declaredIn(program *load.Program, files []*load.ModuleFile) func(name string) bool {
	names := map[string]bool{}
	program.Inspect(files, nil, func(_ *load.ModuleFile, file *load.File) {
		for _, name := range load.DeclaredNames(file.Syntax, false) {
			names[name] = true
		}
	})
	return func(name string) bool { return names[name] }
}

// inheritedTypes returns the unqualified names of the types that a file embeds, or declares others as.
func inheritedTypes(file *ast.File) (names []string) {
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.TypeSpec:
			names = append(names, typeName(n.Type))
		case *ast.StructType:
			for _, field := range n.Fields.List {
				if field.Names == nil {
					names = append(names, typeName(field.Type))
				}
			}
		}
	}
	return names
}

// typeName returns the T of such types as T, *p.T and p.T[int], or "".
func typeName(t ast.Expr) string {
	switch t := ast.Unparen(t).(type) {
	case *ast.Ident:
		return t.Name
	case *ast.SelectorExpr:
		return t.Sel.Name
	case *ast.StarExpr:
		return typeName(t.X)
	case *ast.IndexExpr:
		return typeName(t.X)
	case *ast.IndexListExpr:
		return typeName(t.X)
	}
	return ""
}
