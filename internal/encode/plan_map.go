package encode

import (
	"encoding/json"
	"reflect"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

func planMap(t *mem.Type) plan {
	if typed := stringMapPlan(t.Type); typed != nil {
		return typed
	}
	name := planKeyName(t)
	if name == nil {
		return planUnsupported(t)
	}
	entries := planEntries(t, name)
	return func(e *Encoder, i int, v mem.Ref) int {
		m := v.Value(t)
		if m.Len() == 0 {
			return e.noEntries(i, m.IsNil())
		}
		if e.level++; e.level > shallow {
			e.enter(i, m.Interface())
		}
		i = entries(e, i, m, '{')
		e.leave()
		return e.Byte(e.Room(i), '}')
	}
}

// planEntries returns the function that writes the entries of a map, of at least one, after separator.
func planEntries(t *mem.Type, name keyName) func(e *Encoder, i int, m reflect.Value, separator byte) int {
	keyType, valueType, value := mem.TypeOf(t.Type.Key()), mem.TypeOf(t.Elem()), planFor(t.Elem(), 0)
	return func(e *Encoder, i int, m reflect.Value, separator byte) int {
		n := m.Len()
		at, stack := e.beginKeys(n), e.spareValues(valueType, n)
		values, base := stack.elements, stack.used-n
		keys := e.spareValues(keyType, 1)
		key := keys.elements.Index(keys.used-1, keyType.Size).Value(keyType)
		var entries reflect.MapIter
		entries.Reset(m)
		for k := 0; k < n && entries.Next(); k++ {
			key.SetIterKey(&entries)
			values.Index(base+k, valueType.Size).Value(valueType).SetIterValue(&entries)
			e.names = append(e.names, name(e, i, key))
		}
		keys.drop(1)

		names := e.names[at.names:]
		for _, k := range e.sortKeys(at) {
			i = e.Byte(e.text(e.Byte(e.Room(i), separator), names[k]), ':')
			i, separator = value(e, i, values.Index(base+int(k), valueType.Size)), ','
		}
		stack.drop(n)
		e.endKeys(at)
		return i
	}
}

// membersPlan writes any number of members after separator, and returns the separator for what follows.
type membersPlan = func(e *Encoder, i int, v mem.Ref, separator byte) (int, byte)

// planFallback returns the plan for the field of the struct outer, at index, that is tagged embed and
// holds members. That is a map or a RawMessage, or a pointer to one.
func planFallback(outer reflect.Type, index []int) membersPlan {
	hops, place, declared := schema.Route(outer, index)
	t := mem.TypeOf(schema.Unpointed(declared.Type))
	if declared.Type.Kind() == reflect.Pointer {
		hops, place = append(hops, schema.Hop{Place: place}), mem.Place{}
	}
	members := rawMembers
	if t.Kind() == reflect.Map {
		members = planMapMembers(t)
	}
	return func(e *Encoder, i int, v mem.Ref, separator byte) (int, byte) {
		for _, hop := range hops {
			v = v.Field(hop.Place).Deref()
			if v.IsNil() {
				return i, separator
			}
		}
		return members(e, i, v.Field(place), separator)
	}
}

func planMapMembers(t *mem.Type) membersPlan {
	entries := planEntries(t, planKeyName(t))
	return func(e *Encoder, i int, v mem.Ref, separator byte) (int, byte) {
		m := v.Value(t)
		if m.Len() == 0 {
			return i, separator
		}
		e.Descend(i, nil)
		i = entries(e, i, m, separator)
		e.Ascend()
		return i, ','
	}
}

func rawMembers(e *Encoder, i int, v mem.Ref, separator byte) (int, byte) {
	p := mem.As[json.RawMessage](v)
	if len(*p) > 0 && (!scan.Valid(*p) || (*p)[scan.SkipSpace(*p, 0)] != '{') {
		e.fail(dialect.EmbeddedRawError(*p))
	}
	return e.writeMembers(i, *p, separator)
}
