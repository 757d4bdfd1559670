package plan

import (
	"go/types"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// Generated code must compile in every build that has its file, and after any upgrade of a dependency.
// This file decides which types and names it may therefore rely on. The engine handles the rest at run time.

// isStable reports whether t has the same underlying type in every build of the file. Its elements
// and fields may still differ.
func (f *File) isStable(t types.Type) bool {
	name := nameOf(t)
	if name != nil && schema.SpecialOf(f.view(t)) != schema.Ordinary && f.isFrozen(name) {
		return true
	}
	for seen := map[*types.TypeName]bool{}; name != nil && !seen[name]; name = f.DeclaredAs(name) {
		if !f.isInEveryBuild(name) {
			return false
		}
		seen[name] = true
	}
	return true
}

// varies reports whether only some builds of the file have this declaration of t. The output must not depend
// on the build in which it was generated.
func (f *File) varies(t types.Type) bool {
	name := nameOf(t)
	return name != nil && f.FileAt(name.Pos()) != nil && !f.Implies(f.constraint, f.FileAt(name.Pos()).Needs())
}

// isFrozen reports whether a name is of a package that promises not to change: the standard library's, or ours.
func (f *File) isFrozen(name *types.TypeName) bool {
	from := f.PackageOf(name.Pkg())
	return from != nil && (from.Module == nil || from.Module.Path == schema.Module)
}

// isInEveryBuild reports whether every build of the file has this very declaration. One in another module may change with an upgrade.
func (f *File) isInEveryBuild(name *types.TypeName) bool {
	if name.Pkg() == nil {
		return true
	}
	from, own := f.PackageOf(name.Pkg()), f.Package.Module
	if from != f.Package && (from == nil || from.Module == nil || own == nil || from.Module.Path != own.Path) {
		return false
	}
	return f.Implies(f.constraint, f.FileAt(name.Pos()).Needs())
}

// variantsOf returns the types that a declaration of the package has in the other builds of the file.
func (f *File) variantsOf(name *types.TypeName) (all []types.Type) {
	for _, v := range f.Variants(f.Package) {
		if same := v.Types.Scope().Lookup(name.Name()); same != nil && same.Pos() == name.Pos() && f.Satisfiable(load.And(f.constraint, v.Constraint)) {
			all = append(all, same.Type())
		}
	}
	return all
}

// canSelect reports whether code may follow a path of fields from a t.
func (f *File) canSelect(t types.Type, path []*types.Var) bool {
	for _, field := range path {
		if !f.isStable(deref(t)) || !f.isVisible(field) {
			return false
		}
		t = field.Type()
	}
	return true
}

// isVisible reports whether the generated file can refer to a declared name.
func (f *File) isVisible(name types.Object) bool {
	_, isField := name.(*types.Var)
	switch pkg := name.Pkg(); {
	case pkg == nil:
		return !f.shadowed[name.Name()]
	case pkg == f.Package.Types, isField && name.Exported():
		return true
	case !name.Exported() || pkg.Name() == "main":
		return false
	}
	path := "/" + name.Pkg().Path() + "/"
	at := strings.LastIndex(path, "/internal/")
	return !strings.HasPrefix(path, "/vendor/") && (at < 0 || at > 0 && strings.HasPrefix("/"+f.Package.ImportPath+"/", path[:at+1]))
}

// canWrite reports whether the generated file can contain the type expression of t, which is all or part
// of the type of a stable declaration.
func (f *File) canWrite(t types.Type, declared types.Object) bool {
	return !f.HasComputedLength(declared) && !f.needsHiddenName(t)
}

// needsHiddenName reports whether the type expression of t has anything that the generated file cannot refer to.
func (f *File) needsHiddenName(t types.Type) (hidden bool) {
	components := componentsOf(t)
	switch u := t.(type) {
	case *types.Basic:
		hidden = u.Kind() == types.Invalid || u.Kind() == types.UnsafePointer || f.shadowed[u.Name()]
	case *types.Named:
		hidden = !f.isVisible(u.Obj())
	case *types.Alias: // the output uses its name, as the source does
		hidden, components = !f.isVisible(u.Obj()), slices.Collect(u.TypeArgs().Types())
	case *types.Struct: // another package's tags may be ones that vet refuses
		hidden = slices.ContainsFunc(slices.Collect(u.Fields()), func(field *types.Var) bool { return field.Pkg() != f.Package.Types })
	case *types.Interface:
		hidden = slices.ContainsFunc(slices.Collect(u.ExplicitMethods()), func(m *types.Func) bool { return !m.Exported() && m.Pkg() != f.Package.Types })
	}
	return hidden || slices.ContainsFunc(components, f.needsHiddenName)
}

// literalDeclaration follows declarations such as "type A B" from a stable name, to the one with a type literal.
// It stops early at one that has a computed array length.
func (f *File) literalDeclaration(name *types.TypeName) *types.TypeName {
	if source := f.DeclaredAs(name); source != nil && source.Pkg() != nil && !isInvalid(source.Type()) && !f.HasComputedLength(name) {
		return f.literalDeclaration(source)
	}
	return name
}

// shadowedIn returns the predeclared names that any build of a package declares as something else.
func shadowedIn(pkg *load.Package) map[string]bool {
	shadowed, others := map[string]bool{}, pkg.OtherNames()
	for _, name := range types.Universe.Names() {
		object := pkg.Types.Scope().Lookup(name)
		_, isType := object.(*types.TypeName)
		isSame := isType && types.Identical(object.Type(), types.Universe.Lookup(name).Type())
		shadowed[name] = object != nil && !isSame || slices.Contains(others, name)
	}
	return shadowed
}
