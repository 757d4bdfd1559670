package encode

import (
	"encoding/json"
	"math/bits"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/fingerprint"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// fieldKind tells the struct's loop which fields it can write with no call of their plan.
type fieldKind uint8

const (
	byPlan fieldKind = iota
	asString
	asInt64
	asBool
	// asTarget is what an indirect field points to, for which a level is counted.
	asTarget
	// retractable has a plan that may take the member back. It then returns the complement of where that began.
	retractable
)

type structField struct {
	// key is the name with its separator, quotes and colon. If the name does not fit or
	// depends on the flags, it is only the separator, and encode writes the rest.
	key    [32]byte
	keyLen int
	next   *structField
	place  mem.FieldOffset
	// The field is left out if probe finds it zero, or else if omit is there and says so.
	probe mem.OmitTest
	omit  func(mem.Ref) bool
	// indirect says that the field is a pointer to the value, and is left out if nil.
	indirect bool
	kind     fieldKind
	encode   encodeFunc
	// pointer is the plan of the field, if its kind is asTarget.
	pointer *pointerPlan
}

// structPlan has the plans for a struct's members.
type structPlan struct {
	first *structField
	// others writes the members that have no field, if there can be any.
	others MembersFunc
}

// planStruct returns the plan for a struct. Others, if set, is the plan for the members without
// a field, and tag is a member to write before all.
func planStruct(tk typeKey, all *schema.Members, others MembersFunc, tag *structField) encodeFunc {
	structs := structsFor(tk)
	if all.UnsupportedTag != nil {
		return planRefused(tk.Mem(), all.UnsupportedTag)
	}
	p := &structPlan{others: others}
	if structs[tk] = p.loop(); all.Unknown == schema.InFallback && others == nil {
		p.others = planFallback(tk, all.UnknownIndex)
	}
	p.link(len(all.Fields), func(n int) structField { return planField(tk, all.Fields[n]) })
	if tag != nil {
		tag.next, p.first = p.first, tag
	}
	return structs[tk]
}

func (p *structPlan) link(count int, field func(n int) structField) {
	fields := make([]structField, count)
	for n := range slices.Backward(fields) {
		fields[n] = field(n)
		fields[n].next, p.first = p.first, &fields[n]
	}
}

// loop returns the plan for a struct that has no fast function.
//
//go:noinline
func (p *structPlan) loop() encodeFunc {
	return func(e *Encoder, i int, v mem.Ref) int {
		separator := byte('{')
		for f := p.first; f != nil; f = f.next {
			if f.probe.IsZero(v) {
				continue
			}
			at := v.Field(f.place)
			if f.omit != nil && f.omit(at) {
				continue
			}
			i = e.Reserve(i)
			out := e.buf
			out.Copy32(i, mem.View(f.key[:]), 0)
			out.Put(i, separator)
			if i, separator = i+f.keyLen, ','; f.indirect {
				at = at.Deref()
			}
			switch f.kind {
			case asString:
				if s := *mem.As[string](at); e.quotesAtOnce(i, s) {
					if n := scan.QuoteVector(out, i, s, e.marks); n >= 0 {
						i += n
						continue
					}
				}
				i = e.anyText(i, *mem.As[string](at))
			case asInt64:
				i = num.PutInt(out, i, *mem.As[int64](at))
			case asBool:
				i = e.Bool(i, mem.As[bool](at))
			case asTarget:
				if e.level++; e.level > shallow {
					f.pointer.enter(e, i, at)
				}
				i = f.encode(e, i, at)
				e.leave()
			case retractable:
				if i = f.encode(e, i, at); i < 0 {
					i, separator = ^i, e.buf.At(^i)
				}
			default:
				i = f.encode(e, i, at)
			}
		}
		if p.others != nil {
			i, separator = p.others(e, i, v, separator)
		}
		if i = e.Reserve(i); separator == '{' {
			i = e.Byte(i, '{')
		}
		return e.Byte(i, '}')
	}
}

// planRefused is for a struct that cannot be encoded, because of the tag of the field at index.
func planRefused(t *mem.Type, index []int) encodeFunc {
	_, cause := dialect.UnsupportedTag(t.Type, index)
	return func(e *Encoder, _ int, _ mem.Ref) int { return e.fail(&json.UnsupportedValueError{Str: cause.Error()}) }
}

func planField(outer typeKey, member schema.Field) structField {
	f, shorten := newField(outer, member)
	if shorten != nil {
		shorten(&f)
	}
	return f
}

// newField returns a field that is written by its plan, and perhaps a way to do better.
func newField(outer typeKey, member schema.Field) (_ structField, shorten func(*structField)) {
	hops, place, declared := schema.FieldPath(outer.Type(), member.Index)
	t, value := declared.Type, typeinfo.KeyOf(member.Type, member.Use|outer.Use)
	if len(hops) > 0 {
		value.Use |= schema.Addressable
	}
	tests := member.Omit.Tests(typeinfo.SchemaType(t), value.Use)
	f := structField{place: place, encode: FuncFor(value), omit: omitTest(mem.TypeOf(t), tests, value.Use)}
	for _, hop := range slices.Backward(hops) {
		f = behindPointer(hop, f)
	}
	var probed bool
	if len(hops) == 0 {
		if f.probe, probed = omitProbe(outer.Type(), place, t, tests); probed {
			f.omit = nil
		}
	}

	if !fingerprint.IsPlain(member.Key, len(f.key)-len(",")) {
		encode := f.encode
		f.keyLen, f.encode = 1, func(e *Encoder, i int, v mem.Ref) int { return encode(e, e.Key(i, member.Key), v) }
		return f, nil
	}
	if f.keyLen = copy(f.key[:], `,"`+member.Key+`":`); len(hops) == 0 {
		shorten = func(f *structField) { f.shorten(value, probed) }
	}
	return f, shorten
}

// shorten spares the struct's loop the calls that it can do without. If probed is set, the value is not zero.
func (f *structField) shorten(value typeKey, probed bool) {
	value, shape := value.Resolve(schema.Encoding)
	switch {
	case shape.Steps != 0:
	case shape.Form == schema.Scalar:
		f.kind = kindOf(value.Type())
	case shape.Form == schema.Pointer && probed:
		f.pointer = newPointerPlan(value.Type(), value.Elem(shape.Use))
		f.indirect, f.kind, f.encode = true, asTarget, f.pointer.target
		if f.pointer.isLeaf {
			f.kind = kindOf(value.Type().Elem())
		}
	}
}

func kindOf(t reflect.Type) fieldKind {
	switch kind := t.Kind(); {
	case kind == reflect.String:
		return asString
	case kind == reflect.Int64, kind == reflect.Int && bits.UintSize == 64 && mem.Unsafe:
		return asInt64
	case kind == reflect.Bool:
		return asBool
	}
	return byPlan
}

// behindPointer reaches f through the embedded pointer of hop, and omits it if that is nil.
func behindPointer(hop schema.EmbeddedPointer, f structField) structField {
	target := mem.TypeOf(hop.Target)
	return structField{
		place: hop.Offset,
		omit: func(v mem.Ref) bool {
			return v.Deref().IsNil() || f.omit != nil && f.omit(v.Deref().Field(f.place))
		},
		encode: func(e *Encoder, i int, v mem.Ref) int {
			var pointer any
			if mem.Unsafe || hop.Exported { // reflection hides the others; the level still bounds them
				pointer = v.Deref().Addr(target)
			}
			e.Descend(i, pointer)
			i = f.encode(e, i, v.Deref().Field(f.place))
			e.Ascend()
			return i
		},
	}
}
