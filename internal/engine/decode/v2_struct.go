//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	jsonv2 "encoding/json/v2"
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// v2StructDecoder has the plans for a struct's members.
type v2StructDecoder struct {
	typ     *mem.Type
	fields  []structField
	first   expectedKey
	keys    Keys
	table   *keyTable
	matcher *schema.NameMatcher
	// fallback takes the members that match no field, if there is a field for them.
	fallback v2FallbackFunc
	// skipsOthers says that a name which no field has exactly is simply passed over.
	skipsOthers bool
}

func newV2StructFunc(tk typeKey) Func {
	structs := structsFor(tk)
	if p := structs[tk]; p != nil {
		return p
	}
	all, options := tk.Members(), tk.Profile().V2Options
	p := &v2StructDecoder{typ: tk.Mem(), matcher: tk.Profile().NameMatcher(&all)}
	if declarer, cause := v2err.OfStruct(tk.Type(), &all, options.Has(schema.LegacyErrors)); cause != nil {
		return p.refusing(declarer, cause)
	}
	structs[tk] = p.loop()

	for _, f := range all.Fields {
		p.keys.Names, p.fields = append(p.keys.Names, f.Key), append(p.fields, planV2Field(tk, f))
	}
	p.table = p.keys.prepare(p.matcher.FoldableFields())
	p.first = p.table.first[0]
	for n := range p.fields {
		if p.fields[n].next = p.table.expected[0][n+1]; n+1 >= maxMarked {
			p.fields[n].next = p.table.expected[0][len(p.fields)]
		}
	}
	if all.Unknown == schema.InFallback {
		p.fallback = newV2FallbackFunc(tk, all.UnknownIndex)
	}
	p.skipsOthers = p.matcher == nil && p.fallback == nil && !options.Has(schema.RejectUnknownMembers)
	return structs[tk]
}

// refusing returns the plan for a struct that takes no object, because of a field of the declarer.
func (p *v2StructDecoder) refusing(declarer reflect.Type, cause error) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		c := d.v2Call()
		switch i = c.space(i); {
		case d.isNull(i):
			c.clearForNull(v, p.typ)
			return i + len("null")
		case d.at(i) == '{':
			return c.wrongKind(i, declarer, byToken, v2err.Known(cause))
		}
		return c.wrongKind(i, p.typ.Type, byToken, v2err.None)
	}
}

func planV2Field(outer typeKey, member schema.Field) structField {
	pointers, offset, declared := schema.FieldPath(outer.Type(), member.Index)
	value := typeinfo.KeyOf(member.Type, member.Use)
	if !declared.IsExported() && declared.Type.Kind() == reflect.Pointer {
		// This is an embedded struct that has a key, and a pointer to it cannot be set.
		pointers = append(pointers, schema.EmbeddedPointer{Offset: offset, Target: declared.Type.Elem()})
		offset, value = mem.FieldOffset{}, value.Elem(member.Use)
	}
	decode := FuncFor(value)
	if len(pointers) == 0 {
		return structField{offset: offset, decode: decode}
	}
	t, reach := outer.Type(), newPointerPath(pointers)
	return structField{decode: func(d *Decoder, i int, v mem.Ref) int {
		if v = reach(v); v.IsNil() {
			return d.v2Call().typeErrorBefore(i, t, v2err.NilEmbedded)
		}
		return decode(d, i, v.Field(offset))
	}}
}

// newPointerPath returns the way through embedded pointers, which allocates them. It ends in nil at one that cannot be set.
func newPointerPath(pointers []schema.EmbeddedPointer) func(mem.Ref) mem.Ref {
	targets := make([]*mem.Type, len(pointers))
	for n, embedded := range pointers {
		targets[n] = mem.TypeOf(embedded.Target)
	}
	return func(v mem.Ref) mem.Ref {
		for n := range pointers {
			pointer := v.Field(pointers[n].Offset)
			if pointer.Deref().IsNil() && pointers[n].Exported {
				pointer.SetPointer(targets[n].New())
			}
			if v = pointer.Deref(); v.IsNil() {
				break
			}
		}
		return v
	}
}

