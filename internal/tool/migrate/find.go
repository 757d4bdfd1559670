package migrate

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

// A module is the part of one Go module that the patterns match.
type module struct {
	dir string
	// sources are its files under any build constraint, apart from old, which the old generators wrote.
	sources []*source
	old     []*oldFile
	// packages has the same sources by directory. It has a key for every directory that was read.
	packages map[string][]*source

	// affected says that the migration changes the module. If not, only the first stage runs.
	affected bool
	// targets are the files to generate.
	targets []*target
	// needsTool says that go.mod needs a tool line for briskjson.
	needsTool bool
	// left are the libraries of which calls, imports or generated files have been converted.
	left map[string]bool
	// otherImports counts the imports of each library that -from could have named.
	otherImports map[string]int
	// redirected are the uses of the packages whose imports now name a successor.
	redirected []*use
	// compared are the converted uses whose results may change.
	compared []*use
}

func (mod *module) file(name string) string { return filepath.Join(mod.dir, name) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// moduleOf returns the root of the module that holds dir, or "".
func moduleOf(dir string) string {
	for ; !exists(filepath.Join(dir, "go.mod")); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
	return dir
}

// find reads the files that the patterns match. It walks directories itself, because
// the go command ignores those in which build constraints leave no file.
func (m *migration) find() (modules []*module, err error) {
	indexOf := func(root string) int {
		return slices.IndexFunc(modules, func(mod *module) bool { return mod.dir == root })
	}
	var nested []string
	for _, pattern := range m.Patterns {
		start, recursive := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
		dirs, err := startDirs(start, recursive)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", pattern, err)
		}
		for _, dir := range dirs {
			root := moduleOf(dir)
			if slices.Contains(strings.Split(dir[len(root):], string(filepath.Separator)), "vendor") {
				return nil, fmt.Errorf("%s: vendored code is never changed", pattern)
			}
			if indexOf(root) < 0 {
				modules = append(modules, &module{dir: root, packages: map[string][]*source{}, left: map[string]bool{}, otherImports: map[string]int{}})
			}
			if err := m.walk(modules[indexOf(root)], dir, recursive, &nested); err != nil {
				return nil, err
			}
		}
	}
	if len(m.sources)+len(m.overlay) == 0 {
		return nil, fmt.Errorf("no Go files match %s", strings.Join(m.Patterns, " "))
	}
	for _, root := range nested {
		if indexOf(root) < 0 {
			m.notes.add(inFile(root), "another module, left alone; migrate it by naming it")
		}
	}
	return modules, nil
}

// startDirs returns the directories at which a pattern starts. Each lies in a module.
func startDirs(start string, recursive bool) ([]string, error) {
	dir, err := filepath.Abs(start)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(dir)
	isPath := err == nil || strings.HasPrefix(start, ".") || filepath.IsAbs(start)
	switch {
	case isPath && err != nil:
		return nil, errors.New("no such directory")
	case isPath && !info.IsDir():
		return nil, errors.New("not a directory; a package is migrated whole")
	case isPath && moduleOf(dir) != "":
		return []string{dir}, nil
	}
	mains, _ := gocmd.List[struct{ Path, Dir string }](gocmd.Config{}, "", "-m", "-json") // outside a module there are no main modules
	var dirs []string
	for _, main := range mains {
		rest, within := strings.CutPrefix(start+"/", main.Path+"/")
		switch {
		case main.Dir == "":
		case isPath && recursive && strings.HasPrefix(main.Dir, dir+string(filepath.Separator)):
			dirs = append(dirs, main.Dir)
		case !isPath && within && exists(filepath.Join(main.Dir, rest)):
			dirs = append(dirs, filepath.Join(main.Dir, rest))
		}
	}
	if dirs == nil {
		return nil, errors.New("not in a module of this project; run the command in or below a directory with a go.mod or go.work")
	}
	return dirs, nil
}

// scriptName matches the names of the files, other than Go files, that may run a generator.
var scriptName = regexp.MustCompile(`(?i)^(gnu)?makefile|^justfile$|dockerfile|\.(mk|sh|bash|bat|ps1|ya?ml|bazel|bzl)$`)

// walk reads the Go files and scripts in dir, unless an earlier pattern has. It adds to nested the roots of the other modules that it meets.
func (m *migration) walk(mod *module, dir string, recursive bool, nested *[]string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	_, seen := mod.packages[dir]
	if !seen {
		mod.packages[dir] = nil
	}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		hidden := name[0] == '.' || name[0] == '_'
		switch {
		case entry.IsDir() && (!recursive || hidden || name == "vendor" || name == "testdata" || name == "node_modules"):
		case entry.IsDir() && exists(filepath.Join(path, "go.mod")):
			*nested = append(*nested, path)
		case entry.IsDir():
			err = m.walk(mod, path, recursive, nested)
		case seen || !isRegularFile(path):
		case strings.HasSuffix(name, ".go") && !hidden:
			err = m.read(mod, path)
		case scriptName.MatchString(name):
			err = m.reportScript(path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isRegularFile follows symbolic links.
func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// read parses a Go file and adds it to mod. If an old generator wrote it, the overlay removes it.
func (m *migration) read(mod *module, path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	s := m.parse(path, text)
	if tool := s.generator(); m.leaves(tool) {
		mod.old, mod.left[tool], m.overlay[path] = append(mod.old, &oldFile{s, tool, s.methods()}), true, nil
	} else {
		mod.sources, mod.packages[s.dir()], m.sources[path] = append(mod.sources, s), append(mod.packages[s.dir()], s), s
	}
	return nil
}
