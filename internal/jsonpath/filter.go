package jsonpath

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// This file parses the expressions of filters, straight into the functions that work them out.

// An outcome serves all three types of the standard. It is true if count is not 0, it has that
// many nodes, and its value is text. That is nil for Nothing, which is what several nodes come to.
type outcome struct {
	count int64
	text  []byte
	at    int // where text is in the document, if it is an array or object

	decoded *scalar // nil, unless text may be used many times
}

// An expression is given the start of the current node.
type expression func(r *run, current int) outcome

func truth(b bool) outcome {
	if b {
		return outcome{count: 1}
	}
	return outcome{}
}

func number(n int64) outcome { return outcome{text: strconv.AppendInt(nil, n, 10)} }

// uses says what a term may serve as.
type uses uint8

const (
	asValue uses = 1 << iota
	asTest
	asNodes
)

type term struct {
	run        expression
	start      int
	uses       uses
	isRelative bool // whether it depends on the current node
	// recurs says that many nodes may lead to one value, as all above an x do in $..[?value(@..x) == 1].
	recurs bool
}

// combine returns the term for a function of others. If they are the same for every node, so is that.
func (p *parser) combine(start int, uses uses, parts []term, f expression) term {
	t := term{run: f, start: start, uses: uses, isRelative: slices.ContainsFunc(parts, func(t term) bool { return t.isRelative })}
	if slot := len(p.constants); !t.isRelative {
		p.constants, t.run = append(p.constants, f), func(r *run, _ int) outcome { return r.constants[slot] }
	}
	return t
}

// serving returns t, and fails if it has not the use.
func (p *parser) serving(use uses, t term) term {
	if t.uses&use == 0 {
		p.failAt(t.start, map[uses]string{
			asValue: "this must be one value: a literal, a query with only names and indexes, or length, count or value",
			asTest:  "this value is neither true nor false; compare it with something",
			asNodes: "this must be a query",
		}[use])
	}
	return t
}

func (p *parser) logical() term {
	defer p.enter()()
	return p.chain("||", true, func() term { return p.chain("&&", false, p.basic) })
}

// chain parses tests with an operator between them. The first that has the decisive truth gives that to the whole.
func (p *parser) chain(operator string, decisive bool, next func() term) term {
	parts := []term{next()}
	for p.takeSpaced(operator) {
		parts = append(parts, next())
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return p.combine(parts[0].start, asTest, parts, func(r *run, current int) outcome {
		for _, part := range parts {
			if part.run(r, current).count != 0 == decisive {
				return truth(decisive)
			}
		}
		return truth(!decisive)
	})
}

func (p *parser) basic() term {
	start := p.i
	if p.takeSpaced("!") {
		t := p.serving(asTest, p.operand())
		return p.combine(start, asTest, []term{t}, func(r *run, current int) outcome { return truth(t.run(r, current).count == 0) })
	}
	left := p.operand()
	for _, c := range comparisons {
		if p.takeSpaced(c.operator) {
			right := p.serving(asValue, p.operand())
			return p.apply(start, asTest, p.serving(asValue, left), right, func(r *run, a, b outcome) outcome {
				return truth(c.holds&r.compare(a, b) != 0)
			})
		}
	}
	if p.space(); p.peek() == '=' {
		p.fail(`write "==" to compare, and match or search for a pattern`)
	}
	return p.serving(asTest, left)
}

func (p *parser) operand() term {
	switch c, start := p.peek(), p.i; {
	case p.takeSpaced("("):
		t := p.logical()
		p.space()
		p.need(")", `expected an operator or ")"`)
		t.start, t.uses = start, asTest
		return t
	case c == '@', c == '$':
		return p.query()
	case c == '"', c == '\'':
		return literal(start, scan.AppendQuoted(nil, p.quoted(), scan.PlainEscapes))
	case c == '-', scan.IsDigit(c):
		if p.i = scan.Skip(mem.ReadOnly(p.text), start, 0); p.i == 0 || scan.IsDigit(p.peek()) {
			p.failAt(start, "this is no number of JSON")
			return term{}
		}
		return literal(start, []byte(p.text[start:p.i]))
	default:
		name := p.takeWhile(isNameByte)
		if name == "true" || name == "false" || name == "null" {
			return literal(start, []byte(name))
		}
		return p.call(start, name)
	}
}

func literal(start int, text []byte) term {
	value := outcome{text: text}.prepared()
	return term{start: start, uses: asValue, run: func(*run, int) outcome { return value }}
}

func (p *parser) query() term {
	start, isRelative := p.i, p.peek() == '@'
	defer func(outer bool) { p.descended = outer }(p.descended)
	p.i, p.descended = p.i+1, p.descended && isRelative
	q, uses := p.segments(), asTest|asNodes
	if q.isSingular() {
		uses |= asValue
	}
	if isRelative {
		return term{func(r *run, current int) outcome { return r.tally(q, current) }, start, uses, true, q.remembers}
	}
	return p.combine(start, uses, nil, func(r *run, _ int) outcome { return r.tally(q, r.root) })
}

func (p *parser) call(start int, name string) term {
	if !p.takeSpacedAfter("(") {
		p.failAt(start, `expected a query that starts with "@" or "$", a literal, or a function call`)
		return term{}
	}
	defer p.enter()()
	switch name {
	case "length":
		argument, nothing := p.arguments(asValue, 1)[0], literal(start, nil)
		return p.apply(start, asValue, argument, nothing, func(r *run, v, _ outcome) outcome { return r.length(v) })
	case "count":
		arguments := p.arguments(asNodes, 1)
		return p.combine(start, asValue, arguments, func(r *run, current int) outcome { return number(arguments[0].run(r, current).count) })
	case "value":
		arguments := p.arguments(asNodes, 1)
		t := p.combine(start, asValue, arguments, arguments[0].run)
		t.recurs = arguments[0].recurs
		return t
	case "match", "search":
		arguments := p.arguments(asValue, 2)
		return p.apply(start, asTest, arguments[0], arguments[1], p.matching(arguments[1], name == "match"))
	default:
		p.failAt(start, "the functions are length, count, match, search and value")
	}
	return term{}
}

func (p *parser) arguments(use uses, count int) (all []term) {
	for n := range count {
		if n > 0 && !p.takeSpaced(",") {
			p.fail(fmt.Sprintf("this function takes %d arguments", count))
		}
		all = append(all, p.serving(use, p.operand()))
	}
	p.space()
	p.need(")", `expected ")"`)
	return all
}
