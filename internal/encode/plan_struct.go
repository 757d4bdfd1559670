package encode

import (
	"encoding/json"
	"reflect"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// omission is the test by which a field is left out. The common ones are made in the
// struct's loop, with no call.
type omission uint8

const (
	never omission = iota
	ifNoText
	ifNil
	ifNoElements
	ifFalse
	ifZeroInt
	ifZeroInt64
	ifTest
)

type structField struct {
	// key is the name with its quotes and colon, if that is the same for all flags
	// and fits; keyLen is otherwise 0.
	key    [32]byte
	keyLen int
	place  mem.Place
	encode plan
	omit   omission
	test   func(mem.Ref) bool
	name   string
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
	members := all.Fields
	fields := make([]structField, len(members))
	for n, m := range members {
		fields[n] = planField(t.Type, m, mode&Addressable)
		fields[n].name = m.Key
		if key := `"` + m.Key + `":`; len(key) <= len(fields[n].key) && len(scan.AppendQuoted(nil, m.Key, scan.HTMLMarks)) == len(key)-1 {
			fields[n].keyLen = copy(fields[n].key[:], key)
		}
	}
	return func(e *Encoder, i int, v mem.Ref) int {
		separator := byte('{')
		for n := range fields {
			f := &fields[n]
			at := v.Field(f.place)
			switch f.omit {
			case never:
			case ifNoText:
				if *mem.As[string](at) == "" {
					continue
				}
			case ifNil:
				if at.Deref().IsNil() {
					continue
				}
			case ifNoElements:
				if _, length := at.Elements(); length == 0 {
					continue
				}
			case ifFalse:
				if !*mem.As[bool](at) {
					continue
				}
			case ifZeroInt:
				if *mem.As[int](at) == 0 {
					continue
				}
			case ifZeroInt64:
				if *mem.As[int64](at) == 0 {
					continue
				}
			case ifTest:
				if f.test(at) {
					continue
				}
			}
			if i, separator = e.Byte(e.Room(i), separator), ','; f.keyLen == 0 {
				i = e.Key(i, f.name)
			} else {
				e.buf.Copy32(i, mem.View(f.key[:]), 0)
				i += f.keyLen
			}
			i = f.encode(e, i, at)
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
	f := structField{place: place, encode: planFor(t, mode)}
	if f.test = omitTest(mem.TypeOf(t), m.Tag, mode); f.test != nil {
		f.omit = ifTest
	}
	if len(hops) == 0 && f.omit == ifTest && !m.OmitZero {
		switch t.Kind() {
		case reflect.String:
			f.omit = ifNoText
		case reflect.Pointer:
			f.omit = ifNil
		case reflect.Slice:
			f.omit = ifNoElements
		case reflect.Bool:
			f.omit = ifFalse
		case reflect.Int:
			f.omit = ifZeroInt
		case reflect.Int64:
			f.omit = ifZeroInt64
		}
	}
	for n := len(hops) - 1; n >= 0; n-- {
		f = behindPointer(hops[n], f)
	}
	return f
}

// behindPointer reaches f through the embedded pointer of hop, and omits it if that is nil.
func behindPointer(hop schema.Hop, f structField) structField {
	target := mem.TypeOf(hop.Target)
	return structField{
		place: hop.Place,
		omit:  ifTest,
		test: func(v mem.Ref) bool {
			return v.Deref().IsNil() || f.test != nil && f.test(v.Deref().Field(f.place))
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
