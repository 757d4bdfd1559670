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

	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/migrate/differences"
)

func importPath(spec *ast.ImportSpec) string {
	text, _ := strconv.Unquote(spec.Path.Value) // a broken path matches nothing
	return text
}

// importName returns the name under which a file knows a package. For a package that is not JSON's, it guesses from the path.
func importName(spec *ast.ImportSpec) string {
	switch imported := importPath(spec); {
	case spec.Name != nil:
		return spec.Name.Name
	case imported == ourV2:
		return "json"
	default:
		return cmp.Or(oldPackages[imported].name, path.Base(imported))
	}
}

// importNamed returns the import that gives the file a name, or nil.
func (s *source) importNamed(name string) *ast.ImportSpec {
	if at := slices.IndexFunc(s.syntax.Imports, func(spec *ast.ImportSpec) bool { return importName(spec) == name }); at >= 0 {
		return s.syntax.Imports[at]
	}
	return nil
}

// convertImports decides what becomes of each import of a file. For a library that is
// converted call by call it only collects the uses, which [migration.convertCalls] then converts.
func (m *migration) convertImports(mod *module, s *source) {
	for _, spec := range s.syntax.Imports {
		imported, at := importPath(spec), s.at(spec.Pos())
		old := oldPackages[imported]
		switch successor := cmp.Or(old.successor, old.blankSuccessor); {
		case old.library == "":
			m.reportOtherPackage(at, imported)
		case !m.leaves(old.library):
			if old.blankSuccessor == "" && !s.isGenerated() {
				mod.otherImports[old.library]++
			}
		case old.blankSuccessor != "" && importName(spec) != "_":
			m.unconverted.add(at, "%s is part of the old generator, and has no counterpart; run the briskjson command instead", imported)
		case successor != "":
			s.replace(spec.Path.Pos()+1, spec.Path.End()-1, successor)
			m.steps.add(at, "import %s", successor)
			m.recordRedirected(mod, s, spec)
		case imported == standardV2: // convertFile does this together with its other edits of the imports
		case importName(spec) == ".":
			m.unconverted.add(at, "%s stays: give the import a name in place of the dot", imported)
		default:
			s.uses = append(s.uses, s.usesOf(spec)...)
		}
	}
}

// recordRedirected notes what the later stages must check and report for an import that now names a successor.
func (m *migration) recordRedirected(mod *module, s *source, spec *ast.ImportSpec) {
	imported, uses := importPath(spec), s.usesOf(spec)
	mod.redirected = append(mod.redirected, uses...)
	if old := oldPackages[imported]; old.change != "" {
		mod.left[old.library] = true
		m.differences.add(nowhere, "in package %s: %s", path.Base(imported), old.change)
	}
	if imported != segmentioJSON {
		return
	}
	// The uses of a dot import cannot be found, so the import itself stands for calls with any types.
	if importName(spec) == "." {
		for _, member := range []string{"Marshal", "Unmarshal"} {
			uses = append(uses, &use{expr: expr{s, spec.Path}, pkg: imported, member: member})
		}
	}
	mod.left[segmentio], mod.compared = true, append(mod.compared, uses...)
}

const errorTypesChange = "and the errors of converted calls no longer have its types"

// reportOtherPackage tells of an import that is not in [oldPackages], if it is from a library that the project is leaving.
func (m *migration) reportOtherPackage(at token.Position, imported string) {
	for _, library := range m.From {
		switch {
		case generators[library] != "" || !strings.HasPrefix(imported, differences.Modules[library].Path+"/"):
		case library == segmentio:
			m.notes.add(at, "%s is not about JSON, so its module stays in go.mod", imported)
		default:
			m.unconverted.add(at, "%s stays, as it has no counterpart, %s", imported, errorTypesChange)
		}
	}
}

// checkNames finds the uses of names that the successors lack. Unlike the compiler, it sees the files of every build.
func (m *migration) checkNames(mod *module) error {
	uses := map[string][]*use{}
	for _, u := range mod.redirected {
		uses[u.old().successor] = append(uses[u.old().successor], u)
	}
	if len(uses) == 0 {
		return nil
	}
	config := m.config()
	config.Tests = false
	program, err := load.Load(config, mod.dir, slices.Sorted(maps.Keys(uses))...)
	if err != nil {
		return err
	}
	for _, pkg := range program.Roots {
		for _, u := range uses[pkg.ImportPath] {
			if pkg.Types.Scope().Lookup(u.member) == nil {
				m.errors.add(u.position(), "%s has no counterpart, so the result would not compile%s", u, remedy(u))
			}
		}
	}
	return nil
}

// remedy returns advice for a use that has no counterpart, or "".
func remedy(u *use) string {
	switch {
	case u.pkg != ffjsonModule+"/fflib/v1":
		return ""
	case u.member == "LexerError":
		return "; errors are now those of encoding/json"
	}
	return "; only fflib's encoding half exists, so decode in an UnmarshalJSON method"
}
