package load

import (
	"errors"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// check gives a package its types, without those of its tests.
func (p *Program) check(pkg *Package) (err error) {
	if pkg.Types != nil {
		return nil
	}
	pkg.Types = types.NewPackage(pkg.ImportPath, pkg.Name)
	names := slices.Concat(pkg.GoFiles, pkg.CgoFiles)
	if !pkg.DepOnly {
		names = append(names, pkg.TestGoFiles...)
	}
	if pkg.Files, err = p.parseAll(pkg.Dir, names); err != nil {
		return err
	}
	p.prepare(pkg, pkg.Files)
	pkg.checker = p.newChecker(pkg, pkg.Types, func(problem types.Error) {
		if !pkg.DepOnly {
			pkg.Problems = append(pkg.Problems, problem)
		}
	})
	pkg.Structs = checkFiles(pkg.checker, pkg.Files, func(f *File) bool { return !f.needsTests() })
	pkg.Types.MarkComplete()
	return nil
}

// checkTests adds the types of a root's tests. Those may import a package whose own tests import this one.
func (pkg *Package) checkTests() {
	// After this error the checker would never end a second round.
	if slices.ContainsFunc(pkg.Problems, func(e types.Error) bool { return strings.HasPrefix(e.Msg, "instantiation cycle") }) {
		return
	}
	pkg.Structs = append(pkg.Structs, checkFiles(pkg.checker, pkg.Files, (*File).needsTests)...)
}

// prepare makes some files of a package ready to be checked.
func (p *Program) prepare(pkg *Package, files []*File) {
	measured := measuredNames(files)
	for _, f := range files {
		p.files[p.Fset.File(f.Syntax.FileStart)] = f
		prune(f.Syntax, pkg.DepOnly || f.Generated, measured, func(path string) string {
			if imported := p.imported(pkg, path); imported != nil {
				return imported.Name
			}
			return path[strings.LastIndexByte(path, '/')+1:]
		})
	}
}

func (p *Program) newChecker(pkg *Package, into *types.Package, report func(types.Error)) *types.Checker {
	config := types.Config{
		FakeImportC: true,
		Importer:    importer{p, pkg},
		Error: func(err error) {
			if problem := (types.Error{}); errors.As(err, &problem) {
				report(problem)
			}
		},
	}
	info := new(types.Info)
	if !pkg.DepOnly {
		info.Types, info.Defs = map[ast.Expr]types.TypeAndValue{}, map[*ast.Ident]types.Object{}
	}
	return types.NewChecker(&config, p.Fset, into, info)
}

// checkFiles checks the wanted files, and returns their structs if they are of a root.
func checkFiles(checker *types.Checker, files []*File, wanted func(*File) bool) (structs []Struct) {
	var syntax []*ast.File
	for _, f := range files {
		if wanted(f) {
			syntax = append(syntax, f.Syntax)
		}
	}
	_ = checker.Files(syntax) // errors matter only where they leave a type invalid
	for _, f := range files {
		if wanted(f) && !f.Generated && checker.Defs != nil {
			structs = append(structs, structsIn(f.Syntax, checker.Info)...)
		}
	}
	return structs
}

func structsIn(file *ast.File, info *types.Info) (all []Struct) {
	named := map[ast.Expr]bool{}
	ast.Inspect(file, func(n ast.Node) bool {
		var t types.Type
		switch n := n.(type) {
		case *ast.TypeSpec:
			if object := info.Defs[n.Name]; object != nil && !n.Assign.IsValid() {
				t, named[n.Type] = object.Type(), true
			}
		case *ast.StructType:
			if !named[n] {
				t = info.Types[n].Type
			}
		}
		if t != nil {
			if _, ok := t.Underlying().(*types.Struct); ok {
				all = append(all, Struct{Type: t, Pos: n.Pos()})
			}
		}
		return true
	})
	return all
}

func (p *Program) imported(from *Package, path string) *Package {
	if mapped, ok := from.ImportMap[path]; ok {
		path = mapped
	}
	return p.byPath[path]
}

type importer struct {
	program *Program
	from    *Package
}

func (i importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	pkg := i.program.imported(i.from, path)
	switch {
	case pkg == nil:
		return nil, errors.New("not loaded")
	case pkg.Name == "" && pkg.Error != nil:
		return nil, errors.New(pkg.Error.Err)
	}
	if err := i.program.check(pkg); err != nil {
		return nil, err
	}
	return pkg.Types, nil
}
