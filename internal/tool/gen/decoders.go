package gen

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
)

// This file finds where a module calls UseNumber or DisallowUnknownFields on a Decoder of encoding/json.
// Those settings do not reach an UnmarshalJSON method; see [plan.Loss].

const (
	standardJSON          = "encoding/json"
	useNumber             = "UseNumber"
	disallowUnknownFields = "DisallowUnknownFields"
)

// decoderCalls are the calls of those methods in a module, outside its tests.
type decoderCalls struct {
	calls []decoderCall
	// imports and importers are the edges between the module's packages, in both directions.
	imports, importers map[string][]string
}

type decoderCall struct {
	pkg, method string
	at          token.Position
}

func findDecoderCalls(program *load.Program, files []*load.ModuleFile) *decoderCalls {
	d := &decoderCalls{imports: map[string][]string{}, importers: map[string][]string{}}
	var candidates []*load.ModuleFile
	for _, f := range files {
		if f.IsTest() {
			continue
		}
		d.imports[f.Package] = append(d.imports[f.Package], f.Imports...)
		for _, path := range f.Imports {
			d.importers[path] = append(d.importers[path], f.Package)
		}
		if slices.Contains(f.Imports, standardJSON) {
			candidates = append(candidates, f)
		}
	}
	methods := []string{useNumber, disallowUnknownFields}
	program.Inspect(candidates, methods, func(f *load.ModuleFile, file *load.File) {
		if !namesStandardDecoder(file.Syntax) {
			return
		}
		for n := range ast.Preorder(file.Syntax) {
			if call, ok := n.(*ast.CallExpr); ok && call.Args == nil {
				if method, ok := call.Fun.(*ast.SelectorExpr); ok && slices.Contains(methods, method.Sel.Name) {
					d.calls = append(d.calls, decoderCall{f.Package, method.Sel.Name, program.Fset.Position(call.Pos())})
				}
			}
		}
	})
	return d
}

// settingsFor returns the settings of the packages that a program may link together with pkg: its importers, and all
// that those import. A helper that decodes into any value need not import pkg itself.
func (d *decoderCalls) settingsFor(pkg *load.Package) (settings plan.DecoderSettings) {
	if d.calls == nil {
		return settings
	}
	linked := map[string]bool{pkg.ImportPath: true}
	addReachable(linked, d.importers, pkg.ImportPath)
	addReachable(linked, d.imports, slices.Collect(maps.Keys(linked))...)
	for _, call := range d.calls {
		switch {
		case !linked[call.pkg]:
		case call.method == useNumber:
			settings.UseNumber = call.at
		default:
			settings.DisallowUnknownFields = call.at
		}
	}
	return settings
}

// addReachable adds to a set of nodes all those that the edges lead to from some of them.
func addReachable(nodes map[string]bool, edges map[string][]string, from ...string) {
	for _, node := range from {
		for _, next := range edges[node] {
			if !nodes[next] {
				nodes[next] = true
				addReachable(nodes, edges, next)
			}
		}
	}
}

// namesStandardDecoder reports whether a file mentions Decoder or NewDecoder of encoding/json.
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
