package migrate

import (
	"cmp"
	"go/ast"
	"go/token"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// The modules that have compat packages.
const (
	easyjsonModule  = "github.com/mailru/easyjson"
	ffjsonModule    = "github.com/pquerna/ffjson"
	segmentioModule = "github.com/segmentio/encoding"

	compat     = schema.Module + "/compat"
	ourCommand = schema.Module + "/cmd/briskjson"
)

// generators has the import path of each generator's command.
var generators = map[string]string{easyjson: easyjsonModule + "/easyjson", ffjson: ffjsonModule}

// successors has the package that takes the place of each one. Their names are the same.
var successors = map[string]string{
	easyjsonModule:               compat + "/easyjson",
	easyjsonModule + "/buffer":   compat + "/easyjson/buffer",
	easyjsonModule + "/jlexer":   compat + "/easyjson/jlexer",
	easyjsonModule + "/jwriter":  compat + "/easyjson/jwriter",
	easyjsonModule + "/opt":      compat + "/easyjson/opt",
	ffjsonModule + "/ffjson":     compat + "/ffjson",
	ffjsonModule + "/fflib/v1":   compat + "/ffjson/fflib/v1",
	segmentioModule + "/json":    compat + "/segmentio/json",
	segmentioModule + "/iso8601": schema.Module + "/iso8601",
}

// internals are the generators' own parts, with what stands in for a blank import of one.
// Such an import is there only to keep the module in go.mod.
var internals = map[string]string{
	easyjsonModule + "/easyjson":  ourCommand,
	easyjsonModule + "/bootstrap": compat + "/easyjson",
	easyjsonModule + "/gen":       compat + "/easyjson",
	easyjsonModule + "/parser":    compat + "/easyjson",
	ffjsonModule:                  ourCommand,
	ffjsonModule + "/generator":   compat + "/ffjson",
	ffjsonModule + "/inception":   compat + "/ffjson",
	ffjsonModule + "/shared":      compat + "/ffjson",
}

func importPath(spec *ast.ImportSpec) string {
	text, _ := strconv.Unquote(spec.Path.Value) // a broken path matches nothing
	return text
}

func localName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	if imported := importPath(spec); imported == standardV2 || imported == ourV2 {
		return "json"
	}
	return path.Base(importPath(spec))
}

func (m *migration) convertImports(mod *module, s *source) {
	for _, spec := range s.syntax.Imports {
		old, at := importPath(spec), s.at(spec.Pos())
		if !m.leaves(libraryOf(old)) {
			continue
		}
		if old == segmentioJSON.path() {
			mod.left[segmentio], mod.converted = true, append(mod.converted, s.segmentioUses(spec)...)
		}
		if text := runtimeChanges[old]; text != "" {
			mod.left[libraryOf(old)] = true
			m.differences.add(token.Position{}, "in package %s: %s", path.Base(old), text)
		}
		next := successors[old]
		if localName(spec) == "_" {
			next = cmp.Or(next, internals[old])
		}
		switch {
		case next != "":
			s.replace(spec.Path.Pos()+1, spec.Path.End()-1, next)
			m.steps.add(at, "import %s", next)
		case internals[old] != "":
			m.leftovers.add(at, "%s is part of the old generator, and has no counterpart; run the briskjson command instead", old)
		case strings.HasPrefix(old, segmentioModule+"/"):
			m.notes.add(at, "%s is not about JSON, so its module stays in go.mod", old)
		}
	}
}

// segmentioUses returns the uses of an import of segmentio's package json.
func (s *source) segmentioUses(spec *ast.ImportSpec) []*use {
	if localName(spec) != "." {
		return s.usesOf(spec, segmentioJSON)
	}
	// Names without a package are not looked for, so the import stands for calls with any types.
	whole := func(member string) *use {
		return &use{source: s, peer: segmentioJSON, node: spec.Path, member: member, parents: []ast.Node{spec}, spec: spec}
	}
	return []*use{whole("Marshal"), whole("Unmarshal")}
}

// checkNames finds the uses of names that the successors lack. Unlike the compiler, it sees the files of every build.
func (m *migration) checkNames(mod *module) error {
	type use struct {
		source *source
		*ast.SelectorExpr
	}
	uses := map[string][]use{}
	for _, s := range mod.sources {
		imported := map[string]string{}
		for _, spec := range s.syntax.Imports {
			if next := successors[importPath(spec)]; next != "" && s.tool == "" && m.leaves(libraryOf(importPath(spec))) {
				imported[localName(spec)] = next
			}
		}
		if len(imported) == 0 {
			continue
		}
		for node := range ast.Preorder(s.syntax) {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				if x, ok := selector.X.(*ast.Ident); ok && imported[x.Name] != "" && declarationOf(x) == nil {
					uses[imported[x.Name]] = append(uses[imported[x.Name]], use{s, selector})
				}
			}
		}
	}
	if len(uses) == 0 {
		return nil
	}
	config := m.config("")
	config.Tests = false
	program, err := load.Load(config, mod.dir, slices.Sorted(maps.Keys(uses))...)
	if err != nil {
		return err
	}
	for _, pkg := range program.Roots {
		for _, u := range uses[pkg.ImportPath] {
			if pkg.Types.Scope().Lookup(u.Sel.Name) == nil {
				m.obstacles.add(u.source.at(u.Pos()), "%s.%s has no counterpart, so the result would not compile%s", u.X, u.Sel.Name, remedy(pkg.ImportPath, u.Sel.Name))
			}
		}
	}
	return nil
}

func remedy(successor, name string) string {
	switch {
	case successor != successors[ffjsonModule+"/fflib/v1"]:
		return ""
	case name == "LexerError":
		return "; errors are now those of encoding/json"
	}
	return "; only fflib's encoding half exists, so decode in an UnmarshalJSON method"
}
