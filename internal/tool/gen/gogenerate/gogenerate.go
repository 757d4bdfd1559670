// Package gogenerate reads go:generate lines as the go command does.
package gogenerate

import (
	"cmp"
	"go/ast"
	"go/build"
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
	// Defines reports that the line runs nothing, and only defines an alias with -command.
	Defines bool
	// Varies reports that Command depends on the environment, and so may differ when it is run.
	Varies bool

	aliased bool
}

// WordAt returns the word that element n of Command comes from. It reports false if that comes from an alias.
func (l Line) WordAt(n int) (Word, bool) {
	if n -= len(l.Command) - len(l.Words); n < 0 || n == 0 && l.aliased {
		return Word{}, false
	}
	return l.Words[n], true
}

// Lines returns the go:generate lines of a file, whose positions are in source.
func Lines(source *token.File, file *ast.File) (all []Line) {
	aliases := map[string]Line{}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if !strings.HasPrefix(comment.Text, Prefix) {
				continue
			}
			words, at := Split(comment.Text, comment.Pos()), source.PositionFor(comment.Pos(), false)
			if len(words) < 2 || words[0].Text != Prefix || at.Column != 1 {
				continue
			}
			line := Line{Comment: comment, Words: words[1:]}
			line.Defines = len(words) > 3 && words[1].Text == "-command"
			if line.Defines {
				line.Words = words[3:]
			}
			line.expand(at, file.Name.Name)
			if alias, ok := aliases[line.Words[0].Text]; line.Defines {
				aliases[words[2].Text] = line
			} else if ok {
				line.Command = slices.Concat(alias.Command, line.Command[1:])
				line.Varies, line.aliased = line.Varies || alias.Varies, true
			}
			all = append(all, line)
		}
	}
	return all
}

var wordPattern = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[^ \t]+`)

// Split returns the words of a line that starts at the given position. A word in double quotes is a Go string.
func Split(line string, start token.Pos) (words []Word) {
	for _, span := range wordPattern.FindAllStringIndex(line, -1) {
		text := line[span[0]:span[1]]
		if unquoted, err := strconv.Unquote(text); err == nil && text[0] == '"' {
			text = unquoted
		}
		words = append(words, Word{text, start + token.Pos(span[0]), start + token.Pos(span[1])})
	}
	return words
}

// expand sets Command to the words with their variables replaced.
func (l *Line) expand(at token.Position, pkg string) {
	variables := map[string]string{
		"GOFILE": filepath.Base(at.Filename), "GOLINE": strconv.Itoa(at.Line), "GOPACKAGE": pkg,
		"DOLLAR": "$", "PWD": filepath.Dir(at.Filename),
	}
	system := map[string]string{"GOOS": build.Default.GOOS, "GOARCH": build.Default.GOARCH}
	for _, w := range l.Words {
		l.Command = append(l.Command, os.Expand(w.Text, func(name string) string {
			if value, ok := variables[name]; ok {
				return value
			}
			l.Varies = true
			return cmp.Or(system[name], os.Getenv(name))
		}))
	}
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
	// Name is the name of an executable, without its directory or extension. Under go run
	// or go tool it is the path of the package, without a version or a file name.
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
