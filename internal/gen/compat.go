package gen

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
)

// The methods of easyjson and ffjson, which only generated code calls. They take the
// bits that package schema leaves free.
const (
	marshalEasyJSON schema.Methods = 1 << (15 - iota)
	unmarshalEasyJSON
	marshalJSONBuf

	foreignMarshalers = marshalEasyJSON | marshalJSONBuf
	textMethods       = schema.MarshalText | schema.AppendText | schema.UnmarshalText
)

const (
	compatPath  = schema.Module + "/compat/compatimpl"
	jwriterPath = schema.Module + "/compat/easyjson/jwriter"
	jlexerPath  = schema.Module + "/compat/easyjson/jlexer"
	fflibPath   = schema.Module + "/compat/ffjson/fflib/v1"
)

var (
	easyMarshaler    = schema.Signature{Method: marshalEasyJSON, Name: "MarshalEasyJSON", Params: "*" + jwriterPath + ".Writer"}
	easyUnmarshaler  = schema.Signature{Method: unmarshalEasyJSON, Name: "UnmarshalEasyJSON", Params: "*" + jlexerPath + ".Lexer"}
	bufMarshaler     = schema.Signature{Method: marshalJSONBuf, Name: "MarshalJSONBuf", Params: fflibPath + ".EncodingBuffer", Results: "error"}
	marshalUnknowns  = schema.Signature{Name: "MarshalUnknowns", Params: "*" + jwriterPath + ".Writer bool"}
	unmarshalUnknown = schema.Signature{Name: "UnmarshalUnknown", Params: "*" + jlexerPath + ".Lexer string"}
)

func (g *generator) easyjson() bool { return g.options.Compat == CompatEasyJSON }
func (g *generator) ffjson() bool   { return g.options.Compat == CompatFFJSON }

// compat returns a name of package compatimpl, qualified.
func (g *generator) compat(name string) string {
	return g.imported(compatPath, "compatimpl") + "." + name
}

// isCompat reports whether a name is of package compatimpl, most of whose functions take interfaces.
func (g *generator) isCompat(name string) bool {
	pkg, _, _ := strings.Cut(name, ".")
	return pkg == g.imports[compatPath]
}

// foreignMethodsOf returns the hand-written easyjson and ffjson methods of a pointer to t.
// Without -compat a promoted one does not count: it would hide fields that encoding/json keeps.
func (g *generator) foreignMethodsOf(t types.Type) schema.Methods {
	t = types.Unalias(t)
	methods, known := g.foreign[t]
	if known || types.IsInterface(t) {
		return methods
	}
	for _, want := range []schema.Signature{easyMarshaler, easyUnmarshaler, bufMarshaler} {
		own, _ := g.ownMember(t, want.Name)
		if ok, _ := g.method(t, want); ok && (own != nil || g.options.Compat != "") {
			methods |= want.Method
		}
	}
	g.foreign[t] = methods
	return methods
}

// gets reports whether t has or will have a generated method.
func (g *generator) gets(t types.Type, method string) bool {
	named := asNamed(t)
	if named == nil {
		return false
	}
	if c := g.planned[named.Obj()]; c != nil {
		return c.std[method]
	}
	file := g.generatedMethod(named, method)
	return file != nil && file.Path != g.job.output
}

// marshalers is the inspector's, with the methods and the rules of easyjson and ffjson.
func (g *generator) marshalers(t types.Type, addressable bool) schema.Methods {
	methods := g.inspector.marshalers(t, addressable || g.options.Compat != "")
	return g.applying(t, methods|g.foreignMethodsOf(t)&foreignMarshalers, marshalEasyJSON, "MarshalEasyJSON")
}

// unmarshalers is like [generator.marshalers].
func (g *generator) unmarshalers(t types.Type) schema.Methods {
	methods := g.inspector.unmarshalers(t) | g.foreignMethodsOf(t)&unmarshalEasyJSON
	return g.applying(t, methods, unmarshalEasyJSON, "UnmarshalEasyJSON")
}

// applying returns those of t's methods for one direction that the library would call.
func (g *generator) applying(t types.Type, methods, easy schema.Methods, easyName string) schema.Methods {
	switch {
	case methods == 0:
	case g.ffjson() && (structOf(t) == nil || !g.fallsBack(t)):
		return methods &^ textMethods
	case g.easyjson() && g.gets(t, easyName):
		// The generated method comes first, and the others often call it.
		if g.byName[asNamed(t).Obj()] != nil {
			return 0
		}
		return easy
	}
	return methods
}

// declaresAny reports whether t itself has a hand-written member of one of the names.
func (g *generator) declaresAny(t types.Type, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		own, _ := g.ownMember(t, name)
		return own != nil
	})
}

// shadowsMethods reports whether code generated with -compat may overrule hand-written
// methods of t, so that the engine sees other methods than the generator.
func (g *generator) shadowsMethods(t types.Type) bool {
	return g.methods(t).onPointer.Has(schema.Marshalers|schema.Unmarshalers) && within(t, func(inner types.Type) bool {
		return slices.ContainsFunc(promotable[len(stdMethods):], func(method string) bool { return g.gets(unpointed(inner), method) })
	})
}

