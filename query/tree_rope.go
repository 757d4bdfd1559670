package query

import "slices"

// A rope finds, inserts and removes the elements of an array by their index, in logarithmic time. It is a B-tree whose
// nodes count the elements below them. Nodes are never merged, since only insertions make it deeper.
type rope struct {
	length int
	// A leaf has elements, and any other node has parts.
	elements []*child
	parts    []*rope
}

// maxRopeWidth is the most elements or parts in a node. Going through that many takes about as long as a cache miss.
const maxRopeWidth = 32

// locate returns the number of the part that has the index, and the index within that. The end is in the last part.
func (r *rope) locate(index int) (part, rest int) {
	last := len(r.parts) - 1
	if before := r.length - r.parts[last].length; index >= before {
		return last, index - before
	}
	for ; index >= r.parts[part].length; part++ {
		index -= r.parts[part].length
	}
	return part, index
}

func (r *rope) at(index int) *child {
	if r.parts == nil {
		return r.elements[index]
	}
	part, rest := r.locate(index)
	return r.parts[part].at(rest)
}

func (r *rope) remove(index int) {
	if r.parts == nil {
		r.elements = slices.Delete(r.elements, index, index+1)
	} else {
		part, rest := r.locate(index)
		r.parts[part].remove(rest)
	}
	r.length--
}

func (r *rope) insert(index int, e *child) {
	if right := r.insertBelow(index, e); right != nil {
		*r = rope{length: r.length + right.length, parts: []*rope{new(*r), right}}
	}
}

// insertBelow is insert, but if r becomes too wide, it splits off the second half and returns that.
func (r *rope) insertBelow(index int, e *child) (right *rope) {
	if r.parts == nil {
		r.elements = slices.Insert(r.elements, index, e)
	} else {
		part, rest := r.locate(index)
		if split := r.parts[part].insertBelow(rest, e); split != nil {
			r.parts = slices.Insert(r.parts, part+1, split)
		}
	}
	r.length++
	switch {
	case len(r.elements) > maxRopeWidth:
		right = &rope{elements: cutSecondHalf(&r.elements)}
		right.length = len(right.elements)
	case len(r.parts) > maxRopeWidth:
		right = &rope{parts: cutSecondHalf(&r.parts)}
		for _, part := range right.parts {
			right.length += part.length
		}
	default:
		return nil
	}
	r.length -= right.length
	return right
}

func cutSecondHalf[T any](all *[]T) []T {
	half := len(*all) / 2
	second := append(make([]T, 0, maxRopeWidth+1), (*all)[half:]...)
	*all = (*all)[:half]
	return second
}
