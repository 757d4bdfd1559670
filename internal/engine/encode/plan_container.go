package encode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/schema"
)

func planArray(t *mem.Type, element encodeFunc) encodeFunc {
	n, size := t.Type.Len(), int(t.Elem().Size())
	if n == 0 {
		return func(e *Encoder, i int, _ mem.Ref) int { return e.Put16(i, "[]") }
	}
	return func(e *Encoder, i int, v mem.Ref) int {
		separator := byte('[')
		for k := range n {
			i = element(e, e.Byte(e.Reserve(i), separator), v.Index(k, size))
			separator = ','
		}
		return e.Byte(e.Reserve(i), ']')
	}
}

// planBytes is for a slice of any byte type.
func planBytes(t *mem.Type) encodeFunc {
	if t.Elem() == reflect.TypeFor[byte]() {
		return mem.Func[*Encoder]((*Encoder).Bytes)
	}
	return func(e *Encoder, i int, v mem.Ref) int { return e.Bytes(i, new(v.Value(t).Bytes())) }
}

//go:noinline
func planSlice(t *mem.Type, elem typeKey) encodeFunc {
	if elem.Shape(schema.Encoding).Form == schema.Scalar && mem.Unsafe {
		switch kindOf(t.Elem()) {
		case asString:
			return planStrings
		case asInt64:
			return planIntegers
		}
	}
	element, size := FuncFor(elem), int(t.Elem().Size())
	return func(e *Encoder, i int, v mem.Ref) int {
		first, n := v.Elements()
		if n == 0 {
			return e.noElements(i, first.IsNil())
		}
		if e.level++; e.level > shallow {
			e.enter(i, v.Value(t).Interface())
		}
		separator := byte('[')
		for k := range n {
			i = element(e, e.Byte(e.Reserve(i), separator), first.Index(k, size))
			separator = ','
		}
		e.leave()
		return e.Byte(e.Reserve(i), ']')
	}
}

// The commonest elements are written with a call less. They lead nowhere, so there is no level to count.

func planStrings(e *Encoder, i int, v mem.Ref) int {
	all := *mem.As[[]string](v)
	if len(all) == 0 {
		return e.noElements(i, all == nil)
	}
	separator := byte('[')
	for _, s := range all {
		i, separator = e.text(e.Byte(e.Reserve(i), separator), s), ','
	}
	return e.Byte(i, ']')
}

func planIntegers(e *Encoder, i int, v mem.Ref) int {
	all := *mem.As[[]int64](v)
	if len(all) == 0 {
		return e.noElements(i, all == nil)
	}
	separator := byte('[')
	for _, n := range all {
		i = e.Byte(e.Reserve(i), separator)
		i, separator = num.PutInt(e.buf, i, n), ','
	}
	return e.Byte(i, ']')
}

// valueStack is scratch for values of one type.
type valueStack struct {
	elements   mem.Ref
	typ        *mem.Type
	used, room int
}

// spareValues pushes n zero values of type t. Growing leaves those below in the old
// array, where their users still read them.
func (e *Encoder) spareValues(t *mem.Type, n int) *valueStack {
	id := mem.TypeID(t.NilPointer()) + 1 // typed scratch has the ID itself, which is never odd
	s, ok := e.shelves.Get(id).(*valueStack)
	if !ok {
		s = &valueStack{typ: t}
		e.shelves.Add(id, s)
	}
	if s.used += n; s.used > s.room {
		e.shelves.Size += (2*s.used - s.room) * t.Size
		s.elements, s.room = t.NewList(2*s.used), 2*s.used
	}
	return s
}

// top returns the last n values.
func (s *valueStack) top(n int) mem.Ref { return s.elements.From(s.used-n, s.typ.Size) }

// drop pops n values, and makes them zero.
func (s *valueStack) drop(n int) {
	for range n {
		s.used--
		s.elements.Index(s.used, s.typ.Size).Value(s.typ).SetZero()
	}
}
