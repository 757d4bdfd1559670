package decode

import (
	"bytes"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

func planArray(t *mem.Type, element decodeFunc) decodeFunc {
	elem, length := mem.TypeOf(t.Elem()), t.Type.Len()
	return func(d *Decoder, i int, v mem.Ref) int {
		i, found := d.open(i, '[', t.NilPointer())
		n := 0
		for more := found == filled; more; n++ {
			if n < length {
				i = element(d, i, v.Index(n, elem.Size))
			} else {
				i = d.skip(i)
			}
			if d.at(i) == ',' {
				i = d.hop(i + 1)
			} else {
				i, more = d.more(i, ']')
			}
		}
		for ; n < length && found <= empty && d.state == running; n++ {
			v.Index(n, elem.Size).Value(elem).SetZero()
		}
		return i
	}
}

// planBytes is for a slice of any byte type.
func planBytes(tk typeKey, shape schema.Shape) decodeFunc {
	t := tk.Mem()
	if t.Elem() == reflect.TypeFor[byte]() {
		return mem.Func[*Decoder]((*Decoder).Bytes)
	}
	array := planSlice(tk, shape)
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.text.SkipSpace(i); d.at(i) != '"' {
			return array(d, i, v)
		}
		slice := v.Value(t)
		b := slice.Bytes()
		i = d.base64(i, &b)
		slice.SetBytes(b)
		return i
	}
}

func planSlice(tk typeKey, shape schema.Shape) decodeFunc { return newSlicePlan(tk, shape).plan() }

func newSlicePlan(tk typeKey, shape schema.Shape) *slicePlan {
	t, elem := tk.Mem(), tk.Elem(shape.Use)
	return &slicePlan{
		typ: t, elem: elem.Mem(), element: FuncFor(elem), slices: mem.SliceOpsOf(t, tk.ContainerFunc()), id: scratchID(t),
		inPlace: shape.Form == schema.Bytes || elem.AnyInline(mayKeepAddress), clears: shape.Steps.Has(schema.ClearElements),
	}
}

// mayKeepAddress reports whether decoding runs a user's method on the address of the value at a site.
func mayKeepAddress(tk typeKey) bool {
	const methods = schema.Unmarshalers | schema.UnmarshalEasyJSON | schema.UnmarshalUnknown
	t := tk.SchemaType()
	if EngineOf(tk.Root()).HasFunction(tk.Type()) {
		return true
	}
	return tk.Type().Kind() != reflect.Interface && (t.Kind() == reflect.Invalid && tk.WithRootOptions(tk.Type(), 0).AnyInline(mayKeepAddress) ||
		schema.SpecialOf(t) == schema.Ordinary && t.Methods().OnPointer.Has(methods))
}

// slicePlan decodes a slice of any type.
type slicePlan struct {
	typ, elem *mem.Type
	element   decodeFunc
	slices    mem.SliceOps
	// id is what its scratch is filed under.
	id uintptr
	// inPlace keeps the elements out of scratch, and clears makes zero those that are reused.
	inPlace, clears bool
}

// chunk is scratch for a slicePlan.
type chunk struct {
	elements mem.Ref
	length   int
}

//go:noinline
func (p *slicePlan) plan() decodeFunc {
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.pastBlank(i); d.text.Bytes.U16(i) == '['|']'<<8 && d.room > 0 {
			v.SetEmpty()
			return i + len("[]")
		}
		i, found := d.open(i, '[', p.typ.NilPointer())
		switch {
		case found == empty:
			v.SetEmpty()
		case found == null:
			v.SetNil()
		case found == refused:
		case p.inPlace || v.Cap() > 0:
			return p.decodeInPlace(d, i, v)
		default:
			return p.decodeInScratch(d, i, v)
		}
		return i
	}
}

func (p *slicePlan) decodeInPlace(d *Decoder, i int, v mem.Ref) int {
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
		if i = p.element(d, i, element); d.at(i) == ',' {
			i = d.hop(i + 1)
		} else {
			i, more = d.more(i, ']')
		}
	}
	if dialect.CutsSlicesOnStop || d.state == running {
		v.SetLen(n)
	}
	return i
}

func (p *slicePlan) decodeInScratch(d *Decoder, i int, v mem.Ref) int {
	shelf, size := shelfFor[chunk](d, p.id, p.elem.NilPointer()), p.elem.Size
	var room [2]chunk
	full, total := room[:0], 0
	if guess := shelf.guess; guess > 0 {
		p.slices.Reserve(v, guess)
		v.SetLen(guess)
		first, _ := v.Elements()
		for n := range guess {
			v.SetLen(n + 1)
			i = p.element(d, i, first.Index(n, size))
			more := d.at(i) == ','
			if more {
				i = d.hop(i + 1)
			} else if i, more = d.more(i, ']'); !more {
				shelf.learn(n+1, size)
				return i
			}
		}
		// A method that recovered from a panic in those elements has replaced the shelves.
		shelf, full, total = shelfFor[chunk](d, p.id, p.elem.NilPointer()), append(full, chunk{first, guess}), guess
	}
	c, used := shelf.take(), 0
	for more := true; more; {
		if used == c.length {
			if total += used; used > 0 {
				full = append(full, c)
			}
			c = newChunk(p.typ, &p.slices, chunkLen(total, size))
			shelf.replace(d, c, (c.length-used)*size)
			used = 0
		}
		i = p.element(d, i, c.elements.Index(used, size))
		if used++; d.at(i) == ',' {
			i = d.hop(i + 1)
		} else {
			i, more = d.more(i, ']')
		}
	}
	shelf.level--

	if mem.Aliases && shelf.flat {
		p.storeFlat(d, i, v, full, chunk{c.elements, used})
		return i
	}
	capacity := total + used
	shelf.learn(capacity, size)
	for _, part := range full {
		p.slices.Refill(v, part.elements, part.length, capacity, false)
		capacity = 0
	}
	p.slices.Refill(v, c.elements, used, capacity, true)
	return i
}

// storeFlat makes the slice that ends at i from its chunks. With no pointers, the elements are only bytes.
func (p *slicePlan) storeFlat(d *Decoder, i int, v mem.Ref, full []chunk, last chunk) {
	scratch := last.elements.Bytes(last.length * p.elem.Size)
	if len(full) == 0 {
		v.SetElements(d.clone(i, scratch), last.length)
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

// newChunk returns the elements of a new slice of type t.
func newChunk(t *mem.Type, slices *mem.SliceOps, length int) chunk {
	slice := t.New()
	slices.Reserve(slice, length)
	slice.SetLen(length)
	elements, _ := slice.Elements()
	return chunk{elements, length}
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
