package gen

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

// maxMembers is how many members one function handles. In a larger function the
// compiler would stop inlining the comparisons of keys.
const maxMembers = 64

func (g *generator) writeKeys(name string, t types.Type) {
	l := g.layoutOf(t)
	var names []string
	for _, m := range l.members {
		names = append(names, literal(m.Key))
	}
	settings := ""
	for _, s := range []struct {
		name string
		on   bool
	}{
		{"CaseSensitive", g.options.CaseSensitive || g.easyjson()}, {"Undecoded", g.options.DisableMembersUnescape},
		{"RejectUnknown", g.options.DisallowUnknownFields}, {"KeepUnknown", l.unknown != nil || l.readsUnknown},
	} {
		if s.on {
			settings += ", " + s.name + ": " + g.builtin("true")
		}
	}
	g.body.line("\nvar %s = %s{Names: []%s{%s}%s}", name, g.impl("Keys"), g.builtin("string"), strings.Join(names, ", "), settings)
}

// writeStructDecoder writes the rest of a struct's function. Each case of its switch
// decodes a member, and falls through to the next if that one's key follows.
func (g *generator) writeStructDecoder(t types.Type, keys string) {
	g.guard(t)
	l, c, layout := g.local, &g.body, g.layoutOf(t)
	cases := len(layout.members)
	if layout.unknown != nil || layout.readsUnknown {
		cases++
	}
	var seenType string
	if layout.unknown != nil || slices.ContainsFunc(layout.members, g.tracksPresence) {
		seenType = fmt.Sprintf("[%d]%s", cases, g.builtin("bool"))
		c.line("var %s %s", l.seen, seenType)
	}
	c.line("%s, %s := %s.Object(%s, &%s, %s)", l.f, l.i, l.d, l.i, keys, l.v)
	if g.easyjson() {
		g.writeNewEmbedded(t)
	}
	if cases <= maxMembers {
		g.writeCases(t, keys, 0, cases, l.f+" >= 0")
	} else {
		c.line("for %s >= 0 {", l.f)
		for first := 0; first < cases; first += maxMembers {
			part, seen := g.partDecoder(t, keys, seenType, first, min(cases, first+maxMembers)), ""
			if seenType != "" {
				seen = ", &" + l.seen
			}
			c.line("%s, %s = %s(%s, %s, %s, %s%s)", l.f, l.i, part, l.d, l.i, l.v, l.f, seen)
		}
		c.line("}")
	}
	g.writePresenceChecks(t)
	c.line("return %s", l.i)
	c.line("}")
}

// partDecoder returns the function that decodes members for as long as their numbers are in a range.
func (g *generator) partDecoder(t types.Type, keys, seenType string, first, end int) string {
	return g.function(fmt.Sprintf("decodeFrom%d", first), t, func(name, params string) {
		l, more := g.local, ", "+g.local.f+" int"
		if seenType != "" {
			more += ", " + l.seen + " *" + seenType
		}
		g.beginFunc(name, params, l.d+" *"+g.impl("Decoder"), t, more, "(int, int)")
		g.writeCases(t, keys, first, end, fmt.Sprintf("%s >= %d && %s < %d", l.f, first, l.f, end))
		g.body.line("return %s, %s", l.f, l.i)
		g.body.line("}")
	})
}

func (g *generator) tracksPresence(m member) bool { return g.options.ResetFields || m.Has("required") }

// expect returns the method that compares a key in place and the text to compare, or "".
func expect(key string) (method, text string) {
	switch text = `"` + key + `":`; {
	case strings.ContainsFunc(key, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }) || len(text) > 32:
		return "", ""
	case len(text) <= 8:
		return "Key8", text
	case len(text) <= 16:
		return "Key16", text
	}
	return "Key32", text
}

