package gen

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// membersPerRoom is how many members may follow one check for room. Each makes at
// most four of the 48 unchecked calls that Encoder.Room allows.
const membersPerRoom = 10

// progress says what is known, while a struct's code is written, of what precedes the next member.
type progress uint8

const (
	nothingYet progress = iota // it will be the first
	undecided                  // the variable sep holds its separator
	begun                      // it follows a comma
)

func (g *generator) writeStructEncoder(t types.Type, addressable bool) {
	g.guard(t)
	l, c, layout := g.local, &g.body, g.layoutOf(t)
	state := nothingYet
	if len(layout.members) <= maxMembers {
		state = g.writeMembers(t, layout.members, addressable, state)
	} else {
		state = g.decide(state)
		for first := 0; first < len(layout.members); first += maxMembers {
			part := g.partEncoder(t, addressable, first)
			c.line("%s, %s = %s(%s, %s, %s, %s)", l.i, l.sep, part, l.e, l.i, l.v, l.sep)
		}
	}
	if layout.unknown != nil {
		separator := l.sep
		if state == begun {
			separator = "','"
		} else {
			state = g.decide(state)
		}
		result := map[progress]string{begun: "_", undecided: l.sep}[state]
		c.line("%s, %s = %s.Unknown(%s, %s, %s)", l.i, result, l.e, l.i, g.unknownPointer(t), separator)
	}
	if layout.writesUnknown {
		state = g.writeUnknownsCall(t, state)
	}
	switch state {
	case nothingYet:
		c.line(`return %s.Put16(%s, "{}")`, l.e, l.i)
		return
	case undecided:
		c.line("if %s == '{' {", l.sep)
		c.line(`return %s.Put16(%s, "{}")`, l.e, l.i)
		c.line("}")
	}
	c.line("return %s.Byte(%s.Room(%s), '}')", l.e, l.e, l.i)
}

// decide declares the variable for the separator, if that is still needed.
func (g *generator) decide(state progress) progress {
	if state != nothingYet {
		return state
	}
	g.body.line("%s := %s('{')", g.local.sep, g.builtin("byte"))
	return undecided
}

func (g *generator) partEncoder(t types.Type, addressable bool, first int) string {
	role, addressable := g.role(fmt.Sprintf("encodeFrom%d", first), t, addressable)
	return g.function(role, t, func(name, params string) {
		l, members := g.local, g.layoutOf(t).members[first:]
		g.beginFunc(name, params, l.e+" *"+g.impl("Encoder"), t, ", "+l.sep+" byte", "(int, byte)")
		if g.writeMembers(t, members[:min(len(members), maxMembers)], addressable, undecided) == begun {
			g.body.line("return %s, ','", l.i)
		} else {
			g.body.line("return %s, %s", l.i, l.sep)
		}
		g.body.line("}")
	})
}

func (g *generator) writeMembers(t types.Type, members []member, addressable bool, state progress) progress {
	l, c := g.local, &g.body
	for n, m := range members {
		g.site = m.field()
		if n%membersPerRoom == 0 {
			c.line("%s = %s.Room(%s)", l.i, l.e, l.i)
		}
		conditions, _ := g.embeddedPointers(t, m)
		selector, _ := g.selector(t, m.path)
		o := operand{m.typ(), "&" + l.v + selector, addressable || len(conditions) > 0}
		var through string // the embedded pointer by which the value could contain itself
		if len(conditions) > 0 && !g.isFinite(m.typ()) {
			through = conditions[len(conditions)-1]
		}
		for i := range conditions {
			conditions[i] += " != " + g.builtin("nil")
		}
		tests, never := g.keepTests(m, o)
		if never {
			continue
		}
		if len(conditions)+len(tests) == 0 {
			c.line("%s = %s", l.i, g.encodeMember(m, o, state, false))
			state = begun
			continue
		}
		state = g.decide(state)
		branch := func(keyword string, tests []string, call string) {
			c.line("%s %s {", keyword, allOf(slices.Concat(conditions, tests)))
			if through != "" {
				c.line("%s.Descend(%s, %s)", l.e, l.i, through)
			}
			if state == undecided {
				c.line("%s, %s = %s, ','", l.i, l.sep, call)
			} else {
				c.line("%s = %s", l.i, call)
			}
			if through != "" {
				c.line("%s.Ascend()", l.e)
			}
		}
		if specialOf(o.typ) == optionalType && len(tests) > 0 && g.spellable(o.typ) && !m.Quoted {
			// A value that is set then costs what a plain field does.
			held := operand{asNamed(o.typ).TypeArgs().At(0), o.pointer + ".V", false}
			branch("if", []string{o.value() + ".State == " + g.opt("Set")}, g.encodeMember(m, held, state, false))
			branch("} else if", []string{o.value() + ".State != " + g.opt("Absent")}, fmt.Sprintf(`%s.Put16(%s, "null")`, l.e, g.writeKey(m.Key, state, false)))
		} else {
			branch("if", tests, g.encodeMember(m, o, state, len(tests) > 0 && !m.defined))
		}
		c.line("}")
	}
	return state
}

func allOf(conditions []string) string {
	for n, condition := range conditions {
		if len(conditions) > 1 && strings.Contains(condition, " || ") {
			conditions[n] = "(" + condition + ")"
		}
	}
	return strings.Join(conditions, " && ")
}

