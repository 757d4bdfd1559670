package migrate

import (
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// This file gives types to the expressions of the named packages, as they are before the
// migration. The generator's loader cannot, since it drops the bodies of functions.

// A checkedPackage is a package, or the form of one that has its tests.
type checkedPackage struct {
	Dir, ImportPath   string
	GoFiles, CgoFiles []string
	ImportMap         map[string]string

	types *types.Package
	// isEndless says that a generic type expands without end, so that no walk of the types would finish.
	isEndless bool
	// sources and info are empty unless the package was named.
	sources []*source
	info    *types.Info
}

// typeChecker checks each package when it is first imported.
type typeChecker struct {
	*migration
	named  map[string]*source
	listed map[string]*checkedPackage
}

// checkTypes returns the named packages. The old libraries are given by their import paths, since the overlay may not import them.
func (m *migration) checkTypes(mod *module, old []string) (roots []*checkedPackage, err error) {
	dirs := slices.DeleteFunc(slices.Sorted(maps.Keys(mod.packages)), func(dir string) bool { return len(mod.packages[dir]) == 0 })
	args := slices.Concat([]string{"-deps", "-test", "-json=Dir,ImportPath,GoFiles,CgoFiles,ImportMap", "--"}, dirs, old)
	listed, err := load.List[*checkedPackage](m.config(""), mod.dir, args...)
	if err != nil {
		return nil, err
	}
	c := typeChecker{m, map[string]*source{}, map[string]*checkedPackage{}}
	for _, s := range mod.sources {
		c.named[s.path] = s
	}
	for _, pkg := range listed {
		c.listed[pkg.ImportPath] = pkg
	}
	for _, pkg := range listed {
		if len(mod.packages[pkg.Dir]) > 0 {
			c.check(pkg)
			roots = append(roots, pkg)
		}
	}
	return slices.DeleteFunc(roots, func(pkg *checkedPackage) bool { return pkg.isEndless }), nil
}

// check passes over errors. They leave some types invalid, and a call with such a type counts as one whose types are unknown.
func (c typeChecker) check(pkg *checkedPackage) {
	if pkg.types != nil {
		return
	}
	var files []*ast.File
	for _, name := range slices.Concat(pkg.GoFiles, pkg.CgoFiles) {
		path := filepath.Join(pkg.Dir, name)
		if s := c.named[path]; s != nil {
			files, pkg.sources = append(files, s.syntax), append(pkg.sources, s)
		} else if text, err := c.config("").ReadFile(path); err == nil {
			file, _ := parser.ParseFile(c.fset, path, text, parser.SkipObjectResolution)
			files = append(files, file)
		}
	}
	pkg.types, pkg.info = types.NewPackage(pkg.pathWithoutTests(), ""), new(types.Info)
	if pkg.sources != nil {
		pkg.info.Types, pkg.info.Uses, pkg.info.Defs = map[ast.Expr]types.TypeAndValue{}, map[*ast.Ident]types.Object{}, map[*ast.Ident]types.Object{}
	}
	config := types.Config{IgnoreFuncBodies: pkg.sources == nil, FakeImportC: true, Importer: importer{c, pkg}}
	config.Error = func(err error) { pkg.isEndless = pkg.isEndless || strings.Contains(err.Error(), "instantiation cycle") }
	_ = types.NewChecker(&config, c.fset, pkg.types, pkg.info).Files(files)
}

// pathWithoutTests drops the " [p.test]" by which the go command marks a package that is built for a test.
func (pkg *checkedPackage) pathWithoutTests() string {
	path, _, _ := strings.Cut(pkg.ImportPath, " ")
	return path
}

type importer struct {
	typeChecker
	from *checkedPackage
}

func (i importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	pkg := i.listed[cmp.Or(i.from.ImportMap[path], path)]
	if pkg == nil || pkg.Dir == "" {
		return nil, errors.New("not in the build")
	}
	i.check(pkg)
	if pkg.isEndless {
		return nil, errors.New("does not compile")
	}
	return pkg.types, nil
}
