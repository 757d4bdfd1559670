package decode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

func planArray(t *mem.Type) plan {
	elem, element, length := mem.TypeOf(t.Elem()), planFor(t.Elem()), t.Type.Len()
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

func planSlice(t *mem.Type) plan {
	var array plan
	if t.Elem() == reflect.TypeFor[byte]() {
		return mem.Func[*Decoder]((*Decoder).Bytes)
	}
	if isPlainScalar(t.Elem()) && t.Elem().Kind() != reflect.Uint8 {
		array = scalarPlans(t.Elem().Kind()).slice
	} else {
		p := &slicePlan{typ: t, elem: mem.TypeOf(t.Elem()), element: planFor(t.Elem())}
		p.inPlace = t.Elem().Kind() == reflect.Uint8 || schema.Inside(t.Elem(), mayKeepAddress)
		array = p.decode
	}
	if t.Elem().Kind() != reflect.Uint8 {
		return array
	}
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

// mayKeepAddress reports whether decoding a t runs a user's method on its address.
func mayKeepAddress(t reflect.Type) bool {
	return t != schema.TimeType && t != schema.RawType && t != schema.NumberType && !schema.IsOptional(t) && methodsOf(t) != 0
}

// slicePlan is [Slice] and [SliceInPlace] for a type known only by reflection.
type slicePlan struct {
	typ, elem *mem.Type
	element   plan
	inPlace   bool
}

// chunk is scratch for a slicePlan: an addressable slice, and its elements.
type chunk struct {
	slice    reflect.Value
	elements mem.Ref
	length   int
}

func (p *slicePlan) decode(d *Decoder, i int, v mem.Ref) int {
	i, found := d.open(i, '[', p.typ.NilPointer())
	switch {
	case found == empty:
		v.SetEmpty()
	case found == null:
		v.Value(p.typ).SetZero()
	case found == refused:
	case p.inPlace || v.Cap() > 0:
		return p.decodeInPlace(d, i, v)
	default:
		return p.decodeInScratch(d, i, v)
	}
	return i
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
		i, more = d.more(p.element(d, i, elements.Index(n, p.elem.Size)), ']')
	}
	if dialect.CutsSlicesOnStop || d.state == running {
		v.SetLen(n)
	}
	return i
}

func (p *slicePlan) decodeInScratch(d *Decoder, i int, v mem.Ref) int {
	shelf := p.shelf(d)
	used, total, result := 0, 0, v.Value(p.typ)
	if guess := shelf.guess; guess > 0 {
		result.Grow(guess)
		for n := range guess {
			v.SetLen(n + 1)
			first, _ := v.Elements()
			var more bool
			if i, more = d.more(p.element(d, i, first.Index(n, p.elem.Size)), ']'); !more {
				shelf.learn(n+1, p.elem.Size)
				return i
			}
		}
		shelf = p.shelf(d) // as in Slice
	}
	_, kept := v.Elements()
	c := shelf.take()
	var full []reflect.Value
	for more := true; more; {
		if used == c.length {
			if total += used; used > 0 {
				c.slice.SetLen(used)
				full = append(full, c.slice)
			}
			c = p.newChunk(chunkLen(total, p.elem.Size))
			shelf.replace(d, c, (c.length-used)*p.elem.Size)
			used = 0
		}
		i = p.element(d, i, c.elements.Index(used, p.elem.Size))
		if used++; d.at(i) == ',' {
			i = d.hop(i + 1)
		} else {
			i, more = d.more(i, ']')
		}
	}

	if mem.Shares && shelf.flat && full == nil {
		// With no pointers, the elements are only bytes, and need no reflection.
		scratch := c.elements.Bytes(used * p.elem.Size)
		v.SetElements(d.clone(i, scratch), used)
		clear(scratch)
		shelf.level--
		return i
	}
	c.slice.SetLen(used)
	result.Grow(total + used)
	if v.SetLen(kept + total + used); kept > 0 {
		result = result.Slice(kept, result.Len())
	}
	if !shelf.flat {
		shelf.learn(kept+total+used, p.elem.Size)
	}
	for _, part := range full {
		result = result.Slice(reflect.Copy(result, part), result.Len())
	}
	reflect.Copy(result, c.slice)
	c.slice.Clear()
	shelf.level--
	return i
}

func (p *slicePlan) shelf(d *Decoder) *shelf[chunk] {
	// Typed scratch is filed under the element's ID, and an ID is never odd.
	return shelfFor[chunk](d, mem.TypeID(p.typ.NilPointer())+1, p.elem.NilPointer())
}

func (p *slicePlan) newChunk(length int) chunk {
	slice := p.typ.New()
	slice.Value(p.typ).Set(reflect.MakeSlice(p.typ.Type, length, length))
	elements, _ := slice.Elements()
	return chunk{slice.Value(p.typ), elements, length}
}
