package decode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// mapDecoder decodes a map. Where it can, it collects the entries in scratch first, so that the map is made at its size.
type mapDecoder struct {
	typ, keyType, valueType *mem.Type
	key                     KeyFunc
	value                   Func
	// ops is nil if the entries cannot be collected, as when a method may keep their address.
	ops mem.MapFunc
	// textKeys says that a key is just a string.
	textKeys bool
	// integerKey is set if a key is just an integer. It reads the usual ones, and returns 0 for the rest.
	integerKey Func
	// insert decodes entries into m one at a time, from the key at i on.
	insert func(d *Decoder, i int, m reflect.Value, wasEmpty bool) int
}

// newMapFunc returns the Func for a map. Key is nil if no map can have such keys.
func newMapFunc(tk typeKey, shape schema.Shape, key KeyFunc) Func {
	t, elem := tk.Mem(), tk.Elem(shape.Use)
	if key == nil {
		return newNullOnlyFunc(t)
	}
	hasStringKeys := t.Type.Key().Kind() == reflect.String
	p := &mapDecoder{
		typ: t, keyType: mem.TypeOf(t.Type.Key()), valueType: elem.Mem(), key: key, value: FuncFor(elem),
		textKeys: hasStringKeys && shape.Keys != schema.LibraryKeys,
	}
	// Keys such as "1" and "01" differ in the text, and yet are one entry.
	checksEntries := tk.WantsUniqueKeys() && (!hasStringKeys || !hasPlainKeys(tk, shape))
	if !checksEntries && !elem.AnyInline(mayKeepAddress) && !typeinfo.KeyOf(tk.SchemaType().Key(), 0).AnyInline(mayKeepAddress) {
		if p.ops = mem.MapFuncOf(tk.ContainerFunc()); p.ops == nil {
			p.ops = mem.MapFuncByReflection(t)
		}
	}
	if !hasStringKeys && hasPlainKeys(tk, shape) {
		p.integerKey = newIntegerKeyFunc(p.keyType)
	}
	p.insert = p.newInsertFunc(checksEntries)
	return p.decode
}

func (p *mapDecoder) decode(d *Decoder, i int, v mem.Ref) int {
	i, found := d.open(i, '{', p.typ.NilPointer())
	switch {
	case found == mismatched:
		return i
	case found == null && p.ops != nil:
		v.SetPointer(mem.Ref{}) // A map is a pointer.
		return i
	case found == null:
		v.Value(p.typ).SetZero()
		return i
	case found == empty && p.ops != nil:
		p.store(d, v, entrySegment{}, 0)
		return i
	}
	more, before := found == nonEmpty, 0
	if d.strict.isOn {
		before = v.Value(p.typ).Len()
	}
	// Under v2 a value is merged with the one that the map has for its key, so it cannot start from zero in scratch.
	if p.ops != nil && (before == 0 || !d.isV2()) {
		if i, more = p.collect(d, i, v, before); !more {
			return i
		}
	}
	if m := d.makeMap(p.typ, v, 0); more {
		i = p.insert(d, i, m, before == 0)
	}
	return i
}

// collect decodes entries through scratch into the map at v, which has had some before. Against [mapDecoder.insert],
// which needs reflection, that saves a tenth of BenchmarkUnmarshal/Structs. Under v2 it stops early, with more
// set, at a key that is bad or repeated.
func (p *mapDecoder) collect(d *Decoder, i int, v mem.Ref, before int) (next int, more bool) {
	stack := segmentStackFor[entrySegment](d, scratchID(p.typ), p.typ.NilPointer())
	c, used, members := stack.take(), 0, 0
	var keys scan.KeySet
	for more = true; more; members++ {
		if used == c.length {
			c, used = p.flush(d, v, stack, c), 0
		}
		key, value := c.keys.Index(used, p.keyType.Size), c.values.Index(used, p.valueType.Size)
		var ok bool
		if d.isV2() {
			if i, ok = d.readMapKey(i, &keys, mem.As[string](key)); !ok {
				break
			}
			i = p.value(d, d.colon(i), value)
		} else if n := d.plainLen(i); p.textKeys && d.isPlainKey(i, n) {
			// Reading a plain key as text has no effects, so it does not matter that v1 would read the value first.
			d.String(i, mem.As[string](key))
			i = p.value(d, i+1+n+len(`":`), value)
			ok = d.state == running || d.rules().KeysFirst()
		} else if p.integerKey != nil && d.isPlainKey(i, n) && p.integerKey(d, i, key) != 0 {
			i = p.value(d, i+1+n+len(`":`), value)
			ok = d.state == running || d.rules().KeysFirst()
		} else {
			i, ok = p.readEntry(d, i, key, value)
		}
		if ok {
			used++
		} else {
			p.ops.Do(mem.Clear, v, key, value, 1)
		}
		if d.at(i) == ',' {
			i = d.skipShortSpace(i + 1)
		} else {
			i, more = d.more(i, '}')
		}
	}
	p.store(d, v, c, used)
	stack.level--
	if d.isV2() {
		d.strict.validator.Keys.Close(&keys)
	} else if d.strict.isOn && v.Value(p.typ).Len() != before+members {
		d.strict.maybeDuplicate = true
	}
	return i, more
}

