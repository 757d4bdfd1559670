package encode

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// mapState is the scratch of the maps that are being written. Each map pushes its entries, and pops them when it ends.
type mapState struct {
	names     []string
	order     []uint64 // positions in names; see [Encoder.sortKeys]
	anyValues []any
	cache     *keyCache
}

// keyStackMark is the height of the Encoder's stacks before a map's keys were pushed.
type keyStackMark struct{ names, scratch int }

// beginKeys makes space for n names. A call of endKeys must follow.
func (e *Encoder) beginKeys(n int) keyStackMark {
	if len(e.maps.names)+n > cap(e.maps.names) {
		e.maps.names = slices.Grow(e.maps.names, n)
	}
	return keyStackMark{len(e.maps.names), len(e.scratch)}
}

func (e *Encoder) endKeys(at keyStackMark) {
	clear(e.maps.names[at.names:])
	e.maps.names, e.scratch = e.maps.names[:at.names], e.scratch[:at.scratch]
}

// mapEncoder encodes the maps of one type. It copies a map's entries to scratch, sorts them by name and writes them.
type mapEncoder struct {
	typ, keyType, valueType *mem.Type
	// ops reads the map without reflection. It is nil unless the map is a common one, or generated code has supplied it.
	ops mem.MapFunc
	// name is nil if ops is set and the keys are their own names.
	name  KeyFunc
	value Func
	// checksNames says that two keys may have the same name, and that this is an error.
	checksNames bool
	// oneByOne is set in v2, and takes the place of entries where names are checked or the map is too large to copy.
	oneByOne func(e *Encoder, i int, v mem.Ref, n int, separator byte) int
}

// newMapEncoder takes an instance of [mem.MapOps] for t, or nil.
func newMapEncoder(t *mem.Type, ops any, name KeyFunc, value Func) *mapEncoder {
	key := t.Type.Key()
	m := &mapEncoder{typ: t, keyType: mem.TypeOf(key), valueType: mem.TypeOf(t.Elem()), ops: mem.MapFuncOf(ops), name: name, value: value}
	if m.ops != nil && key.Kind() == reflect.String && reflect.PointerTo(key).NumMethod() == 0 {
		m.name = nil
	}
	return m
}

// newMapFunc returns the Func for a map. The KeyFunc is nil if its keys cannot be written.
func newMapFunc(tk typeKey, shape schema.Shape, name KeyFunc) Func {
	if name == nil {
		return newUnsupportedFunc(tk.Mem())
	}
	if shape.Keys != schema.KeysByRule {
		return newMapEncoder(tk.Mem(), tk.ContainerFunc(), name, FuncFor(tk.Elem(shape.Use))).newFunc()
	}
	m := newMapEncoder(tk.Mem(), nil, name, FuncFor(tk.Elem(shape.Use)))
	m.checksNames = true // a rule, such as a layout without a clock, may give two keys one name
	return m.newFunc()
}

//go:noinline
func (m *mapEncoder) newFunc() Func {
	return func(e *Encoder, i int, v mem.Ref) int {
		var n int
		switch {
		case mem.Unsafe && v.Deref().IsNil(): // a map is a pointer
			return e.emptyMap(i, true)
		case m.ops != nil:
			n = m.ops.Do(mem.Count, v, mem.Ref{}, mem.Ref{}, 0)
		default:
			n = v.Value(m.typ).Len()
		}
		if n == 0 {
			return e.emptyMap(i, !mem.Unsafe && v.Value(m.typ).IsNil())
		}
		if e.depth.enter() {
			e.checkCycle(i, v.Value(m.typ).Interface())
		}
		i = m.entries(e, i, v, n, '{')
		e.depth.leave()
		return e.Byte(e.Reserve(i), '}')
	}
}

func (e *Encoder) emptyMap(i int, isNil bool) int {
	if isNil && e.flags&NilMapAsEmpty == 0 {
		return e.null(i)
	}
	return e.Put16(i, "{}")
}

// isTooLargeToCopy reports whether a map of n entries must be written straight from the map. The MarshalWrite
// of v2 does not sort by default, and so promises not to take memory in proportion to the value.
func (e *Encoder) isTooLargeToCopy(n int) bool {
	return n >= 4096 && e.v2 != nil && e.stream.w != nil && e.flags&SortMapKeys == 0
}

// entries writes the n entries of the map at v, of which there is at least one, after separator.
func (m *mapEncoder) entries(e *Encoder, i int, v mem.Ref, n int, separator byte) int {
	if m.oneByOne != nil && (m.checksNames || e.isTooLargeToCopy(n)) {
		return m.oneByOne(e, i, v, n, separator)
	}
	stack := e.pushValues(m.valueType, n)
	values := stack.top(n)

	var slot *keyCacheSlot
	var known *sortedKeys
	if m.name == nil {
		slot = e.keyCacheSlot(n)
	}
	if slot != nil {
		known = slot.find(n, func(names []string) bool { return m.ops.Do(mem.Lookup, v, mem.List(names), values, n) == 0 })
	}
	if known != nil {
		i = e.writeCached(i, known, values, m.valueType.Size, m.value)
	} else {
		mark := m.collect(e, i, v, values, n)
		if m.checksNames {
			e.checkCollisions(mark, m.typ.Type)
		}
		i = e.writeEntries(i, mark, slot, values, m.valueType.Size, m.value, separator)
	}
	m.dropValues(stack, v, values, n)
	return i
}

