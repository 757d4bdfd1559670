package plan

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// protectEmbedders takes MarshalJSON and its like away from each type that is
// embedded in a struct without its own. encoding/json would call the promoted method
// for the whole struct, whose other fields would vanish.
func (r *Run) protectEmbedders(files []*File, strict bool, reporter func(*load.Package) *File) {
	maps.DeleteFunc(r.chosen, func(_ token.Pos, c *choice) bool { return !slices.Contains(files, c.file) })
	clear(r.rewrites)
	for _, f := range files {
		r.rewrites[f.Job.Output] = true
	}
	for _, method := range promotable.Signatures() {
		// A type that loses a method exposes what it embeds, so repeat until none does.
		for changed := true; changed; {
			changed = false
			r.eachPromotion(method, func(_ *load.Package, outer load.Struct, source *types.Named) {
				if c := r.chosen[source.Obj().Pos()]; c != nil && c.yields(method, outer) && !c.file.onlyWraps(outer.Type, source) {
					c.withdraw(method, outer)
					changed = true
				}
			})
		}
		r.eachPromotion(method, func(pkg *load.Package, outer load.Struct, source *types.Named) {
			f := reporter(pkg)
			if c := r.chosen[source.Obj().Pos()]; f == nil && c != nil {
				f = c.file
			}
			if own, _ := r.ownMember(source, method.Name); own == nil && f != nil && !f.onlyWraps(outer.Type, source) {
				f.reportPromotion(method, source, outer, strict)
			}
		})
	}
}

// eachPromotion visits each struct of the roots that inherits a method, with the type that it comes from.
func (r *Run) eachPromotion(method schema.Signature, visit func(pkg *load.Package, outer load.Struct, source *types.Named)) {
	declares := func(t types.Type) bool {
		own, _ := r.ownMember(t, method.Name)
		return own != nil || r.gets(t, method.Method)
	}
	isGiven := slices.ContainsFunc(slices.Collect(maps.Values(r.chosen)), func(c *choice) bool { return c.methods.Has(method.Method) })
	for _, pkg := range r.Roots {
		structs := pkg.Structs
		if isGiven { // other builds take time to look at
			for _, v := range r.Variants(pkg) {
				structs = slices.Concat(structs, v.Structs)
			}
		}
		for _, outer := range structs {
			for _, source := range sources(outer.Type, declares) {
				visit(pkg, outer, source)
			}
		}
	}
}

// gets reports whether t has, or will have, any of some methods from generated code.
func (r *Run) gets(t types.Type, methods schema.Methods) bool {
	code := (&view{typ: t, run: r}).Code() // a local type may have the name of another
	return code != nil && code.Generated.OnPointer.Has(methods)
}

// onlyWraps reports whether a struct has no field for JSON but inner, whose code is generated with
// -compat. It loses nothing by the promoted methods, and has always relied on them.
func (f *File) onlyWraps(outer types.Type, inner *types.Named) bool {
	s := structOf(outer)
	for i := range s.NumFields() {
		field := s.Field(i)
		hidden := !field.Exported() || schema.ParseTag(reflect.StructTag(s.Tag(i)), false).Skip
		if base := unpointed(field.Type()); field.Embedded() && structOf(base) != nil { // such as a sync.Mutex
			hidden = types.Identical(base, inner) || len(f.membersOf(f.view(base)).Fields) == 0
		}
		if !hidden {
			return false
		}
	}
	return f.gets(inner, schema.LibraryCodecs)
}

// reportPromotion tells of a struct that inherits a method from a file that this run does not write.
func (f *File) reportPromotion(method schema.Signature, source *types.Named, outer load.Struct, strict bool) {
	report, key := f.note, fmt.Sprint("inherits ", outer.Pos)
	if strict {
		report = f.fail
	}
	caller, flag := "encoding/json", "-std_marshalers"
	if !standardMethods.Has(method.Method) {
		caller, flag = "that method", "the same -compat"
	}
	if !f.noted[key] {
		report(outer.Pos, "%s inherits the generated %s of %s, and loses its own fields under %s; "+
			"generate for it with %s, or give the embedded field a name", embedder(outer), method.Name, f.show(source), caller, flag)
	}
	f.noted[key] = true
}

// yields reports whether c has a method that it must give up for an embedder. For one in another
// build it keeps what its own JSON has relied on so far.
func (c *choice) yields(method schema.Signature, outer load.Struct) bool {
	f := c.file
	keeps := outer.Elsewhere && c.changed && (f.profile.IsLibrary() || f.GeneratedMethod(asNamed(c.typ), method.Name) != nil)
	return c.methods.Has(method.Method) && !keeps
}

func (c *choice) withdraw(method schema.Signature, outer load.Struct) {
	f, name := c.file, c.name.Name()
	c.methods &^= method.Method
	remedy := "generate for that struct too, with -std_marshalers, or give the embedded field a name"
	if outer.Elsewhere {
		remedy = "generate for that struct first, in a build that has it, or give the embedded field a name"
	}
	switch {
	case f.noted["embedded "+name]:
	case f.profile.IsLibrary():
		f.fail(outer.Pos, "type %s: %s embeds it and has no %s of its own, so the promoted method would lose that struct's fields; "+
			"mark that struct //briskjson:json in a file that is generated for, or give the embedded field a name",
			name, embedder(outer), method.Name)
	case c.changed:
		f.fail(outer.Pos, "type %s: %s embeds it and has no %s of its own, so encoding/json would either lose that struct's fields "+
			"or ignore the options for %s; %s, or pass -no_std_marshalers", name, embedder(outer), method.Name, name, remedy)
	default:
		f.note(outer.Pos, "type %s gets no %s: %s embeds it, and would lose its own fields under encoding/json; %s",
			name, method.Name, embedder(outer), remedy)
	}
	f.noted["embedded "+name] = true
}

func embedder(outer load.Struct) string {
	if named := asNamed(outer.Type); named != nil {
		return named.Obj().Name()
	}
	return "an anonymous struct"
}

// sources returns the named types from which t would inherit a method that it lacks.
func sources(t types.Type, declares func(types.Type) bool) (found []*types.Named) {
	if len(embeddedIn(t)) == 0 || declares(t) {
		return nil
	}
	seen, done := map[string]bool{}, false
	for level := []types.Type{t}; len(level) > 0 && !done; {
		var next []types.Type
		for _, outer := range level {
			for _, f := range embeddedIn(outer) {
				inner := unpointed(f.Type())
				switch {
				case seen[fullName(inner)]:
				case !declares(inner):
					next = append(next, inner)
				case asNamed(inner) != nil:
					found, done = append(found, asNamed(inner)), true
				}
				seen[fullName(inner)] = true
			}
		}
		level = next
	}
	return found
}
