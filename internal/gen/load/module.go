package load

import (
	"bytes"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// ModuleFile is a Go file of any build, of which only the package clause and the imports have been parsed.
type ModuleFile struct {
	Path string
	// Package is the import path of its directory.
	Package string
	Imports []string
	// Words are those given to [Program.ModuleFiles] that its text has.
	Words []string
}

// IsTest reports whether the file is compiled only for tests.
func (f *ModuleFile) IsTest() bool { return strings.HasSuffix(f.Path, "_test.go") }

// ModuleFiles returns the files of the main modules that have a root, and searches each for some words.
// It reads the directories itself, since "go list" tells nothing of the files that other builds have.
func (p *Program) ModuleFiles(words ...string) (all []*ModuleFile) {
	done := map[string]bool{}
	for _, pkg := range p.Roots {
		if m := pkg.Module; m != nil && m.Main && !done[m.Dir] {
			done[m.Dir], all = true, append(all, goFilesOf(m.Dir, m.Path)...)
		}
	}
	inParallel(len(all), func(n int) {
		f := all[n]
		source, _ := p.Config.ReadFile(f.Path) // the go command reports a file that cannot be read
		syntax, _ := parser.ParseFile(token.NewFileSet(), f.Path, string(source), parser.ImportsOnly|parser.SkipObjectResolution)
		for _, spec := range syntax.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			f.Imports = append(f.Imports, imported)
		}
		f.Words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !bytes.Contains(source, []byte(word)) })
	})
	return all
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

// Inspect parses some of a module's files, and visits in order those that any build may have.
func (p *Program) Inspect(files []*ModuleFile, visit func(*ModuleFile, *File)) {
	const atOnce = 64 // enough to keep the processors busy, while few syntax trees are in memory
	for some := range slices.Chunk(files, atOnce) {
		parsed := make([]*File, len(some))
		inParallel(len(some), func(n int) { parsed[n], _ = p.parse(some[n].Path) })
		for n, f := range parsed {
			if f != nil && p.Possible(f.Needs()) {
				visit(some[n], f)
			}
		}
	}
}
