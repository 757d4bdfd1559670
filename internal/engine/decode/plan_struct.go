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
	offset  mem.FieldOffset
	decode Func
	next   expectedKey // of the field that follows
	// zeroTest is the quick test of the field's guard, if it has one.
	zeroTest mem.ZeroTest
}

// structDecoder has the plans for a struct's members.
type structDecoder struct {
	// fields has them once for each [Decoder.caseRule]. One more may follow, for all unknown keys.
	fields [2][]structField
	first  [2]expectedKey
	keys   Keys
	sample any
	// guards has one for each of the fields, if the site is undoable.
	guards []guard
}

// structExtension gives a struct what generated code adds.
type structExtension interface {
	// wrap returns the struct's plan, given that of the engine.
	wrap(all *schema.Members, loop Func) Func
	// finish completes the members. It may change fields, and add to them.
	finish(p *structDecoder, fields []structField)
}

func newStructFunc(tk typeKey, generated structExtension) Func {
	structs := structsFor(tk)
	if p := structs[tk]; p != nil {
		return p
	}
	t, all := tk.Mem(), tk.Members()
	if all.UnsupportedTag != nil {
		return newUnsupportedTagFunc(t, all.UnsupportedTag)
	}
	if all.Err != nil {
		return newFailingFunc(all.Err)
	}
	p := new(structDecoder)
	if tk.Undoable {
		p.guards = guardsOf(tk, &all)
	}
	switch isUnique := tk.WantsUniqueKeys(); {
	case isUnique && (all.Unknown != 0 || tk.Profile().DisableMembersUnescape):
		structs[tk] = checkingDuplicates(p.uniqueLoop())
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
			fields[n] = newField(tk, f, all.AllocatesUnexported, tk.Undoable && p.guards[n].kind == undoByFields)
		}
	}
	if all.Unknown == schema.InFallback {
		pointers, offset, declared := schema.FieldPath(t.Type, all.UnknownIndex)
		fields = append(fields, behindPointers(t, pointers, structField{offset: offset, decode: newFallbackFunc(tk.WithRootOptions(declared.Type, 0))}))
	}
	if generated != nil {
		generated.finish(p, fields)
	} else {
		p.fill(tk, &all, fields)
	}
	return structs[tk]
}

func (p *structDecoder) fill(tk typeKey, all *schema.Members, fields []structField) {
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
func (p *structDecoder) loop() Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		rule := d.caseRule()
		n, fields := 0, p.fields[rule]
		i = d.skipOneSpace(i)
		if first, k := &p.first[rule], d.skipShortSpace(i+1); d.at(i) == '{' && d.depthLeft > 0 && first.matchesHead(d.text.Bytes, k) && first.matchesTail(d.text.Bytes, k) {
			d.depthLeft, i = d.depthLeft-1, k+len(first.text)
		} else {
			n, i = d.Object(i, &p.keys, p.sample)
		}
		for uint(n) < uint(len(fields)) {
			f := &fields[n]
			switch i = f.decode(d, i, v.Field(f.offset)); d.at(i) {
			case ',':
				if k := d.skipShortSpace(i + 1); f.next.matchesHead(d.text.Bytes, k) && f.next.matchesTail(d.text.Bytes, k) {
					n, i = n+1, k+len(f.next.text)
					continue
				}
			case '}':
				d.depthLeft++
				return i + 1
			}
			n, i = d.Field(i, &p.keys)
		}
		return i
	}
}

// newUnsupportedTagFunc is for a struct that takes no object, because of the tag of the field at index.
func newUnsupportedTagFunc(t *mem.Type, index []int) Func {
	declarer, cause := dialect.UnsupportedTag(t.Type, index)
	problem := dialect.BadType
	if jsonversion.Draft {
		problem = dialect.Verbatim
	}
	return func(d *Decoder, i int, _ mem.Ref) int {
		if i = d.text.SkipSpace(i); d.at(i) != '{' {
			return d.mismatch(i, t.NilPointer())
		}
		return d.recordError(dialect.DecodeError{Problem: problem, Start: i, End: d.skip(i), Type: declarer, Cause: cause})
	}
}

func newField(outer typeKey, f schema.Field, allocatesHidden, isUndoable bool) structField {
	pointers, offset, declared := schema.FieldPath(outer.Type(), f.Index)
	value := typeinfo.KeyOf(f.Type, f.Use)
	value.Undoable = isUndoable
	if !declared.IsExported() && declared.Type.Kind() == reflect.Pointer {
		// This is an embedded struct that has a key, and a pointer to it cannot be set.
		pointers = append(pointers, schema.EmbeddedPointer{Offset: offset, Target: declared.Type.Elem()})
		offset, value = mem.FieldOffset{}, value.Elem(f.Use)
	}
	for n := range pointers {
		pointers[n].Exported = pointers[n].Exported || allocatesHidden && mem.Unsafe
	}
	return behindPointers(outer.Mem(), pointers, structField{offset: offset, decode: FuncFor(value)})
}

func behindPointers(outer *mem.Type, pointers []schema.EmbeddedPointer, f structField) structField {
	for n := len(pointers) - 1; n >= 0; n-- {
		f = structField{offset: pointers[n].Offset, decode: newEmbeddedPointerFunc(outer, pointers[n], f)}
	}
	return f
}

// newEmbeddedPointerFunc reaches a field through an embedded pointer, allocating it if need be.
func newEmbeddedPointerFunc(outer *mem.Type, embedded schema.EmbeddedPointer, f structField) Func {
	target := mem.TypeOf(embedded.Target)
	return func(d *Decoder, i int, v mem.Ref) int {
		if v.Deref().IsNil() {
			if !embedded.Exported {
				return d.nilEmbedded(i, outer.NilPointer(), target.NilPointer())
			}
			v.SetPointer(target.New())
		}
		return f.decode(d, i, v.Deref().Field(f.offset))
	}
}
