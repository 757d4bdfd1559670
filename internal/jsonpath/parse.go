package jsonpath

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// maxNesting limits filters, parentheses and function calls within each other.
const maxNesting = 64

// A SyntaxError is the first mistake in a path.
type SyntaxError struct {
	Offset int
	Reason string
}

// parser reads a path by recursive descent. After an error it is at the end of the text, where every loop
// stops, so its methods return no errors.
type parser struct {
	text string
	i    int
	err  *SyntaxError

	constants []expression // for Query.constants
	nesting   int
	// patternSize is the total size of the literal patterns so far.
	patternSize int
	// afterDescent says that a descendant segment came before, so that the nodes here may contain each other.
	afterDescent bool
}

// Parse returns the query for a path, or what is wrong with it.
func Parse(path string) (*Query, *SyntaxError) {
	p := parser{text: path}
	if at := scan.InvalidUTF8([]byte(path)); at >= 0 {
		p.failAt(at, "this is not UTF-8")
	}
	p.expect("$", `a path starts with "$", as in $.items[0].id`)
	q := p.segments()
	if p.i < len(p.text) {
		p.fail(`expected "." or "["; a name with other characters than letters, digits and "_" is written as ['a-b']`)
	}
	q.constants = p.constants
	return q, p.err
}

func (p *parser) failAt(offset int, reason string) {
	p.i = len(p.text)
	if p.err == nil {
		p.err = &SyntaxError{offset, reason}
	}
}

func (p *parser) fail(reason string) { p.failAt(p.i, reason) }

func (p *parser) peek() byte {
	if p.i == len(p.text) {
		return 0
	}
	return p.text[p.i]
}

// take moves past s if that comes next, and reports whether it did.
func (p *parser) take(s string) bool {
	found := strings.HasPrefix(p.text[p.i:], s)
	if found {
		p.i += len(s)
	}
	return found
}

func (p *parser) expect(s, reason string) {
	if !p.take(s) {
		p.fail(reason)
	}
}

func (p *parser) takeWhile(wanted func(byte) bool) string {
	start := p.i
	for wanted(p.peek()) {
		p.i++
	}
	return p.text[start:p.i]
}

func (p *parser) skipSpace() { p.takeWhile(scan.IsSpace) }

// takeSpaced is take for an s that may have space around it.
func (p *parser) takeSpaced(s string) bool {
	start := p.i
	p.skipSpace()
	if !p.take(s) {
		p.i = start
		return false
	}
	p.skipSpace()
	return true
}

// enter counts a level of nesting, until the function that it returns is called.
func (p *parser) enter() (leave func()) {
	p.nesting++
	if p.nesting > maxNesting {
		p.fail(fmt.Sprintf("filters, parentheses and calls nest deeper than %d", maxNesting))
	}
	return func() { p.nesting-- }
}

func (p *parser) segments() *Query {
	defer func(outer bool) { p.afterDescent = outer }(p.afterDescent)
	q, repeats := new(Query), false
	for {
		start := p.i
		p.skipSpace()
		if p.peek() != '.' && p.peek() != '[' {
			p.i = start
			return q
		}
		s := segment{isDescendant: p.take("..")}
		s.memoizes = repeats || s.isDescendant && p.afterDescent
		p.afterDescent = p.afterDescent || s.isDescendant
		switch {
		case p.takeThenSpace("["):
			s.selectors = p.bracketed()
		case s.isDescendant || p.take("."):
			s.selectors = []selector{p.shorthand()}
		}
		q.segments, q.memoizes, repeats = append(q.segments, s), q.memoizes || s.memoizes, len(s.selectors) > 1
	}
}

// takeThenSpace is take for an s that may have space after it, but not before.
func (p *parser) takeThenSpace(s string) bool { return !scan.IsSpace(p.peek()) && p.takeSpaced(s) }

func isNameByte(c byte) bool {
	return c|0x20-'a' < 26 || c == '_' || scan.IsDigit(c) || c >= utf8.RuneSelf
}