func (g *generator) writeCases(t types.Type, keys string, first, end int, condition string) {
	l, c, layout := g.local, &g.body, g.layoutOf(t)
	if first == end {
		c.line("_ = %s", l.f)
		return
	}
	members := layout.members[first:min(end, len(layout.members))]
	if len(members) > 1 && slices.ContainsFunc(members[1:], func(m member) bool { method, _ := expect(m.Key); return method != "" }) {
		c.line("var %s int", l.k)
	}
	c.line("for ; %s; %s, %s = %s.Field(%s, &%s) {", condition, l.f, l.i, l.d, l.i, keys)
	c.line("switch %s {", l.f)
	for n, m := range members {
		c.line("case %d:", first+n)
		if g.tracksPresence(m) {
			c.line("%s[%d] = %s", l.seen, first+n, g.builtin("true"))
		}
		g.writeMemberDecoder(t, m)
		if n+1 == len(members) {
			break
		}
		if method, text := expect(members[n+1].Key); method != "" {
			c.line("if %s = %s.Next(%s); !%s.%s(%s, %s) {", l.k, l.d, l.i, l.d, method, l.k, literal(text))
			c.line("continue")
			c.line("}")
			c.line("%s = %s + %s(%s)", l.i, l.k, g.builtin("len"), literal(text))
			c.line("fallthrough")
		}
	}
	switch {
	case end <= len(layout.members):
	case layout.readsUnknown:
		c.line("default:")
		for _, pointer := range g.pointersToMethod(t, unmarshalUnknown.Name) {
			c.line("%s(&%s)", g.impl("Allocate"), pointer)
		}
		c.line("%s = %s(%s, %s, %s)", l.i, g.compat("DecodeUnknown"), l.d, l.i, l.v)
	default:
		c.line("default:")
		c.line("%s = %s.Unknown(%s, %s, !%s[%s])", l.i, l.d, l.i, g.unknownPointer(t), l.seen, l.f)
		c.line("%s[%s] = %s", l.seen, l.f, g.builtin("true"))
	}
	c.line("}")
	c.line("}")
}

// unknownPointer returns the address of the field that keeps t's unknown members.
func (g *generator) unknownPointer(t types.Type) string {
	path := g.layoutOf(t).unknown
	g.site = path[len(path)-1]
	holder := structOf(t)
	if len(path) > 1 {
		holder = structOf(path[len(path)-2].Type())
	}
	tag := reflect.StructTag(holder.Tag(slices.Index(slices.Collect(holder.Fields()), g.site)))
	if specialOf(g.site.Type()) != rawType || tag.Get("json") != "-" || tag.Get("briskjson") != "unknown" {
		g.failHere("the briskjson tag keeps unknown members, and needs the form: %s json.RawMessage `json:\"-\" briskjson:\"unknown\"`", g.site.Name())
	}
	selector, _ := g.selector(t, path)
	return "&" + g.local.v + selector
}

// embeddedPointers returns the selectors of the embedded pointers on the way to a member.
func (g *generator) embeddedPointers(t types.Type, m member) (selectors []string, fields []*types.Var) {
	for n, f := range m.path[:len(m.path)-1] {
		if pointerTarget(f.Type()) != nil {
			selector, _ := g.selector(t, m.path[:n+1])
			selectors, fields = append(selectors, g.local.v+selector), append(fields, f)
		}
	}
	return selectors, fields
}

func (g *generator) writeMemberDecoder(t types.Type, m member) {
	l, c := g.local, &g.body
	g.site = m.field()
	pointers, fields := g.embeddedPointers(t, m)
	for n, pointer := range pointers {
		if fields[n].Exported() || g.easyjson() {
			c.line("%s(&%s)", g.impl("Allocate"), pointer)
			continue
		}
		c.line("if %s == %s {", pointer, g.builtin("nil"))
		c.line("%s = %s.NilEmbedded(%s, %s, %s)", l.i, l.d, l.i, l.v, pointer)
		c.line("continue")
		c.line("}")
	}
	selector, _ := g.selector(t, m.path)
	field := l.v + selector
	if !m.dropsEmpty || g.unmarshalers(m.typ()) != 0 || g.gets(m.typ(), "UnmarshalEasyJSON") {
		g.writeFieldDecoder(m, field)
		return
	}
	c.line("_, %s := %s.Null(%s)", l.null, l.d, l.i)
	g.writeFieldDecoder(m, field)
	c.line("if !%s && %s(%s) == 0 {", l.null, g.builtin("len"), field)
	c.line("%s = %s", field, g.builtin("nil"))
	c.line("}")
}

