//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"encoding/json/jsontext"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// v2MapEncoder writes a map an entry at a time. In v2 a key of any type is encoded as a value is, and must
// come out as a string. An error, such as that for a repeated name, comes only after the entries before it.
type v2MapEncoder struct {
	*mapEncoder
	// key writes a key, and sortedName writes a string that the KeyFunc has returned.
	key, sortedName Func
	// fields is set for a struct's fallback, if names must not repeat.
	fields *fieldNames
}

func newV2MapFunc(tk typeKey) Func {
	key := typeinfo.KeyOf(tk.SchemaType().Key(), schema.AsKey)
	m := &v2MapEncoder{key: FuncFor(key), sortedName: mem.Typed(encodeString)}

	name, isPlain := plainKeyFunc(key)
	if name == nil {
		name = m.encodedKey
	}
	var ops any
	if isPlain {
		ops = tk.ContainerFunc()
	}
	m.mapEncoder = newMapEncoder(tk.Mem(), ops, name, FuncFor(tk.Elem(0)))
	m.oneByOne, m.checksNames = m.entries, !isPlain
	return m.newFunc()
}

// plainKeyFunc returns the KeyFunc for strings and integers that are their own names, and otherwise nil.
// Plain keys cannot repeat, so their maps mostly take the shared path.
func plainKeyFunc(key typeKey) (name KeyFunc, isPlain bool) {
	switch kind, isQuoted := key.Type().Kind(), key.Shape(schema.Encoding).Form == schema.StringOption; {
	case kind == reflect.String && !schema.HasMethods(key.SchemaType()):
		return stringKey, !stringsMayCollide(key.Profile().V2Options)
	case isQuoted && schema.IsInt(kind):
		return intKey, true
	case isQuoted && schema.IsUint(kind):
		return uintKey, true
	}
	return nil, false
}

// stringsMayCollide reports whether replacing invalid UTF-8 can give two strings one name, and that is an error.
func stringsMayCollide(options schema.V2Options) bool {
	return options.Has(schema.AllowInvalidUTF8) && !options.Has(schema.AllowDuplicateNames)
}

// encodedKey is the KeyFunc for sorting. It learns a name by writing the key at i, where the first name is to go.
func (m *v2MapEncoder) encodedKey(e *Encoder, i int, key reflect.Value) string {
	w := e.stream.w
	e.stream.w = nil // a flush would move the output under the caller's offset
	start, end := m.writeName(e.v2Call(), i, m.key, mem.RefOf(key))
	e.stream.w = w
	name, _ := scan.UnquoteString(e.storage[start:end])
	return name
}

func (m *v2MapEncoder) entries(e *Encoder, i int, v mem.Ref, n int, separator byte) int {
	c := e.v2Call()
	var seen scan.KeySet
	member := func(write Func, key, value mem.Ref) {
		start, end := m.writeName(c, e.Byte(e.Reserve(i), separator), write, key)
		if m.fields != nil {
			m.fields.checkName(c, start, end, &seen)
		} else if m.checksNames && c.validator.RejectDuplicates {
			c.checkName(start, end, &seen)
		}
		i, separator = m.value(e, e.Byte(end, ':'), value), ','
	}
	if e.flags&SortMapKeys != 0 && n > 1 {
		stack := e.pushValues(m.valueType, n)
		values := stack.top(n)
		mark := m.collect(e, e.Byte(i, separator), v, values, n)
		names := e.maps.names[mark.names:]
		for _, k := range e.sortKeys(mark, true) {
			member(m.sortedName, mem.Target(&names[k]), values.Index(int(k), m.valueType.Size))
		}
		e.endKeys(mark)
		stack.drop(n)
	} else {
		key, value := m.keyType.New(), m.valueType.New()
		for entries := v.Value(m.typ).MapRange(); entries.Next(); {
			key.Value(m.keyType).SetIterKey(entries)
			value.Value(m.valueType).SetIterValue(entries)
			member(m.key, key, value)
		}
	}
	c.validator.Keys.Close(&seen)
	return i
}

// writeName has write encode a key, and fails unless that comes out as a string. It returns where the name is.
func (m *v2MapEncoder) writeName(c *v2Call, i int, write Func, key mem.Ref) (start, end int) {
	start, c.nameMethod = c.stream.flushed+i, method{}
	end = write(c.Encoder, i, key)
	start -= c.stream.flushed
	if c.storage[start] == '"' {
		return start, end
	}
	if t := m.keyType.Type; t.Kind() == reflect.Pointer && key.Deref().IsNil() && hasTextMethod(t) && c.settings.Has(schema.LegacyMethods) {
		return start, c.Put16(start, `""`)
	}
	s := c.errorEncoderAt(start)
	return 0, c.fail(s.semanticError(m.keyType.Type, s.tokenError(jsontext.Null)))
}

// checkName fails if the name that was written from start to end has been seen, and otherwise adds it.
func (c *v2Call) checkName(start, end int, seen *scan.KeySet) {
	isEscaped := slices.Contains(c.storage[start:end], '\\')
	if !isEscaped && c.validator.Keys.Add(seen, c.buf, start+1, end-start-2) {
		return
	}
	name, _ := scan.UnquoteString(c.storage[start:end])
	if isEscaped && c.validator.Keys.AddString(seen, name) {
		return
	}
	s := c.errorEncoderAt(start)
	if c.nameMethod.typ != nil {
		c.fail(c.nameMethod.wrapError(s, s.duplicateError(name)))
	}
	c.fail(s.duplicateError(name))
}

// newV2NonStringKeyFunc returns the Func for a key type whose JSON is never a string. It writes null, which
// writeName then refuses. An error in the declaration of a struct comes first, as in the standard package.
func newV2NonStringKeyFunc(tk typeKey) Func {
	if tk.Type().Kind() == reflect.Struct {
		if f := newV2InvalidStructFunc(tk, new(tk.Members())); f != nil {
			return f
		}
	}
	return func(e *Encoder, i int, _ mem.Ref) int { return e.null(i) }
}
