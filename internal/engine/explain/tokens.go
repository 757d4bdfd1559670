package explain

import (
	"iter"
	"sort"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// token is a key, a scalar or an opening bracket within the input.
type token struct {
	input      []byte
	start, end int
	isKey      bool
	// parents has the arrays and objects around the token. It is valid until the next token.
	parents *scan.PathStack
}

func (t token) text() []byte { return t.input[t.start:t.end] }

// content returns a string unquoted, and any other token as it is.
func (t token) content() string {
	if s, ok := scan.UnquoteString(t.text()); ok {
		return s
	}
	return string(t.text())
}

func (t token) spells(s string) bool { return string(t.text()) == s || t.content() == s }

// path returns the steps from the top-level value to t.
func (t token) path() []scan.Step { return t.parents.Steps(t.input, t.start) }

// startAt returns the offset of the value at the given depth that holds t, or that of t itself past the last one.
func (t token) startAt(depth int) int {
	if depth < t.parents.Depth() {
		return t.parents.Bracket(depth)
	}
	return t.start
}

// callDepth returns the depth of the value that is t or holds it, and whose text starts at base, with or without
// the space before it. A Decoder, or a method that calls Unmarshal, counts offsets from there.
// It returns noMatch if there is no such value.
func (t token) callDepth(base int) int {
	if base < 0 || base > t.start {
		return noMatch
	}
	depth := sort.Search(t.parents.Depth(), func(depth int) bool { return t.startAt(depth) >= base })
	start, followsToken := t.startAt(depth), base == 0 || !scan.IsSpace(t.input[base-1])
	if base == start || followsToken && scan.SkipSpace(t.input, base) == start {
		return depth
	}
	return noMatch
}

// wholeCallDepth is [token.callDepth] for a call whose value is also known to end length bytes after base.
func (t token) wholeCallDepth(base, length int) int {
	depth, end := t.callDepth(base), base+length
	if depth == noMatch || scan.Skip(t.input[:min(end, len(t.input))], t.startAt(depth), scan.MaxDepth) != end {
		return noMatch
	}
	return depth
}

// tokens yields each token of a series of values. It stops at the first one that is malformed.
func tokens(input []byte) iter.Seq[token] {
	return func(yield func(token) bool) {
		t := token{input: input, parents: new(scan.PathStack)}
		for {
			if t.start = scan.SkipSpace(input, t.end); t.start == len(input) {
				return
			}
			c, depth := input[t.start], t.parents.Depth()
			t.end = t.start + 1
			if c == ',' || c == ':' || scan.IsCloser(c) {
				t.parents.Visit(input, t.start)
				continue
			}
			if !scan.IsOpener(c) {
				t.end = scan.Skip(input, t.start, 0)
			}
			// Within an object, keys and values alternate.
			t.isKey = !t.isKey && depth > 0 && input[t.startAt(depth-1)] == '{'
			if t.end == 0 || depth > scan.MaxDepth || !yield(t) {
				return
			}
			if scan.IsOpener(c) {
				t.parents.Visit(input, t.start)
			}
		}
	}
}
