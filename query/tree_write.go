package query

import (
	"cmp"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// finish returns the text of the tree, or nil if a limit has been exceeded.
func (t *tree) finish() []byte {
	size := len(t.around[0]) + t.size(&t.root.value, 0) + len(t.around[1])
	if t.err != nil {
		return nil
	}
	out := append(make([]byte, 0, size), t.around[0]...)
	return append(t.root.appendTo(out), t.around[1]...)
}

// size returns the length of the text of v. Moves can nest opened values without bound, so it fails where they are too
// deep. That also bounds the recursion of appendTo, which must be called after it.
func (t *tree) size(v *value, depth int) int {
	c := v.opened
	if c == nil {
		return v.end - v.start
	}
	if depth == scan.MaxDepth {
		t.failTooDeep()
		return 0
	}
	size := len("[]") + len(c.lead) + len(c.trail)
	for m := c.first; m != nil; m = m.next {
		size += len(c.separatorBefore(m)) + len(m.label) + t.size(&m.value, depth+1)
	}
	return size
}

func (v *value) appendTo(out []byte) []byte {
	c, text := v.opened, v.text()
	if c == nil {
		return append(out, text...)
	}
	out = append(append(out, text[0]), c.lead...)
	for m := c.first; m != nil; m = m.next {
		out = m.appendTo(append(append(out, c.separatorBefore(m)...), m.label...))
	}
	return append(append(out, c.trail...), text[len(text)-1])
}

// separatorBefore gives the first child none. So a removed child takes with it the comma before it, or else the one
// after it, as with [Delete].
func (c *container) separatorBefore(m *child) string {
	if m == c.first {
		return ""
	}
	return cmp.Or(m.separator, c.comma)
}