// dropValues pops the n values that were copied from the map at v.
func (m *mapEncoder) dropValues(stack *valueStack, v, values mem.Ref, n int) {
	if m.ops == nil {
		stack.drop(n)
		return
	}
	m.ops.Do(mem.Clear, v, mem.Ref{}, values, n)
	stack.used -= n
}

// collect copies the n values of the map at v, and pushes their names.
func (m *mapEncoder) collect(e *Encoder, i int, v, values mem.Ref, n int) keyStackMark {
	mark := e.beginKeys(n)
	switch {
	case m.name == nil:
		e.maps.names = e.maps.names[:mark.names+n]
		m.ops.Do(mem.Collect, v, mem.List(e.maps.names[mark.names:]), values, n)
	case m.ops != nil:
		stack := e.pushValues(m.keyType, n)
		keys := stack.top(n)
		m.ops.Do(mem.Collect, v, keys, values, n)
		for k := range n {
			name := m.name(e, i, keys.Index(k, m.keyType.Size).Value(m.keyType))
			e.maps.names = append(e.maps.names, name)
		}
		stack.drop(n)
	default:
		stack := e.pushValues(m.keyType, 1)
		key := stack.top(1).Index(0, m.keyType.Size).Value(m.keyType)
		var entries reflect.MapIter
		entries.Reset(v.Value(m.typ))
		for k := 0; k < n && entries.Next(); k++ { // a key's method may change the map
			key.SetIterKey(&entries)
			values.Index(k, m.valueType.Size).Value(m.valueType).SetIterValue(&entries)
			name := m.name(e, i, key)
			e.maps.names = append(e.maps.names, name)
		}
		key.SetZero()
		stack.used--
	}
	return mark
}

// checkCollisions fails if two of the names pushed since mark are equal, for a map of type t.
func (e *Encoder) checkCollisions(mark keyStackMark, t reflect.Type) {
	names, order := e.maps.names[mark.names:], e.sortKeys(mark, true)
	for n := 1; n < len(order); n++ {
		if name := names[order[n]]; name == names[order[n-1]] {
			e.fail(fmt.Errorf("json: two keys of a %v are both written as %q", t, name))
		}
	}
}

// writeEntries writes the names pushed since mark with their values, and pops them. Unless slot is nil, it caches their order there.
func (e *Encoder) writeEntries(i int, mark keyStackMark, slot *keyCacheSlot, values mem.Ref, size int, value Func, separator byte) int {
	// A nested map may move the stacks, but the slices taken here stay as they are.
	// A later call with other flags may use the cache, so what goes there is always sorted.
	names, order := e.maps.names[mark.names:], e.sortKeys(mark, slot != nil || e.flags&SortMapKeys != 0)
	if slot != nil {
		slot.store(names, order)
	}
	for _, k := range order {
		i = e.Byte(e.Text(e.Byte(e.Reserve(i), separator), names[k]), ':')
		i, separator = value(e, i, values.Index(int(k), size)), ','
	}
	e.endKeys(mark)
	return i
}

// anyMap does the work of a mapEncoder for a map that an interface holds, which has no address.
// That saves 30% of the instructions in the benchmark Any.
func (e *Encoder) anyMap(i int, m map[string]any) int {
	n := len(m)
	if n == 0 {
		return e.emptyMap(i, m == nil)
	}
	if e.depth.enter() {
		e.checkCycle(i, m)
	}
	base := len(e.maps.anyValues)
	e.maps.anyValues = slices.Grow(e.maps.anyValues, n)[:base+n]
	values, value := e.maps.anyValues[base:], mem.Typed((*Encoder).Any)

	var known *sortedKeys
	slot := e.keyCacheSlot(n)
	if slot != nil {
		known = slot.find(n, func(names []string) bool { return mem.MapOps(mem.Lookup, &m, names, values) == 0 })
	}
	if known != nil {
		i = e.writeCached(i, known, mem.List(values), mem.SizeOf[any](), value)
	} else {
		mark := e.beginKeys(n)
		e.maps.names = e.maps.names[:mark.names+n]
		mem.MapOps(mem.Collect, &m, e.maps.names[mark.names:], values)
		i = e.writeEntries(i, mark, slot, mem.List(values), mem.SizeOf[any](), value, '{')
	}
	clear(e.maps.anyValues[base:])
	e.maps.anyValues = e.maps.anyValues[:base]
	e.depth.leave()
	return e.Byte(e.Reserve(i), '}')
}
