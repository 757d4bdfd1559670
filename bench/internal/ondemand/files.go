package ondemand

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// generatedTrees hold all the generated code, and the types that it is made from.
var generatedTrees = []string{typesTree, "./internal/compat"}

// typesTree holds the types that the tables measure.
const typesTree = "./internal/types"

// importedTrees hold the library's types that those use as fields, whose methods shape the code.
var importedTrees = []string{"../compat"}

// outputName matches what the generators write, and what they leave when interrupted.
// The module's .gitignore has the same names.
var outputName = regexp.MustCompile(`^copied\.go$|_(briskjson|easyjson|ffjson)\.go(.*\.tmp)?$|^easyjson-bootstrap`)

// goRunLine finds the generators that are built from source. Those of "go tool" are pinned by go.mod.
var goRunLine = regexp.MustCompile(`(?m)^//go:generate go run (\S+)`)

// files returns the hand-written and the generated files of generatedTrees.
func (m module) files() (sources, outputs []string, err error) {
	paths, err := m.walk(generatedTrees)
	for _, path := range paths {
		if outputName.MatchString(filepath.Base(path)) {
			outputs = append(outputs, path)
		} else if isSource(path) {
			sources = append(sources, path)
		}
	}
	return sources, outputs, err
}

func isSource(path string) bool {
	return strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go")
}

func (m module) walk(trees []string) (paths []string, err error) {
	for _, tree := range trees {
		err := filepath.WalkDir(m.path(tree), func(path string, entry fs.DirEntry, err error) error {
			// An editor's lock may be a link to nothing.
			if err == nil && entry.Type().IsRegular() {
				paths = append(paths, path)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// inputs returns the files on which the generated code depends.
func (m module) inputs(ctx context.Context) ([]string, error) {
	sources, outputs, err := m.files()
	if err != nil {
		return nil, err
	}
	imported, err := m.walk(importedTrees)
	if err != nil {
		return nil, err
	}
	imported = slices.DeleteFunc(imported, func(path string) bool { return !isSource(path) })
	generators, err := m.generatorFiles(ctx, sources)
	if err != nil {
		return nil, err
	}
	// A generator may import a package that has generated code.
	generators = slices.DeleteFunc(generators, func(path string) bool { return slices.Contains(outputs, path) })
	return slices.Concat([]string{m.path("go.mod")}, sources, imported, generators), nil
}

// localFiles is a template for go list: a package's files, unless a version in go.mod stands for them.
const localFiles = `{{if and .Module (or .Module.Main .Module.Replace)}}
{{- range .GoFiles}}{{$.Dir}}/{{println .}}{{end}}
{{- range .SFiles}}{{$.Dir}}/{{println .}}{{end}}
{{- range .EmbedFiles}}{{$.Dir}}/{{println .}}{{end}}
{{- end}}`

// generatorFiles returns the files of the generators that the sources name, and of all that those import.
func (m module) generatorFiles(ctx context.Context, sources []string) ([]string, error) {
	args := []string{"list", "-deps", "-f", localFiles}
	for _, path := range sources {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		for _, match := range goRunLine.FindAllStringSubmatch(string(text), -1) {
			pkg := match[1]
			if strings.HasPrefix(pkg, ".") {
				pkg = filepath.Join(filepath.Dir(path), pkg)
			}
			args = append(args, pkg)
		}
	}
	list, err := goCommand(ctx, string(m), args...)
	var paths []string
	for line := range strings.Lines(list) {
		paths = append(paths, filepath.Clean(strings.TrimSpace(line)))
	}
	return paths, err
}
