package gen

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/briskjson/briskjson/internal/gen/load"
	"github.com/briskjson/briskjson/internal/gen/plan"
)

// This file finds where a module gives encoding/json's Decoder a setting that no UnmarshalJSON can learn of.

const (
	standardJSON          = "encoding/json"
	useNumber             = "UseNumber"
	disallowUnknownFields = "DisallowUnknownFields"
)

// decoderSettings returns the settings that are made, outside tests, in the packages that a program may
// link together with pkg. A helper that decodes into any value need not import pkg itself.
func decoderSettings(program *load.Program, files []*load.ModuleFile, pkg *load.Package) (settings plan.DecoderSettings) {
	files = slices.DeleteFunc(slices.Clone(files), (*load.ModuleFile).IsTest)
	setters := slices.DeleteFunc(slices.Clone(files), func(f *load.ModuleFile) bool {
		return !slices.Contains(f.Imports, standardJSON) || !slices.Contains(f.Words, useNumber) && !slices.Contains(f.Words, disallowUnknownFields)
	})
	if len(setters) == 0 {
		return settings
	}
	imports, importers := map[string][]string{}, map[string][]string{}
	for _, f := range files {
		imports[f.Package] = append(imports[f.Package], f.Imports...)
		for _, path := range f.Imports {
			importers[path] = append(importers[path], f.Package)
		}
	}
	linked := map[string]bool{pkg.ImportPath: true}
	addReachable(linked, importers)
	addReachable(linked, imports)

	setters = slices.DeleteFunc(setters, func(f *load.ModuleFile) bool { return !linked[f.Package] })
	program.Inspect(setters, func(_ *load.ModuleFile, file *load.File) {
		if !namesStandardDecoder(file.Syntax) {
			return
		}
		places := map[string]*token.Pos{useNumber: &settings.UseNumber, disallowUnknownFields: &settings.DisallowUnknownFields}
		for n := range ast.Preorder(file.Syntax) {
			if call, ok := n.(*ast.CallExpr); ok && call.Args == nil {
				if method, ok := call.Fun.(*ast.SelectorExpr); ok && places[method.Sel.Name] != nil {
					*places[method.Sel.Name] = call.Pos()
				}
			}
		}
	})
	return settings
}

// addReachable adds to a set of nodes all that the edges lead to.
func addReachable(nodes map[string]bool, edges map[string][]string) {
	var stack []string
	for node := range nodes {
		stack = append(stack, node)
	}
	for len(stack) > 0 {
		from := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, to := range edges[from] {
			if !nodes[to] {
				nodes[to], stack = true, append(stack, to)
			}
		}
	}
}

// namesStandardDecoder reports whether a file makes or declares a Decoder of encoding/json.
func namesStandardDecoder(file *ast.File) bool {
	at := slices.IndexFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"`+standardJSON+`"` })
	qualifier := "json"
	if at >= 0 && file.Imports[at].Name != nil {
		qualifier = file.Imports[at].Name.Name
	}
	for n := range ast.Preorder(file) {
		if selector, ok := n.(*ast.SelectorExpr); ok && (selector.Sel.Name == "NewDecoder" || selector.Sel.Name == "Decoder") {
			if from, ok := selector.X.(*ast.Ident); ok && from.Name == qualifier {
				return true
			}
		}
	}
	return qualifier == "."
}
