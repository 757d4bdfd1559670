package decode

import (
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
		// Most arrays are short, so a call of open would be a large part of their time.
		i = d.skipOneSpace(i)
		found := nonEmpty
		if first := d.skipShortSpace(i + 1); d.at(i) != '[' || d.depthLeft <= 0 || d.at(first) <= ' ' {
			i, found = d.open(i, '[', p.typ.NilPointer())
		} else if d.at(first) == ']' {
			i, found = first+1, empty
		} else {
			i = first
			d.depthLeft--
		}
		switch {
		case found == empty:
			v.SetEmpty()
		case found == null:
			v.SetNil()
		case found == mismatched:
		case v.Cap() > 0:
			return p.decodeInPlace(d, i, v, 0)
		case p.inPlace:
			return p.decodeAtExpectedLen(d, i, v)
		default:
			stack, ok := d.scratch.byType.Get(p.id).(*segmentStack[segment])
			if !ok {
				stack = p.stack(d)
			}
			if stack.expectedLen > 0 {
				return p.decodeShort(d, i, v, stack)
			}
			return p.decodeInScratch(d, i, v, stack)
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
	if tk.Type().PkgPath() == "net/netip" { // Its methods are known to do no such thing.
		return false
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

// decodeInPlace grows the slice as append does. It serves a slice that has capacity already, which encoding/json
// reuses, and elements whose methods may keep their address. The value at i is element n.
func (p *sliceDecoder) decodeInPlace(d *Decoder, i int, v mem.Ref, n int) int {
	for more := true; more; n++ {
		if n == v.Cap() {
			p.grow(d, v, n)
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
	stack := p.stack(d)
	if stack.expectedLen > 0 {
		p.reserve(d, v, stack.expectedLen)
	}
	i = p.decodeInPlace(d, i, v, 0)
	_, n := v.Elements()
	stack.learn(n, p.elem.Size)
	return i
}

// decodeShort allocates the slice up front, at the length that recent ones have had. That saves up to a tenth of a document's time.
func (p *sliceDecoder) decodeShort(d *Decoder, i int, v mem.Ref, stack *segmentStack[segment]) int {
	guess := stack.expectedLen
	p.reserve(d, v, guess)
	v.SetLen(guess)
	first, _ := v.Elements()
	for n := range guess {
		v.SetLen(n + 1)
		i = p.element.Load()(d, i, first.Index(n, p.elem.Size))
		more := d.at(i) == ','
		if more {
			i = d.skipShortSpace(i + 1)
		} else if i, more = d.more(i, ']'); !more {
			stack.learn(n+1, p.elem.Size)
			return i
		}
	}
	// A method that recovered from a panic in those elements has replaced the scratch.
	return p.decodeInScratch(d, i, v, p.stack(d))
}

// reserve makes the slice at v a new and empty one, with at least the given capacity.
func (p *sliceDecoder) reserve(d *Decoder, v mem.Ref, capacity int) {
	if d.arena != nil {
		v.SetList(d.arena.Values(p.elem, capacity), 0, capacity)
		return
	}
	p.ops.Reserve(v, capacity)
}

// grow adds capacity to the slice at v, which is full with n elements.
func (p *sliceDecoder) grow(d *Decoder, v mem.Ref, n int) {
	if d.arena == nil {
		v.Value(p.typ).Grow(growth(n, p.elem.Size))
		return
	}
	old, _ := v.Elements()
	p.reserve(d, v, max(2*n, growth(n, p.elem.Size)))
	if n > 0 {
		p.ops.Refill(v, old, n, 0, false)
	}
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
