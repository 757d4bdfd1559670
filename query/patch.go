package query

import (
	"cmp"
	"fmt"

	"github.com/briskjson/briskjson/internal/kernel/pointer"
)

// Patch returns a copy of data to which the JSON Patch (RFC 6902) has been applied. If any operation fails, it returns
// only a [*PatchError]. Malformed data gives the error of [Get], and a patch that is no JSON array gives [ErrBadPatch].
//
// All bytes that the patch does not change are kept. Values are copied as they are written, and a new member or element
// is indented like its neighbours. Repeated keys are treated as by [Set] and [Delete].
//
// Time and memory grow with the sum of the sizes of data and patch. To keep it so, Patch fails with [ErrPatchLimit] if:
//   - copies and new indentation come to more than 2²⁶ bytes, plus 16 for each byte of data and patch;
//   - it must visit more than 2²⁰ values plus one for each such byte, which takes edits of many large copies, or many
//     edits below a key that is repeated many times;
//   - the result would nest deeper than 10,000 levels.
func Patch(data, patch []byte) ([]byte, error) {
	t, list, err := newTree(data, patch)
	if err != nil {
		return nil, err
	}
	operations, err := parseOperations(list)
	if err != nil {
		return nil, err
	}
	p := patcher{tree: t}
	for n := range operations {
		// A limit makes values seem to be missing, so its error comes first.
		if err := p.apply(&operations[n]); err != nil || t.err != nil {
			return nil, operations[n].failure(n, cmp.Or(t.err, err))
		}
	}
	out := t.finish()
	if p.hasMovedDown && t.err == nil {
		t.checkDepth(out, 0)
	}
	if t.err != nil {
		return nil, fmt.Errorf("query: %w", t.err)
	}
	return out, nil
}

// A patcher applies the operations of a JSON Patch.
type patcher struct {
	*tree
	steps []pointer.Step // reused for each pointer
	// hasMovedDown says that the depth of the result must be checked. To check each move would be to read its value each time.
	hasMovedDown bool
	// hasMetRepeat says that a pointer has led through a repeated key. Until then, there are no old values to look for.
	hasMetRepeat bool
	hasRemoved   bool // see [patcher.removeOld]
}

func (p *patcher) apply(o *operation) error {
	switch o.op {
	case "remove":
		return p.remove(o.path)
	case "move":
		return p.move(o.from, o.path)
	case "copy":
		return p.copy(o.from, o.path)
	case "test":
		return p.test(o.path, &o.value)
	}
	err := p.put(o.path, o.value, o.op == "add")
	p.checkDepth(o.value.bytes(), len(p.steps))
	return err
}

func (p *patcher) move(from, to string) error {
	_, found := p.find(from)
	if found == nil {
		return notFound(from)
	}
	if from == to {
		return nil
	}
	v, depth := found.value, len(p.steps)
	p.removeOld(&p.root, nil, p.steps, nil)
	err := p.put(to, v, true)
	p.hasMovedDown = p.hasMovedDown || len(p.steps) > depth
	return err
}

func (p *patcher) copy(from, to string) error {
	_, found := p.find(from)
	if found == nil {
		return notFound(from)
	}
	v := found.value
	size := p.size(&v, 0)
	if !p.spend(0, size) {
		return p.err
	}
	// Text never changes, so a copy can share it. A value that has been opened is turned back into text first.
	if v.opened != nil {
		v = wholeValue(v.appendTo(make([]byte, 0, size)))
	}
	err := p.put(to, v, true)
	p.checkDepth(v.bytes(), len(p.steps))
	return err
}

func (p *patcher) test(path string, want *value) error {
	parent, found := p.find(path)
	switch {
	case found == nil:
		return notFound(path)
	case found.opened == nil && found.text() == want.text(), p.equal(&found.value, want, parent):
		return nil
	}
	return ErrTestFailed
}

func (p *patcher) remove(path string) error {
	p.steps = pointer.AppendSteps(p.steps[:0], path)
	p.hasRemoved = false
	p.removeOld(&p.root, nil, p.steps, nil)
	if !p.hasRemoved {
		return notFound(path)
	}
	return nil
}

// put is the operation "add", or else "replace".
func (p *patcher) put(path string, v value, adds bool) error {
	parent, target := p.find(path)
	if adds && parent != nil {
		target = p.makePlace(parent, target, &p.steps[len(p.steps)-1])
	}
	p.hasRemoved = false
	if p.hasMetRepeat {
		p.removeOld(&p.root, nil, p.steps, cmp.Or(target, new(child)))
	}
	switch {
	case target != nil:
		target.value = v
		return nil
	case p.hasRemoved:
		return errOnlyHidden
	}
	return notFound(path)
}

// makePlace returns the child that an added value goes in, if any, given the one that is at its last step now.
func (p *patcher) makePlace(c *container, present *child, step *pointer.Step) *child {
	switch {
	case c.isObject && present == nil:
		return p.addMember(c, step.Key, string(quoteKey(step.Key)))
	case c.isObject:
		return present
	case step.Key == "-":
		step.Index = c.length
	case step.Index < 0 || step.Index > c.length:
		return nil
	}
	return p.addElement(c, step.Index, present)
}

// find reads a pointer into p.steps. It returns the child that is there and the array or object that holds it, or nil
// for each that does not exist.
func (p *patcher) find(path string) (parent *container, found *child) {
	p.steps = pointer.AppendSteps(p.steps[:0], path)
	found = &p.root
	for _, step := range p.steps {
		if found == nil {
			return nil, nil
		}
		if parent = p.open(&found.value, parent); parent == nil {
			return nil, nil
		}
		found = parent.child(step)
		p.hasMetRepeat = p.hasMetRepeat || found != nil && found.earlier != nil
	}
	return parent, found
}

// removeOld is [editor.visit] for a tree. It removes the values at the steps below from, under every repetition of each
// key, and sets hasRemoved if there are any. It spares target, which is nil for a removal. If it reports true, the
// caller must remove from whole.
func (p *patcher) removeOld(from *child, parent *container, steps []pointer.Step, target *child) (isOld bool) {
	if len(steps) == 0 {
		p.hasRemoved = p.hasRemoved || from != target
		return from != target
	}
	c := p.open(&from.value, parent)
	if !p.spend(1, len(steps[0].Key)) || c == nil {
		return false
	}
	found := c.child(steps[0])
	if found == nil {
		return false
	}
	c.removeEarlier(found, func(m *child) bool { return p.removeOld(m, c, steps[1:], target) })
	switch {
	case !p.removeOld(found, c, steps[1:], target):
	case c.isObject:
		c.removeMember(found)
	case target == nil:
		c.removeElement(steps[0].Index, found)
	default:
		return true // The next element must not move to the pointer, so its array goes too.
	}
	return false
}
