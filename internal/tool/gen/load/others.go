package load

import (
	"go/ast"
	"go/build/constraint"
	"go/token"
	"go/types"
	"slices"
)

// Generated code must not declare what another build of its package does.

func (p *Program) parseOthers(pkg *Package) error {
	files, err := p.parseAll(pkg.Dir, pkg.IgnoredGoFiles)
	if err != nil {
		return err
	}
	files = slices.DeleteFunc(files, func(f *File) bool { return !p.Possible(f.Constraint) })
	if at := slices.IndexFunc(files, func(f *File) bool { return !f.IsTest() }); pkg.Name == "" && at >= 0 {
		pkg.Name = files[at].Syntax.Name.Name // this build has no file to give it
	}
	pkg.Others = slices.DeleteFunc(files, func(f *File) bool { return f.Syntax.Name.Name != pkg.Name })
	p.prepare(pkg, pkg.Others)
	return nil
}

// Variant is a root as another build has it, as far as the imports of this one tell. A declaration
// that both have is at the same position.
type Variant struct {
	// Constraint is what such a build satisfies.
	Constraint constraint.Expr
	Types      *types.Package
	Structs    []Struct
}

// Variants returns one for each constraint under which a root has other files.
func (p *Program) Variants(pkg *Package) []Variant {
	for _, other := range pkg.Others {
		needs := other.Needs()
		if other.Generated || needs == nil || slices.ContainsFunc(pkg.variants, func(v Variant) bool { return v.Constraint.String() == needs.String() }) {
			continue
		}
		v := Variant{Constraint: needs, Types: types.NewPackage(pkg.ImportPath, pkg.Name)}
		// Of two declarations of a name, the first counts.
		v.Structs = checkFiles(p.newChecker(pkg, v.Types, func(types.Error) {}), slices.Concat(pkg.Others, pkg.Files), func(f *File) bool {
			if slices.Contains(pkg.Others, f) {
				return p.Implies(needs, f.Needs())
			}
			return p.Possible(And(needs, f.Needs()))
		})
		for n := range v.Structs {
			v.Structs[n].Elsewhere = true
		}
		pkg.variants = append(pkg.variants, v)
	}
	return pkg.variants
}

// OtherNames returns the names that only other builds of a root may declare at its top level.
func (pkg *Package) OtherNames() (names []string) {
	for _, f := range pkg.Others {
		names = append(names, DeclaredNames(f.Syntax, false)...)
	}
	return names
}

// DeclaredNames returns those at the top level of a file, and if asked for those of its methods.
func DeclaredNames(file *ast.File, methods bool) (names []string) {
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			if n.Recv == nil || methods {
				names = append(names, n.Name.Name)
			}
		case *ast.TypeSpec:
			names = append(names, n.Name.Name)
		case *ast.ValueSpec:
			for _, name := range n.Names {
				names = append(names, name.Name)
			}
		}
		return false
	})
	return names
}

// OtherMethod returns where a test, or another build that satisfies within, declares a method of a root's type by hand.
func (p *Program) OtherMethod(pkg *Package, typeName, method string, within constraint.Expr) token.Pos {
	return p.otherMethod(pkg, typeName, method, within, false).pos
}

// OtherCode returns the file with generated code for a root's type in another build that satisfies within, or nil.
func (p *Program) OtherCode(pkg *Package, typeName string, within constraint.Expr) *File {
	return p.otherMethod(pkg, typeName, "BriskJSON", within, true).file
}

func (p *Program) otherMethod(pkg *Package, typeName, method string, within constraint.Expr, generated bool) declaration {
	if pkg.otherMethods == nil {
		pkg.otherMethods = map[[2]string][]declaration{}
		tests := slices.DeleteFunc(slices.Clone(pkg.Files), func(f *File) bool { return f.Generated || !f.IsTest() })
		for _, f := range append(tests, pkg.Others...) {
			for _, decl := range f.Syntax.Decls {
				if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv != nil {
					key := [2]string{receiverName(fn), fn.Name.Name}
					pkg.otherMethods[key] = append(pkg.otherMethods[key], declaration{f, fn.Pos()})
				}
			}
		}
	}
	for _, d := range pkg.otherMethods[[2]string{typeName, method}] {
		if d.file.Generated == generated && p.Possible(And(within, d.file.Constraint)) {
			return d
		}
	}
	return declaration{}
}

type declaration struct {
	file *File
	pos  token.Pos
}

// receiverName returns the first name in the receiver's type.
func receiverName(method *ast.FuncDecl) string {
	for _, receiver := range method.Recv.List {
		for n := range ast.Preorder(receiver.Type) {
			if name, ok := n.(*ast.Ident); ok {
				return name.Name
			}
		}
	}
	return ""
}

// LacksCgoTypesOf reports whether a generated file has code for a type that only a build with cgo declares, as this one is not.
func (pkg *Package) LacksCgoTypesOf(generated *File) bool {
	var names []string
	for _, f := range pkg.Others {
		if f.UsesCgo && f.Constraint == nil {
			names = append(names, DeclaredNames(f.Syntax, false)...)
		}
	}
	return slices.ContainsFunc(generated.Syntax.Decls, func(decl ast.Decl) bool {
		method, ok := decl.(*ast.FuncDecl)
		return ok && method.Recv != nil && slices.Contains(names, receiverName(method))
	})
}
