package encode

import (
	"fmt"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// planMap returns the plan for a map whose keys have the given names, which is nil if there can be none.
func planMap(tk typeKey, shape schema.Shape, name KeyFunc) encodeFunc {
	t := tk.Mem()
	if name == nil {
		return planUnsupported(t)
	}
	value := FuncFor(tk.Elem(shape.Use))
	// A rule, such as a layout without a clock, may give two keys one name.
	mayCollide := shape.Keys == schema.KeysByRule
	if typed := mem.MapFuncOf(tk.ContainerFunc()); typed != nil && !mayCollide {
		p := &mapPlan{typ: t, keyType: mem.TypeOf(t.Type.Key()), valueType: mem.TypeOf(t.Elem()), name: name, value: value, entries: typed}
		if key := t.Type.Key(); key.Kind() == reflect.String && reflect.PointerTo(key).NumMethod() == 0 {
			p.name = nil
		}
		return p.encode
	}
	entries := planEntries(t, name, value, mayCollide)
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
		return e.Byte(e.Reserve(i), '}')
	}
}

// mapPlan encodes a map for which there is a typed function.
type mapPlan struct {
	typ, keyType, valueType *mem.Type
	// name is nil if the keys are their own names.
	name    KeyFunc
	value   encodeFunc
	entries mem.MapFunc
}

func (p *mapPlan) encode(e *Encoder, i int, v mem.Ref) int {
	if v.Deref().IsNil() { // a map is a pointer
		return e.noEntries(i, true)
	}
	n := p.entries.Do(mem.Count, v, mem.Ref{}, mem.Ref{}, 0)
	if n == 0 {
		return e.noEntries(i, false)
	}
	if e.level++; e.level > shallow {
		e.enter(i, v.Value(p.typ).Interface())
	}
	stack := e.spareValues(p.valueType, n)
	values := stack.top(n)

	var recent *recentShapes
	var known *shape
	if p.name == nil {
		recent = e.shapesFor(n)
	}
	if recent != nil {
		known = recent.recall(n, func(names []string) bool { return p.entries.Do(mem.Lookup, v, mem.List(names), values, n) == 0 })
	}
	if known != nil {
		i = e.writeShaped(i, known, values, p.valueType.Size, p.value)
	} else {
		at := e.beginKeys(n)
		p.gather(e, i, v, values, n)
		i = e.writeEntries(i, at, recent, values, p.valueType.Size, p.value, '{')
	}
	p.entries.Do(mem.Clear, v, mem.Ref{}, values, n)
	stack.used -= n
	e.leave()
	return e.Byte(e.Reserve(i), '}')
}

// gather copies the n values of the map at v, and pushes their names.
func (p *mapPlan) gather(e *Encoder, i int, v, values mem.Ref, n int) {
	if base := len(e.names); p.name == nil {
		e.names = e.names[:base+n]
		p.entries.Do(mem.Collect, v, mem.List(e.names[base:]), values, n)
		return
	}
	stack := e.spareValues(p.keyType, n)
	keys := stack.top(n)
	p.entries.Do(mem.Collect, v, keys, values, n)
	for k := range n {
		e.names = append(e.names, p.name(e, i, keys.Index(k, p.keyType.Size).Value(p.keyType)))
	}
	stack.drop(n)
}

// writeEntries writes the names pushed since at, with their values, and pops them. Unless
// recent is nil, it remembers their order.
func (e *Encoder) writeEntries(i int, at keyMark, recent *recentShapes, values mem.Ref, size int, value encodeFunc, separator byte) int {
	// A nested map may move the stacks, but the slices taken here stay as they are.
	// Any later call may recall a shape, so that is sorted under all flags.
	names, order := e.names[at.names:], e.sortKeys(at, recent != nil || e.flags&SortMapKeys != 0)
	if recent != nil {
		recent.remember(names, order)
	}
	for _, k := range order {
		i = e.Byte(e.text(e.Byte(e.Reserve(i), separator), names[k]), ':')
		i, separator = value(e, i, values.Index(int(k), size)), ','
	}
	e.endKeys(at)
	return i
}

// planEntries returns the function that writes the entries of a map, of at least one, after separator.
// If mayCollide is set, it checks that their names differ.
func planEntries(t *mem.Type, name KeyFunc, value encodeFunc, mayCollide bool) func(e *Encoder, i int, m reflect.Value, separator byte) int {
	keyType, valueType := mem.TypeOf(t.Type.Key()), mem.TypeOf(t.Elem())
	return func(e *Encoder, i int, m reflect.Value, separator byte) int {
		n := m.Len()
		at, stack := e.beginKeys(n), e.spareValues(valueType, n)
		values, keys := stack.top(n), e.spareValues(keyType, 1)
		key := keys.top(1).Index(0, keyType.Size).Value(keyType)
		var entries reflect.MapIter
		entries.Reset(m)
		for k := 0; k < n && entries.Next(); k++ {
			key.SetIterKey(&entries)
			values.Index(k, valueType.Size).Value(valueType).SetIterValue(&entries)
			text := name(e, i, key)
			e.names = append(e.names, text)
		}
		keys.drop(1)
		if mayCollide {
			e.refuseCollisions(at, t.Type)
		}
		i = e.writeEntries(i, at, nil, values, valueType.Size, value, separator)
		stack.drop(n)
		return i
	}
}

// refuseCollisions fails if two of the names pushed since at are equal, for a map of type t.
func (e *Encoder) refuseCollisions(at keyMark, t reflect.Type) {
	names, order := e.names[at.names:], e.sortKeys(at, true)
	for n := 1; n < len(order); n++ {
		if name := names[order[n]]; name == names[order[n-1]] {
			e.fail(fmt.Errorf("json: two keys of a %v are both written as %q", t, name))
		}
	}
}
