package gen

import (
	"cmp"
	"fmt"
	"go/types"
	"reflect"
	"runtime"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
)

// handsOff reports whether the engine should handle t, which has no methods that
// apply. It is an error if that would lose what an option asks for.
func (g *generator) handsOff(t types.Type) bool {
	if isInvalid(t) {
		g.failInvalid()
		return true
	}
	if g.ffjson() && g.fallsBack(t) {
		return true
	}
	tuned, named := g.reaches(g.tuned, t), asNamed(t)
	// The engine would call the text methods that ffjson ignores.
	tuned = tuned || g.ffjson() && g.spellable(t) && !isGeneric(t)
	if named != nil && !tuned && g.choiceOf(t) == nil && !g.isStable(named) {
		return true
	}
	reason := g.whyNot(t)
	if reason != "" && g.reaches(g.tuned, t) && !g.hasOwnCode(t) {
		_, lost := g.culprit(g.tuned, t)
		g.failHere("cannot generate code for %s, because %s, and the run-time engine would ignore the options that apply to %s; change that, or drop the options",
			g.show(t), reason, g.show(lost))
	}
	return reason != ""
}

func (g *generator) failInvalid() {
	cause := "the package does not compile"
	for _, problem := range g.pkg.Problems {
		at := g.Fset.Position(problem.Pos)
		sameLine := g.site != nil && at.Line == g.Fset.Position(g.site.Pos()).Line && g.FileAt(problem.Pos) == g.FileAt(g.site.Pos())
		if sameLine || strings.HasPrefix(problem.Msg, "could not import") && g.site != nil && g.FileAt(problem.Pos) == g.FileAt(g.site.Pos()) {
			cause = strings.Join(strings.Fields(problem.Msg), " ")
		}
	}
	g.failHere("its type is not known (%s); %s", cause, g.remedy(`mend that, or tag the field json:"-"`))
}

// remedy returns the usual advice for source that cannot be read, unless this command may be at fault.
func (g *generator) remedy(usual string) string {
	newer := g.NewerGo()
	if newer == "" {
		return usual
	}
	return fmt.Sprintf("this briskjson was built with %s, which is older than your %s; rebuild it, or run it as go tool briskjson; if the source does not compile, %s",
		runtime.Version(), newer, usual)
}

// isStable reports whether code may rely on a named type's present form: it is the same
// on every system for which this file is built, and cannot change with a dependency.
func (g *generator) isStable(t *types.Named) bool {
	if file := g.FileAt(t.Obj().Pos()); file != nil && !g.Implies(g.constraint, file.Constraint) {
		return false
	}
	if is(t, scalar) || t.Obj().Pkg() == g.pkg.Types {
		return true
	}
	from := g.PackageOf(t.Obj().Pkg())
	sameModule := from != nil && from.Module != nil && g.pkg.Module != nil && from.Module.Path == g.pkg.Module.Path
	return sameModule && g.spellable(t.Underlying())
}

func (g *generator) hasOwnCode(t types.Type) bool {
	named := asNamed(t)
	return named != nil && named.Obj().Pkg() != g.pkg.Types && g.generatedMethod(named, "BriskJSON") != nil
}

// whyNot returns the reason that no code can be written for t itself, or "".
func (g *generator) whyNot(t types.Type) string {
	if !g.spellable(t) {
		return "this package cannot name it"
	}
	switch u := t.Underlying().(type) {
	case *types.Struct:
		return g.whyNotStruct(t)
	case *types.Map:
		if g.keyCodec(u.Key()) == (keyCodec{}) {
			return "its keys need reflection"
		}
	case *types.Pointer:
		if asNamed(t) != nil && g.options.Compat == "" {
			return "Go versions treat a named pointer differently"
		}
	}
	if holder, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		if isTypeParam(holder.Elem()) || !g.spellable(holder.Elem()) {
			return "its elements' type is not known here"
		}
	}
	return ""
}

func (g *generator) whyNotStruct(t types.Type) string {
	l := g.layoutOf(t)
	if l.divergent {
		return "Go versions differ on its tags or fields"
	}
	if f := g.unseenField(t); f != nil {
		return "only the compiler knows the type of its field " + f.Name()
	}
	for _, m := range l.members {
		if _, ok := g.selector(t, m.path); !ok || !m.field().Exported() {
			return "its field " + m.field().Name() + " is out of reach"
		}
	}
	if _, ok := g.selector(t, l.unknown); l.unknown != nil && !ok {
		return "its field for unknown members is out of reach"
	}
	return ""
}

// unseenField returns a field of a struct that bears on JSON, and whose type comes from C. An embedded
// one counts whatever keeps its type from being known, since its own fields would vanish unnoticed.
func (g *generator) unseenField(t types.Type) *types.Var {
	l := g.layoutOf(t)
	for _, outer := range append([]types.Type{t}, l.embedded...) {
		s := structOf(outer)
		for i := range s.NumFields() {
			if f := s.Field(i); f.Embedded() && isInvalid(f.Type()) && !schema.ParseTag(reflect.StructTag(s.Tag(i)), false).Skip {
				return f
			}
		}
	}
	for _, m := range l.members {
		if isInvalid(m.typ()) && (g.usesCgo(m.field()) || mentions(m.typ(), func(t types.Type) bool {
			named, ok := t.(interface{ Obj() *types.TypeName })
			return ok && g.usesCgo(named.Obj())
		}, nil)) {
			return m.field()
		}
	}
	return nil
}

func (g *generator) usesCgo(declared types.Object) bool {
	file := g.FileAt(declared.Pos())
	return file != nil && file.UsesCgo
}

// keyCodec names the functions for a map's keys. The zero value leaves the map to the engine.
type keyCodec struct{ decode, encode string }

// easyjsonKeys are in package compatimpl, and all others in briskimpl.
var easyjsonKeys = keyCodec{"DecodeKey", "EncodeKey"}

// keyFunc returns one of a codec's functions, qualified.
func (g *generator) keyFunc(name string) string {
	if name == easyjsonKeys.decode || name == easyjsonKeys.encode {
		return g.compat(name)
	}
	return g.impl(name)
}

func (g *generator) keyCodec(t types.Type) (c keyCodec) {
	switch sets := g.methods(t); {
	case isTypeParam(t), !g.spellable(t):
		return c
	case g.easyjson() && (is(t, types.IsFloat) || g.marshalers(t, true)|g.unmarshalers(t) != 0):
		return easyjsonKeys
	case specialOf(t) == timeType:
		return c
	case is(t, types.IsString):
		c = keyCodec{"DecodeStringKey", "EncodeStringKey"}
	case sets.onValue.Has(schema.MarshalText):
		c = keyCodec{"", "EncodeTextKey"}
	case sets.onValue.Has(schema.AppendText):
		return c
	}
	kind := "IntKey"
	if is(t, types.IsUnsigned) {
		kind = "UintKey"
	}
	if is(t, types.IsInteger) {
		c = keyCodec{"Decode" + kind, cmp.Or(c.encode, "Encode"+kind)}
	}
	if g.unmarshalers(t).Has(schema.UnmarshalText) {
		c.decode = "DecodeTextKey"
	}
	if c.decode == "" || c.encode == "" {
		return keyCodec{}
	}
	return c
}
