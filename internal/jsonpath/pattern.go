package jsonpath

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// The functions match and search take an I-Regexp (RFC 9485). As RFC 9535 demands, any other pattern matches nothing.
//
// There are two engines. A pattern from the document runs on our own matcher, which can be stopped when its budget is
// spent. A literal one needs no budget, and runs on package regexp, which is faster: with the matcher,
// BenchmarkSelect/Search takes 3.2 times the instructions, and Match 1.13 times.

// patternOperation returns the operation for match, if whole is set, or for search. It compiles a literal pattern at
// once. One from the document is compiled when it is met.
func (p *parser) patternOperation(source term, whole bool) operation {
	if p.err != nil || strings.IndexByte(`"'`, p.text[source.start]) < 0 {
		return func(e *evaluator, text, pattern result) result {
			return fromBool(text.kind() == scan.StringKind && pattern.kind() == scan.StringKind && e.matchDocumentPattern(text, pattern, whole))
		}
	}
	compiled, err := p.compileLiteral(source.eval(nil, 0).decode(nil).text, whole)
	if err != nil {
		p.failAt(source.start, err.Error())
	}
	return func(_ *evaluator, text, _ result) result {
		return fromBool(compiled != nil && text.kind() == scan.StringKind && compiled.Match(text.decode(nil).text))
	}
}

// compileLiteral returns nil and no error if the pattern is no I-Regexp.
func (p *parser) compileLiteral(pattern []byte, whole bool) (*regexp.Regexp, error) {
	t, err := translatePattern(pattern, whole)
	if t == nil {
		return nil, err
	}
	p.patternSize += t.size
	if p.patternSize > maxPatternSize {
		return nil, fmt.Errorf("the patterns of this path are too large: with their repeats written out, they have over %d parts", maxPatternSize)
	}
	compiled, err := regexp.Compile(t.out.String())
	return compiled, sizeError(pattern, err)
}

// translatePattern returns nil and no error if the pattern is no I-Regexp. An error means that it is too large.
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

// sizeError replaces an error of package regexp, which quotes the translation, by one that quotes the user's pattern.
func sizeError(pattern []byte, err error) error {
	if e, ok := errors.AsType[*syntax.Error](err); ok {
		return fmt.Errorf("the pattern %.40q is too large, or repeats more than %d times (%s)", pattern, maxRepeat, e.Code)
	}
	return err
}
