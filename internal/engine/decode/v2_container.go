//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// nullPointer makes the pointer at v nil if the value at i looks like null. It skips space in any case.
func (c *v2Call) nullPointer(i int, v mem.Ref) (next int, done bool) {
	switch i = c.space(i); {
	case c.isNull(i):
		v.SetPointer(mem.Ref{})
		return i + len("null"), true
	case c.at(i) == 'n':
		return c.syntaxError(i, byToken), true
	}
	return i, false
}

// unlessNull returns the plan for a pointer that takes null, and gives any other value to otherwise.
func unlessNull(otherwise Func) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		i, done := d.v2Call().nullPointer(i, v)
		if done {
			return i
		}
		return otherwise(d, i, v)
	}
}

func newV2PointerFunc(tk typeKey, shape schema.Shape) Func {
	t, target := tk.Mem(), tk.Elem(shape.Use)
	if pointsForever(t.Type) {
		return newV2ErrorFunc(t, v2err.Cycle)
	}
	pointer := planV2PointerTo(target.Mem(), FuncFor(target))
	switch {
	case shape.Steps.Has(schema.NilIfQuotedNull):
		return nilIfQuotedNull(pointer)
	case target.Shape(schema.Decoding).Form == schema.Scalar && (mem.Unsafe || target.Type().PkgPath() == ""):
		return v2ScalarPlans(target.Mem()).pointer(pointer)
	}
	return pointer
}

//go:noinline
func planV2PointerTo(elem *mem.Type, target Func) Func {
	allocate := elem.Allocator()
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.skipOneSpace(i); d.mayBeNull(i) {
			var done bool
			if i, done = d.v2Call().nullPointer(i, v); done {
				return i
			}
		}
		p := v.Deref()
		if p.IsNil() {
			p = mem.Target(allocate())
			v.SetPointer(p)
		}
		return target(d, i, p)
	}
}

func nilIfQuotedNull(pointer Func) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		i = d.v2Call().space(i)
		isQuotedNull, before := d.text.Bytes.Has8(i, `"null"`), d.errs.count
		if i = pointer(d, i, v); isQuotedNull && d.errs.count == before {
			v.SetPointer(mem.Ref{})
		}
		return i
	}
}

//go:noinline
func planV2Slice(tk typeKey, shape schema.Shape) Func {
	p := newSliceDecoder(tk, shape)
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.skipOneSpace(i); d.text.Bytes.U16(i) == '['|']'<<8 && d.depthLeft > 0 {
			v.SetEmpty()
			return i + len("[]")
		}
		i, found := d.v2Call().open(i, '[', p.typ)
		switch {
		case found == empty:
			v.SetEmpty()
		case found == null:
			v.SetNil()
		case found == mismatched:
		case p.inPlace || v.Cap() > 0:
			return p.decodeInPlace(d, i, v)
		default:
			return p.decodeInScratch(d, i, v)
		}
		return i
	}
}

//go:noinline
func planV2Array(tk typeKey, shape schema.Shape) Func {
	t, elem, element := tk.Mem(), mem.TypeOf(tk.Type().Elem()), FuncFor(tk.Elem(shape.Use))
	length, clears := t.Type.Len(), shape.Steps.Has(schema.ClearElements)
	return func(d *Decoder, i int, v mem.Ref) int {
		c := d.v2Call()
		i, found := c.open(i, '[', t)
		if found == null {
			c.clearForNull(v, t)
		}
		if found > empty {
			return i
		}
		n, isDirty, hadError := 0, clears && !v.IsAllZero(t), c.err != nil
		for more := found == nonEmpty; more; n++ {
			if n >= length {
				i = c.skip(i)
			} else {
				at := v.Index(n, elem.Size)
				if isDirty {
					at.Value(elem).SetZero()
				}
				i = element(d, i, at)
			}
			if d.at(i) == ',' {
				i = d.skipShortSpace(i + 1)
			} else {
				i, more = d.more(i, ']')
			}
		}
		if n == length || d.state != running {
			return i
		}
		return c.wrongLength(i, n, v.Value(t), hadError)
	}
}

// wrongLength finishes a Go array that got n elements, and whose JSON ends at i. Its error
// displaces those of the elements.
func (c *v2Call) wrongLength(i, n int, array reflect.Value, hadError bool) int {
	cause := v2err.TooManyElements
	for ; n < array.Len(); n++ {
		array.Index(n).SetZero()
		cause = v2err.TooFewElements
	}
	if c.options.Has(schema.ArrayFromAnyLength) {
		return i
	}
	if !hadError {
		c.err = nil
	}
	return c.typeError(i-1, i, array.Type(), cause)
}
