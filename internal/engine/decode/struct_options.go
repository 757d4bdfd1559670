package decode

import (
	"encoding/json"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/fingerprint"
)

// structOptions adds a generated file's options to the function of a struct. They are wrapped around
// the struct's loop and around its members, so that neither the loop nor a generated function knows them.
type structOptions struct {
	key typeKey
	all *schema.Members
	// fast is the generated function, if there is one, and fastMembers says what it does by itself.
	fast        *FastFunc
	fastMembers []fingerprint.Member
}

func (t *structOptions) wrap(all *schema.Members, p Func) Func {
	t.all = all
	if fast, members := t.key.FastFunc(schema.Decoding, all); fast != nil {
		t.fast, t.fastMembers = fast.(*FastFunc), members
		p = mem.Func[*Decoder](t.fast.Func)
	}
	if all.Unknown == schema.InUnknown && t.key.FieldAccessor(all.UnknownIndex) == nil {
		return newFailingFunc(t.key.UnexportedFieldError(all.UnknownIndex))
	}
	if all.Unknown == schema.InUnknown || slices.ContainsFunc(all.Fields, t.tracks) {
		p = t.checkingPresence(p)
	}
	for _, i := range all.Reallocated {
		p = t.reallocating(i, p)
	}
	return p
}

func (t *structOptions) handles(field int) bool {
	return t.fast != nil && t.fastMembers[field].Decode != "" || isReadOnly(t.all.Fields[field])
}

func (t *structOptions) finish(p *structDecoder, fields []structField) {
	if variant := t.key.Variant(); variant != nil {
		fields[0].decode = newTagFunc(variant, t.key.Type(), fields[0].decode, isPlainString(t.all.Fields[0]))
	}
	for n, f := range t.all.Fields {
		if isReadOnly(f) {
			fields[n].decode = func(d *Decoder, i int, _ mem.Ref) int { return d.skip(i) }
		} else if t.tracks(f) {
			fields[n].decode = markingPresence(n, fields[n].decode)
		}
	}
	switch others := t.all.Unknown; {
	case t.fast != nil:
		t.fast.link(t.key, t.all, fields, p.guards)
		return
	case others == schema.InUnknown:
		holder := t.key.FieldAccessor(t.all.UnknownIndex)
		fields = append(fields, structField{decode: func(d *Decoder, i int, v mem.Ref) int {
			// An object's unknown members, if it has any, take the place of those kept before.
			mark := &d.members.present[len(d.members.present)-1-len(t.all.Fields)]
			isFirst := !*mark
			*mark = true
			return d.appendToUnknown(i, mem.As[json.RawMessage](holder(v)), isFirst)
		}})
	case others.Has(schema.ReadByMethod):
		fields = append(fields, structField{decode: EngineOf(t.key.Config()).library.UnknownDecoder(t.key)})
	}
	p.setFields(fields, p.keys.describe(t.key, t.all))
}

func (t *structOptions) tracks(f schema.Field) bool { return f.Required || t.key.Profile().ResetFields }

func isReadOnly(f schema.Field) bool { return f.Access.Has(schema.ReadOnly) }

func (d *Decoder) isObject(i int) bool { return d.at(d.text.SkipSpace(i)) == '{' }

// markingPresence records that member n is there. The marks of the innermost struct that has any
// are last in Decoder.members.present, backwards. The one after those of its fields is for all unknown members.
func markingPresence(n int, value Func) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		d.members.present[len(d.members.present)-1-n] = true
		return value(d, i, v)
	}
}

// checkingPresence sees to the members that an object has left out.
func (t *structOptions) checkingPresence(object Func) Func {
	fields, resets := t.all.Fields, make([]func(mem.Ref), len(t.all.Fields)+1)
	if t.key.Profile().ResetFields {
		for n, f := range fields {
			if f.Index != nil && !isReadOnly(f) {
				resets[n] = resetter(t.key.Type(), f.Index)
			}
		}
		if t.all.Unknown == schema.InUnknown {
			holder := t.key.FieldAccessor(t.all.UnknownIndex)
			resets[len(fields)] = func(v mem.Ref) { *mem.As[json.RawMessage](holder(v)) = nil }
		}
	}
	// Null has no keys either. Only the libraries of -compat let it pass.
	var missingInNull []string
	for _, f := range fields {
		if p := t.key.Profile(); f.Required && (!p.IsLibrary() || p.Codec != nil) {
			missingInNull = append(missingInNull, f.Key)
		}
	}
	return func(d *Decoder, i int, v mem.Ref) int {
		start := d.text.SkipSpace(i)
		if d.at(start) != '{' {
			for n := 0; n < len(missingInNull) && d.isNull(start); n++ {
				d.keyError(MissingKey, missingInNull[n], start)
			}
			return object(d, i, v)
		}
		base := len(d.members.present)
		d.members.present = append(d.members.present, make([]bool, len(resets))...)
		i = object(d, i, v)
		for n, reset := range resets {
			if d.members.present[len(d.members.present)-1-n] {
				continue
			}
			if n < len(fields) && fields[n].Required {
				d.keyError(MissingKey, fields[n].Key, start)
			}
			if reset != nil {
				reset(v)
			}
		}
		d.members.present = d.members.present[:base]
		return i
	}
}

// resetter returns the function that makes a field zero, unless it is behind a nil pointer or is not exported.
func resetter(outer reflect.Type, index []int) func(mem.Ref) {
	pointers, offset, declared := schema.FieldPath(outer, index)
	if !declared.IsExported() {
		return nil
	}
	t := mem.TypeOf(declared.Type)
	return func(v mem.Ref) {
		if v = schema.FollowPointers(v, pointers); !v.IsNil() {
			clearValue(t, v.Field(offset))
		}
	}
}

// reallocating gives the embedded pointer in field n a new target for every object.
func (t *structOptions) reallocating(n int, object Func) Func {
	pointer, target := t.key.FieldAccessor([]int{n}), t.key.Field(n, 0).Elem(0).Mem()
	if pointer == nil {
		return object
	}
	return func(d *Decoder, i int, v mem.Ref) int {
		if d.isObject(i) {
			pointer(v).SetPointer(d.newValue(target))
		}
		return object(d, i, v)
	}
}
