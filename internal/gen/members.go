package gen

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
)

// member is a field of a struct as the options make it appear in JSON.
type member struct {
	schema.Field
	// path has the embedded fields on the way, and last the field itself.
	path []*types.Var
	// defined says that IsDefined decides omitempty.
	defined bool
	// dropsEmpty says that an empty map is decoded as nil.
	dropsEmpty bool
}

func (m member) field() *types.Var { return m.path[len(m.path)-1] }
func (m member) typ() types.Type   { return m.field().Type() }

// layout is all that is known of one struct type.
type layout struct {
	members []member
	// unknown leads to the field that keeps unknown members, if there is one.
	unknown []*types.Var
	// readsUnknown and writesUnknown say that easyjson's methods keep them instead.
	readsUnknown, writesUnknown bool
	// embedded are the struct types whose fields it takes over.
	embedded []types.Type
	// divergent says that the two forms of encoding/json see different members.
	divergent bool
	// custom says that the options change the struct's own JSON, and tuned that they
	// change at least how it is held in memory.
	custom, tuned bool
}

func (g *generator) layoutOf(t types.Type) *layout {
	if l := g.layouts[fullName(t)]; l != nil {
		return l
	}
	l, byName := new(layout), map[string]types.Type{fullName(t): t}
	g.layouts[fullName(t)] = l
	declared := func(name string) (all []schema.Declared[string]) {
		s := structOf(byName[name])
		for i := range s.NumFields() {
			f := s.Field(i)
			d := schema.Declared[string]{Name: f.Name(), Tag: reflect.StructTag(s.Tag(i)), Exported: f.Exported(), Embedded: f.Embedded()}
			if base := unpointed(f.Type()); f.Embedded() && structOf(base) != nil {
				methods := g.methods(base).onPointer &^ schema.Wire
				d.Struct, d.IsStruct = fullName(base), true
				d.HasMethods, d.HasIsZero = methods.Has(schema.Marshalers|schema.Unmarshalers), methods.Has(schema.IsZero)
				if tag := schema.ParseTag(d.Tag, false); byName[d.Struct] == nil && !tag.Skip {
					byName[d.Struct], l.embedded = base, append(l.embedded, base)
				}
			}
			all = append(all, d)
		}
		return all
	}
	standard := schema.Fields(fullName(t), declared, schema.Rules{}).Fields
	newer := schema.Fields(fullName(t), declared, schema.Rules{V2: true})
	fields := schema.Fields(fullName(t), declared, schema.Rules{Rename: g.options.rename()}).Fields
	l.divergent = newer.UsesV2 || !slices.EqualFunc(standard, newer.Fields, sameField) || foldsByDepth(fields)
	l.unknown = unknownHolder(t)

	for _, f := range fields {
		m := member{Field: f}
		for at, i := t, 0; i < len(f.Index); i++ {
			m.path = append(m.path, structOf(unpointed(at)).Field(f.Index[i]))
			at = m.typ()
		}
		m.OmitEmpty = f.OmitEmpty || g.options.OmitEmpty && !f.Has("!omitempty")
		m.OmitZero = f.OmitZero || g.options.OmitZero && !f.Has("!omitzero")
		if m.OmitEmpty && !types.IsInterface(m.typ()) {
			m.defined, _ = g.method(m.typ(), isDefined)
		}
		l.custom = l.custom || m.defined || f.Has("required") || !sameField(m.Field, f)
		l.tuned = l.tuned || f.Has("nocopy") || f.Has("intern")
		l.members = append(l.members, m)
	}
	if l.unknown == nil {
		l.readsUnknown, _ = g.method(t, unmarshalUnknown)
		l.writesUnknown, _ = g.method(t, marshalUnknowns)
	}
	switch {
	case g.easyjson():
		g.layOutAsEasyJSON(l, t)
	case g.ffjson():
		g.layOutAsFFJSON(l)
	}
	l.divergent = l.divergent && g.options.Compat == ""
	l.custom = l.custom || g.options.Compat != "" || l.readsUnknown || l.writesUnknown
	l.custom = l.custom || l.unknown != nil || g.options.changesDecoding() || !slices.EqualFunc(standard, fields, sameField)
	l.tuned = l.tuned || l.custom
	return l
}