// writeFieldDecoder writes the decoding of a member's value into the expression field.
func (g *generator) writeFieldDecoder(m member, field string) {
	l, c := g.local, &g.body
	quoted := m.Quoted && g.options.Compat != "" && g.takesQuotes(m.typ(), g.unmarshalers)
	m.Quoted = m.Quoted && g.options.Compat == ""
	switch {
	case quoted:
		c.line("%s = %s", l.i, g.decodeQuoted(m.typ(), "&"+field))
	case (m.Has("nocopy") || m.Has("intern")) && (g.options.Compat == "" || g.leadsToString(m.typ())):
		c.line("%s = %s", l.i, g.decodeShared(m, m.typ(), "&"+field))
	case m.Quoted && !g.reaches(g.tuned, m.typ()) && !isInvalid(m.typ()):
		c.line("%s = %s.Quoted(%s, &%s)", l.i, l.d, l.i, field)
	case specialOf(m.typ()) == optionalType && g.spellable(m.typ()):
		c.line("if %s.Present(%s) {", l.d, l.i)
		c.line("%s.State = %s", field, g.opt("Set"))
		c.line("%s = %s", l.i, g.decodeCall(asNamed(m.typ()).TypeArgs().At(0), "&"+field+".V"))
		c.line("} else {")
		c.line("%s = %s", l.i, g.decodeCall(m.typ(), "&"+field))
		c.line("}")
	default:
		c.line("%s = %s", l.i, g.decodeCall(m.typ(), "&"+field))
	}
}

// decodeShared is decodeCall for a member tagged nocopy or intern, which applies to a
// string, or to the strings that its pointers, slices, arrays and maps lead to.
func (g *generator) decodeShared(m member, t types.Type, p string) string {
	l, method := g.local, "StringNoCopy"
	if m.Has("intern") {
		method = "StringIntern"
	}
	switch {
	case m.Has("nocopy") && m.Has("intern"):
		g.failHere("nocopy and intern exclude each other; remove one")
	case m.Quoted:
		g.failHere("nocopy and intern cannot be combined with the string option; remove one")
	case g.unmarshalers(t) != 0 || specialOf(t) != ordinary || g.whyNot(t) != "":
	case is(t, types.IsString):
		g.assume(t)
		if asNamed(t) != nil {
			p = "(*" + g.builtin("string") + ")(" + p + ")"
		}
		return fmt.Sprintf("%s.%s(%s, %s)", l.d, method, l.i, p)
	default:
		holder, ok := t.Underlying().(interface{ Elem() types.Type })
		if !ok || g.isImpossible(t) || g.directMethod(t.Underlying()) != "" {
			break
		}
		element := g.function("read"+method[len("String"):], holder.Elem(), func(name, params string) {
			call := g.decodeShared(m, holder.Elem(), l.v)
			g.beginFunc(name, params, l.d+" *"+g.impl("Decoder"), holder.Elem(), "", "int")
			g.body.line("return %s", call)
			g.body.line("}")
		})
		return g.decodeContainer(t, p, func(types.Type) string { return element })
	}
	if !m.Quoted && m.Has("nocopy") != m.Has("intern") {
		g.failHere("nocopy and intern apply to strings, and %s is not decoded as one; remove the option", g.show(t))
	}
	return l.i
}

func (g *generator) writePresenceChecks(t types.Type) {
	l, c, members := g.local, &g.body, g.layoutOf(t).members
	if !slices.ContainsFunc(members, g.tracksPresence) {
		return
	}
	c.line("if %s == %s {", l.f, g.impl("End"))
	for n, m := range members {
		if m.Has("required") {
			c.line("%s.Require(%s[%d], %s)", l.d, l.seen, n, literal(m.Key))
		}
		if g.options.ResetFields {
			condition := fmt.Sprintf("!%s[%d]", l.seen, n)
			pointers, _ := g.embeddedPointers(t, m)
			for _, pointer := range pointers {
				condition += " && " + pointer + " != " + g.builtin("nil")
			}
			selector, _ := g.selector(t, m.path)
			c.line("if %s {", condition)
			c.line("%s(&%s%s)", g.impl("Clear"), l.v, selector)
			c.line("}")
		}
	}
	if g.options.ResetFields && g.layoutOf(t).unknown != nil {
		c.line("if !%s[%d] {", l.seen, len(members))
		c.line("%s(%s)", g.impl("Clear"), g.unknownPointer(t))
		c.line("}")
	}
	c.line("}")
}
