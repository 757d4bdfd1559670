package plan

import (
	"go/types"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// Generated code must compile in every build that has its file, and after any upgrade of a dependency.
// This file says on what it may therefore rely. All else is left to the engine.

// isStable reports whether t has the same underlying type wherever the file is built. The
// elements and the fields of that may still differ.
func (f *File) isStable(t types.Type) bool {
	declared, ok := t.(interface{ Obj() *types.TypeName })
	if !ok || schema.SpecialOf(f.view(t)) != schema.Ordinary && f.isLasting(declared.Obj()) {
		return true
	}
	seen := map[*types.TypeName]bool{}
	for name := declared.Obj(); name != nil && !seen[name]; name = f.Source(name) {
		if seen[name] = true; !f.isFixed(name) {
			return false
		}
	}
	return true
}

// varies reports whether t is declared by only some builds. The output should not depend on which one has made it.
func (f *File) varies(t types.Type) bool {
	declared, ok := t.(interface{ Obj() *types.TypeName })
	return ok && f.FileAt(declared.Obj().Pos()) != nil && !f.Implies(f.constraint, f.FileAt(declared.Obj().Pos()).Needs())
}

// isLasting reports whether a name is of a package that promises not to change: the standard library's, or ours.
func (f *File) isLasting(name *types.TypeName) bool {
	from := f.PackageOf(name.Pkg())
	return from != nil && (from.Module == nil || from.Module.Path == schema.Module)
}

// isFixed reports whether every build of the file has this very declaration.
func (f *File) isFixed(name *types.TypeName) bool {
	if name.Pkg() == nil {
		return true
	}
	from, own := f.PackageOf(name.Pkg()), f.Package.Module
	if from != f.Package && (from == nil || from.Module == nil || own == nil || from.Module.Path != own.Path) {
		return false
	}
	return f.Implies(f.constraint, f.FileAt(name.Pos()).Needs())
}

// variantsOf returns what a declaration of the package comes to in the other builds that have the file.
func (f *File) variantsOf(name *types.TypeName) (all []types.Type) {
	for _, v := range f.Variants(f.Package) {
		if same := v.Types.Scope().Lookup(name.Name()); same != nil && same.Pos() == name.Pos() && f.Possible(load.And(f.constraint, v.Constraint)) {
			all = append(all, same.Type())
		}
	}
	return all
}

// canSelect reports whether code may follow a path of fields from a t.
func (f *File) canSelect(t types.Type, path []*types.Var) bool {
	for _, field := range path {
		if !f.isStable(unpointed(t)) || !f.isVisible(field) {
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

// canSpell reports whether the generated file can write down t, which is all or part of the type
// of a stable declaration. It keeps the names that the source has, aliases too.
func (f *File) canSpell(t types.Type, declared types.Object) bool {
	return !f.NamesLength(declared) && !mentions(t, func(t types.Type) bool {
		switch u := t.(type) {
		case *types.Basic:
			return u.Kind() == types.Invalid || u.Kind() == types.UnsafePointer || f.shadowed[u.Name()]
		case *types.Named:
			return !f.isVisible(u.Obj())
		case *types.Alias:
			return !f.isVisible(u.Obj())
		case *types.Struct:
			// Another package's tags may be ones that vet refuses.
			return slices.ContainsFunc(slices.Collect(u.Fields()), func(field *types.Var) bool { return field.Pkg() != f.Package.Types })
		case *types.Interface:
			return slices.ContainsFunc(slices.Collect(u.ExplicitMethods()), func(m *types.Func) bool { return !m.Exported() && m.Pkg() != f.Package.Types })
		}
		return false
	}, func(*types.Alias) bool { return true })
}

// spelledBy returns the declaration that spells out the underlying type of a stable name, or one on the way that names a length.
func (f *File) spelledBy(name *types.TypeName) *types.TypeName {
	if source := f.Source(name); source != nil && source.Pkg() != nil && !isInvalid(source.Type()) && !f.NamesLength(name) {
		return f.spelledBy(source)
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
