//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"encoding/json/jsontext"
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// mayRepeatText reports whether different strings can give one name, and that is an error.
func (c *v2Call) mayRepeatText() bool { return c.check.RejectDuplicates && !c.check.RejectInvalidUTF8 }

// gathers reports whether a map's n entries may be copied to scratch. A stream must not take memory in line with a large one.
func (c *v2Call) gathers(n int) bool {
	const large = 4096
	return !c.drains || n < large || c.flags&SortMapKeys != 0
}

func planV2Map(tk typeKey) encodeFunc {
	t, key := tk.Mem(), typeinfo.KeyOf(tk.SchemaType().Key(), schema.AsKey)
	p := &v2MapPlan{typ: t, keyType: key.Mem(), valueType: mem.TypeOf(t.Elem()), key: FuncFor(key), value: FuncFor(tk.Elem(0))}
	p.sortsByKey = key.Type().Kind() == reflect.String && !schema.HasMethods(key.SchemaType())

	// Strings and integers cannot fail or clash, and so go the quick way of every profile.
	var name KeyFunc
	switch form, kind, semantics := key.Shape(schema.Encoding).Form, key.Type().Kind(), tk.Profile().V2Options; {
	case p.sortsByKey && (semantics.Has(schema.AllowDuplicateNames) || !semantics.Has(schema.AllowInvalidUTF8)):
		name = func(_ *Encoder, _ int, key reflect.Value) string { return key.String() }
	case form == schema.StringOption && schema.IsInt(kind):
		name = func(e *Encoder, _ int, key reflect.Value) string { return e.intKey(key.Int()) }
	case form == schema.StringOption && schema.IsUint(kind):
		name = func(e *Encoder, _ int, key reflect.Value) string { return e.uintKey(key.Uint()) }
	default:
		return p.encode
	}
	p.hasOwnNames = true
	gathering := planMap(tk, schema.Shape{}, name)
	return func(e *Encoder, i int, v mem.Ref) int {
		if e.drains && !e.call().gathers(v.Value(t).Len()) {
			return p.encode(e, i, v)
		}
		return gathering(e, i, v)
	}
}

// v2MapPlan encodes a map of any type, with each key written as the value that it is.
type v2MapPlan struct {
	typ, keyType, valueType *mem.Type
	key, value              encodeFunc
	// sortsByKey says that the order is that of the keys, before any repair. hasOwnNames says that no two share a name.
	sortsByKey, hasOwnNames bool
}

func (p *v2MapPlan) encode(e *Encoder, i int, v mem.Ref) int {
	c, m := e.call(), v.Value(p.typ)
	if m.Len() == 0 {
		return e.noEntries(i, m.IsNil())
	}
	if e.level++; e.level > shallow {
		e.enter(i, m.Interface())
	}
	var names scan.KeySet
	separator := byte('{')
	if e.flags&SortMapKeys != 0 && m.Len() > 1 {
		for _, entry := range p.sorted(c, e.Byte(i, '{'), m) {
			start := e.Byte(e.Reserve(i), separator) + e.flushed
			i, c.namer = e.text(start-e.flushed, entry.name), method{}
			c.checkName(start-e.flushed, i, &names)
			i, separator = p.value(e, e.Byte(i, ':'), entry.value), ','
		}
	} else {
		key, value := p.keyType.New(), p.valueType.New()
		for entries := m.MapRange(); entries.Next(); separator = ',' {
			key.Value(p.keyType).SetIterKey(entries)
			value.Value(p.valueType).SetIterValue(entries)
			var start int
			if start, i = p.writeName(c, e.Byte(e.Reserve(i), separator), key); !p.hasOwnNames {
				c.checkName(start, i, &names)
			}
			i = p.value(e, e.Byte(i, ':'), value)
		}
	}
	c.check.Keys.Close(&names)
	e.leave()
	return e.Byte(e.Reserve(i), '}')
}

type namedValue struct {
	name  string
	value mem.Ref
}

// sorted returns the entries of m in order. It learns each name by writing it at i, where the first is to go.
func (p *v2MapPlan) sorted(c *v2Call, i int, m reflect.Value) []namedValue {
	drains := c.drains
	c.drains = false // the caller's offset must stay good
	all, values, key := make([]namedValue, 0, m.Len()), p.valueType.NewList(m.Len()), p.keyType.New()
	for entries := m.MapRange(); len(all) < cap(all) && entries.Next(); {
		entry := namedValue{value: values.Index(len(all), p.valueType.Size)}
		key.Value(p.keyType).SetIterKey(entries)
		entry.value.Value(p.valueType).SetIterValue(entries)
		if p.sortsByKey {
			entry.name = *mem.As[string](key)
		} else {
			start, end := p.writeName(c, i, key)
			entry.name, _ = scan.UnquoteString(c.storage[start:end])
		}
		all = append(all, entry)
	}
	c.drains = drains
	slices.SortFunc(all, func(a, b namedValue) int { return strings.Compare(a.name, b.name) })
	return all
}

// writeName writes a key, and fails unless it comes out as a string.
func (p *v2MapPlan) writeName(c *v2Call, i int, key mem.Ref) (start, end int) {
	start, c.namer = c.flushed+i, method{}
	end = p.key(c.Encoder, i, key)
	if start -= c.flushed; c.storage[start] == '"' {
		return start, end
	}
	if p.keyType.Kind() == reflect.Pointer && key.Deref().IsNil() && hasText(p.keyType.Type) && c.rules.Has(schema.LegacyMethods) {
		return start, c.Put16(start, `""`)
	}
	s := c.standInAt(start)
	return 0, c.fail(s.before(p.keyType.Type, s.refusal(jsontext.Null)))
}

// checkName fails if the name that has been written from start to end is in the set, and otherwise adds it.
func (c *v2Call) checkName(start, end int, set *scan.KeySet) {
	if !c.check.RejectDuplicates || c.addName(start, end, set) {
		return
	}
	name, _ := scan.UnquoteString(c.storage[start:end])
	s := c.standInAt(start)
	if c.namer.of != nil {
		c.fail(c.namer.blame(s, s.repeated(name)))
	}
	c.fail(s.repeated(name))
}

func (c *v2Call) addName(start, end int, set *scan.KeySet) bool {
	if !slices.Contains(c.storage[start:end], '\\') {
		return c.check.Keys.Add(set, c.buf, start+1, end-start-2)
	}
	name, _ := scan.UnquoteString(c.storage[start:end])
	return c.check.Keys.AddString(set, name)
}

// planV2NotName writes something else than a string, unless a struct has a fault of its own.
func planV2NotName(tk typeKey) encodeFunc {
	if tk.Type().Kind() == reflect.Struct {
		if declarer, cause := v2err.OfStruct(tk.Type(), new(tk.Members()), tk.Profile().V2Options.Has(schema.LegacyErrors)); cause != nil {
			return planV2Refusal(declarer, v2err.Known(cause))
		}
	}
	return func(e *Encoder, i int, _ mem.Ref) int { return e.null(i) }
}
