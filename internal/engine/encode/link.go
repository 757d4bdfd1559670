package encode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// This file has what a fast function calls.

// Link is the engine's plan for one member.
type Link struct {
	Place mem.FieldOffset
	// Value writes the field. Target, if the field is a pointer, writes what it points to.
	Value, Target Func

	field structField
}

func (l *Link) fill(outer typeKey, member schema.Field) {
	f := planField(outer, member)
	value := typeinfo.KeyOf(member.Type, member.Use|outer.Use)
	l.Place, l.Value, l.field = f.place, FuncFor(value), f
	if value, shape := value.Resolve(schema.Encoding); shape.Form == schema.Pointer {
		p := newPointerPlan(value.Type(), value.Elem(shape.Use))
		if l.Target = p.target; !isFinite(value.Type().Elem()) {
			l.Target = p.pointed()
		}
	}
}

// Member writes the member of the struct at v after separator, unless it is to be left out. It also
// returns the separator for what follows.
func (l *Link) Member(e *Encoder, i int, separator byte, v mem.Ref) (int, byte) {
	f := &l.field
	at := v.Field(f.place)
	if f.probe.IsZero(v) || f.omit != nil && f.omit(at) {
		return i, separator
	}
	i = e.Reserve(i)
	e.buf.Copy32(i, mem.View(f.key[:]), 0)
	e.buf.Put(i, separator)
	if f.indirect {
		return l.Target(e, i+f.keyLen, at.Deref()), ','
	}
	return f.encode(e, i+f.keyLen, at), ','
}

// finite remembers the answers of isFinite. It is guarded by building.
var finite = map[reflect.Type]bool{}

// isFinite reports whether no t can contain itself, so that following a pointer to one needs no count.
func isFinite(t reflect.Type) bool {
	answer, known := finite[t]
	if known {
		return answer
	}
	finite[t] = false // met again from within, it is on a cycle
	switch kind := t.Kind(); {
	case t == schema.TimeType:
		answer = true
	case typeinfo.Methods(t).OnPointer.Has(schema.MarshalWire): // that may write anything
	case schema.HasElem(kind):
		answer = isFinite(t.Elem())
	case kind == reflect.Struct:
		answer = true
		for f := range t.Fields() {
			answer = answer && isFinite(f.Type)
		}
	default:
		answer = kind != reflect.Interface
	}
	finite[t] = answer
	return answer
}

// Buffer returns the output.
func Buffer(e *Encoder) mem.Bytes { return e.buf }

// FastFunc is the generated function for a struct, with the slots that the engine fills in for it.
type FastFunc struct {
	// Func is a func(*Encoder, int, *T) int.
	Func any
	// Members is empty if the function handles them all itself.
	Members []*Link
}

// Direction implements [typeinfo.FastFunc].
func (*FastFunc) Direction() schema.Direction { return schema.Encoding }