//go:noinline
func (p *v2StructDecoder) loop() Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		var o object
		n, fields := 0, p.fields
		i = d.skipOneSpace(i)
		if k := d.skipShortSpace(i + 1); d.at(i) == '{' && d.depthLeft > 0 && p.first.matchesHead(d.text.Bytes, k) && p.first.matchesTail(d.text.Bytes, k) {
			d.depthLeft, i, o.seen[0] = d.depthLeft-1, k+len(p.first.text), 1
		} else {
			n, i = p.open(d.v2Call(), i, v, &o)
		}
		for uint(n) < uint(len(fields)) {
			f := &fields[n]
			if i = f.decode(d, i, v.Field(f.offset)); d.at(i) == ',' {
				k := d.skipShortSpace(i + 1)
				if f.next.matchesHead(d.text.Bytes, k) && f.next.matchesTail(d.text.Bytes, k) && o.mark(n+1) {
					n, i = n+1, k+len(f.next.text)
				} else {
					n, i = p.member(d.v2Call(), k, v, &o)
				}
				continue
			}
			if i = d.skipShortSpace(i); d.at(i) == '}' {
				d.depthLeft, i = d.depthLeft+1, i+1
				break
			}
			var more bool
			if i, more = d.more(i, '}'); !more {
				break
			}
			n, i = p.member(d.v2Call(), i, v, &o)
		}
		if !o.names.IsEmpty() {
			d.v2Call().strict.validator.Keys.Close(&o.names)
		}
		return i
	}
}

// open steps into the object at i. It returns the field of the first known member and the offset of its value.
func (p *v2StructDecoder) open(c *v2Call, i int, v mem.Ref, o *object) (field, next int) {
	i, found := c.open(i, '{', p.typ)
	switch found {
	case nonEmpty:
		return p.member(c, i, v, o)
	case null:
		c.clearForNull(v, p.typ)
	}
	return End, i
}

// member reads members, from the name at i, until one is a field's or the object ends.
func (p *v2StructDecoder) member(c *v2Call, i int, v mem.Ref, o *object) (field, next int) {
	d, t := c.Decoder, p.table
	for more := true; more; i, more = c.next(i, '}') {
		// A plain name is looked up in place. Whatever is amiss with it is left to anyMember.
		b := d.text.Bytes
		if n := scan.RunLength(d.text.StringSpecial, i+1); b.At(i) == '"' && b.U16(i+1+n) == '"'|':'<<8 {
			head, tail := scan.KeyWords(b, i+1, n)
			field = noField
			for at := t.hash(head, tail, n); t.slots[at].length != 0; at = (at + 1) & (len(t.slots) - 1) {
				s := &t.slots[at]
				if s.foldsTo(head, tail) && int(s.length) == n+1 && (n <= 16 || d.isName(i+1, p.keys.Names[s.field], s, head, tail)) {
					field = int(s.field)
					break
				}
			}
			if uint(field) < maxMarked && o.mark(field) {
				return field, i + n + 3
			}
			if field == noField && p.skipsOthers && (!c.strict.validator.RejectDuplicates || c.strict.validator.Keys.Add(&o.names, b, i+1, n)) {
				i = c.skip(i + n + 3)
				continue
			}
		}
		if field, i = p.anyMember(c, c.space(i), v, o); field != noField {
			return field, i
		}
	}
	return End, i
}

// anyMember reads the name at exactly i, in any form. Unless it is a field's, it reads the value too.
func (p *v2StructDecoder) anyMember(c *v2Call, i int, v mem.Ref, o *object) (field, next int) {
	name, end := c.name(i)
	if end == 0 {
		return End, c.syntaxError(i, byValue)
	}
	exact, _ := p.table.byName()
	field, isKnown := exact[string(name)]
	if !isKnown {
		var matches int
		if field, matches = p.matcher.Match(name); matches > 1 && !c.isLegacy() {
			return End, c.typeError(i, end, p.typ.Type, v2err.AmbiguousName)
		}
		isKnown = matches > 0
	}
	if isKnown {
		if c.strict.validator.RejectDuplicates && (field < maxMarked && !o.mark(field) || field >= maxMarked && !c.strict.validator.Keys.AddString(&o.names, p.keys.Names[field])) {
			return End, c.duplicateKey(i)
		}
		return field, c.colon(end)
	}

	if p.fallback == nil && c.options.Has(schema.RejectUnknownMembers) {
		if c.typeError(i, end, p.typ.Type, v2err.Known(jsonv2.ErrUnknownName)); c.state != running {
			return End, c.text.Len
		}
	}
	switch {
	case c.strict.validator.RejectDuplicates && !c.strict.validator.Keys.Add(&o.names, mem.View(name), 0, len(name)):
		return End, c.duplicateKey(i)
	case p.fallback != nil:
		return noField, p.fallback(c, i, end, name, v)
	}
	return noField, c.skip(c.colon(end))
}
