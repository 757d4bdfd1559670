package decode

import (
	"encoding/json"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// tailoring adds a generated file's options to the plan of a struct. They are wrapped around
// the struct's loop and around its members, so that neither the loop nor a fast function knows them.
type tailoring struct {
	site typeKey
	all  *schema.Members
	// links are those of the fast function, if there is one.
	links *FastFunc
}

// Link is the engine's plan for one member.
type Link struct {
	Place  mem.FieldOffset
	Decode Func
}

func (t *tailoring) wrap(all *schema.Members, p decodeFunc) decodeFunc {
	t.all = all
	if fast, ok := t.site.FastFunc(schema.Decoding, all).(*FastFunc); ok {
		t.links, p = fast, mem.Func[*Decoder](fast.Func)
	}
	if all.Unknown == schema.InUnknown && t.site.FieldAccessor(all.UnknownIndex) == nil {
		return planFailure(t.site.UnexportedFieldError(all.UnknownIndex))
	}
	if all.Unknown == schema.InUnknown || slices.ContainsFunc(all.Fields, t.tracks) {
		p = t.checkingPresence(p)
	}
	for _, i := range all.Reallocated {
		p = t.renewing(i, p)
	}
	return p
}

func (t *tailoring) finish(p *structPlan, fields []structField) {
	if variant := t.site.Variant(); variant != nil {
		fields[0].decode = t.checkingTag(variant, fields[0].decode)
	}
	for n, f := range t.all.Fields {
		if t.tracks(f) {
			fields[n].decode = markingPresence(n, fields[n].decode)
		}
	}
	switch others := t.all.Unknown; {
	case t.links != nil:
		t.links.Keys.describe(t.site, t.all, false)
		for n, link := range t.links.Members {
			*link = Link{fields[n].place, fields[n].decode}
		}
		return
	case others == schema.InUnknown:
		holder := t.site.FieldAccessor(t.all.UnknownIndex)
		fields = append(fields, structField{decode: func(d *Decoder, i int, v mem.Ref) int {
			// An object's unknown members, if it has any, take the place of those kept before.
			mark := &d.present[len(d.present)-1-len(t.all.Fields)]
			isFirst := !*mark
			*mark = true
			return d.Unknown(i, mem.As[json.RawMessage](holder(v)), isFirst)
		}})
	case others.Has(schema.ReadByMethod):
		fields = append(fields, structField{decode: EngineOf(t.site.Config()).library.UnknownDecoder(t.site)})
	}
	p.fill(t.site, t.all, fields)
}

func (t *tailoring) tracks(f schema.Field) bool { return f.Required || t.site.Profile().ResetFields }

func (d *Decoder) isObject(i int) bool { return d.at(d.text.SkipSpace(i)) == '{' }

// markingPresence notes that member n is there. The marks of the innermost struct that has any
// are last in Decoder.present, backwards. The one after those of its fields is for all unknown members.
func markingPresence(n int, value decodeFunc) decodeFunc {
	return func(d *Decoder, i int, v mem.Ref) int {
		d.present[len(d.present)-1-n] = true
		return value(d, i, v)
	}
}

// checkingPresence sees to the members that an object has left out.
func (t *tailoring) checkingPresence(object decodeFunc) decodeFunc {
	fields, resets := t.all.Fields, make([]func(mem.Ref), len(t.all.Fields)+1)
	if t.site.Profile().ResetFields {
		for n, f := range fields {
			if f.Index != nil {
				resets[n] = resetter(t.site.Type(), f.Index)
			}
		}
		if t.all.Unknown == schema.InUnknown {
			holder := t.site.FieldAccessor(t.all.UnknownIndex)
			resets[len(fields)] = func(v mem.Ref) { *mem.As[json.RawMessage](holder(v)) = nil }
		}
	}
	// Null has no keys either. Only the libraries of -compat let it pass.
	required := slices.IndexFunc(fields, func(f schema.Field) bool { return f.Required })
	if p := t.site.Profile(); p.IsLibrary() && p.Codec == nil {
		required = -1
	}
	return func(d *Decoder, i int, v mem.Ref) int {
		if start := d.text.SkipSpace(i); d.at(start) != '{' {
			if required >= 0 && d.isNull(start) {
				d.note(dialect.DecodeError{Cause: &MissingKeyError{Key: fields[required].Key, Offset: int64(start), end: valueEnd(d.input)}})
			}
			return object(d, i, v)
		}
		base := len(d.present)
		d.present = append(d.present, make([]bool, len(resets))...)
		i = object(d, i, v)
		d.objectEnd = i
		for n, reset := range resets {
			if d.present[len(d.present)-1-n] {
				continue
			}
			if n < len(fields) {
				d.Require(!fields[n].Required, fields[n].Key)
			}
			if reset != nil {
				reset(v)
			}
		}
		d.present = d.present[:base]
		return i
	}
}

// resetter returns the function that makes a field zero, unless it is behind a nil pointer or is not exported.
func resetter(outer reflect.Type, index []int) func(mem.Ref) {
	hops, place, declared := schema.FieldPath(outer, index)
	if !declared.IsExported() {
		return nil
	}
	t := mem.TypeOf(declared.Type)
	return func(v mem.Ref) {
		if v = schema.FollowPointers(v, hops); !v.IsNil() {
			clearValue(t, v.Field(place))
		}
	}
}

// renewing gives the embedded pointer in field n a new target for every object.
func (t *tailoring) renewing(n int, object decodeFunc) decodeFunc {
	pointer, allocate := t.site.FieldAccessor([]int{n}), t.site.Field(n, 0).Elem(0).Mem().Allocator()
	if pointer == nil {
		return object
	}
	return func(d *Decoder, i int, v mem.Ref) int {
		if d.isObject(i) {
			pointer(v).SetPointer(mem.Target(allocate()))
		}
		return object(d, i, v)
	}
}

// Input returns the copy of the input.
func Input(d *Decoder) mem.Bytes { return d.text.Bytes }

// FastFunc is the generated function for a struct, with the slots that the engine fills in for it.
type FastFunc struct {
	// Func is a func(*Decoder, int, *T) int.
	Func any
	Keys *Keys
	// Members is empty if the function handles them all itself.
	Members []*Link
}

// Direction implements [typeinfo.FastFunc].
func (*FastFunc) Direction() schema.Direction { return schema.Decoding }
