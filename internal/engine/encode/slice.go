package encode

import (
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/schema"
)

//go:noinline
func newSliceFunc(t *mem.Type, elem typeKey) Func {
	if mem.Unsafe && elem.Shape(schema.Encoding).Form == schema.Scalar {
		switch kindOf(t.Elem()) {
		case kindString:
			return encodeStrings
		case kindInt64:
			return encodeInt64s
		}
	}
	element, size := new(lazyFunc), int(t.Elem().Size())
	lazily(element, elem, FuncFor)
	return func(e *Encoder, i int, v mem.Ref) int {
		first, n := v.Elements()
		if n == 0 {
			return e.emptySlice(i, first.IsNil())
		}
		if e.depth.enter() {
			e.checkCycle(i, v.Value(t).Interface())
		}
		separator := byte('[')
		for k := range n {
			i = element.Load()(e, e.Byte(e.Reserve(i), separator), first.Index(k, size))
			separator = ','
		}
		e.depth.leave()
		return e.Byte(e.Reserve(i), ']')
	}
}

// emptySlice writes a slice that has no elements.
func (e *Encoder) emptySlice(i int, isNil bool) int {
	if isNil && e.flags&NilSliceAsEmpty == 0 {
		return e.null(i)
	}
	return e.Put16(i, "[]")
}

// newArrayFunc repeats the loop of newSliceFunc, since a shared function costs 6% more instructions for short arrays.
func newArrayFunc(t *mem.Type, element Func) Func {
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

// encodeInt64s saves a call for each element, which is 17% of the instructions for a slice of integers.
// Integers cannot be part of a cycle, so it counts no level. The last Reserve also covers the closing bracket.
func encodeInt64s(e *Encoder, i int, v mem.Ref) int {
	all := *mem.As[[]int64](v)
	if len(all) == 0 {
		return e.emptySlice(i, all == nil)
	}
	separator := byte('[')
	for _, n := range all {
		i = e.Byte(e.Reserve(i), separator)
		i, separator = num.PutInt(e.buf, i, n), ','
	}
	return e.Byte(i, ']')
}

// encodeStrings is like encodeInt64s, and saves 1 to 4% of the instructions for a slice of short strings.
func encodeStrings(e *Encoder, i int, v mem.Ref) int {
	all := *mem.As[[]string](v)
	if len(all) == 0 {
		return e.emptySlice(i, all == nil)
	}
	separator := byte('[')
	for _, s := range all {
		i, separator = e.Text(e.Byte(e.Reserve(i), separator), s), ','
	}
	return e.Byte(i, ']')
}

// anySlice encodes a slice that an interface holds, with direct calls and no lookup of its type.
// That saves 5% of the instructions in the benchmark Any.
func (e *Encoder) anySlice(i int, s []any) int {
	if len(s) == 0 {
		return e.emptySlice(i, s == nil)
	}
	if e.depth.enter() {
		e.checkCycle(i, s)
	}
	separator := byte('[')
	for n := range s {
		i = e.Any(e.Byte(e.Reserve(i), separator), &s[n])
		separator = ','
	}
	e.depth.leave()
	return e.Byte(e.Reserve(i), ']')
}