func sameField(a, b schema.Field) bool {
	return a.Key == b.Key && slices.Equal(a.Index, b.Index) && a.OmitEmpty == b.OmitEmpty && a.OmitZero == b.OmitZero && a.Quoted == b.Quoted
}

// foldsByDepth reports whether a key could go to one field by order and to another by depth.
func foldsByDepth(fields []schema.Field) bool {
	firstDepth := map[string]int{}
	for _, f := range fields {
		folded := string(schema.AppendFolded(nil, []byte(f.Key)))
		if depth, ok := firstDepth[folded]; !ok {
			firstDepth[folded] = len(f.Index)
		} else if len(f.Index) < depth {
			return true
		}
	}
	return false
}

// unknownHolder finds the field tagged briskjson:"unknown", in t or a struct embedded by value.
func unknownHolder(t types.Type) []*types.Var {
	s := structOf(t)
	for i := range s.NumFields() {
		if reflect.StructTag(s.Tag(i)).Get("briskjson") != "" {
			return []*types.Var{s.Field(i)}
		}
	}
	for i := range s.NumFields() {
		f, tag := s.Field(i), schema.ParseTag(reflect.StructTag(s.Tag(i)), false)
		if f.Embedded() && structOf(f.Type()) != nil && !tag.Skip && tag.Name == "" {
			if path := unknownHolder(f.Type()); path != nil {
				return append([]*types.Var{f}, path...)
			}
		}
	}
	return nil
}

// selector returns the text, such as ".Inner.Name", that reaches a path from a value
// of type t. It steps over the unexported embedded structs of other packages if it can.
func (g *generator) selector(t types.Type, path []*types.Var) (text string, ok bool) {
	var names []string
	for _, f := range path {
		if !f.Exported() && f.Pkg() != g.pkg.Types {
			ok = false
			if pointerTarget(f.Type()) != nil {
				return "", false
			}
			continue
		}
		// Identical unnamed structs share a layout, but not the positions of their fields.
		found, index, _ := types.LookupFieldOrMethod(t, true, g.pkg.Types, f.Name())
		if twin := asNamed(t) == nil && len(index) == 1 && f == path[0]; found == nil || found.Pos() != f.Pos() && !twin {
			return "", false
		}
		t, names, ok = f.Type(), append(names, f.Name()), true
	}
	return "." + strings.Join(names, "."), ok
}

// parts returns the types that are encoded or decoded as part of a t, with the fields
// that hold them. A type whose methods handle both directions has none.
func (g *generator) parts(t types.Type) (parts []types.Type, fields []*types.Var) {
	switch specialOf(t) {
	case optionalType:
		return []types.Type{asNamed(t).TypeArgs().At(0)}, nil
	case ordinary:
	default:
		return nil, nil
	}
	if g.marshalers(t, true) != 0 && g.unmarshalers(t) != 0 || isEndless(t) {
		return nil, nil
	}
	switch u := t.Underlying().(type) {
	case interface{ Elem() types.Type }:
		return []types.Type{u.Elem()}, nil
	case *types.Struct:
		for _, m := range g.layoutOf(t).members {
			parts, fields = append(parts, m.typ()), append(fields, m.field())
		}
	}
	return parts, fields
}

// reach answers, for many types in linear time, whether any part of one passes a test.
type reach struct {
	test    func(types.Type) bool
	answers map[string]bool
}

