package migrate

import (
	"bytes"
	"cmp"
	"fmt"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// remark is one line of a report. Its position may lack the line, or the file too.
type remark struct {
	file string
	line int
	text string
}

type remarks []remark

func (r *remarks) add(at token.Position, format string, args ...any) {
	*r = append(*r, remark{at.Filename, at.Line, fmt.Sprintf(format, args...)})
}

func (r remarks) lines() (lines []string) {
	slices.SortFunc(r, func(a, b remark) int {
		return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(a.line, b.line), cmp.Compare(a.text, b.text))
	})
	for _, item := range slices.Compact(r) {
		if item.file != "" {
			item.text = position(item.file, item.line) + ": " + item.text
		}
		lines = append(lines, item.text)
	}
	return lines
}

func position(path string, line int) string {
	return token.Position{Filename: load.Relative(path), Line: line}.String()
}

func inFile(path string) token.Position { return token.Position{Filename: path} }

// original returns where a line of code in the overlay is in the file as it stands.
func (m *migration) original(at token.Position) token.Position {
	s := m.edited[at.Filename]
	if s == nil {
		return at
	}
	// Formatting keeps the rank of a line among those that have code.
	drafted, rank := codeLines(s.draft), slices.Index(codeLines(m.overlay[at.Filename]), at.Line)
	if rank < 0 || rank >= len(drafted) {
		return at
	}
	at.Line = drafted[rank]
	newline := []byte("\n")
	for _, e := range s.edits {
		first, added := 1+bytes.Count(s.text[:e.start], newline), strings.Count(e.text, "\n")
		removed := bytes.Count(s.text[e.start:e.end], newline)
		if at.Line < first+added || at.Line == first && removed == 0 {
			at.Line = min(at.Line, first)
			break
		}
		at.Line += removed - added
	}
	return at
}

func codeLines(text []byte) (numbers []int) {
	for i, line := range strings.Split(string(text), "\n") {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "//") {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

var leadingPosition = regexp.MustCompile(`(?m)^(.+?\.go):(\d+)`)

// originalText applies original to the positions that start the lines of the generator's messages.
func (m *migration) originalText(text string) string {
	return leadingPosition.ReplaceAllStringFunc(text, func(position string) string {
		match := leadingPosition.FindStringSubmatch(position)
		path, _ := filepath.Abs(match[1]) // the working directory was found already
		line, _ := strconv.Atoi(match[2])
		return match[1] + ":" + strconv.Itoa(m.original(token.Position{Filename: path, Line: line}).Line)
	})
}
