package migrate

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// declaration is a type at the top level of a file.
type declaration struct {
	source *source
	spec   *ast.TypeSpec
	group  *ast.GenDecl
}

func (d declaration) says(directives ...string) bool {
	for _, doc := range []*ast.CommentGroup{d.group.Doc, d.spec.Doc} {
		if doc != nil && slices.ContainsFunc(doc.List, func(c *ast.Comment) bool {
			return slices.ContainsFunc(directives, func(directive string) bool { return strings.Contains(c.Text, directive) })
		}) {
			return true
		}
	}
	return false
}

func (d declaration) isMarked() bool { return d.says("easyjson:json", "briskjson:json") }

func (d declaration) isSkipped() bool {
	return d.says("easyjson:skip", "briskjson:skip", "ffjson: skip", "ffjson: ignore")
}

// mark gives the type a directive, unless another tool would erase that. The report then shows what changes for it.
func (m *migration) mark(d declaration, directive string) {
	if ast.IsGenerated(d.source.syntax) {
		return
	}
	at, text := d.group.Pos(), "//briskjson:"+directive+"\n"
	if d.group.Lparen.IsValid() {
		at, text = d.spec.Pos(), text+"\t"
	}
	d.source.replace(at, at, text)
	m.steps.add(d.source.at(at), "mark type %s with //briskjson:%s", d.spec.Name, directive)
}

// declarations returns the types that a target's input declares.
func (mod *module) declarations(dir, file, pkgName string) (all []declaration) {
	for _, s := range mod.packages[dir] {
		wanted := filepath.Base(s.path) == file || file == "" && !strings.HasSuffix(s.path, "_test.go")
		if !wanted || s.tool != "" || s.syntax.Name.Name != pkgName {
			continue
		}
		for _, decl := range s.syntax.Decls {
			if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.TYPE {
				for _, spec := range group.Specs {
					spec, _ := spec.(*ast.TypeSpec)
					all = append(all, declaration{s, spec, group})
				}
			}
		}
	}
	return all
}

// covers reports whether the file has methods for the type.
func (old *oldFile) covers(d declaration) bool {
	return old.methods[d.spec.Name.Name] != nil
}

// takenByAll reports whether it is -all that decides if briskjson chooses the type.
func (d declaration) takenByAll(pkg *load.Package) bool {
	object := pkg.Types.Scope().Lookup(d.spec.Name.Name)
	if object == nil || d.spec.Assign.IsValid() || d.isSkipped() || d.isMarked() {
		return false
	}
	_, isStruct := object.Type().Underlying().(*types.Struct)
	return isStruct
}

// selectAsBefore chooses just the types of a target's old file, with the fewest new directives.
func (m *migration) selectAsBefore(t *target, declared []declaration, pkg *load.Package) {
	var wanted, unwanted []declaration
	for _, d := range declared {
		switch had := t.old.covers(d); {
		case d.takenByAll(pkg) && had:
			wanted = append(wanted, d)
		case d.takenByAll(pkg):
			unwanted = append(unwanted, d)
		case had && !d.isMarked():
			m.mark(d, "json")
		}
	}
	exceptions, directive := wanted, "json"
	isUnmarkable := func(d declaration) bool { return ast.IsGenerated(d.source.syntax) }
	if t.Options.All = len(wanted) > len(unwanted) || slices.ContainsFunc(wanted, isUnmarkable); t.Options.All {
		exceptions, directive = unwanted, "skip"
	}
	for _, d := range exceptions {
		m.mark(d, directive)
	}
}

// skipDerived keeps from -all the types, defined from a struct, that the old generator passed over.
// Often such a type exists only to be without the other's methods.
func (m *migration) skipDerived(t *target, declared []declaration, pkg *load.Package) {
	for _, d := range declared {
		_, isLiteral := d.spec.Type.(*ast.StructType)
		base := types.ExprString(d.spec.Type)
		followed := t.Options.Compat == ffjson && slices.ContainsFunc(declared, func(other declaration) bool { return other.spec.Name.Name == base })
		if t.old != nil {
			followed = t.old.covers(d)
		}
		if t.Options.All && d.takenByAll(pkg) && !isLiteral && !followed {
			m.mark(d, "skip")
		}
	}
}
