package decode

import (
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// newArrayFunc returns the Func for a Go array. It must not be inlined, or the calls within its closure would not be.
//
//go:noinline
func newArrayFunc(tk typeKey, shape schema.Shape) Func {
	t, elem, element := tk.Mem(), mem.TypeOf(tk.Type().Elem()), FuncFor(tk.Elem(shape.Use))
	length, clears, clearingElement := t.Type.Len(), shape.Steps.Has(schema.ClearElements), clearing(elem, element)
	return func(d *Decoder, i int, v mem.Ref) int {
		more := true
		if c := d.at(i + 1); d.at(i) == '[' && c > ' ' && c != ']' && d.depthLeft > 0 {
			// Arrays such as coordinates are so short that a call of open would be a large part of their time.
			d.depthLeft--
			i++
		} else {
			var found opening
			switch i, found = d.open(i, '[', t.NilPointer()); found {
			case null:
				d.clearForNull(v, t)
				return i
			case mismatched:
				return i
			}
			more = found == nonEmpty
		}
		n, element, hadError := 0, element, d.isV2() && d.errs.count > 0
		if clears && !v.IsAllZero(t) {
			element = clearingElement
		}
		for ; more; n++ {
			if n < length {
				i = element(d, i, v.Index(n, elem.Size))
			} else {
				i = d.skip(i)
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
		for rest := n; rest < length; rest++ {
			v.Index(rest, elem.Size).Value(elem).SetZero()
		}
		if d.isV2() {
			return d.v2.wrongLength(i, n, t.Type, hadError)
		}
		return i
	}
}
