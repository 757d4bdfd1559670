package decode

import (
	"bytes"
	"encoding/json"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// newFallbackFunc returns the function that adds the value of an unknown member, with its key, to
// a field tagged embed. That is a map or a RawMessage, or a pointer to one.
func newFallbackFunc(tk typeKey) Func {
	switch t := tk.Type(); {
	case t == schema.RawType:
		return mem.Func[*Decoder](addToRaw)
	case t.Kind() == reflect.Map:
		return newMapFallbackFunc(mem.TypeOf(t), FuncFor(tk.Elem(0)))
	}
	target, add := mem.TypeOf(tk.Type().Elem()), newFallbackFunc(tk.Elem(0))
	return func(d *Decoder, i int, v mem.Ref) int {
		if v.Deref().IsNil() {
			v.SetPointer(d.newValue(target))
		}
		return add(d, i, v.Deref())
	}
}

func newMapFallbackFunc(t *mem.Type, value Func) Func {
	keyType, valueType := mem.TypeOf(t.Type.Key()), mem.TypeOf(t.Elem())
	return func(d *Decoder, i int, v mem.Ref) int {
		k := d.newValue(keyType)
		d.String(d.members.unknownKey, mem.As[string](k))
		return mergeEntry(d, i, d.makeMap(t, v, 0), k.Value(keyType), valueType, value)
	}
}

// mergeEntry decodes the value at i into what m has for a key, as is done for every fallback.
func mergeEntry(d *Decoder, i int, m, key reflect.Value, valueType *mem.Type, value Func) int {
	e := d.newValue(valueType)
	if old := m.MapIndex(key); old.IsValid() {
		e.Value(valueType).Set(old)
	}
	i = value(d, i, e)
	m.SetMapIndex(key, e.Value(valueType))
	return i
}

func addToRaw(d *Decoder, i int, p *json.RawMessage) int {
	value, _, end := d.raw(i)
	switch key := d.members.unknownKey; {
	case value == nil:
	case reopen(p):
		*p = d.appendUnknown(*p, value)
	default:
		d.recordError(dialect.DecodeError{
			Problem: dialect.BadType, Start: key, End: d.skip(key), Type: schema.RawType, Cause: dialect.ErrRawNotObject,
		})
	}
	return end
}

// reopen makes the object in p ready for one more member. It reports whether p held one, or nothing.
func reopen(p *json.RawMessage) bool {
	if len(*p) == 0 {
		*p = append(*p, '{')
		return true
	}
	*p = (*p)[:valueEnd(*p)]
	object, closed := bytes.CutSuffix(*p, []byte("}"))
	if !closed {
		return false
	}
	if *p = object[:valueEnd(object)]; !bytes.HasSuffix(*p, []byte("{")) && !bytes.HasSuffix(*p, []byte(",")) {
		*p = append(*p, ',')
	}
	return true
}

// appendToUnknown adds the member whose value is at i to the object in p. The first of a
// struct's unknown members replaces what p held.
func (d *Decoder) appendToUnknown(i int, p *json.RawMessage, first bool) int {
	value, _, end := d.raw(i)
	if value == nil {
		return end
	}
	if first {
		*p = json.RawMessage{'{'}
	} else {
		(*p)[len(*p)-1] = ','
	}
	*p = d.appendUnknown(*p, value)
	return end
}

// appendUnknown appends the unknown member that has the given value, and a closing brace.
func (d *Decoder) appendUnknown(object, value []byte) []byte {
	object = append(object, d.input.bytes[d.members.unknownKey:d.text.Skip(d.members.unknownKey, 0)]...)
	return append(append(append(object, ':'), value...), '}')
}