// shorthand reads the name or * after a dot.
func (p *parser) shorthand() selector {
	switch c := p.peek(); {
	case p.take("*"):
		return selector{kind: byWildcard}
	case scan.IsDigit(c):
		p.fail("write an index as [0], and a name that starts with a digit as ['0']")
	case !isNameByte(c):
		p.fail(`expected a name or "*"`)
	}
	return selector{name: p.takeWhile(isNameByte)}
}

func (p *parser) bracketed() []selector {
	all := []selector{p.selector()}
	for p.takeSpaced(",") {
		all = append(all, p.selector())
	}
	p.skipSpace()
	if all[len(all)-1].kind == byFilter {
		p.expect("]", `expected "]", or one of == != < <= > >= && ||; "!" negates only a query, a call or parentheses`)
	} else {
		p.expect("]", `expected "," or "]"`)
	}
	return all
}

func (p *parser) selector() selector {
	switch c := p.peek(); {
	case c == '"', c == '\'':
		return selector{name: p.quoted()}
	case p.take("*"):
		return selector{kind: byWildcard}
	case p.takeSpaced("?"):
		return selector{kind: byFilter, filter: p.logical().eval}
	case c != ':' && c != '-' && !scan.IsDigit(c):
		p.fail(`expected a name in quotes, an index, a slice, "*" or "?"`)
	}
	s := selector{kind: byIndex, start: p.integer(unbounded)}
	if !p.takeSpaced(":") {
		return s
	}
	s.kind, s.end, s.step = bySlice, p.integer(-unbounded), 1
	if p.takeSpaced(":") {
		s.step = p.integer(1)
	}
	// The defaults so far are those for a negative step.
	if s.step >= 0 && s.start == unbounded {
		s.start = 0
	}
	if s.step >= 0 && s.end == -unbounded {
		s.end = unbounded
	}
	return s
}

// integer reads an integer, or returns absent if none comes next.
func (p *parser) integer(absent int64) int64 {
	start := p.i
	if !p.take("-") && !scan.IsDigit(p.peek()) {
		return absent
	}
	p.takeWhile(scan.IsDigit)
	text := p.text[start:p.i]
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || n < -maxInteger || n > maxInteger || strconv.FormatInt(n, 10) != text {
		p.failAt(start, "expected an integer within ±(2⁵³-1), with no leading zero")
	}
	return n
}

// quoted reads a string literal. It differs from a JSON string in that it may have single quotes, and may not have a
// lone surrogate. It is rewritten as JSON, for package scan to decode.
func (p *parser) quoted() string {
	start, quote := p.i, p.peek()
	text := []byte{'"'}
	for p.i++; p.peek() != quote && p.err == nil; {
		switch c, at := p.peek(), p.i; {
		case at == len(p.text):
			p.failAt(start, "this string is not closed")
		case c < ' ':
			p.fail(`a control character needs an escape, such as \n`)
		case c == '\\':
			text = append(text, p.escape(quote)...)
		case c == '"':
			text, p.i = append(text, `\"`...), at+1
		default:
			text, p.i = append(text, c), at+1
		}
	}
	p.take(string(quote))
	if scan.HasLoneSurrogate(text) {
		p.failAt(start, "this string has an escape for half a character")
	}
	s, _ := scan.UnquoteString(append(text, '"'))
	return s
}

// escape reads an escape sequence, and returns it in the form that JSON allows.
func (p *parser) escape(quote byte) string {
	start, length := p.i, len(`\n`)
	switch {
	case p.take(`\` + string(quote)):
		return fmt.Sprintf(`\u%04x`, quote)
	case strings.HasPrefix(p.text[start:], `\u`):
		length = len(`\u0000`)
	}
	p.i = min(start+length, len(p.text))
	if escape := p.text[start:p.i]; escape != `\"` && scan.Valid([]byte(`"`+escape+`"`)) {
		return escape
	}
	p.failAt(start, "this is no escape")
	return ""
}
