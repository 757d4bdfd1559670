// Package jsonpath parses JSONPath (RFC 9535), and runs it on the text of a valid document.
package jsonpath

// A Query is a whole path, or one within a filter.
type Query struct {
	segments []segment
	// remembers says that some segment does.
	remembers bool
	// constants has, for a whole path, the expressions that are the same for every node, each after its parts.
	constants []expression
}

type segment struct {
	selectors []selector
	descends  bool
	// remembers says that the segment may be given a node twice, and so keeps what came of it.
	remembers bool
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
	// An index is in start. A bound that a slice leaves out is ±unbounded.
	start, end, step int64
	filter           expression
}

// maxInteger is the largest that I-JSON holds exactly.
const (
	maxInteger = 1<<53 - 1
	unbounded  = maxInteger + 1
)

// triesAll reports whether s goes through all children, of an array or of an object.
func (s *selector) triesAll() bool { return s.kind == byWildcard || s.kind == byFilter }

// isSingular reports whether q selects at most one node in any document.
func (q *Query) isSingular() bool {
	for _, s := range q.segments {
		if s.descends || len(s.selectors) > 1 || s.selectors[0].kind != byName && s.selectors[0].kind != byIndex {
			return false
		}
	}
	return true
}

// indexes yields those that an index or a slice selects in an array of the given length.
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
