package decode

import (
	"bytes"
	"encoding/json"
	"reflect"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// planFallback returns the plan that adds the value of an unknown member, with its key, to
// a field tagged embed. That is a map or a RawMessage, or a pointer to one.
func planFallback(s site) plan {
	switch t := s.Type(); {
	case t == schema.RawType:
		return mem.Func[*Decoder](addToRaw)
	case t.Kind() == reflect.Map:
		return planAddToMap(mem.TypeOf(t), PlanAt(s.Elem(0)))
	}
	target, add := mem.TypeOf(s.Type().Elem()), planFallback(s.Elem(0))
	return func(d *Decoder, i int, v mem.Ref) int {
		if v.Deref().IsNil() {
			v.Point(target.New())
		}
		return add(d, i, v.Deref())
	}
}

func planAddToMap(t *mem.Type, value plan) plan {
	keyType, valueType := mem.TypeOf(t.Type.Key()), mem.TypeOf(t.Elem())
	return func(d *Decoder, i int, v mem.Ref) int {
		m, k, e := v.Value(t), keyType.New(), valueType.New()
		if m.IsNil() {
			m.Set(reflect.MakeMap(t.Type))
		}
		d.String(d.unknownKey, mem.As[string](k))
		// Unlike those of an ordinary map, these values are merged.
		if old := m.MapIndex(k.Value(keyType)); old.IsValid() {
			e.Value(valueType).Set(old)
		}
		i = value(d, i, e)
		m.SetMapIndex(k.Value(keyType), e.Value(valueType))
		return i
	}
}

func addToRaw(d *Decoder, i int, p *json.RawMessage) int {
	value, _, end := d.raw(i)
	if value == nil {
		return end
	}
	if len(*p) == 0 {
		*p = d.appendUnknown(append(*p, '{'), value)
		return end
	}
	*p = (*p)[:valueEnd(*p)]
	object, closed := bytes.CutSuffix(*p, []byte("}"))
	if !closed {
		key := d.unknownKey
		d.note(dialect.Fault{
			Problem: dialect.BadType, Start: key, End: d.skip(key), Type: schema.RawType, Cause: dialect.ErrRawNotObject,
		})
		return end
	}
	object = object[:valueEnd(object)]
	if !bytes.HasSuffix(object, []byte("{")) && !bytes.HasSuffix(object, []byte(",")) {
		object = append(object, ',')
	}
	*p = d.appendUnknown(object, value)
	return end
}
