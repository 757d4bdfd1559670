package decode

import (
	"bytes"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// segment is scratch for a sliceDecoder.
type segment struct {
	elements mem.Ref
	length   int
}

// stack returns the scratch that d has for this type of slice.
func (p *sliceDecoder) stack(d *Decoder) *segmentStack[segment] {
	return segmentStackFor[segment](d, p.id, p.elem.NilPointer())
}

// decodeInScratch allocates the slice once, at its size. Against [sliceDecoder.decodeInPlace] that saves a tenth of
// the time on the benchmark's documents, and 30% on those with many lists. The slice may have its first elements already.
func (p *sliceDecoder) decodeInScratch(d *Decoder, i int, v mem.Ref, stack *segmentStack[segment]) int {
	var buf [2]segment
	first, total := v.Elements()
	full, size := buf[:0], p.elem.Size
	if total > 0 {
		full = append(full, segment{first, total})
	}
	c, used, more := stack.take(), 0, true
	for more {
		if used == c.length {
			if p.countsRest(d, used) {
				break
			}
			total += used
			if used > 0 {
				full = append(full, c)
			}
			c = newSegment(p.typ, &p.ops, segmentLen(total, size))
			stack.replace(d, c, (c.length-used)*size)
			used = 0
		}
		i = p.element.Load()(d, i, c.elements.Index(used, size))
		used++
		if d.at(i) == ',' {
			i = d.skipShortSpace(i + 1)
		} else {
			i, more = d.more(i, ']')
		}
	}
	stack.level--

	length := total + used
	switch {
	case more:
		if p.join(d, v, full, segment{c.elements, used}, length+d.countElements(i)); d.state != running {
			return d.text.Len
		}
		return p.decodeInPlace(d, i, v, length)
	case !mem.Aliases || !stack.noPointers:
		stack.learn(length, size)
	case d.arena == nil:
		p.storeBytes(d, i, v, full, segment{c.elements, used})
		return i
	}
	p.join(d, v, full, segment{c.elements, used}, length)
	return i
}

// countsRest reports whether to count the remaining elements and decode them in place, after a full segment of the given
// length. Further segments would be garbage, which for all but small elements costs more than a pass over their text.
// Under v2 the text may be only a window on the input.
func (p *sliceDecoder) countsRest(d *Decoder, length int) bool {
	const minSize = 32
	return p.elem.Size >= minSize && (length+1)*p.elem.Size > maxSegmentSize && length > 0 && !d.isV2()
}

// countElements returns how many elements the open array has from i on. It checks only enough that garbage is given no
// memory, and that an array with no end is not walked again from within. For those it fails.
func (d *Decoder) countElements(i int) (n int) {
	w := &d.input.walker
	w.Text = d.text.Bytes.Slice(0, d.text.Len)
	for i = d.text.SkipSpace(i); scan.KindOf(d.at(i)) != scan.NoKind; i = d.text.SkipSpace(i + 1) {
		end := w.End(i)
		if end == 0 {
			break
		}
		if i, n = d.text.SkipSpace(end), n+1; d.at(i) == ']' {
			w.Text = nil
			return n
		} else if d.at(i) != ',' {
			break
		}
	}
	w.Text = nil
	d.fail()
	return 0
}

// join makes the slice at v from its segments, with the given capacity. It leaves the last one zero, for its next use.
func (p *sliceDecoder) join(d *Decoder, v mem.Ref, full []segment, last segment, capacity int) {
	if d.arena != nil {
		p.reserve(d, v, capacity)
		capacity = 0
	}
	for _, part := range full {
		p.ops.Refill(v, part.elements, part.length, capacity, false)
		capacity = 0
	}
	p.ops.Refill(v, last.elements, last.length, capacity, true)
}

// storeBytes makes the slice that ends at i from its segments. With no pointers, the elements are only bytes.
func (p *sliceDecoder) storeBytes(d *Decoder, i int, v mem.Ref, full []segment, last segment) {
	scratch := last.elements.Bytes(last.length * p.elem.Size)
	if len(full) == 0 {
		v.SetElements(d.allocBytes(i, scratch), last.length)
	} else {
		parts := make([][]byte, len(full), len(full)+1)
		for n, c := range full {
			parts[n] = c.elements.Bytes(c.length * p.elem.Size)
		}
		all := bytes.Join(append(parts, scratch), nil)
		v.SetElements(all, len(all)/p.elem.Size)
	}
	clear(scratch)
}

// newSegment returns the elements of a new slice of type t.
func newSegment(t *mem.Type, slices *mem.SliceOps, length int) segment {
	slice := t.New()
	slices.Reserve(slice, length)
	slice.SetLen(length)
	elements, _ := slice.Elements()
	return segment{elements, length}
}
