package query

import "fmt"

// MergePatch returns a copy of data to which the JSON Merge Patch (RFC 7396) has been applied: an object is merged
// member by member, a null in it removes a member, and any other value replaces the old one. If the patch repeats a key,
// the last one counts. Malformed data gives the error of [Get], and a malformed patch gives [ErrBadPatch].
//
// It keeps bytes, indents new members and treats the repeated keys of data as [Patch] does. Of the limits of Patch, it
// can meet only that on new indentation.
func MergePatch(data, patch []byte) ([]byte, error) {
	t, changes, err := newTree(data, patch)
	if err != nil {
		return nil, err
	}
	t.merge(&t.root, nil, &changes)
	out := t.finish()
	if t.err != nil {
		return nil, fmt.Errorf("query: %w", t.err)
	}
	return out, nil
}

// merge applies a part of the patch to target, which is in parent.
func (t *tree) merge(target *child, parent *container, patch *value) {
	if target.kind() != Object || patch.kind() != Object {
		t.removeNulls(patch)
		target.value = *patch
		if parent != nil {
			parent.removeEarlier(target, always)
		}
		return
	}
	object, changes := t.open(&target.value, parent), t.open(patch, nil)
	if t.err != nil {
		return
	}
	changes.removeRepeats()
	if parent != nil {
		parent.removeEarlier(target, func(m *child) bool { return t.removeChanged(m, target, parent, patch) })
	}
	for change := changes.first; change != nil && t.err == nil; change = change.next {
		switch m := object.member(change.key); {
		case change.kind() == Null && m != nil:
			object.removeEarlier(m, always)
			object.removeMember(m)
		case change.kind() == Null:
		case m != nil:
			t.merge(m, object, &change.value)
		default:
			t.removeNulls(&change.value)
			t.addMember(object, change.key, change.quotedKey()).value = change.value
		}
	}
}

// removeNulls turns a part of the patch into what it gives when there is no object to merge it with.
func (t *tree) removeNulls(patch *value) {
	if patch.kind() != Object {
		return
	}
	if c := t.open(patch, nil); c != nil {
		c.removeRepeats()
		for m := c.first; m != nil; m = m.next {
			if m.kind() == Null {
				c.removeMember(m)
			}
			t.removeNulls(&m.value)
		}
	}
}

// removeChanged removes from a hidden member what the patch is about to set or delete in the visible one, which is in
// parent and may be nil. If it reports true, the caller must remove the hidden member whole. It goes through the hidden
// members, and not those of the patch, because there can be many hidden values for one patch.
func (t *tree) removeChanged(hidden, visible *child, parent *container, patch *value) (isOld bool) {
	if visible == nil || visible.kind() != Object || patch.kind() != Object {
		return true
	}
	if hidden.kind() != Object {
		return false
	}
	old, object, changes := t.open(&hidden.value, nil), t.open(&visible.value, parent), t.open(patch, nil)
	if t.err != nil {
		return false
	}
	for m := old.first; m != nil; m = m.next {
		if change := changes.member(m.key); change != nil && t.removeChanged(m, object.member(m.key), object, &change.value) {
			old.removeMember(m)
		}
	}
	return false
}
