package encode

import (
	"encoding/json"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// MembersFunc writes any number of members after separator, and returns the separator for what follows.
type MembersFunc = func(e *Encoder, i int, v mem.Ref, separator byte) (int, byte)

// planFallback returns the plan for the field of the struct outer, at index, that is tagged embed and
// holds members. That is a map or a RawMessage, or a pointer to one.
func planFallback(outer typeKey, index []int) MembersFunc {
	t, reach := reachFallback(outer, index)
	if t.Kind() == reflect.Map {
		return reach(planMapMembers(t, planKeyName(t), FuncFor(outer.WithRootOptions(t.Elem(), 0))))
	}
	return reach(rawMembers)
}

// reachFallback returns the type that holds the members, and what turns a plan for that into one for the struct.
func reachFallback(outer typeKey, index []int) (*mem.Type, func(MembersFunc) MembersFunc) {
	hops, place, declared := schema.FieldPath(outer.Type(), index)
	if declared.Type.Kind() == reflect.Pointer {
		hops, place = append(hops, schema.EmbeddedPointer{Offset: place}), mem.FieldOffset{}
	}
	return mem.TypeOf(schema.Indirect(declared.Type)), func(members MembersFunc) MembersFunc {
		return func(e *Encoder, i int, v mem.Ref, separator byte) (int, byte) {
			if v = schema.FollowPointers(v, hops); v.IsNil() {
				return i, separator
			}
			return members(e, i, v.Field(place), separator)
		}
	}
}

func planMapMembers(t *mem.Type, name KeyFunc, value encodeFunc) MembersFunc {
	entries := planEntries(t, name, value, false)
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
