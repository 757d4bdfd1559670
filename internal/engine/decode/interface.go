package decode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

func newInterfaceFunc(t *mem.Type) Func {
	if t.Type.NumMethod() == 0 {
		return mem.Func[*Decoder]((*Decoder).Any)
	}
	return func(d *Decoder, i int, v mem.Ref) int { return d.decodeInterface(i, v.Value(t)) }
}

// decodeInterface decodes into v, an interface of any type: through the pointer that
// it holds if there is one, and otherwise by replacing its content.
func (d *Decoder) decodeInterface(i int, v reflect.Value) int {
	if d.isV2() {
		return d.v2.decodeInterface(i, v, 0)
	}
	start := d.text.SkipSpace(i)
	i, isNull := d.Null(start)
	if p := v.Elem(); p.Kind() == reflect.Pointer && !p.IsNil() && (!isNull || p.Elem().Kind() == reflect.Pointer) && !d.isPointerCycle(start, v) {
		return d.decodeThrough(start, p.Interface())
	}
	if isNull || d.rules().ClearsInterfaces() {
		v.SetZero()
	}
	if isNull {
		return i
	}
	if v.NumMethod() > 0 {
		if startsNumber(d.at(i)) && !d.rules().ClearsInterfaces() {
			d.value(i) // a number out of range is reported first
		}
		return d.reject(i, dialect.NilInterface, v.Addr().Interface())
	}
	content, i := d.value(i)
	if content != nil {
		v.Set(reflect.ValueOf(content))
	}
	return i
}

// decodeThrough decodes the value that starts at i through a pointer that no declared type shows.
func (d *Decoder) decodeThrough(i int, pointer any) int {
	d.enterInterface(i, reflect.TypeOf(pointer), nil)
	i = d.engine.destinationFor(pointer).decodeFunc(d, plainFunc)(d, i, mem.Target(pointer))
	d.leaveInterface()
	return i
}

// isPointerCycle reports whether following the pointer in v, for the value at start, would never end.
func (d *Decoder) isPointerCycle(start int, v reflect.Value) bool {
	const patience = scan.MaxDepth / 10
	n := len(d.errs.interfacePointers)
	return v.Elem().Type() == v.Addr().Type() && v.Elem().Pointer() == v.Addr().Pointer() ||
		n >= patience && d.errs.interfacePointers[n-patience].offset == start
}
