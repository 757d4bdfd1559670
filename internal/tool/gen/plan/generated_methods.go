package plan

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/briskjson/briskjson/internal/schema"
)

// This file decides which methods a chosen type gets beside BriskJSON.

const (
	standardMethods = schema.MarshalJSON | schema.UnmarshalJSON
	// promotable are the generated methods that others would call for a struct that embeds the type.
	promotable = standardMethods | schema.LibraryCodecs
)

func (f *File) chooseMethods(c *choice, declared schema.Methods) {
	options := f.Job.Options
	c.methods, _ = f.profile.LibraryMethods()
	if !options.NoStdMarshalers && (options.asksForStdMethods() || c.changed) {
		c.methods |= standardMethods &^ declared
	}
	if !f.profile.IsLibrary() && f.profile.Calls(schema.Encoding, f.view(c.typ), schema.Addressable) != schema.NoForm {
		c.methods &^= schema.MarshalJSON // it would take the place of a marshaler on the pointer
	}
	const unmarshalers = schema.UnmarshalJSON | schema.UnmarshalEasyJSON
	if !c.covers[schema.Decoding] {
		c.methods &^= unmarshalers
	}
	if !c.covers[schema.Encoding] {
		c.methods &= unmarshalers
	}
	f.yieldToOtherBuilds(c)
}

// yieldToOtherBuilds withholds the methods that a test or another build declares by hand.
func (f *File) yieldToOtherBuilds(c *choice) {
	for _, s := range c.methods.Signatures() {
		switch pos := f.inOtherBuild(c, s.Name); {
		case !pos.IsValid():
		case !c.changed:
			c.methods &^= s.Method
			f.note(pos, "type %s gets no %s, since some builds have this one", c.name.Name(), s.Name)
		case f.GeneratedMethod(asNamed(c.typ), s.Name) != nil:
			// Taking it away would change the JSON of the builds that work.
			f.note(pos, "type %s: the builds that have this %s clash with the generated one", c.name.Name(), s.Name)
		default:
			f.fail(pos, "type %s: only some builds have this %s, and the others need a generated one; "+
				"declare it in all, or use -build_tags to generate for the others", c.name.Name(), s.Name)
		}
	}
}

// inOtherBuild returns where a test or another build gives a type a hand-written method, be it by embedding.
func (f *File) inOtherBuild(c *choice, method string) token.Pos {
	if here, _, _ := f.member(c.typ, method); here == nil && len(embeddedIn(c.typ)) > 0 {
		for _, t := range f.variantsOf(c.name) {
			if found, _, _ := f.member(t, method); found != nil {
				return found.Pos()
			}
		}
	}
	if pos := f.OtherMethod(f.Package, c.name.Name(), method, f.constraint); pos.IsValid() || f.profile.IsLibrary() {
		return pos
	}
	inTest := func(t types.Type) token.Pos {
		if named := asNamed(t); named != nil && named.Obj().Pkg() == f.Package.Types {
			return f.OtherMethod(f.Package, named.Obj().Name(), method, f.constraint)
		}
		return token.NoPos
	}
	if found := sources(c.typ, func(t types.Type) bool { return inTest(t).IsValid() }); len(found) == 1 {
		return inTest(found[0])
	}
	return token.NoPos
}

// The packages that generated code calls.
const (
	SupportPath = schema.Module + "/briskcode"
	compatPath  = schema.Module + "/compat/compatcode"
)

func (f *File) methodsOf(c *choice) (all []Method) {
	library, onPointer := f.profile.LibraryMethods()
	// With a value receiver, MarshalJSON could not tell whether the original had an address.
	// A pointer receiver leaves the other case to encoding/json.
	onPointer = onPointer || c.methods != 0 && (f.holdsLock(c.typ) ||
		!c.changed && (schema.DependsOnAddress(f.view(c.typ)) || slices.ContainsFunc(f.variantsOf(c.name), f.holdsLock)))
	for _, s := range c.methods.Signatures() {
		m := Method{Signature: s, OnPointer: onPointer, Body: Function{compatPath, s.Name}}
		switch s.Method {
		case schema.MarshalJSON:
			m.Contract, m.Body.Name = "json.Marshaler", "Marshal"
			if !f.profile.IsLibrary() {
				m.Body.Path = SupportPath
			}
		case schema.UnmarshalJSON:
			m.Contract, m.Parameter, m.OnPointer, m.Body.Name = "json.Unmarshaler", "data", true, "Unmarshal"
			if !library.Has(schema.UnmarshalEasyJSON) { // whose errors it would give
				m.Body.Path = SupportPath
			}
		case schema.MarshalEasyJSON:
			m.Contract, m.Parameter = "easyjson.Marshaler", "w"
		case schema.UnmarshalEasyJSON:
			m.Contract, m.Parameter, m.OnPointer = "easyjson.Unmarshaler", "l", true
		default:
			m.Contract, m.Parameter = "ffjson's fast marshaler", "buf"
		}
		all = append(all, m)
	}
	return all
}
