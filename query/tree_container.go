package query

import (
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/pointer"
)

// A container is an array or object that has been opened. Its children are a linked list. If that is long and is
// searched often, it gets an index.
type container struct {
	isObject    bool
	first, last *child
	length      int

	searches int
	byKey    map[string]*child // has the last member with each key
	byIndex  *rope

	layout
}

// A child is a member or an element.
type child struct {
	value
	// separator is the comma before the child with the space around it, if its source or a neighbour has shown one.
	separator string
	// label is the text of a member up to its value, and key is that key unescaped.
	label, key     string
	previous, next *child
	// earlier is the preceding member with the same key. It is set for a member that [container.member] has returned,
	// and for those that it leads to.
	earlier *child
}

func (m *child) quotedKey() string { return m.label[:strings.LastIndexByte(m.label, '"')+1] }

const (
	// maxUnindexed is the length up to which going through a list takes about as long as using an index.
	maxUnindexed = 16
	// searchesBeforeIndexing is about how many searches of a list cost as much as making its index.
	searchesBeforeIndexing = 8
)

// needsIndex counts a search, and reports whether it is one too many to go through the list.
func (c *container) needsIndex() bool {
	c.searches++
	return c.length > maxUnindexed && c.searches > searchesBeforeIndexing
}

// child returns the member or element that a step of a pointer names, or nil.
func (c *container) child(step pointer.Step) *child {
	if c.isObject {
		return c.member(step.Key)
	}
	return c.element(step.Index)
}

// member returns the last member with the key, or nil.
func (c *container) member(key string) (found *child) {
	if c.byKey != nil || c.needsIndex() {
		return c.keyIndex()[key]
	}
	for m := c.first; m != nil; m = m.next {
		if m.key == key {
			m.earlier, found = found, m
		}
	}
	return found
}

func (c *container) keyIndex() map[string]*child {
	if c.byKey == nil {
		c.byKey = make(map[string]*child, c.length)
		for m := c.first; m != nil; m = m.next {
			m.earlier, c.byKey[m.key] = c.byKey[m.key], m
		}
	}
	return c.byKey
}

// element returns the element at the index, or nil.
func (c *container) element(index int) *child {
	if index < 0 || index >= c.length {
		return nil
	}
	if c.byIndex == nil && c.needsIndex() {
		c.byIndex = new(rope)
		for e := c.first; e != nil; e = e.next {
			c.byIndex.insert(c.byIndex.length, e)
		}
	}
	if c.byIndex != nil {
		return c.byIndex.at(index)
	}
	e := c.first
	for range index {
		e = e.next
	}
	return e
}

func (c *container) appendMember(m *child) {
	c.link(m, nil)
	if c.byKey != nil {
		c.byKey[m.key] = m
	}
}

// insertElement puts e at the index, where next is now.
func (c *container) insertElement(index int, e, next *child) {
	c.link(e, next)
	if c.byIndex != nil {
		c.byIndex.insert(index, e)
	}
}

// removeMember removes a member. Unless c is searched no more, that must be the last with its key.
func (c *container) removeMember(m *child) {
	c.unlink(m)
	if c.byKey != nil && m.earlier != nil {
		c.byKey[m.key] = m.earlier
	} else {
		delete(c.byKey, m.key)
	}
}

func (c *container) removeElement(index int, e *child) {
	c.unlink(e)
	if c.byIndex != nil {
		c.byIndex.remove(index)
	}
}

// removeEarlier removes the earlier members with the key of last for which isOld reports true.
func (c *container) removeEarlier(last *child, isOld func(*child) bool) {
	for m := last.earlier; m != nil; m = m.earlier {
		if isOld(m) {
			c.unlink(m)
			last.earlier = m.earlier
		} else {
			last = m
		}
	}
}

func always(*child) bool { return true }

// removeRepeats leaves only the last member with each key.
func (c *container) removeRepeats() {
	for m := c.last; m != nil; m = m.previous {
		c.removeEarlier(c.member(m.key), always)
	}
}

// link puts m before next, or at the end if that is nil.
func (c *container) link(m, next *child) {
	toPrevious := c.linkBack(next)
	m.previous, m.next = *toPrevious, next
	*c.linkForward(m.previous), *toPrevious = m, m
	c.length++
}

// unlink leaves the links of m itself, so that a loop can go on from there.
func (c *container) unlink(m *child) {
	*c.linkForward(m.previous), *c.linkBack(m.next) = m.next, m.previous
	c.length--
}

// linkForward returns the link to what follows m, for which nil stands for the opening bracket.
func (c *container) linkForward(m *child) **child {
	if m == nil {
		return &c.first
	}
	return &m.next
}

// linkBack returns the link to what precedes m, for which nil stands for the closing bracket.
func (c *container) linkBack(m *child) **child {
	if m == nil {
		return &c.last
	}
	return &m.previous
}
