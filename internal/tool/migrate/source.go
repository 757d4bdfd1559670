package migrate

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/build"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// A source is a Go file, with what is known of it and the edits to make to it.
// Edits change the text and never the syntax tree, so all that they do not touch stays byte for byte.
type source struct {
	path   string
	text   []byte
	syntax *ast.File
	lines  *token.File
	// parents and identifiers index the syntax tree. [source.named] builds them when it is first called.
	parents     map[ast.Node]ast.Node
	identifiers map[string][]ast.Expr
	// info is set by [migration.checkTypes], if the file is in the build.
	info *types.Info

	// uses are those of the libraries that are converted call by call.
	uses []*use
	// convertsCalls says that some of those uses are converted or removed, and
	// convertsCoders that a Decoder or Encoder which is passed on is among them.
	convertsCalls, convertsCoders bool
	// unused are the imports to remove.
	unused []*ast.ImportSpec
	edits  []edit
}

// An edit replaces the bytes from start to end. Its text has plain newlines, whatever the file has.
type edit struct {
	start, end token.Pos
	text       string
}

func (m *migration) parse(path string, text []byte) *source {
	// A file that does not parse may be a template, or left out of every build, so errors are left to the compiler.
	// The parser resolves names here, since no one type check would cover the files of all builds.
	syntax, _ := parser.ParseFile(m.fset, path, text, parser.ParseComments|parser.AllErrors)
	return &source{path: path, text: text, syntax: syntax, lines: m.fset.File(syntax.FileStart)}
}

func (s *source) dir() string                     { return filepath.Dir(s.path) }
func (s *source) at(pos token.Pos) token.Position { return s.lines.PositionFor(pos, false) }
func (s *source) line(pos token.Pos) int          { return s.at(pos).Line }

func (s *source) slice(start, end token.Pos) []byte {
	return s.text[s.lines.Offset(start):s.lines.Offset(end)]
}

// endOfLine returns the position after the end of the line that has pos.
func (s *source) endOfLine(pos token.Pos) token.Pos {
	if line := s.line(pos); line < s.lines.LineCount() {
		return s.lines.LineStart(line + 1)
	}
	return s.syntax.FileEnd
}

// preamble returns the comments above the package clause.
func (s *source) preamble() (comments []*ast.Comment) {
	for _, group := range s.syntax.Comments {
		if group.Pos() < s.syntax.Package {
			comments = append(comments, group.List...)
		}
	}
	return comments
}

// isGenerated reports whether another tool writes the file, and so would undo an edit.
func (s *source) isGenerated() bool { return ast.IsGenerated(s.syntax) }

// isInDefaultBuild reports whether the file is compiled on this system without any tags.
func (s *source) isInDefaultBuild() bool {
	matches, _ := build.Default.MatchFile(filepath.Split(s.path)) // the file has been read before
	return matches
}

// isEdited is false for nil, which is what a path outside the migration has.
func (s *source) isEdited() bool { return s != nil && len(s.edits) > 0 }

// isRemoved reports whether an edit so far deletes the code at pos.
func (s *source) isRemoved(pos token.Pos) bool {
	return slices.ContainsFunc(s.edits, func(e edit) bool { return e.text == "" && e.start <= pos && pos < e.end })
}

func (s *source) replace(start, end token.Pos, text string) {
	s.edits = append(s.edits, edit{start, end, text})
}

// removeLines removes a node with its comment. It removes the node's lines whole unless other code is on them.
func (s *source) removeLines(n ast.Node) {
	start, end := n.Pos(), n.End()
	// Only a whole declaration owns the comment above it: within parentheses a comment may head
	// several lines. A comment with a directive, such as go:generate, stays too.
	isDirective := func(c *ast.Comment) bool { return strings.HasPrefix(c.Text, "//go:") }
	if group, ok := n.(*ast.GenDecl); ok && group.Doc != nil && !slices.ContainsFunc(group.Doc.List, isDirective) {
		start = group.Doc.Pos()
	}
	lineStart, lineEnd := s.lines.LineStart(s.line(start)), s.endOfLine(end)
	before, after := bytes.TrimSpace(s.slice(lineStart, start)), bytes.TrimSpace(s.slice(end, lineEnd))
	switch {
	case len(before) == 0 && (len(after) == 0 || bytes.HasPrefix(after, []byte("//"))):
		start, end = lineStart, lineEnd
	case bytes.HasPrefix(s.slice(end, lineEnd), []byte(";")):
		end++
	}
	s.replace(start, end, "")
}

// applyEdits puts the module's edited files in the overlay. It starts from the text on disk, so it can be called again after more edits.
func (m *migration) applyEdits(mod *module) {
	for _, s := range mod.sources {
		if !s.isEdited() {
			continue
		}
		slices.SortStableFunc(s.edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end)) })
		var text []byte
		done := s.syntax.FileStart
		for _, e := range s.edits {
			text, done = append(append(text, s.slice(done, e.start)...), withEndingsOf(s.text, []byte(e.text))...), e.end
		}
		m.overlay[s.path] = append(text, s.slice(done, s.syntax.FileEnd)...)
		if s.isGenerated() {
			m.notes.add(inFile(s.path), "another tool writes this file, and must make the same change")
		}
	}
}

// reformat is gofmt, except that it keeps line endings and a byte-order mark, and leaves text with bad syntax as it is.
// An edited file needs it because a new path may sort elsewhere among the imports.
func reformat(text []byte) []byte {
	formatted, err := format.Source(load.Normalize(text))
	if err != nil {
		return text
	}
	const byteOrderMark = "\ufeff"
	if bytes.HasPrefix(text, []byte(byteOrderMark)) {
		formatted = append([]byte(byteOrderMark), formatted...)
	}
	return withEndingsOf(text, formatted)
}

// withEndingsOf ends the lines of text as model ends its first.
func withEndingsOf(model, text []byte) []byte {
	if first, _, _ := bytes.Cut(model, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		return bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	return text
}
