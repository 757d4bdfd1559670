package migrate

import (
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// listedPackage is what "go list" tells of a package.
type listedPackage struct {
	ImportPath, Dir string
	Imports         []string
	Module          *struct{ Path, Dir string }
	Error           *struct{ Pos, Err string }
}

// compile builds the whole module and its tests, since a package that was not named may use one that was.
func (m *migration) compile(mod *module) error {
	for _, tags := range mod.tagSets() {
		config := m.config(tags)
		listed, problems, err := compileAll(config, mod)
		if err != nil {
			return err
		}
		m.reportHoldouts(mod, listed)
		if len(problems) == 0 {
			continue
		}
		// What is broken already is no reason to refuse.
		config.Overlay = nil
		_, before, _ := compileAll(config, mod)
		retreated := map[string]bool{}
		for _, p := range problems {
			at := m.original(token.Position{Filename: p.file, Line: p.line})
			switch p.line = at.Line; {
			case slices.ContainsFunc(before, func(q remark) bool { return q.file == p.file && q.text == p.text }):
				m.notes.add(at, "does not compile, before or after, so its package was not checked in full: %s", p.text)
			case retreated[p.file] || m.retreat(mod, p):
				retreated[p.file] = true
			default:
				m.obstacles.add(at, "the result would not compile: %s", p.text)
			}
		}
		if len(retreated) > 0 {
			return errRetreat
		}
	}
	for _, old := range mod.old {
		if patch := old.patch(); patch != "" && len(m.obstacles) > 0 {
			m.obstacles.add(inFile(old.path), "%s; move that to a file of your own first", patch)
		} else if patch != "" {
			m.notes.add(inFile(old.path), "%s, which is lost", patch)
		}
	}
	return nil
}

var compilerMessage = regexp.MustCompile(`^(.+\.go):(\d+)(?::\d+)?: (.*)`)

func compileAll(config load.Config, mod *module) (listed []listedPackage, problems remarks, err error) {
	listed, err = load.List[listedPackage](config, mod.dir, "-gcflags=-e", "-export", "-deps", "-test", "-json=ImportPath,Dir,Imports,Module,Error", "./...")
	for _, pkg := range listed {
		if pkg.Error == nil {
			continue
		}
		text, found := pkg.Error.Err, len(problems)
		if pkg.Error.Pos != "" {
			text = pkg.Error.Pos + ": " + text
		}
		// An indented line goes on with the message above it.
		text = strings.ReplaceAll(config.WithOwnPaths(text), "\n\t", " ")
		for line := range strings.SplitSeq(text, "\n") {
			if match := compilerMessage.FindStringSubmatch(line); match != nil {
				at := inFile(match[1])
				if at.Line, _ = strconv.Atoi(match[2]); !filepath.IsAbs(at.Filename) {
					at.Filename = mod.file(at.Filename)
				}
				problems.add(at, "%s", strings.Join(strings.Fields(match[3]), " "))
			}
		}
		if len(problems) == found {
			problems.add(token.Position{}, "%s", strings.Join(strings.Fields(text), " "))
		}
	}
	return listed, problems, err
}

func isJsoniter(path string) bool { return strings.HasPrefix(path+"/", jsoniterPath+"/") }

// reportHoldouts tells of the packages that keep an old library in the build.
func (m *migration) reportHoldouts(mod *module, listed []listedPackage) {
	for _, pkg := range listed {
		// A package that was not named may be of this module too.
		if name, _, _ := strings.Cut(pkg.ImportPath, " "); mod.left[jsoniter] && len(mod.packages[pkg.Dir]) == 0 &&
			slices.ContainsFunc(pkg.Imports, isJsoniter) && !isJsoniter(name) {
			m.differences.add(token.Position{}, "package %s still uses jsoniter; if it registers extensions, converted calls no longer run them, "+
				"and its values of jsoniter's RawMessage, Number or Any are taken for plain bytes, a string or an interface", name)
		}
		for _, old := range []string{easyjsonModule, ffjsonModule, segmentioModule} {
			uses := slices.ContainsFunc(pkg.Imports, func(path string) bool {
				return successors[path] != "" && strings.HasPrefix(path, old) && m.leaves(libraryOf(path))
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
