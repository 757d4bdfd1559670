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

// structEncoder encodes the structs of one type.
type structEncoder struct {
	first *structField // a list takes fewer registers in the loop than a slice
	// unknown writes the members that have no field. It is nil if there can be none.
	unknown MembersFunc
}

// structField is one member of a struct.
type structField struct {
	// key is the name with its separator, quotes and colon. If the name does not fit, or its escaping
	// depends on the flags, key is only the separator and encode writes the rest.
	key    [32]byte
	keyLen int
	next   *structField
	offset mem.FieldOffset
	// The field is left out if quickOmit finds it zero, or else if omit is set and says so.
	quickOmit mem.OmitTest
	omit      func(mem.Ref) bool
	// indirect says that the field is a pointer that quickOmit has found not to be nil. Then kind and encode are for its target.
	indirect bool
	kind     fieldKind
	encode   Func
	pointer  *pointerEncoder // takes the place of encode for kindPointer
}

// fieldKind tells the struct's loop which fields it can write without a call.
type fieldKind uint8

const (
	kindOther fieldKind = iota
	kindString
	kindInt64
	kindBool
	// kindPointer is the target of an indirect field, for which a level is counted.
	kindPointer
	// kindRetractable has a Func that may take its member back. It then returns the complement of where that began.
	kindRetractable
)

func kindOf(t reflect.Type) fieldKind {
	switch kind := t.Kind(); {
	case kind == reflect.String:
		return kindString
	case kind == reflect.Int64, kind == reflect.Int && bits.UintSize == 64 && mem.Unsafe:
		return kindInt64
	case kind == reflect.Bool:
		return kindBool
	}
	return kindOther
}

// structFuncs returns the Funcs of the structs that are built or being built. A struct is entered
// before its fields are built, so that one which contains itself finds its own Func.
func structFuncs(tk typeKey) map[typeKey]Func { return EngineOf(tk.Root()).funcs.Structs }

// newStructFunc returns the Func for a struct. It calls newUnknown for the members that have no field and, unless
// it is nil, newTag for the first member. They are arguments so that a program links only those that it needs.
func newStructFunc(tk typeKey, all *schema.Members, newUnknown func(typeKey, *schema.Members) MembersFunc, newTag func(typeKey, schema.Field) structField) Func {
	if all.UnsupportedTag != nil {
		_, cause := dialect.UnsupportedTag(tk.Type(), all.UnsupportedTag)
		return func(e *Encoder, _ int, _ mem.Ref) int { return e.fail(&json.UnsupportedValueError{Str: cause.Error()}) }
	}
	if all.Err != nil {
		return newErrorFunc(all.Err)
	}
	s := new(structEncoder)
	structFuncs(tk)[tk] = s.newFunc()
	s.unknown = newUnknown(tk, all)
	s.setFields(len(all.Fields), func(n int) structField {
		if n == 0 && newTag != nil {
			return newTag(tk, all.Fields[0])
		}
		return newStructField(tk, all.Fields[n], true)
	})
	return structFuncs(tk)[tk]
}

// endOfFields ends every list of fields. It has an omit function, so that the loop need not test other fields for the end.
var endOfFields = structField{omit: func(mem.Ref) bool { return true }}

// setFields builds the list in one array, so that the loop reads adjacent memory.
func (s *structEncoder) setFields(count int, field func(n int) structField) {
	fields := make([]structField, count)
	s.first = &endOfFields
	for n := range slices.Backward(fields) {
		fields[n] = field(n)
		fields[n].next, s.first = s.first, &fields[n]
	}
}

