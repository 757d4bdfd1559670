package decode

import (
	"encoding"
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// newMapFunc returns the plan for a map whose keys have the given plan, which is nil if there can be none.
func newMapFunc(tk typeKey, shape schema.Shape, key KeyFunc) Func {
	t, elem := tk.Mem(), tk.Elem(shape.Use)
	if key == nil {
		return newNullOnlyFunc(t)
	}
	// Keys such as "1" and "01" differ in the text, and yet are one entry.
	checksEntries := tk.WantsUniqueKeys() && (t.Type.Key().Kind() != reflect.String || !hasPlainKeys(tk, shape))
	typed := mem.MapFuncOf(tk.ContainerFunc())
	if checksEntries || typed == nil || elem.AnyInline(mayKeepAddress) || typeinfo.KeyOf(tk.SchemaType().Key(), 0).AnyInline(mayKeepAddress) {
		return planMapInPlace(t, key, FuncFor(elem), checksEntries)
	}
	p := &mapDecoder{
		typ: t, keyType: mem.TypeOf(t.Type.Key()), valueType: elem.Mem(), key: key, value: FuncFor(elem), ops: typed,
		textKeys: t.Type.Key().Kind() == reflect.String && shape.Keys != schema.LibraryKeys,
	}
	return p.decode
}

// mapDecoder collects a map's entries in scratch, so that it can be made at its size.
type mapDecoder struct {
	typ, keyType, valueType *mem.Type
	key                     KeyFunc
	value                   Func
	ops                 mem.MapFunc
	// textKeys says that a key is just a string.
	textKeys bool
}

// entrySegment is scratch for a mapDecoder.
type entrySegment struct {
	keys, values mem.Ref
	length       int
}

func (p *mapDecoder) decode(d *Decoder, i int, v mem.Ref) int {
	i, found := d.open(i, '{', p.typ.NilPointer())
	switch found {
	case null:
		v.SetPointer(mem.Ref{}) // a map is a pointer
	case empty:
		p.ops.Do(mem.Store, v, mem.Ref{}, mem.Ref{}, 0)
	}
	if found != nonEmpty {
		return i
	}
	stack := segmentStackFor[entrySegment](d, scratchID(p.typ), p.typ.NilPointer())
	c, used := stack.take(), 0
	before, members := 0, 0
	if d.flags&RejectDuplicateKeys != 0 {
		before = v.Value(p.typ).Len()
	}
	for more := true; more; members++ {
		if used == c.length {
			c, used = p.flush(d, v, stack, c), 0
		}
		key, value := c.keys.Index(used, p.keyType.Size), c.values.Index(used, p.valueType.Size)
		var ok bool
		if n := scan.RunLength(d.text.StringSpecial, i+1); p.textKeys && d.at(i) == '"' && d.text.Bytes.U16(i+1+n) == '"'|':'<<8 {
			// Reading a plain key as text has no effects, so it does not matter when that is done.
			d.String(i, mem.As[string](key))
			i = p.value(d, i+n+3, value)
			ok = dialect.KeysFirst || d.state == running
		} else {
			i, ok = readEntry(d, i, key, value, p.key, p.value)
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
	p.store(v, c, used)
	if stack.level--; d.flags&RejectDuplicateKeys != 0 {
		d.countEntries(v.Value(p.typ), before, members)
	}
	return i
}

// store moves the first n entries of a chunk to the map at v, and makes that if it is nil.
func (p *mapDecoder) store(v mem.Ref, c entrySegment, n int) {
	isPresized := n > smallMap && v.Deref().IsNil()
	p.ops.Do(mem.Store, v, c.keys, c.values, n)
	if isPresized && isSparse(p.ops.Do(mem.Count, v, mem.Ref{}, mem.Ref{}, 0), n) {
		m := v.Value(p.typ)
		m.Set(compacted(m))
	}
}

// flush empties a full chunk into the map at v. It returns a larger one, if they may still grow.
func (p *mapDecoder) flush(d *Decoder, v mem.Ref, stack *segmentStack[entrySegment], c entrySegment) entrySegment {
	if c.length > 0 {
		p.store(v, c, c.length)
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

// planMapInPlace decodes a map one entry at a time, as encoding/json does. If checksEntries is set, it
// refuses a second key for one entry.
func planMapInPlace(t *mem.Type, key KeyFunc, value Func, checksEntries bool) Func {
	keyType, valueType := mem.TypeOf(t.Type.Key()), mem.TypeOf(t.Elem())
	text := methodsOf(t.Type.Key()).Has(schema.UnmarshalText)
	return func(d *Decoder, i int, v mem.Ref) int {
		i, found := d.open(i, '{', t.NilPointer())
		m := v.Value(t)
		if found == null {
			m.SetZero()
		} else if found != mismatched && m.IsNil() {
			m.Set(reflect.MakeMap(t.Type))
		}
		if found != nonEmpty {
			return i
		}
		k, e := keyType.New(), valueType.New()
		keyValue, elemValue := k.Value(keyType), e.Value(valueType)
		before, members := m.Len(), 0
		// seen has the keys of this object. A map that was empty shows them itself.
		seen := m
		if checksEntries && before > 0 {
			seen = reflect.MakeMap(t.Type)
		}
		i = d.elements(i, '}', func(start int) int {
			if members++; text && !dialect.ReusesKeys {
				k = keyType.New()
				keyValue = k.Value(keyType)
			}
			keyValue.SetZero()
			elemValue.SetZero()
			i, ok := readEntry(d, start, k, e, key, value)
			switch {
			case !ok:
				return i
			case checksEntries && seen.MapIndex(keyValue).IsValid():
				return d.duplicateKey(d.text.SkipSpace(start))
			case checksEntries && before > 0:
				seen.SetMapIndex(keyValue, elemValue)
			}
			m.SetMapIndex(keyValue, elemValue)
			return i
		})
		if d.flags&RejectDuplicateKeys != 0 {
			d.countEntries(m, before, members)
		}
		return i
	}
}

// KeyFunc decodes the key whose quote is at an offset, and reports whether it fits.
type KeyFunc = func(d *Decoder, i int, v mem.Ref) bool

// newKeyFunc returns the plan for a key of type t, or nil if no map can have such keys.
func newKeyFunc(t reflect.Type) KeyFunc {
	typ := mem.TypeOf(t)
	switch kind := t.Kind(); {
	case t == schema.TimeType && dialect.UnescapesTimes:
		return asKey(FuncFor(typeinfo.StandardKey(t, 0)))
	case methodsOf(t).Has(schema.UnmarshalText):
		return func(d *Decoder, i int, v mem.Ref) bool {
			u, _ := v.Addr(typ).(encoding.TextUnmarshaler)
			return textKey(d, i, u)
		}
	case kind == reflect.String || schema.IsInt(kind) || schema.IsUint(kind):
		return newKindKeyFunc(t)
	case !dialect.AnyKeys:
		return nil
	case kind == reflect.Float32 || kind == reflect.Float64:
		return func(d *Decoder, i int, v mem.Ref) bool {
			text, _ := d.text.Unquote(i)
			return storeText(text, v.Value(typ)) || d.badKey(i, t)
		}
	case kind == reflect.Pointer && !pointsForever(t):
		target, key := mem.TypeOf(t.Elem()), newKeyFunc(t.Elem())
		return func(d *Decoder, i int, v mem.Ref) bool {
			v.SetPointer(target.New())
			return key(d, i, v.Deref())
		}
	case kind == reflect.Interface, kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return asKey(FuncFor(typeinfo.StandardKey(t, schema.IgnoreMethods)))
	}
	return asKey(newNullOnlyFunc(typ))
}

// asKey decodes a key as the string value that it is.
func asKey(value Func) KeyFunc {
	return func(d *Decoder, i int, v mem.Ref) bool {
		before := d.errs.count
		value(d, i, v)
		return d.errs.count == before
	}
}

// newRuleKeyFunc returns the plan for a key whose type has a function or a format.
//
// A rule that writes a number has had quotes put around it, and nothing tells that from a rule that writes
// digits as a string. So such a key is first offered as a number, and as a string if the rule does not take that.
func newRuleKeyFunc(key typeKey) KeyFunc {
	t, value := key.Mem(), asKey(FuncFor(key))
	return func(d *Decoder, i int, v mem.Ref) bool {
		end := d.text.NextSpecial(i + 1)
		if t.Kind() != reflect.String && d.at(end) == '"' && scan.IsNumber(d.text.Bytes.Slice(i+1, end-i-1)) {
			pending, count, unread := d.errs.pending, d.errs.count, d.calls.unread
			if value(d, i+1, v) && d.state == running && d.calls.unread == unread {
				return true
			}
			d.errs.pending, d.errs.count, d.state = pending, count, running
			v.Value(t).SetZero()
		}
		return value(d, i, v) && d.state == running
	}
}

// newKindKeyFunc returns the plan for a key that is a string or an integer, whatever its methods.
func newKindKeyFunc(t reflect.Type) KeyFunc {
	scalar := scalarFuncsOf(t.Kind()).key
	return func(d *Decoder, i int, v mem.Ref) bool { return scalar(d, i, v, t) }
}
