package decode

import (
	"slices"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/mem"
)

// Slice decodes a slice. Its elements must have no methods that could keep their
// address; [SliceInPlace] is for those.
func Slice[S ~[]E, E any](d *Decoder, i int, p *S, element Func[E]) int {
	if cap(*p) > 0 {
		return SliceInPlace(d, i, p, element)
	}
	i, found := d.open(i, '[', p)
	if found != filled {
		resetSlice(p, found)
		return i
	}

	scratch := pile[E]{shelf: typedShelf[E](d)}
	if guess := scratch.shelf.guess; guess > 0 {
		first := make(S, guess)
		for n := range first {
			*p = first[:n+1]
			var more bool
			if i, more = d.more(element(d, i, &first[n]), ']'); !more {
				scratch.shelf.learn(n+1, mem.SizeOf[E]())
				return i
			}
		}
		// A method that recovered from a panic in those elements has replaced the shelves.
		scratch = pile[E]{shelf: typedShelf[E](d), full: [][]E{first}, total: guess}
	}
	scratch.chunk = scratch.shelf.take()
	for more := true; more; {
		if scratch.used == len(scratch.chunk) {
			scratch.grow(d)
		}
		i = element(d, i, &scratch.chunk[scratch.used])
		if scratch.used++; d.at(i) == ',' {
			i = d.hop(i + 1)
		} else {
			i, more = d.more(i, ']')
		}
	}

	last := scratch.chunk[:scratch.used]
	switch {
	case scratch.full != nil:
		*p = slices.Concat(append(scratch.full, last)...)
	case scratch.shelf.flat && len(last)*mem.SizeOf[E]() <= maxShared:
		*p = carve[E](d, i, len(last))
		copy(*p, last)
	default:
		// In this form the compiler does not clear what it is about to fill.
		result := make([]E, len(last))
		copy(result, last)
		*p = result
	}
	if !scratch.shelf.flat {
		scratch.shelf.learn(len(*p), mem.SizeOf[E]())
	}
	scratch.release()
	return i
}

// SliceInPlace decodes a slice as encoding/json does: into the elements that its
// array already has, growing it as needed.
func SliceInPlace[S ~[]E, E any](d *Decoder, i int, p *S, element Func[E]) int {
	i, found := d.open(i, '[', p)
	if found != filled {
		resetSlice(p, found)
		return i
	}
	n := 0
	for more := true; more; n++ {
		if n == cap(*p) {
			*p = slices.Grow(*p, growth(n, mem.SizeOf[E]()))
		}
		if n >= len(*p) {
			*p = (*p)[:n+1]
		}
		if i = element(d, i, &(*p)[n]); d.at(i) == ',' {
			i = d.hop(i + 1)
		} else {
			i, more = d.more(i, ']')
		}
	}
	if dialect.CutsSlicesOnStop || d.state == running {
		*p = (*p)[:n]
	}
	return i
}

// growth returns how many elements of the given size to add room for, to a full slice of n.
// Starting with a few saves the allocations for one and for two.
func growth(n, size int) int {
	const few, fewBytes = 4, 512
	if n > 0 {
		return 1
	}
	return max(1, min(few, fewBytes/max(size, 1)))
}

func resetSlice[S ~[]E, E any](p *S, found opening) {
	switch found {
	case empty:
		*p = S{}
	case null:
		*p = nil
	}
}
