package migrate

import (
	"bytes"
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

// importGroup returns the declaration that has spec. For nil it is the first that is not cgo's, or nil.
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

// addImport imports a package, under a name unless that is "", and returns where. It takes the place of
// the first unused import if that suits, and then takes that from the list.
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
	last, _ := group.Specs[len(group.Specs)-1].(*ast.ImportSpec)
	end := s.endOfLine(last.End())
	followsOurs := slices.ContainsFunc(s.edits, func(e edit) bool { return e.start == s.lines.Offset(end) && e.end == e.start })
	if text = "\t" + text + "\n"; isStandard(last) && !followsOurs {
		text = "\n" + text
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
func (s *source) removeImport(spec *ast.ImportSpec, unused []*ast.ImportSpec) {
	group := s.importGroup(spec)
	isKept := slices.ContainsFunc(group.Specs, func(other ast.Spec) bool {
		imported, _ := other.(*ast.ImportSpec)
		return !slices.Contains(unused, imported)
	}) || slices.ContainsFunc(s.edits, func(e edit) bool {
		return s.lines.Offset(group.Pos()) < e.start && e.start < s.lines.Offset(group.End()) && e.text != ""
	})
	if isKept {
		s.removeLines(spec)
	} else if spec == group.Specs[0] {
		s.removeLines(group)
	}
}

func (s *source) line(pos token.Pos) int { return s.at(pos).Line }

// endOfLine returns the position after the end of the line that has pos.
func (s *source) endOfLine(pos token.Pos) token.Pos {
	rest := s.text[s.lines.Offset(pos):]
	if at := bytes.IndexByte(rest, '\n'); at >= 0 {
		return pos + token.Pos(at+1)
	}
	return pos + token.Pos(len(rest))
}

func isDirective(c *ast.Comment) bool { return strings.HasPrefix(c.Text, "//go:") }

// removeLines removes a node with its own comment, and its lines unless other code is on them.
func (s *source) removeLines(n ast.Node) {
	start, end := n.Pos(), n.End()
	// Within brackets a comment may head several lines. A directive, such as go:generate, is not about the node either.
	if group, ok := n.(*ast.GenDecl); ok && group.Doc != nil && !slices.ContainsFunc(group.Doc.List, isDirective) {
		start = group.Doc.Pos()
	}
	lineStart := s.lines.LineStart(s.line(start))
	before := s.text[s.lines.Offset(lineStart):s.lines.Offset(start)]
	after := bytes.TrimSpace(s.text[s.lines.Offset(end):s.lines.Offset(s.endOfLine(end))])
	switch {
	case len(bytes.TrimSpace(before)) == 0 && (len(after) == 0 || bytes.HasPrefix(after, []byte("//"))):
		start, end = lineStart, s.endOfLine(end)
	case bytes.HasPrefix(s.text[s.lines.Offset(end):], []byte(";")):
		end++
	}
	s.replace(start, end, "")
}