func (g *generator) reaches(r *reach, t types.Type) bool {
	if answer, ok := r.answers[fullName(t)]; ok {
		return answer
	}
	// Collect what is new, then spread each pass back to all that lead to it.
	users := map[string][]string{}
	var passed []string
	for stack := []types.Type{t}; len(stack) > 0; {
		t, name := stack[len(stack)-1], fullName(stack[len(stack)-1])
		stack = stack[:len(stack)-1]
		if answer, ok := r.answers[name]; ok {
			if answer {
				passed = append(passed, name)
			}
			continue
		}
		if r.answers[name] = r.test(t); r.answers[name] {
			passed = append(passed, name)
		}
		parts, _ := g.parts(t)
		for _, part := range parts {
			users[fullName(part)], stack = append(users[fullName(part)], name), append(stack, part)
		}
	}
	for ; len(passed) > 0; passed = passed[1:] {
		for _, user := range users[passed[0]] {
			if !r.answers[user] {
				r.answers[user], passed = true, append(passed, user)
			}
		}
	}
	return r.answers[fullName(t)]
}

func newReach(test func(types.Type) bool) *reach { return &reach{test, map[string]bool{}} }

// ownLayout returns the layout of a struct that is not wholly left to its methods, or nil.
func (g *generator) ownLayout(t types.Type) *layout {
	if structOf(t) == nil || specialOf(t) != ordinary || g.marshalers(t, true) != 0 && g.unmarshalers(t) != 0 {
		return nil
	}
	return g.layoutOf(t)
}

func (g *generator) isCustom(t types.Type) bool {
	if g.foreignMethodsOf(t) != 0 || g.easyjson() && g.easyjsonChanges(t) {
		return true
	}
	if slice, ok := t.Underlying().(*types.Slice); ok && g.options.PlainBytes && isByte(slice.Elem()) {
		return specialOf(t) == ordinary && g.methods(t).onPointer&^schema.IsZero == 0
	}
	l := g.ownLayout(t)
	return l != nil && l.custom
}

func (g *generator) isTuned(t types.Type) bool {
	l := g.ownLayout(t)
	return l != nil && l.tuned || g.isCustom(t)
}

// isImpossible reports whether no toolchain can encode or decode a t, whatever it holds.
func (g *generator) isImpossible(t types.Type) bool {
	if g.methods(t).onPointer.Has(schema.Marshalers|schema.Unmarshalers) || g.foreignMethodsOf(t) != 0 || isTypeParam(t) {
		return false
	}
	if isEndless(t) {
		return true
	}
	switch u := t.Underlying().(type) {
	case *types.Chan, *types.Signature:
		return true
	case *types.Basic:
		return u.Info()&scalar == 0 && u.Kind() != types.Invalid
	case *types.Map:
		if g.easyjson() && g.marshalers(u.Key(), true)|g.unmarshalers(u.Key()) != 0 {
			return false
		}
		_, isArray := u.Key().Underlying().(*types.Array)
		return (isArray || structOf(u.Key()) != nil || is(u.Key(), types.IsBoolean|types.IsComplex)) &&
			!g.methods(u.Key()).onPointer.Has(schema.MarshalText|schema.UnmarshalText|schema.AppendText)
	}
	return false
}

// culprit returns the field of t, or of this package's struct within it, that leads most directly
// to a type that passes r's test, and that type. The field is nil if no struct is on the way.
func (g *generator) culprit(r *reach, t types.Type) (*types.Var, types.Type) {
	type step struct {
		typ   types.Type
		field *types.Var
	}
	seen := map[string]bool{}
	for queue := []step{{typ: t}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if r.test(at.typ) {
			return at.field, at.typ
		}
		parts, fields := g.parts(at.typ)
		for i, part := range parts {
			next := step{part, at.field}
			if fields != nil && (at.field == nil || fields[i].Pkg() == g.pkg.Types) {
				next.field = fields[i]
			}
			if !seen[fullName(part)] {
				seen[fullName(part)], queue = true, append(queue, next)
			}
		}
	}
	return nil, t
}
