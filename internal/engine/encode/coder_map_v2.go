//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"encoding/json/jsontext"
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// maxCopiedEntries bounds the memory that a map takes unless it must be sorted.
const maxCopiedEntries = 256

// coderMap walks the maps of one type, whose keys are plain strings or integers.
type coderMap struct {
	*mapEncoder
	keyName        KeyFunc
	element        *coderFunc
	hasUniqueNames bool
}

// buildMap is [CoderEngine.build] for a map. One with other keys is left to the standard code, which has the coder check them.
func (engine *CoderEngine) buildMap(f *coderFunc, tk typeKey) (parts []*coderFunc, mayBePlain bool) {
	f.isShared = false
	key := typeinfo.KeyOf(tk.SchemaType().Key(), schema.AsKey)
	name, isPlain := plainKeyFunc(key)
	if !isPlain || schema.HasMethods(key.SchemaType()) || key.Type() == schema.DurationType || engine.hasFunction(key.Type()) {
		return nil, false
	}
	m := &coderMap{
		mapEncoder: newMapEncoder(f.typ, tk.ContainerFunc(), name, nil), keyName: name, element: engine.funcFor(tk.Elem(0)),
		hasUniqueNames: key.Type().Kind() != reflect.String || !engine.has(schema.AllowInvalidUTF8),
	}
	f.walk = m.walk
	return []*coderFunc{m.element}, true
}

func (m *coderMap) walk(c *coderCall, i int, v mem.Ref) int {
	entries := v.Value(m.typ)
	n := entries.Len()
	if n == 0 {
		return c.counted(c.emptyMap(i, entries.IsNil()))
	}
	i = c.open(i, '{', m.hasUniqueNames, false)
	if isSorted := c.flags&SortMapKeys != 0; isSorted && n > 1 || !m.element.isShared && n <= maxCopiedEntries {
		i = m.copiedEntries(c, i, v, n, isSorted)
	} else {
		i = m.liveEntries(c, i, entries)
	}
	return c.close(i, '}')
}

// copiedEntries writes the n entries from a copy, which can be sorted, and which for common maps needs no reflection.
func (m *coderMap) copiedEntries(c *coderCall, i int, v mem.Ref, n int, isSorted bool) int {
	var stack *valueStack
	var values mem.Ref
	if m.element.isShared {
		values = m.valueType.NewList(n)
	} else {
		stack = c.pushValues(m.valueType, n)
		values = stack.top(n)
	}
	mark := m.collect(c.Encoder, i, v, values, n)
	names := c.maps.names[mark.names:]
	for _, k := range c.sortKeys(mark, isSorted) {
		if i = m.entry(c, i, names[k], values.Index(int(k), m.valueType.Size)); i < 0 {
			break
		}
	}
	c.endKeys(mark)
	if stack != nil {
		m.dropValues(stack, v, values, n)
	}
	return i
}

// liveEntries writes the entries straight from the map, so that it takes no memory and sees what a method changes.
func (m *coderMap) liveEntries(c *coderCall, i int, entries reflect.Value) int {
	key, value := reflect.New(m.keyType.Type).Elem(), reflect.New(m.valueType.Type).Elem()
	at := mem.RefOf(value)
	for iterator := entries.MapRange(); i >= 0 && iterator.Next(); {
		key.SetIterKey(iterator)
		value.SetIterValue(iterator)
		mark := c.beginKeys(0)
		i = m.entry(c, i, m.keyName(c.Encoder, i, key), at)
		c.endKeys(mark)
	}
	return i
}

func (m *coderMap) entry(c *coderCall, i int, name string, value mem.Ref) int {
	if i = c.mapKey(i, name); i < 0 {
		return i
	}
	return c.flushIfLong(c.value(i, m.element, value))
}

// mapKey starts a member.
func (c *coderCall) mapKey(i int, name string) int {
	i = c.comma(i)
	if end := c.text(i, name); end > 0 && !c.isInvalid {
		c.countName(i)
		return c.Byte(end, ':')
	}
	c.update(i)
	return c.resume(c.coder.WriteToken(jsontext.String(name)))
}
