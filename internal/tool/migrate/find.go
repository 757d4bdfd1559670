package migrate

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// module is the part of one Go module that the patterns match.
type module struct {
	dir string
	// packages has the files of each directory, whatever their build constraints.
	packages map[string][]*source
	sources  []*source
	// scripts are other files that may run a generator.
	scripts []string
	// nested are the roots of the modules below it.
	nested []string

	affected bool
	old      []*oldFile
	targets  []*target
	// needsTool says that a go:generate line runs "go tool briskjson".
	needsTool bool
	// left are the libraries of which calls, imports or generated files have been converted.
	left map[string]bool
	// converted are the uses that go to a package which behaves otherwise.
	converted []*use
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
// the go command passes over those in which build constraints leave no file.
func (m *migration) find(patterns []string) (modules []*module, err error) {
	for _, pattern := range patterns {
		start, deep := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
		dirs, err := startsOf(start, deep)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", pattern, err)
		}
		for _, dir := range dirs {
			root := moduleOf(dir)
			if slices.Contains(strings.Split(dir[len(root):], string(filepath.Separator)), "vendor") {
				return nil, fmt.Errorf("%s: vendored code is never changed", pattern)
			}
			at := slices.IndexFunc(modules, func(mod *module) bool { return mod.dir == root })
			if at < 0 {
				at, modules = len(modules), append(modules, &module{dir: root, packages: map[string][]*source{}, left: map[string]bool{}})
			}
			if err := m.walk(modules[at], dir, deep); err != nil {
				return nil, err
			}
		}
	}
	if !slices.ContainsFunc(modules, func(mod *module) bool { return len(mod.sources) > 0 }) {
		return nil, fmt.Errorf("no Go files match %s", strings.Join(patterns, " "))
	}
	for _, mod := range modules {
		for _, nested := range mod.nested {
			if !slices.ContainsFunc(modules, func(other *module) bool { return other.dir == nested }) {
				m.notes.add(inFile(nested), "another module, left alone; migrate it by naming it")
			}
		}
	}
	return modules, nil
}

// startsOf returns the directories at which a pattern starts. Each lies in a module.
func startsOf(start string, deep bool) ([]string, error) {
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
	mains, _ := load.List[struct{ Path, Dir string }](load.Config{}, "", "-m", "-json") // outside a module there are none
	var dirs []string
	for _, main := range mains {
		rest, within := strings.CutPrefix(start+"/", main.Path+"/")
		switch {
		case main.Dir == "":
		case isPath && deep && strings.HasPrefix(main.Dir, dir+string(filepath.Separator)):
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

var scriptName = regexp.MustCompile(`(?i)^(gnu)?makefile|^justfile$|dockerfile|\.(mk|sh|bash|bat|ps1|ya?ml|bazel|bzl)$`)

func (m *migration) walk(mod *module, dir string, deep bool) error {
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
		case entry.IsDir() && (!deep || hidden || name == "vendor" || name == "testdata" || name == "node_modules"):
		case entry.IsDir() && exists(filepath.Join(path, "go.mod")):
			mod.nested = append(mod.nested, path)
		case entry.IsDir():
			err = m.walk(mod, path, deep)
		case seen || !isFile(path, entry):
		case strings.HasSuffix(name, ".go") && !hidden:
			var s *source
			if s, err = m.read(path); err == nil {
				mod.sources, mod.packages[dir] = append(mod.sources, s), append(mod.packages[dir], s)
			}
		case scriptName.MatchString(name):
			mod.scripts = append(mod.scripts, path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isFile reports whether an entry is an ordinary file, or a link to one.
func isFile(path string, entry fs.DirEntry) bool {
	if entry.Type().IsRegular() {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// scriptedRun matches a line of a script that runs or installs a generator.
var scriptedRun = regexp.MustCompile(`(?:^|[\s/@"'(;=])(easyjson|ffjson)(?:@\S+|/\.\.\.|["']?\s+[-.$*"\w]|\s*\\?$)`)

func (m *migration) reportScript(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	at := inFile(path)
	for line := range strings.SplitSeq(string(load.Normalise(text)), "\n") {
		at.Line++
		line, _, _ = strings.Cut(line, "#")
		if match := scriptedRun.FindStringSubmatch(line); match != nil && m.leaves(match[1]) && !strings.Contains(line, "briskjson") {
			m.leftovers.add(at, "runs or installs %s; use go generate, or briskjson %s with the same flags", match[1], compatFlags(match[1]))
		}
	}
	return nil
}
