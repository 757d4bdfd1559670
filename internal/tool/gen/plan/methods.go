package plan

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/briskjson/briskjson/internal/schema"
)

// This file decides which methods a chosen type gets in addition to BriskJSON.

const (
	standardMethods = schema.MarshalJSON | schema.UnmarshalJSON
	// promotable are the generated methods that do harm when a struct inherits them, because other
	// libraries then call them for the whole struct. They are all but BriskJSON.
	promotable = standardMethods | schema.LibraryCodecs
)

// chooseMethods sets the methods of c. The type itself already uses the names of the declared ones.
func (f *File) chooseMethods(c *chosenType, declared schema.Methods) {
	c.methods, _ = f.profile.LibraryMethods()
	if !f.Options.NoStdMarshalers && (f.Options.asksForStdMethods() || c.nonStandard) {
		c.methods |= standardMethods &^ declared
	}
	if !f.profile.IsLibrary() && f.profile.MethodForm(schema.Encoding, f.view(c.typ), schema.Addressable) != schema.NoForm {
		c.methods &^= schema.MarshalJSON // it would take the place of a marshaler on the pointer
	}
	const unmarshalers = schema.UnmarshalJSON | schema.UnmarshalEasyJSON
	if !c.covers[schema.Decoding] {
		c.methods &^= unmarshalers
	}
	if !c.covers[schema.Encoding] {
		c.methods &= unmarshalers
	}
	f.avoidClashes(c)
}

// avoidClashes withholds the methods that a test or another build declares by hand.
func (f *File) avoidClashes(c *chosenType) {
	for _, s := range c.methods.Signatures() {
		switch pos := f.methodInOtherBuild(c, s.Name); {
		case !pos.IsValid():
		case !c.nonStandard:
			c.methods &^= s.Method
			f.note(pos, "type %s gets no %s, since some builds have this one", c.name.Name(), s.Name)
		case f.GeneratedMethod(c.typ, s.Name) != nil:
			// Taking it away would change the JSON of the builds that work.
			f.note(pos, "type %s: the builds that have this %s clash with the generated one", c.name.Name(), s.Name)
		default:
			f.fail(pos, "type %s: only some builds have this %s, and the others need a generated one; "+
				"declare it in all, or use -build_tags to generate for the others", c.name.Name(), s.Name)
		}
	}
}

// methodInOtherBuild returns where a test or another build gives a type a hand-written method, directly or by embedding.
// The position is invalid if none does.
func (f *File) methodInOtherBuild(c *chosenType, method string) token.Pos {
	if here, _ := f.member(c.typ, method); here == nil && len(embeddedIn(c.typ)) > 0 {
		for _, t := range f.variantsOf(c.name) {
			if found, _ := f.member(t, method); found != nil {
				return found.Pos()
			}
		}
	}
	declaredAt := func(t types.Type) token.Pos {
		if named := asNamed(t); named != nil && named.Obj().Pkg() == f.Package.Types {
			return f.OtherMethod(named.Obj(), method, f.constraint)
		}
		return token.NoPos
	}
	// Under -compat a generated method hides a promoted one, as the library's did.
	if found := shallowest(c.typ, func(t types.Type) bool { return declaredAt(t).IsValid() }); len(found) == 1 && !f.profile.IsLibrary() {
		return declaredAt(found[0].typ)
	}
	return declaredAt(c.typ)
}

// The packages that generated code calls.
const (
	SupportPath = schema.Module + "/briskcode"
	compatPath  = schema.Module + "/compat/compatcode"
)

// methodsOf describes the methods of c for package emit.
func (f *File) methodsOf(c *chosenType) (all []Method) {
	library, onPointer := f.profile.LibraryMethods()
	// A value receiver would copy a lock, and would hide from MarshalJSON whether the value is addressable.
	// With a pointer receiver, encoding/json itself encodes the values that are not.
	onPointer = onPointer || c.methods != 0 && (f.holdsLock(c.typ) ||
		!c.nonStandard && (schema.DependsOnAddress(f.view(c.typ)) || slices.ContainsFunc(f.variantsOf(c.name), f.holdsLock)))
	for _, s := range c.methods.Signatures() {
		m := Method{Signature: s, OnPointer: onPointer, Body: Function{compatPath, s.Name}}
		switch s.Method {
		case schema.MarshalJSON:
			m.Implements, m.Body.Name = "json.Marshaler", "Marshal"
			if !f.profile.IsLibrary() {
				m.Body.Path = SupportPath
			}
		case schema.UnmarshalJSON:
			m.Implements, m.Parameter, m.OnPointer, m.Body.Name = "json.Unmarshaler", "data", true, "Unmarshal"
			if !library.Has(schema.UnmarshalEasyJSON) { // compatcode.Unmarshal returns the errors of easyjson
				m.Body.Path = SupportPath
			}
		case schema.MarshalEasyJSON:
			m.Implements, m.Parameter = "easyjson.Marshaler", "w"
		case schema.UnmarshalEasyJSON:
			m.Implements, m.Parameter, m.OnPointer = "easyjson.Unmarshaler", "l", true
		default:
			m.Implements, m.Parameter = "ffjson's fast marshaler", "buf"
		}
		all = append(all, m)
	}
	return all
}