// newInsertFunc returns [mapDecoder.insert] for encoding/json. If checksEntries is set, it refuses a second key for one entry.
func (p *mapDecoder) newInsertFunc(checksEntries bool) func(*Decoder, int, reflect.Value, bool) int {
	keysHaveMethod := methodsOf(p.keyType.Type).Has(schema.UnmarshalText)
	return func(d *Decoder, i int, m reflect.Value, wasEmpty bool) int {
		k, e := d.newValue(p.keyType), d.newValue(p.valueType)
		key, value, wantedLen := k.Value(p.keyType), e.Value(p.valueType), m.Len()
		// seen has the keys of this object. A map that was empty shows them itself.
		seen := m
		if checksEntries && !wasEmpty {
			seen = reflect.MakeMap(p.typ.Type)
		}
		for more := true; more; i, more = d.more(i, '}') {
			wantedLen++
			if keysHaveMethod && !d.rules().ReusesKeys() {
				k = d.newValue(p.keyType)
				key = k.Value(p.keyType)
			}
			key.SetZero()
			value.SetZero()
			start := i
			var ok bool
			switch i, ok = p.readEntry(d, start, k, e); {
			case !ok:
				continue
			case checksEntries && seen.MapIndex(key).IsValid():
				return d.duplicateField(d.text.SkipSpace(start))
			case checksEntries && !wasEmpty:
				seen.SetMapIndex(key, value)
			}
			m.SetMapIndex(key, value)
		}
		if d.strict.isOn && m.Len() != wantedLen {
			d.strict.maybeDuplicate = true
		}
		return i
	}
}

// entrySegment is scratch for a mapDecoder.
type entrySegment struct {
	keys, values mem.Ref
	length       int
}

// store moves the first n entries of a segment to the map at v, and makes that if it is nil.
func (p *mapDecoder) store(d *Decoder, v mem.Ref, c entrySegment, n int) {
	isPresized := n > mem.SmallMap && v.Deref().IsNil()
	if d.arena != nil {
		d.makeMap(p.typ, v, n)
	}
	p.ops.Do(mem.Store, v, c.keys, c.values, n)
	if isPresized && isSparse(p.ops.Do(mem.Count, v, mem.Ref{}, mem.Ref{}, 0), n) {
		m := v.Value(p.typ)
		m.Set(compacted(m))
	}
}

// flush empties a full segment into the map at v. It returns a larger one, if they may still grow.
func (p *mapDecoder) flush(d *Decoder, v mem.Ref, stack *segmentStack[entrySegment], c entrySegment) entrySegment {
	if c.length > 0 {
		p.store(d, v, c, c.length)
	}
	size := p.keyType.Size + p.valueType.Size
	length := segmentLen(2*c.length, size)
	if length <= c.length {
		return c
	}
	larger := entrySegment{p.keyType.NewList(length), p.valueType.NewList(length), length}
	stack.replace(d, larger, (length-c.length)*size)
	return larger
}

// maxPresize bounds the room that is made for nothing when keys repeat.
const maxPresize = 1 << 16

// isSparse reports whether repeated keys have left most of a map empty, which was made for n entries.
func isSparse(length, n int) bool { return n > mem.SmallMap && length < n/2 }

// compacted returns a copy of a map with no room to spare. A map never gives room back by itself.
func compacted(m reflect.Value) reflect.Value {
	result := reflect.MakeMapWithSize(m.Type(), m.Len())
	for entries := m.MapRange(); entries.Next(); {
		result.SetMapIndex(entries.Key(), entries.Value())
	}
	return result
}

// readEntry decodes one member, and reports whether it belongs in the map.
func (p *mapDecoder) readEntry(d *Decoder, i int, k, v mem.Ref) (int, bool) {
	start, i := d.skipKey(i)
	switch {
	case d.state != running:
		return i, false
	case !d.rules().KeysFirst():
		i = p.value(d, i, v)
		if ok := d.state == running && p.key(d, start, k); d.state == running {
			return i, ok
		}
		return d.text.Len, false
	case !p.key(d, start, k):
		return d.skip(i), false
	}
	return p.value(d, i, v), true
}
