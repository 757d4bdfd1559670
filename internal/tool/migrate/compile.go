package migrate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gocmd"
	"github.com/briskjson/briskjson/internal/tool/migrate/differences"
)

// A listedPackage is what "go list" tells of a package. Each caller asks for only some of the fields.
type listedPackage struct {
	ImportPath, Dir            string
	GoFiles, CgoFiles, Imports []string
	ImportMap                  map[string]string
	Module                     *struct{ Path, Dir string }
	Error                      *struct{ Pos, Err string }
}

// path returns the import path without the " [p.test]" by which the go command marks a package that is built for a test.
func (pkg listedPackage) path() string {
	path, _, _ := strings.Cut(pkg.ImportPath, " ")
	return path
}

// compile builds the whole module and its tests, since a package that was not named may use one that was.
func (m *migration) compile(mod *module) error {
	for _, tags := range mod.tagSets() {
		config := m.config(tags...)
		listed, problems, err := compileAll(config, mod)
		if err != nil {
			return err
		}
		m.reportRemainingImports(mod, listed)
		if len(problems) == 0 {
			continue
		}
		// What is broken already is no reason to refuse.
		config.Overlay = nil
		_, before, _ := compileAll(config, mod)
		restricted := map[string]bool{} // the files whose errors the next attempt may be without
		for _, p := range problems {
			p.at = m.original(p.at)
			switch file := p.at.Filename; {
			case slices.ContainsFunc(before, func(q message) bool { return q.at.Filename == file && q.text == p.text }):
				m.notes.add(p.at, "does not compile, before or after, so its package was not checked in full: %s", p.text)
			case restricted[file] || m.restrict(mod, p):
				restricted[file] = true
			default:
				m.errors.add(p.at, "the result would not compile: %s", p.text)
			}
		}
		if len(restricted) > 0 {
			return errRetry
		}
	}
	for _, old := range mod.old {
		if text := old.handEdits(); text != "" && len(m.errors) > 0 {
			m.errors.add(inFile(old.path), "%s; move that to a file of your own first", text)
		} else if text != "" {
			m.notes.add(inFile(old.path), "%s, which is lost", text)
		}
	}
	return nil
}

var compilerMessage = regexp.MustCompile(`^(.+\.go):(\d+)(?::\d+)?: (.*)`)

// compileAll returns all packages in the build of the module and its tests, and the compiler's errors.
func compileAll(config gocmd.Config, mod *module) (listed []listedPackage, problems messages, err error) {
	listed, err = gocmd.List[listedPackage](config, mod.dir, "-gcflags=-e", "-export", "-deps", "-test", "-json=ImportPath,Dir,Imports,Module,Error", "./...")
	for _, pkg := range listed {
		if pkg.Error == nil {
			continue
		}
		text, found := pkg.Error.Err, len(problems)
		if pkg.Error.Pos != "" {
			text = pkg.Error.Pos + ": " + text
		}
		// An indented line continues the message above it.
		text = strings.ReplaceAll(config.WithOwnPaths(text), "\n\t", " ")
		for line := range strings.SplitSeq(text, "\n") {
			if match := compilerMessage.FindStringSubmatch(line); match != nil {
				problems.add(parsePosition(mod.dir, match), "%s", strings.Join(strings.Fields(match[3]), " "))
			}
		}
		if len(problems) == found {
			problems.add(nowhere, "%s", strings.Join(strings.Fields(text), " "))
		}
	}
	return listed, problems, err
}

// reportRemainingImports tells of the packages that keep an old library in the build.
func (m *migration) reportRemainingImports(mod *module, listed []listedPackage) {
	isJsoniter := func(path string) bool { return strings.HasPrefix(path+"/", jsoniterModule+"/") }
	for _, pkg := range listed {
		if mod.left[jsoniter] && len(mod.packages[pkg.Dir]) == 0 && slices.ContainsFunc(pkg.Imports, isJsoniter) && !isJsoniter(pkg.path()) {
			m.differences.add(nowhere, "package %s still uses jsoniter; if it registers extensions, converted calls no longer run them, "+
				"and its values of jsoniter's RawMessage, Number or Any are taken for plain bytes, a string or an interface", pkg.path())
		}
		for _, path := range pkg.Imports {
			old := oldPackages[path]
			switch oldModule := differences.Modules[old.library].Path; {
			case old.successor == "" || !m.leaves(old.library) || pkg.Module == nil || pkg.Module.Path == oldModule:
			case pkg.Module.Dir == mod.dir:
				m.notes.add(nowhere, "package %s was not named, and still imports %s", pkg.path(), oldModule)
			default:
				m.notes.add(nowhere, "%s stays in go.mod, because module %s imports it", oldModule, pkg.Module.Path)
			}
		}
	}
}
