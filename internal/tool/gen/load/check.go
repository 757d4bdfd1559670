package load

import (
	"cmp"
	"errors"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// check parses and type-checks a package, apart from its tests. It does nothing the second time.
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
	p.prune(pkg, pkg.Files)
	pkg.checker = p.newChecker(pkg, pkg.Types, &pkg.TypeErrors)
	pkg.Structs = p.checkFiles(pkg.checker, pkg.Types, pkg.Files, func(f *File) bool { return !f.IsTest() })
	pkg.Types.MarkComplete()
	return nil
}

// checkTests adds the types of a root's tests. That is a second round, because a test may import
// a package whose own tests import this one.
func (p *Program) checkTests(pkg *Package) {
	// After this error, a second round of the checker would never end.
	if !slices.ContainsFunc(pkg.TypeErrors, func(e types.Error) bool { return strings.HasPrefix(e.Msg, "instantiation cycle") }) {
		pkg.Structs = append(pkg.Structs, p.checkFiles(pkg.checker, pkg.Types, pkg.Files, (*File).IsTest)...)
	}
}

// newChecker returns a checker that adds to the package into. For a root, it appends its errors to errs.
func (p *Program) newChecker(pkg *Package, into *types.Package, errs *[]types.Error) *types.Checker {
	config := types.Config{FakeImportC: true, Importer: importer{p, pkg}, Error: func(err error) {
		if typeError, ok := errors.AsType[types.Error](err); ok && !pkg.DepOnly {
			*errs = append(*errs, typeError)
		}
	}}
	info := new(types.Info)
	if !pkg.DepOnly {
		info.Types, info.Defs = map[ast.Expr]types.TypeAndValue{}, map[*ast.Ident]types.Object{}
	}
	return types.NewChecker(&config, p.Fset, into, info)
}

// checkFiles type-checks those of the wanted files that are hand-written, and records the methods of the others.
// For a root, it returns the structs that it found.
func (p *Program) checkFiles(checker *types.Checker, pkg *types.Package, files []*File, wanted func(*File) bool) (structs []Struct) {
	var syntax []*ast.File
	for _, f := range files {
		if wanted(f) && !f.Generated {
			syntax = append(syntax, f.Syntax)
		}
	}
	_ = checker.Files(syntax) // the checker reports each error through its configuration
	for _, f := range files {
		switch {
		case !wanted(f):
		case f.Generated:
			for name := range f.declarations().methods {
				if receiver := pkg.Scope().Lookup(name.receiver); receiver != nil {
					key := method{types.Unalias(receiver.Type()), name.method}
					p.generated[key] = cmp.Or(p.generated[key], f)
				}
			}
		case checker.Defs != nil:
			structs = append(structs, structsIn(f.Syntax, checker.Info)...)
		}
	}
	return structs
}

func structsIn(file *ast.File, info *types.Info) (all []Struct) {
	named := map[ast.Expr]bool{}
	for n := range ast.Preorder(file) {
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
	}
	return all
}

// imported returns the package that an import path means in the package from, or nil if it was not listed.
func (p *Program) imported(from *Package, path string) *Package {
	return p.byPath[cmp.Or(from.ImportMap[path], path)]
}

// importer checks a package when it is first imported, so that the imports which [prune] removed cost nothing.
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
