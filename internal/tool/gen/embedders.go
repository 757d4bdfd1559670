package gen

import (
	"go/ast"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// A struct anywhere in the module may embed a type that gets MarshalJSON. Checking the types of every
// package would take too long for each go:generate line, so this file finds by syntax alone the few that may.

// embeddingPackages returns the directories, other than those of the roots, that may have a struct which
// inherits a generated method from a type of a root. It reports whether any of those structs is in a test.
func embeddingPackages(program *load.Program, files []*load.ModuleFile, mayPromote func(*load.Package, string) bool) (dirs []string, inTest bool) {
	// For each package that the last round found, promoting tests whether a type of that name may pass a method on.
	promoting, known := map[string]func(name string) bool{}, map[string]bool{}
	for _, pkg := range program.Roots {
		known[pkg.ImportPath] = true
		promoting[pkg.ImportPath] = func(name string) bool { return mayPromote(pkg, name) }
	}
	// Each round follows the imports one step.
	for len(promoting) > 0 {
		importers := filter(files, func(f *load.ModuleFile) bool {
			return !known[f.Package] && slices.ContainsFunc(f.Imports, func(path string) bool { return promoting[path] != nil })
		})
		found := map[string]func(string) bool{}
		program.Inspect(importers, []string{"struct", "type"}, func(f *load.ModuleFile, file *load.File) {
			promotes := func(name string) bool {
				return slices.ContainsFunc(f.Imports, func(path string) bool { return promoting[path] != nil && promoting[path](name) })
			}
			if strings.HasSuffix(file.Syntax.Name.Name, "_test") || !slices.ContainsFunc(inheritedTypes(file.Syntax), promotes) {
				return
			}
			inTest = inTest || f.IsTest()
			if !known[f.Package] {
				known[f.Package], dirs = true, append(dirs, filepath.Dir(f.Path))
				found[f.Package] = declaredIn(program, filter(files, func(other *load.ModuleFile) bool { return other.Package == f.Package }))
			}
		})
		promoting = found
	}
	return dirs, inTest
}

// filter returns a new slice with the files to keep.
func filter(files []*load.ModuleFile, keep func(*load.ModuleFile) bool) []*load.ModuleFile {
	return slices.DeleteFunc(slices.Clone(files), func(f *load.ModuleFile) bool { return !keep(f) })
}

// declaredIn returns a function that reports whether some files declare a name at their top level.
func declaredIn(program *load.Program, files []*load.ModuleFile) func(name string) bool {
	var names []string
	program.Inspect(files, nil, func(_ *load.ModuleFile, file *load.File) {
		names = append(names, load.DeclaredNames(file.Syntax, false)...)
	})
	return func(name string) bool { return slices.Contains(names, name) }
}

// inheritedTypes returns the unqualified names of the types that a file embeds, or that stand on the right of its type declarations.
func inheritedTypes(file *ast.File) (names []string) {
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.TypeSpec:
			names = append(names, load.BaseName(n.Type))
		case *ast.StructType:
			for _, field := range n.Fields.List {
				if field.Names == nil {
					names = append(names, load.BaseName(field.Type))
				}
			}
		}
	}
	return names
}
