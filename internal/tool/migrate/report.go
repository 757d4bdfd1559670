package migrate

import (
	"bytes"
	"cmp"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// A message is one line of the report. Its position may lack the line, or the file too.
type message struct {
	at   token.Position
	text string
}

// messages are one section of the report, in any order.
type messages []message

// nowhere is the position of a message about the whole project.
var nowhere token.Position

func inFile(path string) token.Position           { return lineOf(path, 0) }
func lineOf(path string, line int) token.Position { return token.Position{Filename: path, Line: line} }

func (ms *messages) add(at token.Position, format string, args ...any) {
	*ms = append(*ms, message{lineOf(at.Filename, at.Line), fmt.Sprintf(format, args...)})
}

// lines returns the messages as they are printed: in order of position, and each only once.
func (ms messages) lines() (lines []string) {
	slices.SortFunc(ms, func(a, b message) int {
		return cmp.Or(cmp.Compare(a.at.Filename, b.at.Filename), cmp.Compare(a.at.Line, b.at.Line), cmp.Compare(a.text, b.text))
	})
	for _, m := range slices.Compact(ms) {
		if m.at.Filename != "" {
			m.text = relative(m.at) + ": " + m.text
		}
		lines = append(lines, m.text)
	}
	return lines
}

// relative formats a position with a path that is relative to the working directory.
func relative(at token.Position) string { return lineOf(load.Relative(at.Filename), at.Line).String() }

// original returns where a line of the overlay is in the file on disk. A line that an edit has added maps to the place of that edit.
func (m *migration) original(at token.Position) token.Position {
	s := m.sources[at.Filename]
	if s == nil {
		return at
	}
	// Undo the edits above the line one by one, from the top of the file.
	for _, e := range s.edits {
		first, added := s.line(e.start), strings.Count(e.text, "\n")
		removed := bytes.Count(s.slice(e.start, e.end), []byte("\n"))
		if at.Line < first+added || at.Line == first && removed == 0 {
			at.Line = min(at.Line, first)
			break
		}
		at.Line += removed - added
	}
	return at
}

var leadingPosition = regexp.MustCompile(`(?m)^(.+?\.go):(\d+)`)

// originalText applies [migration.original] to the position that starts each line of the generator's messages.
func (m *migration) originalText(text string) string {
	workingDir, _ := os.Getwd() // find would have failed without one
	return leadingPosition.ReplaceAllStringFunc(text, func(position string) string {
		match := leadingPosition.FindStringSubmatch(position)
		return lineOf(match[1], m.original(parsePosition(workingDir, match)).Line).String()
	})
}

// parsePosition takes a regular expression's match whose first two groups are a path, perhaps relative to dir, and a line.
func parsePosition(dir string, match []string) token.Position {
	line, _ := strconv.Atoi(match[2])
	if filepath.IsAbs(match[1]) {
		return lineOf(match[1], line)
	}
	return lineOf(filepath.Join(dir, match[1]), line)
}
