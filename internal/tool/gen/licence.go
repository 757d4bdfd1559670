package gen

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/format"
	"go/scanner"
	"go/token"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

// rebased takes a path that is relative to the directory from, and returns it relative to the directory to.
// The result has forward slashes, so that it can be recorded for any checkout.
func rebased(path, from, to string) string {
	if path == "" {
		return ""
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(physical(from), path)
	}
	path, to = filepath.Join(physical(filepath.Dir(path)), filepath.Base(path)), physical(to)
	if relative, err := filepath.Rel(to, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// physical returns the absolute path of a directory with no links in it, so that ".." means its parent.
func physical(dir string) string {
	dir, _ = filepath.Abs(dir)                // the working directory was found already
	resolved, _ := filepath.EvalSymlinks(dir) // reading from it will report the error
	return cmp.Or(resolved, dir)
}

// headerPath returns the absolute path of the file that -header names.
func (j *job) headerPath() string {
	if path := filepath.FromSlash(j.Options.Header); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(physical(j.Package.Dir), j.Options.Header)
}

// licence returns the comment that -header asks for, and a blank line.
func (j *job) licence(config gocmd.Config) ([]byte, error) {
	if j.Options.Header == "" {
		return nil, nil
	}
	text, err := config.ReadFile(j.headerPath())
	if err == nil {
		text, err = asComment(string(load.Normalize(text)))
	}
	if err != nil {
		return nil, fmt.Errorf("-header %s: %w", load.Relative(j.headerPath()), err)
	}
	return text, nil
}

// directivePattern matches the comments that tools obey.
var directivePattern = regexp.MustCompile(`(?m)^[ \t]*(//(go:|line |export |\s*\+build)|/\*line ).*`)

// asComment returns text as it is if that is Go comments, and otherwise as line comments.
func asComment(text string) ([]byte, error) {
	text = strings.TrimRight(strings.TrimLeft(text, "\n"), " \t\n")
	switch {
	case text == "":
		return nil, errors.New("the file is empty")
	case !utf8.ValidString(text) || strings.ContainsAny(text, "\x00\ufeff"):
		return nil, errors.New("the file is not UTF-8; convert it")
	}
	if !isOnlyComments(text) {
		text = "// " + strings.ReplaceAll(text, "\n", "\n// ")
	}
	if directive := directivePattern.FindString(text); directive != "" {
		return nil, fmt.Errorf("Go would obey the line %q; remove it, and use -build_tags for a constraint", directive) //nolint:staticcheck // a name
	}
	const clause = "package p\n"
	formatted, err := format.Source([]byte(text + "\n\n" + clause))
	return bytes.TrimSuffix(formatted, []byte(clause)), err
}

func isOnlyComments(text string) bool {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, 0)
	_, first, _ := s.Scan()
	return first == token.EOF && s.ErrorCount == 0
}
