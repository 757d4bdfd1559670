package load

import (
	"go/build/constraint"
	"go/token"
	"go/types"
	"slices"
)

// This file looks at the builds of a package other than the current one, such as those for another system
// or with other tags. Generated code must compile in those too.

func (p *Program) parseOtherFiles(pkg *Package) error {
	files, err := p.parseAll(pkg.Dir, pkg.IgnoredGoFiles)
	if err != nil {
		return err
	}
	files = slices.DeleteFunc(files, func(f *File) bool { return !p.Satisfiable(f.Constraint) })
	if at := slices.IndexFunc(files, func(f *File) bool { return !f.IsTest() }); pkg.Name == "" && at >= 0 {
		pkg.Name = files[at].Syntax.Name.Name // the current build has no file that names the package
	}
	pkg.OtherFiles = slices.DeleteFunc(files, func(f *File) bool { return f.Syntax.Name.Name != pkg.Name })
	p.prune(pkg, pkg.OtherFiles)
	return nil
}

// Variant is a root package as another build has it. Its imports are resolved as in the current build.
// A declaration that both builds have is at the same position in both.
type Variant struct {
	// Constraint is what the other build satisfies.
	Constraint constraint.Expr
	Types      *types.Package
	Structs    []Struct
}

// Variants returns a variant for each build constraint among the other files of a root package.
func (p *Program) Variants(pkg *Package) []Variant {
	for _, other := range pkg.OtherFiles {
		needs := other.Needs()
		if other.Generated || needs == nil || slices.ContainsFunc(pkg.variants, func(v Variant) bool { return v.Constraint.String() == needs.String() }) {
			continue
		}
		v := Variant{Constraint: needs, Types: types.NewPackage(pkg.ImportPath, pkg.Name)}
		checker := p.newChecker(pkg, v.Types, new([]types.Error))
		// The other files come first, because the checker keeps the first of two declarations of a name.
		v.Structs = p.checkFiles(checker, v.Types, slices.Concat(pkg.OtherFiles, pkg.Files), func(f *File) bool {
			if slices.Contains(pkg.OtherFiles, f) {
				return p.Implies(needs, f.Needs())
			}
			return p.Satisfiable(And(needs, f.Needs()))
		})
		for n := range v.Structs {
			v.Structs[n].InOtherBuild = true
		}
		pkg.variants = append(pkg.variants, v)
	}
	return pkg.variants
}

// OtherNames returns the names that the other files of a root package declare at their top level.
func (pkg *Package) OtherNames() (names []string) {
	for _, f := range pkg.OtherFiles {
		names = append(names, DeclaredNames(f.Syntax, false)...)
	}
	return names
}

// OtherMethod returns the position of a hand-written method of a root's type in a test, or in another build
// that can satisfy within. The position is invalid if there is none.
func (p *Program) OtherMethod(t *types.TypeName, method string, within constraint.Expr) token.Pos {
	pkg := p.PackageOf(t.Pkg())
	tests := slices.DeleteFunc(slices.Clone(pkg.Files), func(f *File) bool { return !f.IsTest() })
	for _, f := range append(tests, pkg.OtherFiles...) {
		if pos := f.method(t.Name(), method); pos.IsValid() && !f.Generated && p.Satisfiable(And(within, f.Constraint)) {
			return pos
		}
	}
	return token.NoPos
}

// OtherCode returns the file with the generated code of a root's type in another build that can satisfy within, or nil.
func (p *Program) OtherCode(t *types.TypeName, within constraint.Expr) *File {
	for _, f := range p.PackageOf(t.Pkg()).OtherFiles {
		if f.Generated && f.method(t.Name(), CodeMethod).IsValid() && p.Satisfiable(And(within, f.Constraint)) {
			return f
		}
	}
	return nil
}

// LacksCgoTypesOf reports whether a generated file has code for a type that the current build lacks
// only because cgo is off.
func (pkg *Package) LacksCgoTypesOf(generated *File) bool {
	hasCode := func(typeName string) bool { return generated.method(typeName, CodeMethod).IsValid() }
	return slices.ContainsFunc(pkg.OtherFiles, func(f *File) bool {
		return f.UsesCgo && f.Constraint == nil && slices.ContainsFunc(DeclaredNames(f.Syntax, false), hasCode)
	})
}
