package migrate

import (
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/gen/load"
)

// listedPackage is what "go list" tells of a package.
type listedPackage struct {
	ImportPath string
	Imports    []string
	Module     *struct{ Path, Dir string }
	Error      *struct{ Pos, Err string }
}

// compile builds the whole module and its tests, since a package that was not named may use one that was.
func (m *migration) compile(mod *module) error {
	for _, tags := range mod.tagSets() {
		config := m.config(tags)
		listed, problems, err := build(config, mod)
		if err != nil {
			return err
		}
		m.reportHoldouts(mod, listed)
		if len(problems) == 0 {
			continue
		}
		// What is broken already is no reason to refuse.
		config.Overlay = nil
		_, before, _ := build(config, mod)
		for _, p := range problems {
			at := m.original(token.Position{Filename: p.file, Line: p.line})
			if slices.ContainsFunc(before, func(q remark) bool { return q.file == p.file && q.text == p.text }) {
				m.notes.add(at, "does not compile, before or after, so its package was not checked in full: %s", p.text)
			} else {
				m.obstacles.add(at, "the result would not compile: %s", p.text)
			}
		}
	}
	return nil
}

var compilerMessage = regexp.MustCompile(`^(.+\.go):(\d+)(?::\d+)?: (.*)`)

func build(config load.Config, mod *module) (listed []listedPackage, problems remarks, err error) {
	listed, err = load.List[listedPackage](config, mod.dir, "-export", "-deps", "-test", "-json=ImportPath,Imports,Module,Error", "./...")
	for _, pkg := range listed {
		if pkg.Error == nil {
			continue
		}
		text, found := pkg.Error.Err, len(problems)
		if pkg.Error.Pos != "" {
			text = pkg.Error.Pos + ": " + text
		}
		for line := range strings.SplitSeq(text, "\n") {
			if match := compilerMessage.FindStringSubmatch(line); match != nil {
				at := inFile(match[1])
				if at.Line, _ = strconv.Atoi(match[2]); !filepath.IsAbs(at.Filename) {
					at.Filename = mod.file(at.Filename)
				}
				problems.add(at, "%s", match[3])
			}
		}
		if len(problems) == found {
			problems.add(token.Position{}, "%s", strings.Join(strings.Fields(text), " "))
		}
	}
	return listed, problems, err
}

// reportHoldouts tells of the packages that keep an old library in the build.
func (m *migration) reportHoldouts(mod *module, listed []listedPackage) {
	for _, pkg := range listed {
		for _, old := range []string{easyjsonModule, ffjsonModule, segmentioModule} {
			uses := slices.ContainsFunc(pkg.Imports, func(path string) bool {
				return successors[path] != "" && strings.HasPrefix(path, old)
			})
			switch name, _, _ := strings.Cut(pkg.ImportPath, " "); {
			case !uses || pkg.Module == nil || pkg.Module.Path == old:
			case pkg.Module.Dir == mod.dir:
				m.notes.add(token.Position{}, "package %s was not named, and still imports %s", name, old)
			default:
				m.notes.add(token.Position{}, "%s stays in go.mod, because module %s imports it", old, pkg.Module.Path)
			}
		}
	}
}
