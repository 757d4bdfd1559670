//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// v2MapDecoder decodes a map of any type.
type v2MapDecoder struct {
	mapDecoder
	keyPlan Func
	// hasOneName says that a name always gives the same key, so that the map itself shows a repeated one.
	hasOneName bool
}

func newV2MapFunc(tk typeKey) Func {
	key, elem := mapKeyOf(tk), tk.Elem(0)
	keyForm := key.Shape(schema.Decoding).Form
	p := &v2MapDecoder{
		mapDecoder:    mapDecoder{typ: tk.Mem(), keyType: key.Mem(), valueType: elem.Mem(), value: FuncFor(elem), textKeys: key.Type().Kind() == reflect.String && keyForm == schema.Scalar},
		keyPlan:    FuncFor(key),
		hasOneName: keyForm == schema.Scalar || keyForm == schema.StringOption,
	}
	if p.textKeys && !elem.AnyInline(mayKeepAddress) {
		p.ops = mem.MapFuncOf(tk.ContainerFunc())
	}
	return p.decode
}

func (p *v2MapDecoder) decode(d *Decoder, i int, v mem.Ref) int {
	c := d.v2Call()
	i, found := c.open(i, '{', p.typ)
	if found == mismatched {
		return i
	}
	if found == null {
		v.Value(p.typ).SetZero()
		return i
	}
	more, wasEmpty := found == nonEmpty, v.Value(p.typ).Len() == 0
	if more && wasEmpty && p.ops != nil {
		if i, more = p.collect(c, i, v); !more {
			return i
		}
	}
	m := v.Value(p.typ)
	if m.IsNil() {
		m.Set(reflect.MakeMap(p.typ.Type))
	}
	if more {
		i = p.insert(c, i, m, wasEmpty)
	}
	return i
}

// collect gathers entries in scratch, so that the map can be made at its size. It stops early, with
// more set, at a name that is bad or repeated.
func (p *v2MapDecoder) collect(c *v2Call, i int, v mem.Ref) (next int, more bool) {
	d := c.Decoder
	stack := segmentStackFor[entrySegment](d, scratchID(p.typ), p.typ.NilPointer())
	segment, used := stack.take(), 0
	var names scan.KeySet
	for more = true; more; used++ {
		if used == segment.length {
			segment, used = p.flush(d, v, stack, segment), 0
		}
		if d.at(i) != '"' {
			i = c.space(i)
		}
		end := c.newName(i, &names, mem.As[string](segment.keys.Index(used, p.keyType.Size)))
		if end == 0 {
			break
		}
		if i = end + 1; d.at(end) != ':' {
			i = c.colon(end)
		}
		if i = p.value(d, i, segment.values.Index(used, p.valueType.Size)); d.at(i) == ',' {
			i = d.skipShortSpace(i + 1)
		} else {
			i, more = d.more(i, '}')
		}
	}
	c.strict.validator.Keys.Close(&names)
	p.ops.Do(mem.Store, v, segment.keys, segment.values, used)
	stack.level--
	return i, more
}

// insert decodes entries one at a time, from the name at i on. Unless the map was empty before the
// object, a key that it holds need not be a repeated one.
func (p *v2MapDecoder) insert(c *v2Call, i int, m reflect.Value, wasEmpty bool) int {
	var names scan.KeySet
	var seen map[any]bool
	if !wasEmpty && c.strict.validator.RejectDuplicates {
		seen = map[any]bool{}
	}
	k, e := p.keyType.New(), p.valueType.New()
	key, value := k.Value(p.keyType), e.Value(p.valueType)
	for more := true; more; i, more = c.next(i, '}') {
		start, before := c.space(i), c.errs.count
		offset := c.windowAt + int64(start) // a method of the key may move the window
		key.SetZero()
		if i = p.readKey(c, start, k, &names); c.state != running {
			break
		}
		if c.errs.count != before {
			i = c.skip(c.colon(i))
			continue
		}

		old := m.MapIndex(key)
		if old.IsValid() && c.strict.validator.RejectDuplicates && (wasEmpty || seen[key.Interface()]) {
			i = c.duplicateKeyAt(offset, c.windowAt+int64(i))
			break
		}
		if old.IsValid() && !c.options.Has(schema.LegacyMerge) {
			value.Set(old)
		} else {
			value.SetZero()
		}
		i = p.value(c.Decoder, c.colon(i), e)
		if m.SetMapIndex(key, value); seen != nil {
			seen[key.Interface()] = true
		}
	}
	c.strict.validator.Keys.Close(&names)
	return i
}

// readKey decodes the name at exactly i as the value that it is.
func (p *v2MapDecoder) readKey(c *v2Call, i int, k mem.Ref, names *scan.KeySet) int {
	switch {
	case c.at(i) == 'n' && p.keyType.Kind() == reflect.Interface: // it looks for null before it looks at its own type
		return c.syntaxError(i, byToken)
	case c.at(i) != '"':
		i = c.misplaced(i)
	case !p.hasOneName && c.strict.validator.SkipKey(&c.text, i, names) == 0 && c.strict.validator.IsDuplicate:
		return c.duplicateKey(i)
	}
	return p.keyPlan(c.Decoder, i, k)
}
