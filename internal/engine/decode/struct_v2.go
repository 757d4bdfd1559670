//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	jsonv2 "encoding/json/v2"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// v2Struct has what encoding/json/v2 needs for the keys of a struct that the fast path does not take.
type v2Struct struct {
	*structDecoder
	matcher *schema.NameMatcher
	// fallback takes the members that match no field, if there is a field for them.
	fallback v2FallbackFunc
}

func newV2StructFunc(tk typeKey) Func {
	structs := structsFor(tk)
	if f := structs[tk]; f != nil {
		return f
	}
	all, options := tk.Members(), tk.Profile().V2Options
	if declarer, cause := v2err.OfStruct(tk.Type(), &all, options.Has(schema.LegacyErrors)); cause != nil {
		return newV2InvalidStructFunc(tk.Mem(), declarer, cause)
	}
	p := &v2Struct{structDecoder: &structDecoder{typ: tk.Mem(), tracksDuplicates: true}, matcher: tk.Profile().NameMatcher(&all)}
	structs[tk], p.v2Member = p.newFunc(), p.member
	var fields []structField
	for _, f := range all.Fields {
		p.keys.Names, fields = append(p.keys.Names, f.Key), append(fields, newField(tk, f, false, false))
	}
	if all.Unknown == schema.InFallback {
		p.fallback = newV2FallbackFunc(tk, all.UnknownIndex)
	}
	p.keys.KeepUnknown = p.matcher != nil || p.fallback != nil || options.Has(schema.RejectUnknownMembers)
	p.setFields(fields, p.keys.prepare(p.matcher.FoldableFields()))
	return structs[tk]
}

// newV2InvalidStructFunc is for a struct that takes no object, because of a field that declarer has.
func newV2InvalidStructFunc(t *mem.Type, declarer reflect.Type, cause error) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		c := d.v2Call()
		switch i = d.skipSpace(i); {
		case d.isNull(i):
			c.clearForNull(v, t)
			return i + len("null")
		case d.at(i) == '{':
			return c.wrongKind(i, declarer, byToken, v2err.Known(cause))
		}
		return c.wrongKind(i, t.Type, byToken, v2err.None)
	}
}

// member is [structDecoder.v2Member].
func (p *v2Struct) member(d *Decoder, i int, v mem.Ref, seen seenKeys) (field, next int, _ seenKeys) {
	c, validator := d.v2Call(), &d.strict.validator
	i = d.skipSpace(i)
	key, end := c.key(i)
	if end == 0 {
		return endOfObject, c.syntaxError(i, byValue), seen
	}
	exact, _ := p.keys.table.byName()
	field, isKnown := exact[string(key)]
	if !isKnown {
		var matches int
		if field, matches = p.matcher.Match(key); matches > 1 && !c.isLegacy() {
			return endOfObject, c.typeError(i, end, p.typ.Type, v2err.AmbiguousName), seen
		}
		isKnown = matches > 0
	}
	if !isKnown && p.fallback == nil && c.options.Has(schema.RejectUnknownMembers) {
		c.typeError(i, end, p.typ.Type, v2err.Known(jsonv2.ErrUnknownName))
	}
	switch {
	case d.state != running:
		field, next = endOfObject, d.text.Len
	case validator.RejectDuplicates && (isKnown && seen.has(field) || !isKnown && !validator.Keys.Add(&seen.unknown, mem.View(key), 0, len(key))):
		// The struct's loop would find a second key for a field too late: reading the colon may move the window.
		field, next = endOfObject, c.duplicateKey(i)
	case isKnown:
		next = d.colon(end)
	case p.fallback != nil:
		field, next = noField, p.fallback(c, i, end, key, v)
	default:
		field, next = noField, d.skip(d.colon(end))
	}
	return field, next, seen
}

func (c *v2Call) nilEmbedded(i int, t reflect.Type) int {
	return c.typeErrorBefore(i, t, v2err.NilEmbedded)
}
