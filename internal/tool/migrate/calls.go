package migrate

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"
)

// This file rewrites the uses of encoding/json, goccy, jsoniter and sonic to uses of our package json.

// convertCalls converts the uses that [migration.convertImports] has collected, and those of the variables that they initialise.
func (m *migration) convertCalls(mod *module) {
	var variables []*configVariable
	for _, files := range mod.packages {
		variables = append(variables, findVariables(files)...)
	}
	m.decideUses(mod)
	// A variable is removed once nothing uses it, unless another package can.
	for _, v := range variables {
		home := v.value.source
		isVisible := v.isGlobal && v.name.IsExported() && home.syntax.Name.Name != "main"
		if !isVisible && v.value.keepReason == usedAsValue && !slices.ContainsFunc(v.uses, func(u *use) bool { return u.keepReason != "" }) {
			home.removeLines(v.declaration)
			home.convertsCalls = true
			m.steps.add(home.at(v.name.Pos()), "remove the variable %s", v.name)
		}
	}
	for _, s := range mod.sources {
		m.convertFile(mod, s)
	}
}

// convertFile converts or reports each use in a file, and then brings its imports up to date.
func (m *migration) convertFile(mod *module, s *source) {
	var converted []*use
	isNeeded := map[*ast.ImportSpec]bool{}
	for _, u := range s.uses {
		stays := u.keepReason != "" && !s.isRemoved(u.node.Pos())
		isNeeded[u.spec] = isNeeded[u.spec] || stays
		switch {
		case s.isRemoved(u.node.Pos()):
		case !stays:
			converted = append(converted, u)
		case u.keepReason == withOtherUses && u.library() != standard && strings.HasSuffix(u.member, "Error"):
			m.unconverted.add(u.position(), "%s stays with the other uses in its file, %s", u, errorTypesChange)
		case u.keepReason != withOtherUses && (u.library() != standard || !s.isGenerated()):
			m.unconverted.add(u.position(), "%s stays: %s", u, u.keepReason)
		}
	}
	for _, spec := range s.syntax.Imports {
		if needed, isUsed := isNeeded[spec]; isUsed && !needed {
			s.unused = append(s.unused, spec)
		}
	}
	s.convertsCalls = s.convertsCalls || len(converted)+len(s.unused) > 0
	if converted != nil {
		m.convertUses(mod, s, converted)
	}
	for _, spec := range s.unused {
		m.steps.add(s.at(spec.Pos()), "drop the import of %s", importPath(spec))
	}
	for _, spec := range s.syntax.Imports {
		if importPath(spec) == standardV2 && m.leaves(standardV2) && !s.isGenerated() {
			m.convertV2(mod, s, spec)
		}
	}
	// Removal comes last, since it must know whether a declaration is left with any import.
	for _, spec := range s.unused {
		s.removeImport(spec)
	}
}

// convertUses rewrites some uses in s, and imports our package for them.
func (m *migration) convertUses(mod *module, s *source, uses []*use) {
	name, isImported := s.chooseName(mod, uses)
	for _, u := range uses {
		if u.takesString() {
			input := u.call().Args[0]
			s.replace(input.Pos(), input.Pos(), "[]byte(")
			s.replace(input.End(), input.End(), ")")
		}
		s.replace(u.node.Pos(), u.node.End(), fmt.Sprintf(u.counterpart(), name))
		if u.library() != standard {
			mod.compared = append(mod.compared, u)
		}
		mod.left[u.library()], s.convertsCoders = true, s.convertsCoders || u.passesCoder()
	}
	if name == "json" {
		name = ""
	}
	if !isImported {
		m.steps.add(s.at(s.addImport(name, ourJSON, &s.unused)), "import %s", ourJSON)
	}
}

// chooseName returns the name for our package at the given uses, and whether the file imports it under that name already.
func (s *source) chooseName(mod *module, uses []*use) (name string, isImported bool) {
	// isFree reports whether the name would mean our package at each use. The file may have an import of ours.
	isFree := func(name string, ours *ast.ImportSpec) bool {
		isTaken := slices.ContainsFunc(s.syntax.Imports, func(spec *ast.ImportSpec) bool {
			return spec != ours && importName(spec) == name && !slices.Contains(s.unused, spec)
		})
		// Where a use starts with this very name today, no declaration can be hiding it.
		changesName := slices.ContainsFunc(uses, func(u *use) bool { return u.spec == nil || importName(u.spec) != name })
		return !isTaken && (!changesName || !mod.declares(s, name))
	}
	for _, spec := range s.syntax.Imports {
		if name := importName(spec); importPath(spec) == ourJSON && name != "_" && name != "." && isFree(name, spec) {
			return name, true
		}
	}
	// The name that the user gave to another package json suits ours too, while one such as jsoniter does not.
	if len(s.unused) == 1 && oldPackages[importPath(s.unused[0])].name == "json" && isFree(importName(s.unused[0]), nil) {
		return importName(s.unused[0]), false
	}
	for name = "json"; !isFree(name, nil); {
		name = "brisk" + name
	}
	return name, false
}

// declares reports whether a name will still be declared anywhere in s, or at the top level of its package.
func (mod *module) declares(s *source, name string) bool {
	return slices.ContainsFunc(mod.packages[s.dir()], func(file *source) bool {
		if file != s {
			object := file.syntax.Scope.Lookup(name)
			return object != nil && file.syntax.Name.Name == s.syntax.Name.Name && !file.isRemoved(object.Pos())
		}
		return slices.ContainsFunc(s.unqualified(name), func(id *ast.Ident) bool {
			return id.Obj != nil && id.Obj.Pos() == id.Pos() && !s.isRemoved(id.Pos())
		})
	})
}