// newFunc returns the loop for a struct that has no generated function.
//
//go:noinline
func (s *structEncoder) newFunc() Func {
	return func(e *Encoder, i int, v mem.Ref) int {
		separator := byte('{')
		for f := s.first; ; f = f.next {
			// Many structs leave out most of their fields. In a loop of their own those touch no other register.
			for f.quickOmit.IsZero(v) {
				f = f.next
			}
			if f.omit != nil {
				if f.next == nil {
					break
				}
				if f.omit(v.Field(f.offset)) {
					continue
				}
			}
			i = e.Reserve(i)
			out := e.buf
			// The whole key array is stored, which the slack allows. The value overwrites what is past keyLen.
			out.Copy32(i, mem.View(f.key[:]), 0)
			out.Put(i, separator)
			i, separator = i+f.keyLen, ','
			at := v.Field(f.offset)
			if f.indirect {
				at = at.Deref()
			}
			switch f.kind {
			case kindString:
				if text := *mem.As[string](at); e.canQuoteAtOnce(i, text) {
					if n := scan.QuoteVector(out, i, text, e.escapes); n >= 0 {
						i += n
						continue
					}
				}
				i = e.textInPieces(i, *mem.As[string](at))
			case kindInt64:
				i = num.PutInt(out, i, *mem.As[int64](at))
			case kindBool:
				i = e.Bool(i, mem.As[bool](at))
			case kindPointer:
				if e.depth.enter() {
					f.pointer.checkCycle(e, i, at)
				}
				i = f.pointer.target.Load()(e, i, at)
				e.depth.leave()
			case kindRetractable:
				i = f.encode(e, i, at)
				if i < 0 {
					i, separator = ^i, e.buf.At(^i)
				}
			default:
				i = f.encode(e, i, at)
			}
		}
		if s.unknown != nil {
			i, separator = s.unknown(e, i, v, separator)
		}
		i = e.Reserve(i)
		if separator == '{' { // no member was written
			i = e.Byte(i, '{')
		}
		return e.Byte(i, '}')
	}
}

// newStructField builds one member of the struct outer. Unless inline is set, the loop always calls
// the field's encode with the field's own address, so the caller may wrap that.
func newStructField(outer typeKey, member schema.Field, inline bool) structField {
	pointers, offset, declared := schema.FieldPath(outer.Type(), member.Index)
	t, value := declared.Type, typeinfo.KeyOf(member.Type, member.Use|outer.Use)
	if len(pointers) > 0 {
		value.Use |= schema.Addressable
	}
	tests := member.Omit.Tests(typeinfo.SchemaType(t), value.Use)
	f := structField{offset: offset}
	var omitsZero bool
	if len(pointers) == 0 {
		f.quickOmit, omitsZero = quickOmitTest(outer.Type(), offset, t, tests)
	}
	if !omitsZero {
		f.omit = newOmitFunc(mem.TypeOf(t), tests, value.Use)
	}
	hasPlainKey := fingerprint.IsPlain(member.Key, len(f.key)-len(","))
	f.setValue(value, inline && hasPlainKey && len(pointers) == 0, omitsZero)
	for _, embedded := range slices.Backward(pointers) {
		f = throughEmbedded(embedded, f)
	}

	if hasPlainKey {
		f.keyLen = copy(f.key[:], `,"`+member.Key+`":`)
		return f
	}
	encode, key := f.encode, member.Key
	f.keyLen, f.encode = len(","), func(e *Encoder, i int, v mem.Ref) int { return encode(e, e.key(i, key), v) }
	return f
}

// setValue chooses how the loop writes the field's value. Unless inline is set, that is by a call of encode.
func (f *structField) setValue(value typeKey, inline, omitsZero bool) {
	switch resolved, shape := value.Resolve(schema.Encoding); {
	case !inline || shape.Steps != 0:
	case shape.Form == schema.Scalar:
		f.kind = kindOf(resolved.Type())
	case shape.Form == schema.Pointer && omitsZero:
		f.indirect = true
		if p := newPointerEncoder(resolved, shape.Use); p.isLeaf {
			f.kind, f.encode = kindOf(resolved.Type().Elem()), p.target.Load()
		} else {
			f.kind, f.pointer = kindPointer, p
		}
		return
	}
	f.encode = FuncFor(value)
}

// throughEmbedded returns a field that reaches f through an embedded pointer, and is left out if that is nil.
func throughEmbedded(embedded schema.EmbeddedPointer, f structField) structField {
	target := mem.TypeOf(embedded.Target)
	return structField{
		offset: embedded.Offset,
		omit: func(v mem.Ref) bool {
			return v.Deref().IsNil() || f.omit != nil && f.omit(v.Deref().Field(f.offset))
		},
		encode: func(e *Encoder, i int, v mem.Ref) int {
			var pointer any
			if mem.Unsafe || embedded.Exported { // otherwise reflection hides it, and only maxLevel stops a cycle
				pointer = v.Deref().Addr(target)
			}
			e.descend(i, pointer)
			i = f.encode(e, i, v.Deref().Field(f.offset))
			e.ascend()
			return i
		},
	}
}
