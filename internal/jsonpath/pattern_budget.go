package jsonpath

import (
	"fmt"
	"regexp/syntax"
)

// When a document has both patterns and texts, matching costs their product. So all patterns from one
// document share a budget of steps that is in line with its size. A step is one instruction of a
// compiled pattern, tried at one place in a text, and other work is counted by the time that it takes.
const (
	// A usual pattern takes a few steps for a byte of text, so a large document can have several tried on all of it.
	stepsPerByte = 64
	// baseSteps lets even a small document take a few hundredths of a second.
	baseSteps = 1 << 22

	stepsPerSource   = 32   // to compile a byte of a pattern
	stepsPerCopy     = 64   // for each unit by which repeats make its size greater than its length
	stepsPerCategory = 4096 // to copy and sort the ranges of a \p{…}

	// maxPatternBytes bounds the work that is done on a pattern before its cost is known.
	maxPatternBytes = 10_000
	// maxKeptPatterns bounds the memory for a document in which every pattern differs.
	maxKeptPatterns = 256
)

// documentPatterns runs the patterns that a path takes from a document.
type documentPatterns struct {
	matcher
	compiled map[patternKey]*syntax.Prog // nil for what is no I-Regexp
	// constants has the programs of patterns that are used for many nodes, so that their text is not hashed each time.
	constants map[constantKey]*syntax.Prog
}

type patternKey struct {
	text  string
	whole bool
}

type constantKey struct {
	decoded *scalar
	whole   bool
}

// matchDocumentPattern applies a pattern from the document to a text. It records an error if a limit is exceeded.
func (e *evaluator) matchDocumentPattern(text, pattern result, whole bool) bool {
	if e.err != nil {
		return false
	}
	budget := baseSteps + stepsPerByte*int64(len(e.Text))
	if e.patterns == nil {
		e.patterns = &documentPatterns{matcher: matcher{stepsLeft: budget}}
	}
	program, err := e.patterns.program(pattern, whole)
	found := program != nil && e.patterns.match(program, text.decode(nil).text)
	if e.patterns.stepsLeft < 0 {
		err = fmt.Errorf("the patterns in the document take more than %d steps to compile and match, which is the limit for its size", budget)
	}
	e.fail(err)
	return found
}

func (d *documentPatterns) program(pattern result, whole bool) (*syntax.Prog, error) {
	if program, known := d.constants[constantKey{pattern.decoded, whole}]; known {
		return program, nil
	}
	program, err := d.compile(pattern.decode(nil).text, whole)
	if pattern.decoded != nil {
		store(&d.constants, constantKey{pattern.decoded, whole}, program)
	}
	return program, err
}

// compile returns nil and no error if the pattern is no I-Regexp, or if the budget is spent.
func (d *documentPatterns) compile(pattern []byte, whole bool) (*syntax.Prog, error) {
	if len(pattern) > maxPatternBytes {
		return nil, fmt.Errorf("the pattern %.40q from the document is longer than %d bytes", pattern, maxPatternBytes)
	}
	if program, known := d.compiled[patternKey{string(pattern), whole}]; known {
		return program, nil
	}
	t, err := translatePattern(pattern, whole)
	if t == nil {
		return nil, err
	}
	d.stepsLeft -= stepsPerSource*int64(len(pattern)) + stepsPerCopy*int64(max(t.size-len(pattern), 0)) + stepsPerCategory*int64(t.categories)
	if d.stepsLeft < 0 {
		return nil, nil
	}
	tree, err := syntax.Parse(t.out.String(), syntax.Perl)
	if err != nil {
		return nil, sizeError(pattern, err)
	}
	program, err := syntax.Compile(tree.Simplify())
	if len(d.compiled) == maxKeptPatterns {
		clear(d.compiled)
	}
	store(&d.compiled, patternKey{string(pattern), whole}, program)
	return program, err
}
