package encode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// elements writes an array of n values, at least one, that lie size bytes apart.
func (e *Encoder) elements(i int, first mem.Ref, n, size int, element plan) int {
	separator := byte('[')
	for k := range n {
		i = element(e, e.Byte(e.Room(i), separator), first.Index(k, size))
		separator = ','
	}
	return e.Byte(e.Room(i), ']')
}

func planArray(t *mem.Type, mode Mode) plan {
	element, n, size := planFor(t.Elem(), mode&Addressable), t.Type.Len(), int(t.Elem().Size())
	if n == 0 {
		return func(e *Encoder, i int, _ mem.Ref) int { return e.Put16(i, "[]") }
	}
	return func(e *Encoder, i int, v mem.Ref) int { return e.elements(i, v, n, size, element) }
}

func planSlice(t *mem.Type) plan {
	switch elem := t.Elem(); {
	case elem == reflect.TypeFor[byte]():
		return mem.Func[*Encoder]((*Encoder).Bytes)
	case isBase64(elem):
		return func(e *Encoder, i int, v mem.Ref) int { return e.Bytes(i, new(v.Value(t).Bytes())) }
	case isBuiltin(elem) && (t.Type.Name() == "" || elem.Kind() != reflect.Interface):
		return scalarPlans(elem.Kind()).slice
	}
	element, size := planFor(t.Elem(), Addressable), int(t.Elem().Size())
	return func(e *Encoder, i int, v mem.Ref) int {
		first, n := v.Elements()
		if n == 0 {
			return e.noElements(i, first.IsNil())
		}
		if e.level++; e.level > shallow {
			e.enter(i, v.Value(t).Interface())
		}
		i = e.elements(i, first, n, size, element)
		e.leave()
		return i
	}
}

// isBase64 reports whether a slice of elem is written as a string.
func isBase64(elem reflect.Type) bool {
	return elem.Kind() == reflect.Uint8 && methodsOf(elem, Addressable)&^schema.Wire == 0
}

// valueStack is scratch for values of a type known only by reflection.
type valueStack struct {
	slice    reflect.Value
	elements mem.Ref
	typ      *mem.Type
	used     int
}

// spareValues pushes n zero values of type t. Growing leaves those below in the old
// array, where their users still read them.
func (e *Encoder) spareValues(t *mem.Type, n int) *valueStack {
	id := mem.TypeID(t.NilPointer()) + 1 // typed scratch has the ID itself, which is never odd
	s, ok := e.shelves.Get(id).(*valueStack)
	if !ok {
		s = &valueStack{typ: t, slice: reflect.New(reflect.SliceOf(t.Type)).Elem()}
		e.shelves.Add(id, s)
	}
	if s.used += n; s.used > s.slice.Len() {
		e.shelves.Size += (2*s.used - s.slice.Len()) * t.Size
		s.slice.Set(reflect.MakeSlice(s.slice.Type(), 2*s.used, 2*s.used))
		s.elements, _ = mem.RefOf(s.slice).Elements()
	}
	return s
}

func (s *valueStack) drop(n int) {
	for range n {
		s.used--
		s.elements.Index(s.used, s.typ.Size).Value(s.typ).SetZero()
	}
}
