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
	length, clears := t.Type.Len(), shape.Steps.Has(schema.ClearElements)
	return func(d *Decoder, i int, v mem.Ref) int {
		i, found := d.open(i, '[', t.NilPointer())
		if found == null {
			d.clearForNull(v, t)
		}
		if found == null || found == mismatched {
			return i
		}
		n, mustClear, hadError := 0, clears && !v.IsAllZero(t), d.errs.count > 0
		for more := found == nonEmpty; more; n++ {
			if n < length {
				at := v.Index(n, elem.Size)
				if mustClear {
					at.Value(elem).SetZero()
				}
				i = element(d, i, at)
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
