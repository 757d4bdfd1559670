package decode

import (
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

type structField struct {
	place  mem.Place
	decode plan
	next   expectedKey // of the field that follows
}

// structPlan has the fields of a struct, once for each [Decoder.caseRule].
type structPlan struct {
	fields [2][]structField
	first  [2]expectedKey
	keys   Keys
	sample any
}

func planStruct(t *mem.Type) plan {
	all := schema.FieldsOf(t.Type)
	if all.Refused != nil {
		return planRefused(t, all.Refused)
	}
	p := newStructPlan(t, all)
	return func(d *Decoder, i int, v mem.Ref) int {
		rule := d.caseRule()
		n, fields := 0, p.fields[rule]
		i = d.pastBlank(i)
		if first, k := &p.first[rule], d.hop(i+1); d.at(i) == '{' && d.room > 0 && first.begins(d.text.Bytes, k) && first.ends(d.text.Bytes, k) {
			d.room, i = d.room-1, k+len(first.text)
		} else {
			n, i = d.Object(i, &p.keys, p.sample)
		}
		for uint(n) < uint(len(fields)) {
			f := &fields[n]
			switch i = f.decode(d, i, v.Field(f.place)); d.at(i) {
			case ',':
				if k := d.hop(i + 1); f.next.begins(d.text.Bytes, k) && f.next.ends(d.text.Bytes, k) {
					n, i = n+1, k+len(f.next.text)
					continue
				}
			case '}':
				d.room++
				return i + 1
			}
			n, i = d.Field(i, &p.keys)
		}
		return i
	}
}

func newStructPlan(t *mem.Type, all schema.Members) *structPlan {
	members := all.Fields
	p := &structPlan{keys: Keys{Names: make([]string, len(members)), KeepUnknown: all.Fallback != nil}, sample: t.NilPointer()}
	fields := make([]structField, len(members))
	for n, m := range members {
		p.keys.Names[n], fields[n] = m.Key, planField(t, m)
	}
	if all.Fallback != nil {
		hops, place, declared := schema.Route(t.Type, all.Fallback)
		fields = append(fields, behindPointers(t, hops, structField{place: place, decode: planFallback(declared.Type)}))
	}
	table := p.keys.prepare(schema.FoldOrder(members, dialect.FoldsToShallowest))
	p.first, p.fields = table.first, [2][]structField{fields, slices.Clone(fields)}
	for rule, expected := range table.expected {
		for n := range fields {
			p.fields[rule][n].next = expected[min(n+1, len(members))]
		}
	}
	return p
}

// planRefused is for a struct that takes no object, because of the tag of the field at index.
func planRefused(t *mem.Type, index []int) plan {
	declarer, cause := schema.Refusal(t.Type, index)
	problem := dialect.BadType
	if dialect.Draft {
		problem = dialect.Verbatim
	}
	return func(d *Decoder, i int, _ mem.Ref) int {
		if i = d.text.SkipSpace(i); d.at(i) != '{' {
			return d.mismatch(i, t.NilPointer())
		}
		return d.note(dialect.Fault{Problem: problem, Start: i, End: d.skip(i), Type: declarer, Cause: cause})
	}
}

func planField(outer *mem.Type, m schema.Field) structField {
	hops, place, declared := schema.Route(outer.Type, m.Index)
	f := structField{place: place}
	switch t := declared.Type; {
	case !declared.IsExported() && t.Kind() == reflect.Pointer:
		// An embedded struct that has a key but is not exported has no usable methods,
		// and a pointer to it cannot be set.
		hops = append(hops, schema.Hop{Place: place, Target: t.Elem()})
		f = structField{decode: memoised(planKey{t.Elem(), bare})}
	case !declared.IsExported():
		f.decode = memoised(planKey{t, bare})
	case m.Quoted:
		f.decode = planQuoted(t)
	default:
		f.decode = planFor(t)
	}
	return behindPointers(outer, hops, f)
}

func behindPointers(outer *mem.Type, hops []schema.Hop, f structField) structField {
	for n := len(hops) - 1; n >= 0; n-- {
		f = structField{place: hops[n].Place, decode: planHop(outer, hops[n], f)}
	}
	return f
}

// planHop reaches a field through an embedded pointer, allocating it if need be.
func planHop(outer *mem.Type, hop schema.Hop, f structField) plan {
	target := mem.TypeOf(hop.Target)
	return func(d *Decoder, i int, v mem.Ref) int {
		if v.Deref().IsNil() {
			if !hop.Exported {
				return d.NilEmbedded(i, outer.NilPointer(), target.NilPointer())
			}
			v.Point(target.New())
		}
		return f.decode(d, i, v.Deref().Field(f.place))
	}
}
