package jsonpath

import (
	"fmt"
	"slices"
	"sync"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// A Node is the place of a value in the document.
type Node struct{ Start, End int }

// A short path can ask for more nodes than any memory holds, as $[0,0][0,0][0,0]… does. Within a filter they are only counted.
const (
	spareResults = 1 << 22 // beyond one for each byte of the document
	maxCount     = 1 << 60
)

// run is the state of one call of Select.
type run struct {
	scan.Walker
	root int
	err  error

	sink
	// The results are the nodes, with the repeats among them.
	nodes   []Node
	repeats []repeat

	children []scan.Child // those of the nodes that are being visited, innermost last
	names    scan.KeyStack

	constants []outcome
	visits    map[visit]visited

	// See [parser.apply].
	outcomes map[application]outcome
	scalars  map[*byte]*scalar

	patterns *documentPatterns // nil until one is needed

	// See [run.identity].
	identities map[int]uint64
	forms      map[string]uint64
}

// A sink takes what the query that is running selects.
type sink struct {
	keeps bool // whether they go to run.nodes
	// streams says that results may be taken back, since no segment remembers them.
	streams bool
	count   int64
	last    Node
}

type visit struct {
	segment *segment
	at      int
}

// visited has the results of a visit: count of them, after those that the sink had before.
type visited struct {
	before, count int64
	last          Node
	end           int
}

// A repeat stands for count results at the index to, which are the same as those at from. They are copied
// only once their total is known, so that a path which selects too many is refused without the memory for them.
type repeat struct{ to, from, count int64 }

var runs = sync.Pool{New: func() any { return new(run) }}

// Select runs q on valid text. If it selects any nodes, it lends them to take, with the list of ends if it needed one.
func (q *Query) Select(text []byte, take func([]Node, scan.Ends)) error {
	r, _ := runs.Get().(*run)
	r.Text, r.root, r.sink = text, scan.SkipSpace(text, 0), sink{keeps: true, streams: !q.remembers}
	for _, constant := range q.constants {
		r.constants = append(r.constants, constant(r, r.root).prepared())
	}
	r.visit(q.segments, r.root)
	err := r.err
	if err == nil && len(r.nodes) > 0 {
		take(r.results(), r.Ends())
	}
	if pool.Keeps(cap(r.nodes)*mem.SizeOf[Node]() + cap(r.children)*mem.SizeOf[scan.Child]() + r.names.Size()) {
		*r = run{nodes: r.nodes[:0], children: r.children[:0], names: r.names}
		runs.Put(r)
	}
	return err
}

func (r *run) results() []Node {
	if len(r.repeats) == 0 {
		return r.nodes
	}
	all, rest := make([]Node, 0, r.count), r.nodes
	for _, again := range r.repeats {
		between := again.to - int64(len(all))
		all, rest = append(all, rest[:between]...), rest[between:]
		all = append(all, all[again.from:][:again.count]...)
	}
	return append(all, rest...)
}

// fail ends the run with an error, unless it has one.
func (r *run) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// tally runs a query of a filter from the node at i.
func (r *run) tally(q *Query, i int) (result outcome) {
	outer := r.sink
	r.sink = sink{streams: !q.remembers}
	if r.visit(q.segments, i); r.count == 1 {
		result = r.valueOf(r.last)
	}
	result.count, r.sink = r.count, outer
	return result
}

func (r *run) valueOf(n Node) outcome { return outcome{text: r.Text[n.Start:n.End], at: n.Start} }

func store[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// emit gives the sink a result.
func (r *run) emit(n Node) {
	if r.admit(1, n) && r.keeps {
		r.nodes = append(r.nodes, n)
	}
}

// admit counts some results that end with last, unless they are too many.
func (r *run) admit(count int64, last Node) bool {
	limit := int64(maxCount)
	if r.keeps {
		limit = spareResults + int64(len(r.Text))
	}
	if count > limit-r.count {
		if r.err == nil {
			r.err = fmt.Errorf("the path selects more than %d values", limit)
		}
		return false
	}
	r.count, r.last = r.count+count, last
	return true
}

// visit applies the segments to the value at i, and returns the end of that.
func (r *run) visit(segments []segment, i int) (end int) {
	if len(segments) == 0 {
		end = r.End(i)
		r.emit(Node{i, end})
		return end
	}
	switch s := &segments[0]; {
	case !scan.IsOpener(r.Text[i]) || r.err != nil:
		return r.End(i)
	case s.remembers:
		return r.recall(segments, i)
	case r.streams && !s.descends && len(s.selectors) == 1:
		return r.stream(segments, i)
	}
	return r.gather(segments, i)
}

// visitChild is visit for a value whose end is known.
func (r *run) visitChild(segments []segment, c scan.Child) {
	if len(segments) == 0 {
		r.emit(Node{c.Start, c.End})
	} else if scan.IsOpener(r.Text[c.Start]) {
		r.visit(segments, c.Start)
	}
}

// recall is gather, done once. Without it, $..a..b would search a subtree again for each a above it.
func (r *run) recall(segments []segment, i int) (end int) {
	v, known := r.visits[visit{&segments[0], i}]
	if !known {
		v.before = r.count
		v.end = r.gather(segments, i)
		v.count, v.last = r.count-v.before, r.last
		store(&r.visits, visit{&segments[0], i}, v)
	} else if v.count > 0 && r.admit(v.count, v.last) && r.keeps {
		r.repeats = append(r.repeats, repeat{r.count - v.count, v.before, v.count})
	}
	return v.end
}

// stream is visit for one selector. Where it can, it enters children as it meets them, and so passes no byte twice.
func (r *run) stream(segments []segment, i int) (end int) {
	s, rest, isObject := &segments[0].selectors[0], segments[1:], r.Text[i] == '{'
	switch {
	case s.kind == byName && isObject:
		before := r.sink
		at, found := r.Find(i+1, s.name)
		for ; found; at, found = r.Find(at, s.name) {
			if r.sink = before; r.keeps { // a repeated key takes back what came of the earlier one
				r.nodes = r.nodes[:r.count]
			}
			at = r.visit(rest, at)
		}
		return at
	case s.kind == byName, isObject && !s.triesAll():
		return r.End(i)
	case s.kind == byIndex && s.start >= 0:
		at, found := r.Advance(i+1, int(min(s.start, int64(len(r.Text)))))
		if found {
			at = r.Leave(r.visit(rest, at))
		}
		return at
	case s.triesAll() && !isObject:
		at, found := r.Next(i + 1)
		for ; found; at, found = r.Next(at) {
			if r.accepts(s, at) {
				at = r.visit(rest, at)
			} else {
				at = r.End(at)
			}
		}
		return at
	}
	return r.gather(segments, i)
}

func (r *run) accepts(s *selector, i int) bool {
	return s.kind == byWildcard || r.err == nil && s.filter(r, i).count != 0
}

// gather is visit for any segment, by way of a list of the children.
func (r *run) gather(segments []segment, i int) (end int) {
	defer r.dropChildren(len(r.children))
	children, end := r.listChildren(i)
	rest, isObject := segments[1:], r.Text[i] == '{'
	var byKey map[string]scan.Child
	if isObject && min(len(children), len(segments[0].selectors)) > maxSearched {
		byKey = r.index(children)
	}
	for n := range segments[0].selectors {
		switch s := &segments[0].selectors[n]; {
		case r.err != nil:
		case s.triesAll():
			for _, c := range children {
				if r.accepts(s, c.Start) {
					r.visitChild(rest, c)
				}
			}
		case s.kind == byName && byKey != nil:
			if c, found := byKey[s.name]; found {
				r.visitChild(rest, c)
			}
		case s.kind == byName && isObject:
			if at := slices.IndexFunc(children, func(c scan.Child) bool { return r.ValueOf(c.Key, s.name) != 0 }); at >= 0 {
				r.visitChild(rest, children[at])
			}
		case s.kind != byName && !isObject:
			for at := range s.indexes(len(children)) {
				r.visitChild(rest, children[at])
			}
		}
	}
	for n := 0; segments[0].descends && n < len(children); n++ {
		r.visitChild(segments, children[n])
	}
	return end
}

// maxSearched is the most names, or members, for which trying each name on each member is cheaper than a map.
const maxSearched = 16

func (r *run) index(members []scan.Child) map[string]scan.Child {
	byKey := make(map[string]scan.Child, len(members))
	for _, c := range members {
		byKey[mem.String(r.key(c))] = c
	}
	return byKey
}

// listChildren returns those of the array or object at i, and its end. Of members with equal keys it has the last.
// They are good until [run.dropChildren] is called with the earlier length of r.children.
func (r *run) listChildren(i int) (children []scan.Child, end int) {
	first, isObject := len(r.children), r.Text[i] == '{'
	at, found := r.Next(i + 1)
	for found {
		c := scan.Child{Start: at}
		if isObject {
			c = r.Member(at)
		} else {
			c.End = r.End(at)
		}
		r.children = append(r.children, c)
		at, found = r.Next(c.End)
	}
	children = r.children[first:]
	if !isObject || len(children) < 2 {
		return children, at
	}
	var seen scan.KeySet
	kept := len(children)
	for _, c := range slices.Backward(children) {
		if r.names.AddString(&seen, mem.String(r.key(c))) {
			kept--
			children[kept] = c
		}
	}
	r.names.Close(&seen)
	return children[kept:], at
}

func (r *run) dropChildren(length int) { r.children = r.children[:length] }

func (r *run) key(c scan.Child) []byte { return content(r.Text[c.Key:c.KeyEnd]) }
