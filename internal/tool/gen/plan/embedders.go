package plan

import (
	"go/types"
	"maps"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// protectEmbedders takes a promotable method, such as MarshalJSON, away from each type that is embedded in a struct
// which lacks its own. encoding/json would call the promoted method for the whole struct, and drop its other fields.
func (r *Run) protectEmbedders(strict bool) {
	for _, method := range promotable.Signatures() {
		// A type that loses a method exposes the methods of what it embeds, so repeat until none loses one.
		for changed := true; changed; {
			changed = false
			r.eachPromotion(method, func(_ *load.Package, outer load.Struct, source *types.Named) {
				if c := r.chosen[source.Obj().Pos()]; c != nil && c.mustGiveUp(method, outer) && !c.file.onlyWraps(outer.Type, source) {
					c.giveUp(method, outer)
					changed = true
				}
			})
		}
		// The generated methods that are still promoted are those that this run cannot take away.
		r.eachPromotion(method, func(pkg *load.Package, outer load.Struct, source *types.Named) {
			if f := r.reporter(pkg, source); f != nil && r.ownMember(source, method.Name) == nil && !f.onlyWraps(outer.Type, source) {
				f.reportPromotion(method, source, outer, strict)
			}
		})
	}
}

// reporter returns the file that gets the message about a struct of pkg which embeds source, or nil.
func (r *Run) reporter(pkg *load.Package, source *types.Named) *File {
	if at := slices.IndexFunc(r.files, func(f *File) bool { return f.Package == pkg && f.Role == Requested }); at >= 0 {
		return r.files[at]
	}
	if c := r.chosen[source.Obj().Pos()]; c != nil {
		return c.file
	}
	return nil
}

// eachPromotion visits each struct of the roots that inherits a method, with the type that it comes from.
func (r *Run) eachPromotion(method schema.Signature, visit func(pkg *load.Package, outer load.Struct, source *types.Named)) {
	has := func(t types.Type) bool { return r.ownMember(t, method.Name) != nil || r.gets(t, method.Method) }
	isPlanned := slices.ContainsFunc(slices.Collect(maps.Values(r.chosen)), func(c *chosenType) bool { return c.methods.Has(method.Method) })
	for _, pkg := range r.Roots {
		structs := pkg.Structs
		if isPlanned { // type-checking the other builds is slow, so it is done only if it can matter
			for _, v := range r.Variants(pkg) {
				structs = slices.Concat(structs, v.Structs)
			}
		}
		for _, outer := range structs {
			for _, source := range inheritedFrom(outer.Type, has) {
				visit(pkg, outer, source)
			}
		}
	}
}

// gets reports whether t has, or will have, any of some methods from generated code.
func (r *Run) gets(t types.Type, methods schema.Methods) bool {
	code := (&view{typ: t, run: r}).Code() // not r.view, which would confuse a local type with another of the same name
	return code != nil && code.Generated.OnPointer.Has(methods)
}

// onlyWraps reports whether inner, whose code is generated with -compat, is the only field for JSON of the struct outer.
// Such a struct loses nothing by the promoted methods, and relied on them under the old library too.
func (f *File) onlyWraps(outer types.Type, inner *types.Named) bool {
	s := structOf(outer)
	for i := range s.NumFields() {
		field := s.Field(i)
		hidden := !field.Exported() || schema.ParseTag(reflect.StructTag(s.Tag(i)), false).Skip
		if base := deref(field.Type()); field.Embedded() && structOf(base) != nil { // such as a sync.Mutex
			hidden = types.Identical(base, inner) || len(f.membersOf(f.view(base)).Fields) == 0
		}
		if !hidden {
			return false
		}
	}
	return f.gets(inner, schema.LibraryCodecs)
}

// reportPromotion reports a struct that inherits a generated method which this run cannot take away.
func (f *File) reportPromotion(method schema.Signature, source *types.Named, outer load.Struct, strict bool) {
	report := f.note
	if strict {
		report = f.fail
	}
	caller, flag := "encoding/json", "-std_marshalers"
	if !standardMethods.Has(method.Method) {
		caller, flag = "that method", "the same -compat"
	}
	if f.firstTime("inherits", outer.Pos) {
		report(outer.Pos, "%s inherits the generated %s of %s, and loses its own fields under %s; "+
			"generate for it with %s, or give the embedded field a name", structName(outer), method.Name, f.typeName(source), caller, flag)
	}
}

// mustGiveUp reports whether c has a method that it must lose because outer embeds it. For a struct of another build,
// c keeps a method that its own JSON already relies on.
func (c *chosenType) mustGiveUp(method schema.Signature, outer load.Struct) bool {
	f := c.file
	keeps := outer.InOtherBuild && c.nonStandard && (f.profile.IsLibrary() || f.GeneratedMethod(c.typ, method.Name) != nil)
	return c.methods.Has(method.Method) && !keeps
}

// giveUp removes a method from c, and tells the user. That is an error if the JSON of c depends on the method.
func (c *chosenType) giveUp(method schema.Signature, outer load.Struct) {
	f, name := c.file, c.name.Name()
	c.methods &^= method.Method
	remedy := "generate for that struct too, with -std_marshalers, or give the embedded field a name"
	if outer.InOtherBuild {
		remedy = "generate for that struct first, in a build that has it, or give the embedded field a name"
	}
	switch {
	case !f.firstTime("embedded", name):
	case f.profile.IsLibrary():
		f.fail(outer.Pos, "type %s: %s embeds it and has no %s of its own, so the promoted method would lose that struct's fields; "+
			"mark that struct //briskjson:json in a file that is generated for, or give the embedded field a name",
			name, structName(outer), method.Name)
	case c.nonStandard:
		f.fail(outer.Pos, "type %s: %s embeds it and has no %s of its own, so encoding/json would either lose that struct's fields "+
			"or ignore the options for %s; %s, or pass -no_std_marshalers", name, structName(outer), method.Name, name, remedy)
	default:
		f.note(outer.Pos, "type %s gets no %s: %s embeds it, and would lose its own fields under encoding/json; %s",
			name, method.Name, structName(outer), remedy)
	}
}

func structName(outer load.Struct) string {
	if named := asNamed(outer.Type); named != nil {
		return named.Obj().Name()
	}
	return "an anonymous struct"
}