// easyjsonChanges reports whether easyjson treats a t, which is no struct, in a way of its own.
func (g *generator) easyjsonChanges(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Slice, *types.Array, *types.Map:
		return !isGeneric(t)
	}
	return false
}

// leadsToString reports whether nocopy and intern apply to a t. Elsewhere the libraries ignore them.
func (g *generator) leadsToString(t types.Type) bool {
	for seen := map[string]bool{}; !seen[fullName(t)] && g.unmarshalers(t) == 0 && specialOf(t) == ordinary; {
		seen[fullName(t)] = true
		holder, ok := t.Underlying().(interface{ Elem() types.Type })
		if !ok {
			return is(t, types.IsString)
		}
		t = holder.Elem()
	}
	return false
}

// fallsBack reports whether ffjson left a t to encoding/json.
func (g *generator) fallsBack(t types.Type) bool {
	if named := asNamed(t); named != nil && (g.byName[named.Obj()] != nil || specialOf(t) != ordinary) {
		return false
	} else if named != nil && structOf(t) != nil {
		return true
	}
	m, ok := t.Underlying().(*types.Map)
	return ok && (!is(m.Key(), types.IsString) || !is(m.Elem(), scalar))
}

// easyjsonFields returns the members of a struct as easyjson chose and ordered them: its
// own, and then those of its embedded structs, last first. A Go name is taken only once.
func easyjsonFields(t types.Type, outer []types.Type, l *layout) []member {
	var scalars, own, embedded []member
	merge := func(first, rest []member) []member {
		return append(first, slices.DeleteFunc(rest, func(m member) bool {
			return slices.ContainsFunc(first, func(other member) bool { return other.field().Name() == m.field().Name() })
		})...)
	}
	outer = append(slices.Clip(outer), t)
	for i := range structOf(t).NumFields() {
		f, tag := structOf(t).Field(i), reflect.StructTag(structOf(t).Tag(i))
		m, base := member{path: []*types.Var{f}}, unpointed(f.Type())
		m.Tag = schema.ParseTag(tag, false)
		if m.Name, _, _ = strings.Cut(tag.Get("json"), ","); m.Name == "-" {
			m.Name, m.Skip = "", true
		}
		switch {
		case f.Embedded() && m.Name == "" && structOf(base) != nil:
			if slices.ContainsFunc(outer, func(t types.Type) bool { return types.Identical(t, base) }) {
				continue
			}
			l.embedded = append(l.embedded, base)
			inner := easyjsonFields(base, outer, l)
			for n := range inner {
				inner[n].path = append([]*types.Var{f}, inner[n].path...)
			}
			embedded = merge(inner, embedded)
		case !f.Exported():
		case !f.Embedded() || m.Name != "":
			own = append(own, m)
		case is(base, scalar):
			scalars = append(scalars, m)
		}
	}
	return merge(append(scalars, own...), embedded)
}

// layOutAsEasyJSON gives l the members that easyjson gave t.
func (g *generator) layOutAsEasyJSON(l *layout, t types.Type) {
	l.members, l.embedded = nil, nil
	for _, m := range easyjsonFields(t, nil, l) {
		if m.Key = cmp.Or(m.Name, m.field().Name()); m.Name == "" && g.options.rename() != nil {
			m.Key = g.options.rename()(m.Key)
		}
		if m.Skip || slices.ContainsFunc(l.members, func(other member) bool { return other.Key == m.Key }) {
			continue
		}
		m.OmitEmpty = (m.OmitEmpty || g.options.OmitEmpty) && !m.Has("!omitempty")
		m.OmitZero = (m.OmitZero || g.options.OmitZero) && !m.Has("!omitzero")
		if m.OmitEmpty && !types.IsInterface(m.typ()) {
			m.defined, _ = g.method(m.typ(), isDefined)
		}
		m.dropsEmpty = isMap(m.typ()) && m.OmitEmpty && !m.Has("required")
		_, isArray := m.typ().Underlying().(*types.Array)
		switch hasIsZero := g.methods(m.typ()).onPointer.Has(schema.IsZero); {
		case m.OmitZero && (pointerTarget(m.typ()) != nil || types.IsInterface(m.typ())):
			m.OmitEmpty, m.OmitZero = true, false // only nil is left out
		case m.defined:
			m.OmitZero = m.OmitZero && hasIsZero
		case isArray, m.OmitZero && hasIsZero:
			m.OmitEmpty = false
		}
		l.members = append(l.members, m)
	}
}

// layOutAsFFJSON changes the standard members in l to those that ffjson gave the struct.
func (g *generator) layOutAsFFJSON(l *layout) {
	l.members = slices.DeleteFunc(l.members, func(m member) bool {
		return slices.ContainsFunc(m.path, func(f *types.Var) bool { return !f.Exported() })
	})
	slices.SortStableFunc(l.members, func(a, b member) int { return len(a.path) - len(b.path) })
	for n, m := range l.members {
		l.members[n].OmitZero, l.members[n].defined = g.options.OmitZero && !m.Has("!omitzero"), false
	}
}
