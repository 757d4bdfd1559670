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

// This file adds directives to types, so that briskjson generates code for the same types as the old generator did.

// A declaration is a type at the top level of a file.
type declaration struct {
	*source
	spec  *ast.TypeSpec
	group *ast.GenDecl
}

// hasDirective reports whether the type's doc comments contain one of the directives.
func (d declaration) hasDirective(directives ...string) bool {
	matches := func(c *ast.Comment) bool {
		return slices.ContainsFunc(directives, func(directive string) bool { return strings.Contains(c.Text, directive) })
	}
	return d.group.Doc != nil && slices.ContainsFunc(d.group.Doc.List, matches) || d.spec.Doc != nil && slices.ContainsFunc(d.spec.Doc.List, matches)
}

func (d declaration) isMarked() bool { return d.hasDirective("easyjson:json", "briskjson:json") }

// mark gives the type a directive, unless another tool would erase that. The report then shows what changes for it.
func (m *migration) mark(d declaration, directive string) {
	if d.isGenerated() {
		return
	}
	at, text := d.group.Pos(), "//briskjson:"+directive+"\n"
	if d.group.Lparen.IsValid() {
		at, text = d.spec.Pos(), text+"\t"
	}
	d.replace(at, at, text)
	m.steps.add(d.at(at), "mark type %s with //briskjson:%s", d.spec.Name, directive)
}

// declarations returns the types of one file in dir, or if file is "" those of all the package's files but its tests.
func (mod *module) declarations(dir, file, pkgName string) (all []declaration) {
	for _, s := range mod.packages[dir] {
		wanted := filepath.Base(s.path) == file || file == "" && !strings.HasSuffix(s.path, "_test.go")
		if !wanted || s.syntax.Name.Name != pkgName {
			continue
		}
		for _, decl := range s.syntax.Decls {
			if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.TYPE {
				for _, spec := range group.Specs {
					all = append(all, declaration{s, spec.(*ast.TypeSpec), group})
				}
			}
		}
	}
	return all
}

// covers reports whether the file has methods for the type.
func (old *oldFile) covers(d declaration) bool {
	return old.methodsOf[d.spec.Name.Name] != nil
}

// dependsOnAll reports whether briskjson generates code for the type just if it is given -all.
func (d declaration) dependsOnAll(pkg *load.Package) bool {
	object := pkg.Types.Scope().Lookup(d.spec.Name.Name)
	if object == nil || d.spec.Assign.IsValid() || d.isMarked() || d.hasDirective("easyjson:skip", "briskjson:skip", "ffjson: skip", "ffjson: ignore") {
		return false
	}
	_, isStruct := object.Type().Underlying().(*types.Struct)
	return isStruct
}

// selectAsBefore makes an inferred target select just the types of its old file, with the fewest new directives.
func (m *migration) selectAsBefore(t *target, declared []declaration, pkg *load.Package) {
	var wanted, unwanted []declaration
	for _, d := range declared {
		switch had := t.old.covers(d); {
		case d.dependsOnAll(pkg) && had:
			wanted = append(wanted, d)
		case d.dependsOnAll(pkg):
			unwanted = append(unwanted, d)
		case had && !d.isMarked():
			m.mark(d, "json")
		}
	}
	exceptions, directive := wanted, "json"
	// A type in a file that another tool writes cannot be marked, so only -all can select it.
	t.Options.All = len(wanted) > len(unwanted) || slices.ContainsFunc(wanted, declaration.isGenerated)
	if t.Options.All {
		exceptions, directive = unwanted, "skip"
	}
	for _, d := range exceptions {
		m.mark(d, directive)
	}
}

// skipDerived marks for skipping each type that is defined from another, as in "type bare User", if -all would select it
// and the old generator did not. Such a type often exists only to be without the methods of the other.
func (m *migration) skipDerived(t *target, declared []declaration, pkg *load.Package) {
	for _, d := range declared {
		_, isLiteral := d.spec.Type.(*ast.StructType)
		base := types.ExprString(d.spec.Type)
		// Without an old file to look at, assume what ffjson does: it follows a definition within its input.
		hadCode := t.Options.Compat == ffjson && slices.ContainsFunc(declared, func(other declaration) bool { return other.spec.Name.Name == base })
		if t.old != nil {
			hadCode = t.old.covers(d)
		}
		if t.Options.All && d.dependsOnAll(pkg) && !isLiteral && !hadCode {
			m.mark(d, "skip")
		}
	}
}
