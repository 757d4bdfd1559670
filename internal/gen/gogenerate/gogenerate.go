// Package gogenerate reads go:generate lines as the go command does.
package gogenerate

import (
	"go/ast"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Prefix starts every such line.
const Prefix = "//go:generate"

// Word is one argument, unquoted, with its place in the source.
type Word struct {
	Text       string
	Start, End token.Pos
}

// Line is one go:generate line.
type Line struct {
	Comment *ast.Comment
	// Words are the command as it is written. There is at least one.
	Words []Word
	// Command is what runs, with aliases and variables replaced.
	Command []string
	// Defines says that the line only gives its command a name, by -command. Aliased says that it uses one.
	Defines, Aliased bool
}

// Lines returns the lines of a file, whose positions are in source.
func Lines(source *token.File, file *ast.File) (all []Line) {
	aliases := map[string][]string{}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if !strings.HasPrefix(comment.Text, Prefix) {
				continue
			}
			words, at := split(comment), source.PositionFor(comment.Pos(), false)
			if len(words) < 2 || words[0].Text != Prefix || at.Column != 1 {
				continue
			}
			line := Line{Comment: comment, Words: words[1:]}
			if line.Defines = len(words) > 3 && words[1].Text == "-command"; line.Defines {
				line.Words = words[3:]
			}
			line.Command = expand(line.Words, at, file.Name.Name)
			if alias, ok := aliases[line.Words[0].Text]; line.Defines {
				aliases[words[2].Text] = line.Command
			} else if ok {
				line.Command, line.Aliased = slices.Concat(alias, line.Command[1:]), true
			}
			all = append(all, line)
		}
	}
	return all
}

var wordPattern = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[^ \t]+`)

func split(comment *ast.Comment) (words []Word) {
	for _, span := range wordPattern.FindAllStringIndex(comment.Text, -1) {
		text := comment.Text[span[0]:span[1]]
		if unquoted, err := strconv.Unquote(text); err == nil && text[0] == '"' {
			text = unquoted
		}
		words = append(words, Word{text, comment.Pos() + token.Pos(span[0]), comment.Pos() + token.Pos(span[1])})
	}
	return words
}

func expand(words []Word, at token.Position, pkg string) (command []string) {
	variables := map[string]string{
		"GOFILE": filepath.Base(at.Filename), "GOLINE": strconv.Itoa(at.Line), "GOPACKAGE": pkg,
		"DOLLAR": "$", "PWD": filepath.Dir(at.Filename),
	}
	for _, w := range words {
		command = append(command, os.Expand(w.Text, func(name string) string {
			if value, ok := variables[name]; ok {
				return value
			}
			return os.Getenv(name)
		}))
	}
	return command
}

// Way is how a line starts a program.
type Way uint8

// The ways.
const (
	Directly Way = iota
	ByGoRun
	ByGoTool
)

// Program is what a line runs.
type Program struct {
	// Name is an executable's name with no directory or extension, or else what
	// the go command is given, with no version or file.
	Name string
	Way  Way
	// At is the index in the line's Command of the word that names it. Its arguments follow.
	At int
}

// Program returns what the line runs, looking through go run and go tool.
func (l Line) Program() Program {
	words := l.Command
	executable := strings.TrimSuffix(path.Base(strings.ReplaceAll(words[0], `\`, "/")), ".exe")
	if len(words) < 3 || executable != "go" || words[1] != "run" && words[1] != "tool" {
		return Program{Name: executable}
	}
	p := Program{Way: ByGoRun, At: 2}
	if words[1] == "tool" {
		p.Way = ByGoTool
	}
	for ; p.At < len(words) && strings.HasPrefix(words[p.At], "-"); p.At++ {
		if slices.Contains([]string{"mod", "modfile", "tags", "ldflags", "gcflags"}, strings.TrimLeft(words[p.At], "-")) {
			p.At++ // past its value
		}
	}
	if p.At >= len(words) {
		return Program{Name: executable}
	}
	p.Name, _, _ = strings.Cut(words[p.At], "@")
	if strings.HasSuffix(p.Name, ".go") {
		p.Name = path.Dir(p.Name)
	}
	p.Name = strings.TrimSuffix(strings.TrimSuffix(p.Name, "/..."), "/")
	return p
}
