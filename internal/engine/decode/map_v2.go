//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// v2MapDecoder has what encoding/json/v2 needs to decode entries one at a time. There a key is decoded as any string value is.
type v2MapDecoder struct {
	mapDecoder
	keyFunc Func
	// keysShowDuplicates says that a name always gives the same key, so that the map itself shows a repeated one.
	keysShowDuplicates bool
}

func newV2MapFunc(tk typeKey) Func {
	key, elem := mapKeyOf(tk), tk.Elem(0)
	keyForm := key.Shape(schema.Decoding).Form
	p := &v2MapDecoder{
		mapDecoder:         mapDecoder{typ: tk.Mem(), keyType: key.Mem(), valueType: elem.Mem(), value: FuncFor(elem)},
		keyFunc:            FuncFor(key),
		keysShowDuplicates: keyForm == schema.Scalar || keyForm == schema.StringOption,
	}
	if key.Type().Kind() == reflect.String && keyForm == schema.Scalar && !elem.AnyInline(mayKeepAddress) {
		p.ops = mem.MapFuncOf(tk.ContainerFunc())
	}
	p.insert = p.insertEntries
	return p.decode
}

// insertEntries decodes entries one at a time, from the name at i on. Unless the map was empty before the
// object, a key that it holds need not be a repeated one.
func (p *v2MapDecoder) insertEntries(d *Decoder, i int, m reflect.Value, wasEmpty bool) int {
	c := d.v2Call()
	var names scan.KeySet
	var seen map[any]bool
	if !wasEmpty && c.strict.validator.RejectDuplicates {
		seen = map[any]bool{}
	}
	k, e := p.keyType.New(), p.valueType.New()
	key, value := k.Value(p.keyType), e.Value(p.valueType)
	for more := true; more; i, more = c.more(i, '}') {
		start, before := c.skipSpace(i), c.errs.count
		offset := c.windowAt + int64(start) // a method of the key may move the window
		key.SetZero()
		i = p.readKey(c, start, k, &names)
		if c.state != running {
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
		m.SetMapIndex(key, value)
		if seen != nil {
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
	case !p.keysShowDuplicates && c.strict.validator.SkipKey(&c.text, i, names) == 0 && c.strict.validator.IsDuplicate:
		return c.duplicateKey(i)
	}
	return p.keyFunc(c.Decoder, i, k)
}

func mapKeyOf(tk typeKey) typeKey { return typeinfo.KeyOf(tk.SchemaType().Key(), schema.AsKey) }
