package encode

import (
	"encoding/json"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// MembersPlan writes any number of members after separator, and returns the separator for what follows.
type MembersPlan = func(e *Encoder, i int, v mem.Ref, separator byte) (int, byte)

// planFallback returns the plan for the field of the struct outer, at index, that is tagged embed and
// holds members. That is a map or a RawMessage, or a pointer to one.
func planFallback(outer site, index []int) MembersPlan {
	t, reach := reachFallback(outer, index)
	if t.Kind() == reflect.Map {
		return reach(planMapMembers(t, planKeyName(t), PlanAt(outer.Afresh(t.Elem(), 0))))
	}
	return reach(rawMembers)
}

// reachFallback returns the type that holds the members, and what turns a plan for that into one for the struct.
func reachFallback(outer site, index []int) (*mem.Type, func(MembersPlan) MembersPlan) {
	hops, place, declared := schema.Route(outer.Type(), index)
	if declared.Type.Kind() == reflect.Pointer {
		hops, place = append(hops, schema.Hop{Place: place}), mem.Place{}
	}
	return mem.TypeOf(schema.Unpointed(declared.Type)), func(members MembersPlan) MembersPlan {
		return func(e *Encoder, i int, v mem.Ref, separator byte) (int, byte) {
			if v = schema.Follow(v, hops); v.IsNil() {
				return i, separator
			}
			return members(e, i, v.Field(place), separator)
		}
	}
}

func planMapMembers(t *mem.Type, name KeyName, value plan) MembersPlan {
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
