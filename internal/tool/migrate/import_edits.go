package migrate

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// This file changes a file's imports as text, in the groups that goimports would give them.

func isStandard(spec *ast.ImportSpec) bool {
	first, _, _ := strings.Cut(importPath(spec), "/")
	return !strings.Contains(first, ".")
}

// importGroup returns the declaration that has spec. If spec is nil, it returns the first import declaration that is not for cgo, or nil.
func (s *source) importGroup(spec *ast.ImportSpec) *ast.GenDecl {
	for _, decl := range s.syntax.Decls {
		group, ok := decl.(*ast.GenDecl)
		if ok && slices.ContainsFunc(group.Specs, func(other ast.Spec) bool {
			imported, ok := other.(*ast.ImportSpec)
			return ok && (imported == spec || spec == nil && importPath(imported) != "C")
		}) {
			return group
		}
	}
	return nil
}

// addImport imports a package, under a name unless that is "", and returns a position for the report.
// If the first of the unused imports stands in a suitable place, the new one replaces it and it leaves the list.
// An import of the standard library is in the wrong group for ours, unless it is alone or moving it would spoil its line.
func (s *source) addImport(name, path string, unused *[]*ast.ImportSpec) token.Pos {
	text := strconv.Quote(path)
	if name != "" {
		text = name + " " + text
	}
	var old *ast.ImportSpec
	if len(*unused) > 0 {
		old = (*unused)[0]
	}
	group := s.importGroup(old)
	switch {
	case old != nil && (!isStandard(old) || len(group.Specs) == 1 || old.Comment != nil || s.line(group.Lparen) == s.line(group.Rparen)):
		s.replace(old.Pos(), old.End(), text)
		*unused = (*unused)[1:]
		return old.Pos()
	case group == nil:
		end := s.endOfLine(s.syntax.Name.End())
		s.replace(end, end, "\nimport "+text+"\n")
		return s.syntax.Package
	}
	last := group.Specs[len(group.Specs)-1].(*ast.ImportSpec)
	end := s.endOfLine(last.End())
	followsOurs := slices.ContainsFunc(s.edits, func(e edit) bool { return e.start == end && e.end == e.start })
	text = "\t" + text + "\n"
	if isStandard(last) && !followsOurs {
		text = "\n" + text // start a new group
	}
	if !group.Lparen.IsValid() {
		s.replace(last.Pos(), last.Pos(), "(\n\t")
		s.replace(end, end, text+")\n")
	} else if s.line(last.End()) == s.line(group.Rparen) {
		s.replace(group.Rparen, group.Rparen, "\n"+text)
	} else {
		s.replace(end, end, text)
	}
	if old != nil {
		return old.Pos()
	}
	return last.Pos()
}

// removeImport removes one of the unused imports, and its declaration if no other will be left in that.
func (s *source) removeImport(spec *ast.ImportSpec) {
	group := s.importGroup(spec)
	isKept := slices.ContainsFunc(group.Specs, func(other ast.Spec) bool {
		return !slices.Contains(s.unused, other.(*ast.ImportSpec))
	}) || slices.ContainsFunc(s.edits, func(e edit) bool {
		return group.Pos() < e.start && e.start < group.End() && e.text != ""
	})
	if isKept {
		s.removeLines(spec)
	} else if spec == group.Specs[0] {
		s.removeLines(group)
	}
}
