package decode

import (
	"bytes"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// newSliceFunc returns the Func for a slice. It must not be inlined, or the calls within its closure would not be.
//
//go:noinline
func newSliceFunc(tk typeKey, shape schema.Shape) Func {
	t, elem := tk.Mem(), tk.Elem(shape.Use)
	p := &sliceDecoder{
		typ: t, elem: elem.Mem(), ops: mem.SliceOpsOf(t, tk.ContainerFunc()), id: scratchID(t),
		inPlace: shape.Form == schema.Bytes || elem.AnyInline(mayKeepAddress), clears: shape.Steps.Has(schema.ClearElements),
	}
	lazily(&p.element, elem)
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.skipOneSpace(i); d.text.Bytes.U16(i) == '['|']'<<8 && d.depthLeft > 0 {
			v.SetEmpty()
			return i + len("[]")
		}
		i, found := d.open(i, '[', p.typ.NilPointer())
		switch {
		case found == empty:
			v.SetEmpty()
		case found == null:
			v.SetNil()
		case found == mismatched:
		case v.Cap() > 0:
			return p.decodeInPlace(d, i, v)
		case p.inPlace:
			return p.decodeAtExpectedLen(d, i, v)
		default:
			return p.decodeInScratch(d, i, v)
		}
		return i
	}
}

// mayKeepAddress reports whether decoding runs a user's method on the address of a value. The method could keep
// that address, so such a value must be decoded in its final place and not in scratch.
func mayKeepAddress(tk typeKey) bool {
	const methods = schema.Unmarshalers | schema.UnmarshalEasyJSON | schema.UnmarshalUnknown
	t := tk.SchemaType()
	if EngineOf(tk.Root()).HasFunction(tk.Type()) {
		return true
	}
	return tk.Type().Kind() != reflect.Interface && (t.Kind() == reflect.Invalid && tk.WithRootOptions(tk.Type(), 0).AnyInline(mayKeepAddress) ||
		schema.SpecialOf(t) == schema.Ordinary && t.Methods().OnPointer.Has(methods))
}

// sliceDecoder decodes a slice of any type.
type sliceDecoder struct {
	typ, elem *mem.Type
	element   lazyFunc
	ops       mem.SliceOps
	// id is what its scratch is filed under.
	id uintptr
	// inPlace keeps the elements out of scratch, and clears makes zero those that are reused.
	inPlace, clears bool
}

// segment is scratch for a sliceDecoder.
type segment struct {
	elements mem.Ref
	length   int
}

// decodeInPlace grows the slice as append does. It serves a slice that has capacity already, which encoding/json
// reuses, and elements whose methods may keep their address.
func (p *sliceDecoder) decodeInPlace(d *Decoder, i int, v mem.Ref) int {
	n := 0
	for more := true; more; n++ {
		if n == v.Cap() {
			v.Value(p.typ).Grow(growth(n, p.elem.Size))
		}
		if _, length := v.Elements(); n >= length {
			v.SetLen(n + 1)
		}
		elements, _ := v.Elements()
		element := elements.Index(n, p.elem.Size)
		if p.clears && !element.IsAllZero(p.elem) {
			element.Value(p.elem).SetZero()
		}
		if i = p.element.Load()(d, i, element); d.at(i) == ',' {
			i = d.skipShortSpace(i + 1)
		} else {
			i, more = d.more(i, ']')
		}
	}
	if d.state == running || d.rules().CutsSlicesOnStop() {
		v.SetLen(n)
	}
	return i
}

// decodeAtExpectedLen is [sliceDecoder.decodeInPlace] for a new slice. It starts with the length that recent ones have had.
func (p *sliceDecoder) decodeAtExpectedLen(d *Decoder, i int, v mem.Ref) int {
	stack := segmentStackFor[segment](d, p.id, p.elem.NilPointer())
	if stack.expectedLen > 0 {
		p.ops.Reserve(v, stack.expectedLen)
	}
	i = p.decodeInPlace(d, i, v)
	_, n := v.Elements()
	stack.learn(n, p.elem.Size)
	return i
}

// decodeInScratch allocates the slice once, at its size. Against [sliceDecoder.decodeInPlace] that saves a tenth of
// the time on the benchmark's documents, and 30% on those with many lists.
func (p *sliceDecoder) decodeInScratch(d *Decoder, i int, v mem.Ref) int {
	stack, size := segmentStackFor[segment](d, p.id, p.elem.NilPointer()), p.elem.Size
	var buf [2]segment
	full, total := buf[:0], 0
	if guess := stack.expectedLen; guess > 0 {
		// Recent slices were short, so this one is allocated up front. That saves up to a tenth of a document's time.
		p.ops.Reserve(v, guess)
		v.SetLen(guess)
		first, _ := v.Elements()
		for n := range guess {
			v.SetLen(n + 1)
			i = p.element.Load()(d, i, first.Index(n, size))
			more := d.at(i) == ','
			if more {
				i = d.skipShortSpace(i + 1)
			} else if i, more = d.more(i, ']'); !more {
				stack.learn(n+1, size)
				return i
			}
		}
		// A method that recovered from a panic in those elements has replaced the scratch.
		stack, full, total = segmentStackFor[segment](d, p.id, p.elem.NilPointer()), append(full, segment{first, guess}), guess
	}
	c, used := stack.take(), 0
	for more := true; more; {
		if used == c.length {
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

	if mem.Aliases && stack.noPointers {
		p.storeBytes(d, i, v, full, segment{c.elements, used})
		return i
	}
	capacity := total + used
	stack.learn(capacity, size)
	for _, part := range full {
		p.ops.Refill(v, part.elements, part.length, capacity, false)
		capacity = 0
	}
	p.ops.Refill(v, c.elements, used, capacity, true)
	return i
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

// growth returns how many elements of the given size to add room for, to a full slice of n.
// Starting with a few saves the allocations for one and for two.
func growth(n, size int) int {
	const few, fewBytes = 4, 512
	if n > 0 {
		return 1
	}
	return max(1, min(few, fewBytes/max(size, 1)))
}