// keepTests returns the conditions on which a member is written, or reports that it never is.
func (g *generator) keepTests(m member, o operand) (tests []string, never bool) {
	add := func(test string) {
		if len(tests) == 0 || tests[len(tests)-1] != test {
			tests = append(tests, test)
		}
	}
	t, value := o.typ, o.value()
	var notZero, notEmpty string
	switch u := t.Underlying().(type) {
	case *types.Basic:
		switch {
		case is(t, types.IsBoolean) && asNamed(t) != nil:
			notZero = g.builtin("bool") + "(" + value + ")"
		case is(t, types.IsBoolean):
			notZero = value
		case is(t, types.IsString):
			notZero = value + ` != ""`
		case is(t, scalar):
			notZero = value + " != 0"
		}
		notEmpty = notZero
	case *types.Pointer, *types.Interface:
		notZero = value + " != " + g.builtin("nil")
		notEmpty = notZero
	case *types.Slice, *types.Map:
		notZero, notEmpty = value+" != "+g.builtin("nil"), g.builtin("len")+"("+value+") != 0"
	case *types.Array:
		never = m.OmitEmpty && !m.defined && u.Len() == 0
	}
	stable := asNamed(t) == nil || specialOf(t) != ordinary || g.assume(t) && g.isStable(asNamed(t))
	switch {
	case m.defined:
		add(value + ".IsDefined()")
	case !m.OmitEmpty:
	case isTypeParam(t) || !stable && structOf(t) == nil:
		add("!" + g.impl("IsEmpty") + "(" + o.pointer + ")")
	case notEmpty != "":
		add(notEmpty)
	}

	sets := g.methods(t)
	switch {
	case !m.OmitZero:
	case sets.onValue.Has(schema.IsZero) || sets.onPointer.Has(schema.IsZero) && o.addressable:
		if !m.defined {
			add("!" + value + ".IsZero()")
		} else if specialOf(t) != optionalType {
			// As in easyjson, either method can speak for the value.
			tests[0] += " || !" + value + ".IsZero()"
		}
	case notZero != "" && stable && !types.IsInterface(t) && !g.methods(unpointed(t)).onPointer.Has(schema.IsZero):
		add(notZero)
	default:
		add("!" + g.impl("IsZero") + "(" + o.pointer + ", " + g.mode(o.addressable) + ")")
	}
	return tests, never
}

// encodeMember returns an expression that writes a member. If tested is set, the
// member's pointer, if it is one, is known not to be nil.
func (g *generator) encodeMember(m member, o operand, state progress, tested bool) string {
	l, t := g.local, o.typ
	if m.Quoted && g.options.Compat != "" && g.takesQuotes(t, func(t types.Type) schema.Methods { return g.marshalers(t, true) }) {
		return g.encodeQuoted(g.writeKey(m.Key, state, false), o)
	}
	m.Quoted = m.Quoted && g.options.Compat == ""
	quotes := m.Quoted && is(t, scalar&^types.IsString) && g.marshalers(t, o.addressable) == 0 && specialOf(t) == ordinary
	at := g.writeKey(m.Key, state, quotes)
	target := pointerTarget(t)
	switch {
	case quotes:
		return fmt.Sprintf(`%s.Byte(%s, '"')`, l.e, g.encodeCall(at, o))
	case m.Quoted && !g.reaches(g.tuned, t) && !isInvalid(t):
		mode := g.impl("Quoted")
		if o.addressable {
			mode += "|" + g.mode(true)
		}
		return fmt.Sprintf("%s.Value(%s, %s, %s)", l.e, at, o.pointer, mode)
	case target == nil || !tested || isTypeParam(target) || specialOf(target) == timeType || !g.spellable(target):
	case g.marshalers(target, true) != 0 && specialOf(target) != numberType && !g.callsCompat(target):
		if method := g.marshalerCall(target, g.marshalers(target, true)); method != "" && specialOf(target) == ordinary {
			return fmt.Sprintf("%s.%s(%s, %s, %s)", l.e, method, at, o.value(), o.pointer)
		}
	case g.isFinite(target):
		return g.encodeCall(at, operand{target, o.value(), true})
	}
	return g.encodeCall(at, o)
}

// writeKey returns an expression that writes a member's separator and key.
func (g *generator) writeKey(key string, state progress, quote bool) string {
	l, at, text := g.local, g.local.i, ""
	switch state {
	case nothingYet:
		text = "{"
	case begun:
		text = ","
	default:
		at = fmt.Sprintf("%s.Byte(%s, %s)", l.e, at, l.sep)
	}
	put := func() {
		method := "Put"
		if len(text) <= 16 {
			method = "Put16"
		} else if len(text) <= 32 {
			method = "Put32"
		}
		if text != "" {
			at, text = fmt.Sprintf("%s.%s(%s, %s)", l.e, method, at, literal(text)), ""
		}
	}
	if quoted := `"` + key + `"`; string(scan.AppendQuoted(nil, key, scan.HTMLMarks)) == quoted {
		text += quoted + ":"
	} else {
		put()
		at = fmt.Sprintf("%s.Key(%s, %s)", l.e, at, literal(key))
	}
	if quote {
		text += `"`
	}
	put()
	return at
}
