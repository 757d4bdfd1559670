package encode

import (
	"encoding/json"
	"math/bits"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/generated"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/num"
	"github.com/briskjson/briskjson/internal/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// fieldKind tells the struct's loop which fields it can write with no call of their plan.
type fieldKind uint8

const (
	byPlan fieldKind = iota
	asString
	asInt64
	asBool
)

type structField struct {
	// key is the name with its separator, quotes and colon. If the name does not fit or
	// depends on the flags, it is only the separator, and encode writes the rest.
	key    [32]byte
	keyLen int
	next   *structField
	place  mem.Place
	// The field is left out if probe finds it zero, or else if omit is there and says so.
	probe mem.Probe
	omit  func(mem.Ref) bool
	// indirect says that the field is a pointer to the value, and is left out if nil.
	indirect bool
	kind     fieldKind
	encode   plan
}

func planStruct(t *mem.Type, mode Mode) plan {
	all := schema.FieldsOf(t.Type)
	if all.Refused != nil {
		return planRefused(t, all.Refused)
	}
	var fallback membersPlan
	if all.Fallback != nil {
		fallback = planFallback(t.Type, all.Fallback)
	}
	first := planFields(t.Type, all.Fields, mode&Addressable)
	return func(e *Encoder, i int, v mem.Ref) int {
		separator := byte('{')
		for f := first; f != nil; f = f.next {
			if f.probe.IsZero(v) {
				continue
			}
			at := v.Field(f.place)
			if f.omit != nil && f.omit(at) {
				continue
			}
			i = e.Room(i)
			out := e.buf
			out.Copy32(i, mem.View(f.key[:]), 0)
			out.Put(i, separator)
			if i, separator = i+f.keyLen, ','; f.indirect {
				at = at.Deref()
			}
			switch f.kind {
			case asString:
				if s := *mem.As[string](at); e.quotesAtOnce(i, s) {
					if n := scan.QuoteQuickly(out, i, s, e.marks); n >= 0 {
						i += n
						continue
					}
				}
				i = e.anyText(i, *mem.As[string](at))
			case asInt64:
				i = num.PutInt(out, i, *mem.As[int64](at))
			case asBool:
				i = e.Bool(i, mem.As[bool](at))
			default:
				i = f.encode(e, i, at)
			}
		}
		if dialect.V2 && fallback != nil {
			i, separator = fallback(e, i, v, separator)
		}
		if i = e.Room(i); separator == '{' {
			i = e.Byte(i, '{')
		}
		return e.Byte(i, '}')
	}
}

// planFields returns the first of the fields, or nil.
func planFields(outer reflect.Type, members []schema.Field, mode Mode) (first *structField) {
	fields := make([]structField, len(members))
	for n, m := range slices.Backward(members) {
		f := &fields[n]
		*f = planField(outer, m, mode)
		f.setKey(m.Key)
		f.next, first = first, f
	}
	return first
}

func (f *structField) setKey(name string) {
	if key := `,"` + name + `":`; len(key) <= len(f.key) && len(scan.AppendQuoted(nil, name, scan.HTMLMarks)) == len(name)+2 {
		f.keyLen = copy(f.key[:], key)
		return
	}
	value := f.encode
	f.keyLen, f.kind = 1, byPlan
	f.encode = func(e *Encoder, i int, v mem.Ref) int { return value(e, e.Key(i, name), v) }
}

// planRefused is for a struct that cannot be encoded, because of the tag of the field at index.
func planRefused(t *mem.Type, index []int) plan {
	_, cause := schema.Refusal(t.Type, index)
	return func(e *Encoder, _ int, _ mem.Ref) int { return e.fail(&json.UnsupportedValueError{Str: cause.Error()}) }
}

func planField(outer reflect.Type, m schema.Field, mode Mode) structField {
	hops, place, declared := schema.Route(outer, m.Index)
	t := declared.Type
	if len(hops) > 0 {
		mode |= Addressable
	}
	if !declared.IsExported() {
		mode |= bare
	}
	if m.Quoted && takesQuotes(t) {
		mode |= Quoted
	}
	f := structField{place: place, encode: planFor(t, mode), omit: omitTest(mem.TypeOf(t), m.Tag, mode)}
	if len(hops) > 0 {
		for _, hop := range slices.Backward(hops) {
			f = behindPointer(hop, f)
		}
		return f
	}
	probe, probed := omitProbe(outer, place, t, m.Tag)
	// An empty map need not be nil, so that still needs its test.
	if f.probe = probe; probed && (t.Kind() != reflect.Map || !m.OmitEmpty) {
		f.omit = nil
	}
	if mode&(Quoted|bare) != 0 {
		return f
	}
	f.indirect = probed && t.Kind() == reflect.Pointer
	switch {
	case isPlainScalar(t):
		f.kind = kindOf(t)
	case !f.indirect:
	case isPlainScalar(t.Elem()):
		f.kind, f.encode = kindOf(t.Elem()), planFor(t.Elem(), Addressable)
	default:
		f.encode = planPointed(t, planKey{t.Elem(), Addressable})
	}
	return f
}

// isPlainScalar reports whether t is written as any other scalar of its kind.
func isPlainScalar(t reflect.Type) bool {
	codec, err := generated.Find(t)
	return schema.IsScalar(t.Kind()) && t != schema.NumberType && t != schema.DurationType &&
		methodsOf(t, Addressable) == 0 && err == nil && codec.Encode == nil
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
func behindPointer(hop schema.Hop, f structField) structField {
	target := mem.TypeOf(hop.Target)
	return structField{
		place: hop.Place,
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
