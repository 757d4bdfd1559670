// Package jsonpath implements JSONPath (RFC 9535) on the text of a valid document, without decoding it.
//
// [Parse] turns a path into a [Query], and each filter into a tree of closures. [Query.Select] runs it with
// a scan.Walker. A value is known by its offset in the text.
//
// The document may come from an attacker, so for a given path the work must stay linear in its size. That
// is the reason for the caches in an evaluator, and for the step budget of patterns.
package jsonpath

// A Query is a whole path, or one within a filter.
type Query struct {
	segments []segment
	// memoizes says that one of the segments does.
	memoizes bool
	// constants has the filter expressions of a whole path that do not depend on @. Select evaluates
	// each once, in this order, which puts an expression after its operands.
	constants []expression
}

// A segment is one step of a path, such as .a, [1,2] or ..*.
type segment struct {
	selectors    []selector
	isDescendant bool // it starts with ..
	// memoizes says that the segment may be applied to one node twice, as the second in $..a..b or in
	// $[0,0].b is. The evaluator then keeps its results.
	memoizes bool
}

type selectorKind uint8

const (
	byName selectorKind = iota
	byIndex
	bySlice
	byWildcard
	byFilter
)

type selector struct {
	kind selectorKind
	name string
	// These are the bounds of a slice; an omitted one is ±unbounded. An index is in start.
	start, end, step int64
	filter           expression
}

// maxInteger is the largest index or bound that RFC 9535 allows.
const (
	maxInteger = 1<<53 - 1
	unbounded  = maxInteger + 1
)

// visitsAll reports whether s looks at every child of an array or object.
func (s *selector) visitsAll() bool { return s.kind == byWildcard || s.kind == byFilter }

// isSingular reports whether q selects at most one node in any document.
func (q *Query) isSingular() bool {
	for _, s := range q.segments {
		if s.isDescendant || len(s.selectors) > 1 || s.selectors[0].kind != byName && s.selectors[0].kind != byIndex {
			return false
		}
	}
	return true
}

// indexes yields the indexes that an index or slice selector picks in an array of the given length.
func (s *selector) indexes(length int) func(func(int) bool) {
	n := int64(length)
	from, to, step := fromEnd(s.start, n), fromEnd(s.end, n), s.step
	if s.kind == byIndex {
		to, step = from+1, 1
	}
	return func(yield func(int) bool) {
		if step > 0 {
			for i := max(from, 0); i < min(to, n) && yield(int(i)); {
				i += step
			}
			return
		}
		for i := min(from, n-1); step < 0 && i > max(to, -1) && yield(int(i)); {
			i += step
		}
	}
}

func fromEnd(i, length int64) int64 {
	if i < 0 {
		return i + length
	}
	return i
}
