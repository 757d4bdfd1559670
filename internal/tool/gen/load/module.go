package load

import (
	"bytes"
	"go/parser"
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

// ModuleFile is a Go file of the module, in any build. Only its imports have been read.
type ModuleFile struct {
	Path string
	// Package is the import path of its directory.
	Package string
	Imports []string
}

// IsTest reports whether the file is compiled only for tests.
func (f *ModuleFile) IsTest() bool { return strings.HasSuffix(f.Path, "_test.go") }

// ModuleFiles returns the files of the main modules that have a root package.
// It reads the directories itself, since "go list" does not give the imports of the files of other builds.
func (p *Program) ModuleFiles() (all []*ModuleFile) {
	done := map[string]bool{}
	for _, pkg := range p.Roots {
		if m := pkg.Module; m != nil && m.Main && !done[m.Dir] {
			done[m.Dir], all = true, append(all, goFilesOf(m.Dir, m.Path)...)
		}
	}
	inParallel(len(all), func(n int) { all[n].Imports = importsOf(p.Config, all[n].Path) })
	return all
}

// importsOf returns the imports of a file. It first tries only the start of the file, because this runs for the
// whole module on each go:generate line. Errors are ignored, since the go command reports them.
func importsOf(c gocmd.Config, path string) []string {
	if _, isOverlaid := c.Overlay[path]; !isOverlaid {
		if imports, complete := parseImports(readStart(path)); complete {
			return imports
		}
	}
	source, _ := c.ReadFile(path)
	imports, _ := parseImports(source)
	return imports
}

// readStart returns enough of a file to hold, nearly always, its licence, its package comment and its imports.
func readStart(path string) []byte {
	const size = 2048
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	start := make([]byte, size)
	n, _ := file.Read(start)
	return start[:n]
}

// parseImports returns the imports at the start of source, which may be cut off. They are known to be
// complete only if another kind of declaration follows them.
func parseImports(source []byte) (imports []string, complete bool) {
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, "", source, parser.ImportsOnly|parser.SkipObjectResolution)
	for _, spec := range syntax.Imports {
		imports = append(imports, importPath(spec))
	}
	if err != nil {
		return imports, false
	}
	rest := source[syntax.End()-syntax.FileStart:]
	var s scanner.Scanner
	s.Init(fset.AddFile("", -1, len(rest)), rest, nil, 0)
	_, next, _ := s.Scan()
	return imports, slices.Contains([]token.Token{token.CONST, token.FUNC, token.TYPE, token.VAR}, next)
}

// goFilesOf returns the files that the pattern ./... covers in a module, under any constraint.
func goFilesOf(root, modulePath string) (all []*ModuleFile) {
	tree := os.DirFS(root)
	_ = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error { // nothing below returns an error
		if err != nil || name == "." {
			return nil //nolint:nilerr // The go command reports a directory that cannot be read.
		}
		base := entry.Name()
		isHidden := base[0] == '.' || base[0] == '_'
		if !entry.IsDir() {
			if !isHidden && strings.HasSuffix(base, ".go") {
				all = append(all, &ModuleFile{Path: filepath.Join(root, filepath.FromSlash(name)), Package: path.Join(modulePath, path.Dir(name))})
			}
			return nil
		}
		if _, err := fs.Stat(tree, name+"/go.mod"); err == nil || isHidden || base == "testdata" || base == "vendor" {
			return fs.SkipDir
		}
		return nil
	})
	return all
}

// Inspect parses some of a module's files, and visits in order those that some build includes.
// If words are given, it skips the files whose text has none of them.
func (p *Program) Inspect(files []*ModuleFile, words []string, visit func(*ModuleFile, *File)) {
	const atOnce = 64 // enough to keep the processors busy, while few syntax trees are in memory
	for some := range slices.Chunk(files, atOnce) {
		parsed := make([]*File, len(some))
		inParallel(len(some), func(n int) {
			source, err := p.Config.ReadFile(some[n].Path)
			if err == nil && (words == nil || slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(source, []byte(word)) })) {
				parsed[n] = parseSource(p.Fset, some[n].Path, source)
			}
		})
		for n, f := range parsed {
			if f != nil && p.Satisfiable(f.Needs()) {
				visit(some[n], f)
			}
		}
	}
}
