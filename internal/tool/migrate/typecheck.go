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

	"github.com/briskjson/briskjson/internal/tool/gocmd"
)

// This file gives types to the expressions of the sources, as they are before the
// migration. The generator's loader cannot, since it drops the bodies of functions.

// checkTypes sets the info of each source that is in the build.
func (m *migration) checkTypes(mod *module) error {
	args := []string{"-deps", "-test", "-json=Dir,ImportPath,GoFiles,CgoFiles,ImportMap", "--"}
	for _, dir := range slices.Sorted(maps.Keys(mod.packages)) {
		if len(mod.packages[dir]) > 0 {
			args = append(args, dir)
		}
	}
	// The old libraries must be named, since the overlay may no longer import them.
	for _, u := range mod.compared {
		if !slices.Contains(args, u.pkg) {
			args = append(args, u.pkg)
		}
	}
	listed, err := gocmd.List[listedPackage](m.config(), mod.dir, args...)
	c := typeChecker{m, mod, map[string]listedPackage{}, map[string]*types.Package{"unsafe": types.Unsafe}}
	for _, pkg := range listed {
		c.listed[pkg.ImportPath] = pkg
	}
	for _, pkg := range listed {
		if len(mod.packages[pkg.Dir]) > 0 {
			c.check(pkg)
		}
	}
	return err
}

// A typeChecker checks each package when it is first imported. Its maps are indexed by import path.
type typeChecker struct {
	*migration
	mod     *module
	listed  map[string]listedPackage
	checked map[string]*types.Package
}

// check ignores type errors. They leave some types invalid, and a call with such a type counts as one whose types are unknown.
// It returns nil if a generic type of the package expands without end, because no walk over its types would finish.
func (c typeChecker) check(pkg listedPackage) *types.Package {
	if result, done := c.checked[pkg.ImportPath]; done || pkg.Dir == "" {
		return result
	}
	var files []*ast.File
	var sources []*source
	for _, name := range slices.Concat(pkg.GoFiles, pkg.CgoFiles) {
		path := filepath.Join(pkg.Dir, name)
		if s := c.sources[path]; slices.Contains(c.mod.packages[pkg.Dir], s) {
			files, sources = append(files, s.syntax), append(sources, s)
		} else if text, err := c.config().ReadFile(path); err == nil {
			file, _ := parser.ParseFile(c.fset, path, text, parser.SkipObjectResolution)
			files = append(files, file)
		}
	}
	var info *types.Info
	if sources != nil {
		info = &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}, Defs: map[*ast.Ident]types.Object{}}
	}
	isEndless := false
	config := types.Config{
		IgnoreFuncBodies: sources == nil, FakeImportC: true,
		Importer: importerFunc(func(path string) *types.Package { return c.check(c.listed[cmp.Or(pkg.ImportMap[path], path)]) }),
		Error:    func(err error) { isEndless = isEndless || strings.Contains(err.Error(), "instantiation cycle") },
	}
	c.checked[pkg.ImportPath] = nil // in case of an import cycle
	result, _ := config.Check(pkg.path(), c.fset, files, info)
	if isEndless {
		return nil
	}
	// A package with tests is listed again with them. A file keeps the types of the first check.
	for _, s := range sources {
		s.info = cmp.Or(s.info, info)
	}
	c.checked[pkg.ImportPath] = result
	return result
}

// importerFunc is a types.Importer whose function returns nil for a package that it cannot give.
type importerFunc func(path string) *types.Package

func (f importerFunc) Import(path string) (*types.Package, error) {
	if pkg := f(path); pkg != nil {
		return pkg, nil
	}
	return nil, errors.New("not in the build, or does not compile")
}
