package decode

import (
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

type structField struct {
	place  mem.FieldOffset
	decode decodeFunc
	next   expectedKey // of the field that follows
	// zeroTest is the quick test of the field's guard, if it has one.
	zeroTest mem.ZeroTest
}

// structPlan has the plans for a struct's members.
type structPlan struct {
	// fields has them once for each [Decoder.caseRule]. One more may follow, for all unknown keys.
	fields [2][]structField
	first  [2]expectedKey
	keys   Keys
	sample any
	// guards has one for each of the fields, if the site is undoable.
	guards []guard
}

// tailor gives a struct what generated code adds.
type tailor interface {
	// wrap returns the struct's plan, given that of the engine.
	wrap(all *schema.Members, loop decodeFunc) decodeFunc
	// finish completes the members. It may change fields, and add to them.
	finish(p *structPlan, fields []structField)
}

func planStruct(tk typeKey, generated tailor) decodeFunc {
	structs := structsFor(tk)
	if p := structs[tk]; p != nil {
		return p
	}
	t, all := tk.Mem(), tk.Members()
	if all.UnsupportedTag != nil {
		return planRefused(t, all.UnsupportedTag)
	}
	if all.Err != nil {
		return planFailure(all.Err)
	}
	p := new(structPlan)
	if tk.Undoable {
		p.guards = guardsOf(tk, &all)
	}
	switch isUnique := tk.WantsUniqueKeys(); {
	case isUnique && (all.Unknown != 0 || tk.Profile().DisableMembersUnescape):
		structs[tk] = checkingKeys(p.uniqueLoop())
	case isUnique:
		structs[tk] = p.uniqueLoop()
	case tk.Undoable:
		structs[tk] = p.undoableLoop()
	default:
		structs[tk] = p.loop()
	}
	if generated != nil {
		structs[tk] = generated.wrap(&all, structs[tk])
	}

	fields := make([]structField, len(all.Fields))
	for n, f := range all.Fields {
		if f.Index != nil { // a union's tag may have no field
			fields[n] = planField(tk, f, all.AllocatesUnexported, tk.Undoable && p.guards[n].kind == undoByFields)
		}
	}
	if all.Unknown == schema.InFallback {
		hops, place, declared := schema.FieldPath(t.Type, all.UnknownIndex)
		fields = append(fields, behindPointers(t, hops, structField{place: place, decode: planFallback(tk.WithRootOptions(declared.Type, 0))}))
	}
	if generated != nil {
		generated.finish(p, fields)
	} else {
		p.fill(tk, &all, fields)
	}
	return structs[tk]
}

func (p *structPlan) fill(tk typeKey, all *schema.Members, fields []structField) {
	count, table := len(all.Fields), p.keys.describe(tk, all, len(fields) > len(all.Fields))
	p.sample, p.first, p.fields = tk.Mem().NilPointer(), table.first, [2][]structField{fields, slices.Clone(fields)}
	for rule, expected := range table.expected {
		for n := range fields {
			p.fields[rule][n].next = expected[min(n+1, count)]
			if p.guards != nil {
				p.fields[rule][n].zeroTest = p.guards[n].quickTest()
			}
		}
	}
}

// describe makes k the keys of the struct at s.
func (k *Keys) describe(tk typeKey, all *schema.Members, keepUnknown bool) *keyTable {
	options := tk.Profile().Options
	k.CaseSensitive, k.Undecoded, k.RejectUnknown = options.CaseSensitive, options.DisableMembersUnescape, options.DisallowUnknownFields
	k.Names, k.KeepUnknown = make([]string, len(all.Fields)), keepUnknown
	for n, f := range all.Fields {
		k.Names[n] = f.Key
	}
	return k.prepare(all.FoldOrder())
}

// loop returns the plan for a struct that has no fast function.
//
//go:noinline
func (p *structPlan) loop() decodeFunc {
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

// planRefused is for a struct that takes no object, because of the tag of the field at index.
func planRefused(t *mem.Type, index []int) decodeFunc {
	declarer, cause := dialect.UnsupportedTag(t.Type, index)
	problem := dialect.BadType
	if jsonversion.Draft {
		problem = dialect.Verbatim
	}
	return func(d *Decoder, i int, _ mem.Ref) int {
		if i = d.text.SkipSpace(i); d.at(i) != '{' {
			return d.mismatch(i, t.NilPointer())
		}
		return d.note(dialect.DecodeError{Problem: problem, Start: i, End: d.skip(i), Type: declarer, Cause: cause})
	}
}

func planField(outer typeKey, f schema.Field, allocatesHidden, isUndoable bool) structField {
	hops, place, declared := schema.FieldPath(outer.Type(), f.Index)
	value := typeinfo.KeyOf(f.Type, f.Use)
	value.Undoable = isUndoable
	if !declared.IsExported() && declared.Type.Kind() == reflect.Pointer {
		// This is an embedded struct that has a key, and a pointer to it cannot be set.
		hops = append(hops, schema.EmbeddedPointer{Offset: place, Target: declared.Type.Elem()})
		place, value = mem.FieldOffset{}, value.Elem(f.Use)
	}
	for n := range hops {
		hops[n].Exported = hops[n].Exported || allocatesHidden && mem.Unsafe
	}
	return behindPointers(outer.Mem(), hops, structField{place: place, decode: FuncFor(value)})
}

func behindPointers(outer *mem.Type, hops []schema.EmbeddedPointer, f structField) structField {
	for n := len(hops) - 1; n >= 0; n-- {
		f = structField{place: hops[n].Offset, decode: planHop(outer, hops[n], f)}
	}
	return f
}

// planHop reaches a field through an embedded pointer, allocating it if need be.
func planHop(outer *mem.Type, hop schema.EmbeddedPointer, f structField) decodeFunc {
	target := mem.TypeOf(hop.Target)
	return func(d *Decoder, i int, v mem.Ref) int {
		if v.Deref().IsNil() {
			if !hop.Exported {
				return d.NilEmbedded(i, outer.NilPointer(), target.NilPointer())
			}
			v.SetPointer(target.New())
		}
		return f.decode(d, i, v.Deref().Field(f.place))
	}
}
