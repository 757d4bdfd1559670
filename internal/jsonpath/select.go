package jsonpath

import (
	"fmt"
	"slices"
	"sync"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// A Node is the span of a value in the document.
type Node struct{ Start, End int }

// A short path can ask for more nodes than any memory holds, as $[0,0][0,0][0,0]… does. So Select returns at most
// baseResultLimit nodes and one for each byte of the document. A filter only counts nodes, up to maxCount.
const (
	baseResultLimit = 1 << 22 // beyond one for each byte of the document
	maxCount        = 1 << 60
)

// evaluator is the state of one call of Select.
type evaluator struct {
	scan.Walker
	root int   // the offset of the document's value
	err  error // the first limit that was exceeded

	selection
	// nodes and repeats together are the result; see [evaluator.allNodes].
	nodes   []Node
	repeats []repeat

	children []scan.Child  // a stack, with the children of each node that is being visited
	names    scan.KeyStack // finds repeated keys among those

	constants       []result                 // the values of Query.constants
	visits          map[visitKey]visitResult // see [evaluator.visitMemoized]
	memoizedResults map[operationKey]result  // see [memoized]
	scalars         map[*byte]*scalar        // see [evaluator.decodedOnce]
	identities      map[int]uint64           // see [evaluator.identity]
	interned        map[string]uint64        // see [evaluator.intern]
	patterns        *documentPatterns        // nil until one is needed
}

// selection is what the running query has selected so far. A query in a filter gets one of its own.
type selection struct {
	count int64
	last  Node
	// keepsNodes says that the nodes go to evaluator.nodes. A filter needs only their count, and the last.
	keepsNodes bool
	// canRetract says that nodes may be taken back, since no memoized visit refers to them.
	canRetract bool
}

type visitKey struct {
	segment *segment
	at      int
}

// visitResult is what a visit has selected: count nodes, which follow the first before. End is that of the visited
// value.
type visitResult struct {
	before, count int64
	last          Node
	end           int
}

// A repeat says that the count nodes from index to on are the same as those at from. They are copied only once the
// total is known, so that a path which selects too many is refused before it takes the memory.
type repeat struct{ to, from, count int64 }

var evaluators = sync.Pool{New: func() any { return new(evaluator) }}

// Select runs q on text, which must be valid JSON. If any nodes are selected it calls take, which must not keep the
// slice. Take also gets the walker's list of ends, if one was made.
func (q *Query) Select(text []byte, take func([]Node, scan.Ends)) error {
	e := evaluators.Get().(*evaluator)
	e.Text, e.root, e.selection = text, scan.SkipSpace(text, 0), selection{keepsNodes: true, canRetract: !q.memoizes}
	for _, constant := range q.constants {
		e.constants = append(e.constants, constant(e, e.root).withDecoded())
	}
	e.visit(q.segments, e.root)
	err := e.err
	if err == nil && len(e.nodes) > 0 {
		take(e.allNodes(), e.Ends())
	}
	if pool.Keeps(cap(e.nodes)*mem.SizeOf[Node]() + cap(e.children)*mem.SizeOf[scan.Child]() + e.names.Size()) {
		*e = evaluator{nodes: e.nodes[:0], children: e.children[:0], names: e.names}
		evaluators.Put(e)
	}
	return err
}

// allNodes returns the selected nodes, with the repeats written out.
func (e *evaluator) allNodes() []Node {
	if len(e.repeats) == 0 {
		return e.nodes
	}
	all, rest := make([]Node, 0, e.count), e.nodes
	for _, again := range e.repeats {
		between := again.to - int64(len(all))
		all, rest = append(all, rest[:between]...), rest[between:]
		all = append(all, all[again.from:][:again.count]...)
	}
	return append(all, rest...)
}

// fail records the first error. The evaluation then skips all further work.
func (e *evaluator) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

// evalQuery runs a query within a filter, from the node at i.
func (e *evaluator) evalQuery(q *Query, i int) (out result) {
	outer := e.selection
	e.selection = selection{canRetract: !q.memoizes}
	e.visit(q.segments, i)
	if e.count == 1 {
		out = e.valueOf(e.last)
	}
	out.count, e.selection = e.count, outer
	return out
}

func (e *evaluator) valueOf(n Node) result { return result{text: e.Text[n.Start:n.End], at: n.Start} }

// store sets an entry of a map, which it makes if it is nil.
func store[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// emit selects a node.
func (e *evaluator) emit(n Node) {
	if e.addCount(1, n) && e.keepsNodes {
		e.nodes = append(e.nodes, n)
	}
}

// addCount counts some selected nodes, of which last is the last. It fails if they exceed the limit.
func (e *evaluator) addCount(count int64, last Node) bool {
	limit := int64(maxCount)
	if e.keepsNodes {
		limit = baseResultLimit + int64(len(e.Text))
	}
	if count > limit-e.count {
		if e.err == nil { // saves formatting the error for every further node
			e.err = fmt.Errorf("the path selects more than %d values", limit)
		}
		return false
	}
	e.count, e.last = e.count+count, last
	return true
}

// visit applies the segments to the value at i, and returns the end of that value.
func (e *evaluator) visit(segments []segment, i int) (end int) {
	if len(segments) == 0 {
		end = e.End(i)
		e.emit(Node{i, end})
		return end
	}
	switch s := &segments[0]; {
	case !scan.IsOpener(e.Text[i]) || e.err != nil:
		return e.End(i)
	case s.memoizes:
		return e.visitMemoized(segments, i)
	case e.canRetract && !s.isDescendant && len(s.selectors) == 1:
		return e.visitInOnePass(segments, i)
	}
	return e.visitByChildren(segments, i)
}

// visitChild is visit for a value whose end is known already.
func (e *evaluator) visitChild(segments []segment, c scan.Child) {
	if len(segments) == 0 {
		e.emit(Node{c.Start, c.End})
	} else if scan.IsOpener(e.Text[c.Start]) {
		e.visit(segments, c.Start)
	}
}

// visitMemoized is visitByChildren, done only once for each segment and node. Without it, $..a..b would search a
// subtree again for each a above it.
func (e *evaluator) visitMemoized(segments []segment, i int) (end int) {
	key := visitKey{&segments[0], i}
	v, known := e.visits[key]
	if !known {
		v.before = e.count
		v.end = e.visitByChildren(segments, i)
		v.count, v.last = e.count-v.before, e.last
		store(&e.visits, key, v)
	} else if v.count > 0 && e.addCount(v.count, v.last) && e.keepsNodes {
		e.repeats = append(e.repeats, repeat{e.count - v.count, v.before, v.count})
	}
	return v.end
}

// visitInOnePass is visit for a segment with one selector. It enters each child as it meets it, and so reads no byte
// twice. With visitByChildren alone, BenchmarkSelect/Wildcard takes 2.7 times the instructions.
func (e *evaluator) visitInOnePass(segments []segment, i int) (end int) {
	s, rest, isObject := &segments[0].selectors[0], segments[1:], e.Text[i] == '{'
	switch {
	case s.kind == byName && isObject:
		before := e.selection
		at, found := e.Find(i+1, s.name)
		for ; found; at, found = e.Find(at, s.name) {
			e.selection = before // a repeated key takes back what the earlier one selected
			if e.keepsNodes {
				e.nodes = e.nodes[:e.count]
			}
			at = e.visit(rest, at)
		}
		return at
	case s.kind == byName, isObject && !s.visitsAll():
		return e.End(i)
	case s.kind == byIndex && s.start >= 0:
		at, found := e.Advance(i+1, int(min(s.start, int64(len(e.Text)))))
		if found {
			at = e.Leave(e.visit(rest, at))
		}
		return at
	case s.visitsAll() && !isObject:
		at, found := e.Next(i + 1)
		for ; found; at, found = e.Next(at) {
			if e.accepts(s, at) {
				at = e.visit(rest, at)
			} else {
				at = e.End(at)
			}
		}
		return at
	}
	return e.visitByChildren(segments, i)
}

// accepts reports whether a wildcard or filter selects the value at i.
func (e *evaluator) accepts(s *selector, i int) bool {
	return s.kind == byWildcard || e.err == nil && s.filter(e, i).count != 0
}

// visitByChildren is visit for any segment. It lists the children first, and then applies each selector.
func (e *evaluator) visitByChildren(segments []segment, i int) (end int) {
	defer e.dropChildren(len(e.children))
	children, end := e.listChildren(i)
	rest, isObject := segments[1:], e.Text[i] == '{'
	var byKey map[string]scan.Child
	if isObject && min(len(children), len(segments[0].selectors)) > maxSearched {
		byKey = e.membersByKey(children)
	}
	for n := range segments[0].selectors {
		switch s := &segments[0].selectors[n]; {
		case e.err != nil:
		case s.visitsAll():
			for _, c := range children {
				if e.accepts(s, c.Start) {
					e.visitChild(rest, c)
				}
			}
		case s.kind == byName && byKey != nil:
			if c, found := byKey[s.name]; found {
				e.visitChild(rest, c)
			}
		case s.kind == byName && isObject:
			if at := slices.IndexFunc(children, func(c scan.Child) bool { return e.ValueOf(c.Key, s.name) != 0 }); at >= 0 {
				e.visitChild(rest, children[at])
			}
		case s.kind != byName && !isObject:
			for at := range s.indexes(len(children)) {
				e.visitChild(rest, children[at])
			}
		}
	}
	for n := 0; segments[0].isDescendant && n < len(children); n++ {
		e.visitChild(segments, children[n])
	}
	return end
}

// maxSearched is the number of names, or of members, up to which trying each name on each member is cheaper than a
// map.
const maxSearched = 16

func (e *evaluator) membersByKey(members []scan.Child) map[string]scan.Child {
	byKey := make(map[string]scan.Child, len(members))
	for _, c := range members {
		byKey[mem.String(e.key(c))] = c
	}
	return byKey
}

// listChildren returns the children of the array or object at i, and its end. Of members with equal keys, only the
// last is listed. The caller must pass the earlier length of e.children to dropChildren when it is done.
func (e *evaluator) listChildren(i int) (children []scan.Child, end int) {
	first, isObject := len(e.children), e.Text[i] == '{'
	at, found := e.Next(i + 1)
	for found {
		c := scan.Child{Start: at}
		if isObject {
			c = e.Member(at)
		} else {
			c.End = e.End(at)
		}
		e.children = append(e.children, c)
		at, found = e.Next(c.End)
	}
	children = e.children[first:]
	if !isObject || len(children) < 2 {
		return children, at
	}
	// Go backwards, so that the last of equal keys is the one that stays.
	var seen scan.KeySet
	kept := len(children)
	for _, c := range slices.Backward(children) {
		if e.names.AddString(&seen, mem.String(e.key(c))) {
			kept--
			children[kept] = c
		}
	}
	e.names.Close(&seen)
	return children[kept:], at
}

func (e *evaluator) dropChildren(length int) { e.children = e.children[:length] }

func (e *evaluator) key(c scan.Child) []byte { return Unquote(e.Text[c.Key:c.KeyEnd]) }
