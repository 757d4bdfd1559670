package jsonpath

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// This file parses the expressions of filters straight into the closures that evaluate them.

// A result stands for any of the three types of expression in RFC 9535: a logical value, a list of nodes, or a value.
type result struct {
	// count is the number of nodes. A logical value is true if it is not 0.
	count int64
	// text is the JSON of a value. It is nil for the RFC's Nothing, and for a list that has not exactly one node.
	text []byte
	// at is the offset of text in the document, for an array or object.
	at int
	// decoded, if not nil, saves decoding a string or number that is used many times.
	decoded *scalar
}

// An expression is evaluated for the current node, @, which starts at the given offset.
type expression func(e *evaluator, current int) result

func fromBool(b bool) result {
	if b {
		return result{count: 1}
	}
	return result{}
}

func fromInt(n int64) result { return result{text: strconv.AppendInt(nil, n, 10)} }

// exprTypes is the set of the types of RFC 9535 as which a term may be used.
type exprTypes uint8

const (
	valueType exprTypes = 1 << iota
	logicalType
	nodesType
)

// A term is a parsed expression.
type term struct {
	eval  expression
	start int // its offset in the path
	types exprTypes
	// isRelative says that it depends on @, the current node.
	isRelative bool
	// mayRepeat says that many nodes may lead to the same value, as all above an x do in $..[?value(@..x) == 1].
	mayRepeat bool
}

// combine returns the term that f evaluates from the parts. If none of those depends on @, f is made one of the
// query's constants, and the term only fetches its value.
func (p *parser) combine(start int, types exprTypes, parts []term, f expression) term {
	t := term{eval: f, start: start, types: types, isRelative: slices.ContainsFunc(parts, func(t term) bool { return t.isRelative })}
	if slot := len(p.constants); !t.isRelative {
		p.constants, t.eval = append(p.constants, f), func(e *evaluator, _ int) result { return e.constants[slot] }
	}
	return t
}

// requireType returns t, and fails unless it can be used as the wanted type.
func (p *parser) requireType(wanted exprTypes, t term) term {
	if t.types&wanted == 0 {
		p.failAt(t.start, map[exprTypes]string{
			valueType:   "this must be one value: a literal, a query with only names and indexes, or length, count or value",
			logicalType: "this value is neither true nor false; compare it with something",
			nodesType:   "this must be a query",
		}[wanted])
	}
	return t
}

func (p *parser) logical() term {
	defer p.enter()()
	return p.chain("||", true, func() term { return p.chain("&&", false, p.basic) })
}

// chain parses tests that are joined by && or ||. The first whose value is decisive ends the evaluation.
func (p *parser) chain(operator string, decisive bool, next func() term) term {
	parts := []term{next()}
	for p.takeSpaced(operator) {
		parts = append(parts, next())
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return p.combine(parts[0].start, logicalType, parts, func(e *evaluator, current int) result {
		for _, part := range parts {
			if part.eval(e, current).count != 0 == decisive {
				return fromBool(decisive)
			}
		}
		return fromBool(!decisive)
	})
}

// basic parses a negation, a comparison or a single test.
func (p *parser) basic() term {
	start := p.i
	if p.takeSpaced("!") {
		t := p.requireType(logicalType, p.operand())
		return p.combine(start, logicalType, []term{t}, func(e *evaluator, current int) result { return fromBool(t.eval(e, current).count == 0) })
	}
	left := p.operand()
	for _, c := range comparisons {
		if p.takeSpaced(c.operator) {
			right := p.requireType(valueType, p.operand())
			return p.apply(start, logicalType, p.requireType(valueType, left), right, func(e *evaluator, a, b result) result {
				return fromBool(c.holds&e.compare(a, b) != 0)
			})
		}
	}
	p.skipSpace()
	if p.peek() == '=' {
		p.fail(`write "==" to compare, and match or search for a pattern`)
	}
	return p.requireType(logicalType, left)
}

func (p *parser) operand() term {
	switch c, start := p.peek(), p.i; {
	case p.takeSpaced("("):
		t := p.logical()
		p.skipSpace()
		p.expect(")", `expected an operator or ")"`)
		t.start, t.types = start, logicalType
		return t
	case c == '@', c == '$':
		return p.query()
	case c == '"', c == '\'':
		return literal(start, scan.AppendQuoted(nil, p.quoted(), scan.PlainEscapes))
	case c == '-', scan.IsDigit(c):
		p.i = scan.Skip(mem.ReadOnly(p.text), start, 0)
		if p.i == 0 || scan.IsDigit(p.peek()) {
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
	value := result{text: text}.withDecoded()
	return term{start: start, types: valueType, eval: func(*evaluator, int) result { return value }}
}

func (p *parser) query() term {
	start, isRelative := p.i, p.peek() == '@'
	defer func(outer bool) { p.afterDescent = outer }(p.afterDescent)
	p.i, p.afterDescent = p.i+1, p.afterDescent && isRelative
	q, types := p.segments(), logicalType|nodesType
	if q.isSingular() {
		types |= valueType
	}
	if isRelative {
		eval := func(e *evaluator, current int) result { return e.evalQuery(q, current) }
		return term{eval: eval, start: start, types: types, isRelative: true, mayRepeat: q.memoizes}
	}
	return p.combine(start, types, nil, func(e *evaluator, _ int) result { return e.evalQuery(q, e.root) })
}

func (p *parser) call(start int, name string) term {
	if !p.takeThenSpace("(") {
		p.failAt(start, `expected a query that starts with "@" or "$", a literal, or a function call`)
		return term{}
	}
	defer p.enter()()
	switch name {
	case "length":
		argument, nothing := p.arguments(valueType, 1)[0], literal(start, nil)
		return p.apply(start, valueType, argument, nothing, func(e *evaluator, v, _ result) result { return e.length(v) })
	case "count":
		arguments := p.arguments(nodesType, 1)
		return p.combine(start, valueType, arguments, func(e *evaluator, current int) result { return fromInt(arguments[0].eval(e, current).count) })
	case "value":
		arguments := p.arguments(nodesType, 1)
		t := p.combine(start, valueType, arguments, arguments[0].eval)
		t.mayRepeat = arguments[0].mayRepeat
		return t
	case "match", "search":
		arguments := p.arguments(valueType, 2)
		return p.apply(start, logicalType, arguments[0], arguments[1], p.patternOperation(arguments[1], name == "match"))
	}
	p.failAt(start, "the functions are length, count, match, search and value")
	return term{}
}

func (p *parser) arguments(wanted exprTypes, count int) (all []term) {
	for n := range count {
		if n > 0 && !p.takeSpaced(",") {
			p.fail(fmt.Sprintf("this function takes %d arguments", count))
		}
		all = append(all, p.requireType(wanted, p.operand()))
	}
	p.skipSpace()
	p.expect(")", `expected ")"`)
	return all
}
