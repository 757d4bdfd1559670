//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"encoding/json/jsontext"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// v2FallbackFunc adds a member to what is at v. Its name is from start to end, and is also given unquoted.
type v2FallbackFunc = func(c *v2Call, start, end int, name []byte, v mem.Ref) int

// newV2FallbackFunc returns the function for the field of the struct outer, at index, that is tagged embed and
// holds members. That is a map or a jsontext.Value, or a pointer to one.
func newV2FallbackFunc(outer typeKey, index []int) v2FallbackFunc {
	pointers, offset, declared := schema.FieldPath(outer.Type(), index)
	t := schema.Indirect(declared.Type)
	if t != declared.Type {
		pointers, offset = append(pointers, schema.EmbeddedPointer{Offset: offset, Target: t, Exported: true}), mem.FieldOffset{}
	}
	add := addToV2Raw
	if t.Kind() == reflect.Map {
		add = newV2MapFallbackFunc(mem.TypeOf(t), FuncFor(outer.WithRootOptions(t.Elem(), 0)))
	}
	targets := make([]*mem.Type, len(pointers))
	for n, embedded := range pointers {
		targets[n] = mem.TypeOf(embedded.Target)
	}
	return func(c *v2Call, start, end int, key []byte, v mem.Ref) int {
		for n, embedded := range pointers {
			pointer := v.Field(embedded.Offset)
			if pointer.Deref().IsNil() {
				if !embedded.Exported {
					return c.nilEmbedded(c.colon(end), outer.Type())
				}
				pointer.SetPointer(targets[n].New())
			}
			v = pointer.Deref()
		}
		return add(c, start, end, key, v.Field(offset))
	}
}

func newV2MapFallbackFunc(t *mem.Type, value Func) v2FallbackFunc {
	keyType, valueType := mem.TypeOf(t.Type.Key()), mem.TypeOf(t.Elem())
	return func(c *v2Call, _, end int, name []byte, v mem.Ref) int {
		k := keyType.New()
		*mem.As[string](k) = c.allocString(end, name)
		return mergeEntry(c.Decoder, c.colon(end), c.makeMap(t, v, 0), k.Value(keyType), valueType, value)
	}
}

func addToV2Raw(c *v2Call, start, end int, _ []byte, v mem.Ref) int {
	p := mem.As[jsontext.Value](v)
	if !reopen(p) {
		c.typeError(start, end, schema.RawType, v2err.RawNotObject)
		return c.skipIfGoingOn(c.colon(end))
	}
	*p = append(append(*p, c.text.Bytes.Slice(start, end-start)...), ':')
	if start, end = c.wholeValue(c.colon(end), byValue); end == 0 {
		return c.text.Len
	}
	*p = append(append(*p, c.text.Bytes.Slice(start, end-start)...), '}')
	return end
}
