package jsonpath

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// This file has match and search. As RFC 9535 demands, a pattern that is no I-Regexp matches nothing.

// matching returns match or search. A pattern that is a literal is compiled now, and another when it is met.
func (p *parser) matching(source term, whole bool) operation {
	if p.fault != nil || strings.IndexByte(`"'`, p.text[source.start]) < 0 {
		return func(r *run, text, pattern outcome) outcome {
			return truth(text.kind() == scan.StringKind && pattern.kind() == scan.StringKind && r.matches(text, pattern, whole))
		}
	}
	compiled, err := p.compileLiteral(source.run(nil, 0).decode(nil).text, whole)
	if err != nil {
		p.failAt(source.start, err.Error())
	}
	return func(_ *run, text, _ outcome) outcome {
		return truth(compiled != nil && text.kind() == scan.StringKind && compiled.Match(text.decode(nil).text))
	}
}

// compileLiteral returns nil for what is no I-Regexp.
func (p *parser) compileLiteral(pattern []byte, whole bool) (*regexp.Regexp, error) {
	t, err := translatePattern(pattern, whole)
	if t == nil {
		return nil, err
	}
	if p.patternSize += t.size; p.patternSize > maxPatternSize {
		return nil, fmt.Errorf("the patterns of this path are too large: with their repeats written out, they have over %d parts", maxPatternSize)
	}
	compiled, err := regexp.Compile(t.out.String())
	return compiled, explainRefusal(pattern, err)
}

// translatePattern returns nil for what is no I-Regexp, and with an error for one that is past a limit.
func translatePattern(pattern []byte, whole bool) (*translator, error) {
	t := &translator{rest: string(pattern)}
	if whole {
		t.out.WriteString(`\A(?:`)
	}
	switch {
	case !t.translate():
		return nil, nil
	case t.size > maxPatternSize:
		return nil, fmt.Errorf("the pattern %.40q is too large: with its repeats written out, it has over %d parts", pattern, maxPatternSize)
	case whole:
		t.out.WriteString(`)\z`)
	}
	return t, nil
}

// explainRefusal rewords an error of package regexp, which quotes the translation and not the pattern.
func explainRefusal(pattern []byte, err error) error {
	if e, ok := errors.AsType[*syntax.Error](err); ok {
		return fmt.Errorf("the pattern %.40q is too large, or repeats more than %d times (%s)", pattern, maxRepeat, e.Code)
	}
	return err
}
