package query

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/pointer"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// A trie follows any number of pointers through valid text in one pass. It has a node for each distinct prefix of a
// pointer. Node 0 is the document, and a node comes after its parent.
type trie struct {
	nodes    []trieNode
	children map[trieEdge]int
	key      []byte // scratch for a key that must be decoded
}

type trieEdge struct {
	parent int
	key    string
}

type trieNode struct {
	parent      int
	hasChildren bool
	elements    []trieElement // the children whose keys are indexes
	found       span          // the latest value that was met here
}

type trieElement struct{ index, node int }

// findByTrie stores in values what each pointer leads to in valid text.
func findByTrie(text []byte, pointers []string, values []Value) {
	t := trie{nodes: make([]trieNode, 1, 1+len(pointers)), children: make(map[trieEdge]int, len(pointers))}
	targets := make([]int, len(pointers))
	var steps []pointer.Step
	for n, p := range pointers {
		// The trie keeps a copy, so that the caller's pointers do not escape to the heap.
		steps = pointer.AppendSteps(steps[:0], strings.Clone(p))
		targets[n] = t.add(steps)
	}
	for n := range t.nodes {
		slices.SortFunc(t.nodes[n].elements, func(a, b trieElement) int { return cmp.Compare(a.index, b.index) })
	}
	t.visit(&scan.Walker{Text: text}, scan.SkipSpace(text, 0), 0)
	// A value that starts before its parent's was found under a key that was repeated later, and does not count.
	for n := range t.nodes {
		node := &t.nodes[n]
		if parent := t.nodes[node.parent].found; parent.end == 0 || node.found.start < parent.start {
			node.found = span{}
		}
	}
	for n, target := range targets {
		values[n] = t.nodes[target].found.in(text)
	}
}

// add returns the node that the steps lead to.
func (t *trie) add(steps []pointer.Step) (node int) {
	for _, step := range steps {
		edge := trieEdge{node, step.Key}
		if node = t.children[edge]; node != 0 {
			continue
		}
		node = len(t.nodes)
		t.children[edge], t.nodes = node, append(t.nodes, trieNode{parent: edge.parent})
		parent := &t.nodes[edge.parent]
		parent.hasChildren = true
		if step.Index >= 0 {
			parent.elements = append(parent.elements, trieElement{step.Index, node})
		}
	}
	return node
}

// visit records the value at i in a node, and the values within it in the nodes below. It returns that value's end.
func (t *trie) visit(w *scan.Walker, i, node int) (end int) {
	switch {
	case t.nodes[node].hasChildren && w.Text[i] == '{':
		end = t.visitMembers(w, i+1, node)
	case w.Text[i] == '[':
		end = t.visitElements(w, i+1, node)
	default:
		end = w.End(i)
	}
	t.nodes[node].found = span{i, end}
	return end
}

func (t *trie) visitMembers(w *scan.Walker, i, node int) (end int) {
	at, more := w.Next(i)
	for ; more; at, more = w.Next(at) {
		keyEnd := w.End(at)
		key := w.Text[at+1 : keyEnd-1]
		if bytes.IndexByte(key, '\\') >= 0 || !utf8.Valid(key) {
			t.key = scan.AppendUnquoted(t.key[:0], w.Text[at:keyEnd])
			key = t.key
		}
		if child := t.children[trieEdge{node, mem.String(key)}]; child != 0 {
			at = t.visit(w, w.ValueAfter(keyEnd), child)
		} else {
			at = w.End(w.ValueAfter(keyEnd))
		}
	}
	return at
}

func (t *trie) visitElements(w *scan.Walker, i, node int) (end int) {
	passed := 0
	for _, element := range t.nodes[node].elements {
		at, found := w.Advance(i, element.index-passed)
		if !found {
			return at
		}
		i, passed = t.visit(w, at, element.node), element.index+1
	}
	return w.Leave(i)
}
