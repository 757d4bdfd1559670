package jsonpath

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/pointer"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// Each pointer repeats the keys above its node, so together they can have the square of the document's size. These
// limits on their bytes let every value of a document have a pointer of 128 bytes, since a value and its comma take two.
const (
	basePointerBytes    = 1 << 24
	pointerBytesPerByte = 64
)

// Locate is [Query.Select], but returns the JSON Pointer of each node. It finds those in a walk of its own, so that
// Select need not keep track of where it is.
func (q *Query) Locate(text []byte) ([]string, error) {
	limit := basePointerBytes + pointerBytesPerByte*int64(len(text))
	l := locator{Walker: scan.Walker{Text: text}, bytesLeft: limit}
	err := q.Select(text, func(nodes []Node, _ scan.Ends) {
		l.pending, l.pointers = make([]match, len(nodes)), make([]string, len(nodes))
		for n, node := range nodes {
			l.pending[n] = match{node.Start, n}
		}
	})
	if err != nil || len(l.pending) == 0 {
		return nil, err
	}
	slices.SortFunc(l.pending, func(a, b match) int { return cmp.Compare(a.start, b.start) })
	l.visit(scan.SkipSpace(text, 0), len(text))
	if l.bytesLeft < 0 {
		return nil, fmt.Errorf("the pointers of the selected values have more than %d bytes", limit)
	}
	return l.pointers, nil
}

// A match is the offset of a selected node, and its index in the result.
type match struct{ start, index int }

// A locator is the state of one call of Locate.
type locator struct {
	scan.Walker
	pending   []match // those that have no pointer yet, in the order of the text
	current   []byte  // the pointer of the value that is being visited
	pointers  []string
	bytesLeft int64
}

// visit gives a pointer to the matches in the value from start to end.
func (l *locator) visit(start, end int) {
	if l.pending[0].start == start {
		l.bytesLeft -= int64(len(l.current))
		for p := string(l.current); l.hasMatchBefore(start + 1); l.pending = l.pending[1:] {
			l.pointers[l.pending[0].index] = p
		}
	}
	isObject, length := l.Text[start] == '{', len(l.current)
	for n, at := 0, start+1; l.hasMatchBefore(end); n++ {
		at, _ = l.Next(at)
		c := scan.Child{Start: at}
		if isObject {
			c = l.Member(at)
		} else {
			c.End = l.End(at)
		}
		at = c.End
		switch {
		case !l.hasMatchBefore(c.End):
			continue
		case isObject:
			l.current = pointer.AppendKey(l.current[:length], mem.String(Unquote(l.Text[c.Key:c.KeyEnd])))
		default:
			l.current = strconv.AppendInt(append(l.current[:length], '/'), int64(n), 10)
		}
		l.visit(c.Start, c.End)
	}
}

// hasMatchBefore reports false once the limit is exceeded, which ends the walk.
func (l *locator) hasMatchBefore(offset int) bool {
	return len(l.pending) > 0 && l.pending[0].start < offset && l.bytesLeft >= 0
}
