package jsonpath

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/scan"
)

// A pattern is an I-Regexp (RFC 9485) and the JSON string that it came from. If it is none, its regexp is nil and matches nothing.
type pattern struct {
	quoted []byte
	regexp *regexp.Regexp
}

// matching returns match or search. A pattern that is a literal is compiled now, and another whenever it changes.
func (p *parser) matching(subject, source term, whole bool) expression {
	var fixed pattern
	if p.fault == nil && strings.IndexByte(`"'`, p.text[source.start]) >= 0 {
		var err error
		if fixed, err = compilePattern(source.run(nil, 0).text, whole); err != nil {
			p.failAt(source.start, err.Error())
		}
	}
	return func(r *run, current int) outcome {
		text, wanted, compiled := subject.run(r, current), source.run(r, current), fixed
		if text.kind() != scan.StringKind || wanted.kind() != scan.StringKind {
			return outcome{}
		}
		if fixed.quoted == nil {
			compiled = r.pattern(&source.run, wanted.text, whole)
		}
		return truth(compiled.regexp != nil && compiled.regexp.Match(content(text.text)))
	}
}

func (r *run) pattern(source *expression, quoted []byte, whole bool) pattern {
	if recent := r.patterns[source]; bytes.Equal(recent.quoted, quoted) {
		return recent
	}
	compiled, err := compilePattern(quoted, whole)
	if err != nil {
		r.err = err
	}
	store(&r.patterns, source, compiled)
	return compiled
}

// compilePattern fails only for an I-Regexp that package regexp cannot hold.
func compilePattern(quoted []byte, whole bool) (pattern, error) {
	t := translator{rest: string(content(quoted))}
	if !t.translate() {
		return pattern{quoted: quoted}, nil
	}
	text := t.out.String()
	if whole {
		text = `\A(?:` + text + `)\z`
	}
	compiled, err := regexp.Compile(text)
	if e, ok := errors.AsType[*syntax.Error](err); ok {
		err = fmt.Errorf("the pattern %.40s is too large, or repeats more than 1000 times (%s)", quoted, e.Code)
	}
	return pattern{quoted, compiled}, err
}

// A translator checks an I-Regexp, and writes it as package regexp needs it. Each method reports whether all was well.
type translator struct {
	rest string
	out  strings.Builder
}

// categories has the letter of each major class of Unicode, and those of its parts.
var categories = [...]string{"Llmotu", "Mcen", "Ndlo", "Pcdefios", "Zlps", "Sckmo", "Ccfno"}

func (t *translator) take(s, translation string) (found bool) {
	if t.rest, found = strings.CutPrefix(t.rest, s); found {
		t.out.WriteString(translation)
	}
	return found
}

func (t *translator) translate() bool {
	open, ok := 0, true
	for ok && t.rest != "" {
		switch {
		case t.take("|", "|"):
		case t.take("(", "(?:"):
			open++
		case t.take(")", ")"):
			open--
			ok = open >= 0 && t.quantifier()
		default:
			ok = t.atom() && t.quantifier()
		}
	}
	return ok && open == 0
}

// atom leaves ^ and $ as anchors, as the mapping to RE2 in RFC 9485 does.
func (t *translator) atom() bool {
	if t.take("[", "[") {
		return t.class()
	}
	if t.take(".", `[^\n\r]`) || t.take("^", `\A`) || t.take("$", `\z`) || t.category() {
		return true
	}
	return t.character("*+?]{}") >= 0
}

func (t *translator) quantifier() bool {
	if !strings.HasPrefix(t.rest, "{") {
		_ = t.take("*", "*") || t.take("+", "+") || t.take("?", "?")
		return true
	}
	t.take("{", "{")
	least := t.bound()
	if t.take(",", ",") && !strings.HasPrefix(t.rest, "}") && t.bound() < least {
		return false
	}
	return least >= 0 && t.take("}", "}")
}

// bound takes a number, or returns -1. It lowers a long one, which package regexp would take as text, to one that is refused.
func (t *translator) bound() int {
	digits := t.rest[:len(t.rest)-len(strings.TrimLeft(t.rest, "0123456789"))]
	if digits == "" {
		return -1
	}
	n, _ := strconv.Atoi(digits) // the largest int if it is out of range
	n = min(n, 1e6)
	t.take(digits, strconv.Itoa(n))
	return n
}

func (t *translator) category() bool {
	if !strings.HasPrefix(t.rest, `\p{`) && !strings.HasPrefix(t.rest, `\P{`) {
		return false
	}
	name, _, closed := strings.Cut(t.rest[len(`\p{`):], "}")
	for _, c := range categories {
		if closed && len(name) <= 2 && strings.HasPrefix(name, c[:1]) && strings.Contains(c[1:], name[1:]) {
			whole := t.rest[:len(`\p{}`)+len(name)]
			return t.take(whole, whole)
		}
	}
	return false
}

func (t *translator) class() bool {
	const special = "-[]"
	t.take("^", "^")
	for isEmpty := !t.take("-", `\-`); isEmpty || !t.take("]", "]") && !t.take("-]", `\-]`); isEmpty = false {
		if t.category() {
			continue
		}
		low := t.character(special)
		if low < 0 || !strings.HasPrefix(t.rest, "-]") && t.take("-", "-") && t.character(special) < low {
			return false
		}
	}
	return true
}

// character takes one that stands for itself or is escaped, and returns it, or else -1.
func (t *translator) character(special string) rune {
	const escapable, meanings = `()*+-.?[\]^{|}nrt`, "()*+-.?[\\]^{|}\n\r\t"
	r, size := utf8.DecodeRuneInString(t.rest)
	if size == 0 || strings.ContainsRune(special, r) {
		return -1
	}
	if r == '\\' {
		at := strings.IndexAny(escapable, t.rest[1:min(2, len(t.rest))])
		if at < 0 {
			return -1
		}
		r, size = rune(meanings[at]), 2
	}
	t.take(t.rest[:size], fmt.Sprintf(`\x{%x}`, r))
	return r
}
