package gen

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/gen/load"
	"github.com/briskjson/briskjson/internal/schema"
)

// promotion is a chosen type's standard method, as another struct would inherit it.
type promotion struct {
	generator *generator
	choice    *choice
}

// protectEmbedders takes MarshalJSON and its like away from each type that is
// embedded in a struct without its own. encoding/json would call the promoted method
// for the whole struct, whose other fields would vanish.
func protectEmbedders(in *inspector, generators []*generator, check bool) {
	planned, rewritten := map[*types.TypeName]promotion{}, map[string]bool{}
	for _, g := range generators {
		rewritten[g.job.output] = true
		for _, c := range g.chosen {
			planned[c.name] = promotion{g, c}
		}
	}
	for _, method := range promotable {
		declares := func(t types.Type) bool {
			named := asNamed(t)
			if own, _ := in.ownMember(t, method); own != nil || named == nil {
				return own != nil
			}
			if p, ok := planned[named.Obj()]; ok {
				return p.choice.std[method]
			}
			file := in.generatedMethod(named, method)
			return file != nil && !rewritten[file.Path]
		}
		// A type that loses a method exposes what it embeds, so repeat until none does.
		for changed := true; changed; {
			changed = false
			for _, pkg := range in.Roots {
				for _, outer := range pkg.Structs {
					for _, source := range sources(outer.Type, declares) {
						if p := planned[source.Obj()]; p.choice != nil && p.choice.std[method] && !onlyWraps(outer.Type, p.generator, source) {
							p.withdraw(method, outer)
							changed = true
						}
					}
				}
			}
		}
		for _, pkg := range in.Roots {
			at := slices.IndexFunc(generators, func(g *generator) bool { return g.pkg == pkg && g.job.role == requested })
			for _, outer := range pkg.Structs {
				for _, source := range sources(outer.Type, declares) {
					if own, _ := in.ownMember(source, method); own == nil && !onlyWraps(outer.Type, generators[at], source) {
						generators[at].reportPromotion(method, source, outer, check)
					}
				}
			}
		}
	}
}

// onlyWraps reports whether a struct has no field for JSON but inner, whose code is generated with
// -compat. It loses nothing by the promoted methods, and has always relied on them.
func onlyWraps(outer types.Type, g *generator, inner *types.Named) bool {
	s := structOf(outer)
	for i := range s.NumFields() {
		f := s.Field(i)
		hidden := !f.Exported() || schema.ParseTag(reflect.StructTag(s.Tag(i)), false).Skip
		if f.Embedded() && structOf(unpointed(f.Type())) != nil { // such as a sync.Mutex
			hidden = types.Identical(unpointed(f.Type()), inner) || len(g.layoutOf(unpointed(f.Type())).members) == 0
		}
		if !hidden {
			return false
		}
	}
	return slices.ContainsFunc(promotable[len(stdMethods):], func(method string) bool { return g.gets(inner, method) })
}

// reportPromotion tells of a struct that inherits a method from a file that this run does not write.
func (g *generator) reportPromotion(method string, source *types.Named, outer load.Struct, check bool) {
	report, key := g.note, fmt.Sprint("inherits ", outer.Pos)
	if check {
		report = g.fail
	}
	caller, flag := "encoding/json", "-std_marshalers"
	if !slices.Contains(stdMethods, method) {
		caller, flag = "that method", "the same -compat"
	}
	if !g.noted[key] {
		report(outer.Pos, "%s inherits the generated %s of %s, and loses its own fields under %s; generate for it with %s, or give the embedded field a name",
			embedder(outer), method, g.show(source), caller, flag)
	}
	g.noted[key] = true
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

func (p promotion) withdraw(method string, outer load.Struct) {
	g, name := p.generator, p.choice.name.Name()
	p.choice.std[method] = false
	const remedy = "generate for both in one run, or give the embedded field a name"
	switch key := "embedded " + name; {
	case g.noted[key]:
	case g.options.Compat != "":
		g.fail(outer.Pos, "type %s: %s embeds it and has no %s of its own, so the promoted method would lose that struct's fields; mark that struct //briskjson:json in a file that is generated for, or give the embedded field a name",
			name, embedder(outer), method)
	case p.choice.custom:
		g.fail(outer.Pos, "type %s: %s embeds it and has no %s of its own, so encoding/json would either lose that struct's fields or ignore the options for %s; %s, or pass -no_std_marshalers",
			name, embedder(outer), method, name, remedy)
	default:
		g.note(outer.Pos, "type %s gets no %s: %s embeds it, and would lose its own fields under encoding/json; %s", name, method, embedder(outer), remedy)
	}
	g.noted["embedded "+name] = true
}
